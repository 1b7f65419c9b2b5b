"""A tree as a model."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from c45py.data.schema import Schema
from c45py.data.sparse import Values
from c45py.data.table import Integers
from c45py.learn.model import FittedModel
from c45py.tree.importances import importances, tested_attributes
from c45py.tree.probabilities import Doubles, predictions, probabilities
from c45py.tree.tree import Tree

if TYPE_CHECKING:
    from c45py.learn.segments import Segmentation


class TreeModel(FittedModel):
    """Like every prediction, and unlike the classic table of errors, it honours soft thresholds."""

    kind = "tree"
    gives_probabilities = True

    def __init__(self, tree: Tree, slipped: bool = False) -> None:
        self._tree = tree
        self.slipped = slipped

    @property
    def core(self) -> Tree:
        return self._tree

    @property
    def schema(self) -> Schema:
        return self._tree.schema

    @property
    def size(self) -> int:
        return len(self._tree)

    @cached_property
    def tested_attributes(self) -> set[int]:
        return tested_attributes(self._tree)

    @property
    def is_soft(self) -> bool:
        return self._tree.is_soft

    def predict(self, values: Values, jobs: int | None = 1) -> Integers:
        return predictions(self._tree, values, jobs)

    def probabilities(self, values: Values, jobs: int | None = 1) -> Doubles:
        return probabilities(self._tree, values, jobs)

    def segmentation(self, jobs: int | None = 1) -> Segmentation:
        from c45py.learn.segments import tree_segmentation  # Few runs need it.

        return tree_segmentation(self._tree, jobs)

    def predict_with_importances(self, values: Values, jobs: int | None = 1) -> tuple[Integers, Doubles]:
        """An attribute's share is of the information that the tests gain in training, whatever the cases."""
        return self.predict(values, jobs), importances(self._tree)
