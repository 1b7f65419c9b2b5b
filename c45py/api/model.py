"""A fitted tree, as users hold it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from c45py.api.base_model import BaseModel, check_depth
from c45py.api.cases import one_case
from c45py.export.writing import Export, exported
from c45py.formats import DOT, TEXT
from c45py.learn.tree_model import TreeModel
from c45py.report.tree_text import tree_text
from c45py.small.tried_size import TriedSize
from c45py.tree.explanation import Explanation, explain
from c45py.tree.importances import importances
from c45py.tree.probabilities import Doubles
from c45py.tree.tree import Tree
from c45py.tree.walk import Node


class Model(BaseModel):
    """A fitted tree, made by `fit` or `load`. It never changes, and it pickles.

    `str` gives the classic text, `len` the number of nodes, and a notebook shows its picture.
    """

    _sizes: tuple[TriedSize, ...] = ()  # Older pickles lack it.

    def __init__(self, tree: Tree, sizes: tuple[TriedSize, ...] = ()) -> None:
        self._tree = tree
        self._sizes = sizes

    @property
    def _fitted(self) -> TreeModel:
        return TreeModel(self._tree)

    def __str__(self) -> str:
        return tree_text(self._tree).rstrip("\n")

    def __repr__(self) -> str:
        return f"<Model: predicts {self.schema.target!r} with {len(self)} nodes>"

    def _repr_html_(self) -> str:
        from c45py.export.picture import notebook_html

        return notebook_html(self._tree)

    @property
    def root(self) -> Node:
        """The first node."""
        return Node(self._tree)

    @property
    def sizes(self) -> list[TriedSize]:
        """The sizes that ``max_leaves="auto"`` tried, from the smallest. Empty for any other model."""
        return list(self._sizes)

    @property
    def importances(self) -> dict[str, float]:
        """Each attribute's share of the information that the tests gain. One that is never tested has 0."""
        shares = importances(self._tree).tolist()
        return {
            attribute.name: share for attribute, share in zip(self.schema.attributes, shares, strict=True)
        }

    def walk(self, max_depth: int | None = None) -> Iterator[Node]:
        """Every node down to `max_depth`, each before its children."""
        return self.root.walk(check_depth(max_depth))

    def predict_proba(self, cases: Any) -> Doubles:
        """A row of probabilities for each case, in the order of ``schema.classes``."""
        return self._fitted.probabilities(self._values(cases), None)

    def explain(self, case: Any) -> Explanation:
        """The way that one case takes. It is a dictionary, a list of values, or a table with one row."""
        return explain(self._tree, one_case(case, self.schema, self._fitted.tested_attributes))

    def to_dot(self, max_depth: int | None = None) -> str:
        """The tree in Graphviz's language, down to `max_depth`."""
        return str(exported(self._fitted, DOT, Export(max_depth=check_depth(max_depth))))

    def to_rules(self) -> str:
        """One if-then rule for each leaf."""
        return str(exported(self._fitted, TEXT, Export()))


def tree_of(model: Model) -> Tree:
    """For the rest of the package. Users have no need of the arrays."""
    return model._tree
