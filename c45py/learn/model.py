"""What every model does, in numbers. Whatever uses a tree and rules alike is written against this."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import TYPE_CHECKING, ClassVar

from c45py.data.schema import Schema
from c45py.data.sparse import Values
from c45py.data.table import Integers

if TYPE_CHECKING:
    from c45py.formats import ModelKind
    from c45py.learn.segments import Segmentation
    from c45py.tree.probabilities import Doubles


class FittedModel(ABC):
    """`TreeModel` and `RulesModel` are the two kinds. `jobs` is always a number of threads."""

    kind: ClassVar[ModelKind]
    """Its key in the table of formats."""
    gives_probabilities: ClassVar[bool] = False
    slipped = False
    """Whether `min_cases` fell to 1 as it was learned, as it can in Release 8 under ``-s``."""

    @property
    @abstractmethod
    def core(self) -> object:
        """The `Tree` or the `RuleList`, which is what the formats' writers take."""

    @property
    @abstractmethod
    def schema(self) -> Schema:
        """Its attributes and classes."""

    @property
    @abstractmethod
    def size(self) -> int:
        """Its number of nodes, or of rules."""

    @property
    @abstractmethod
    def tested_attributes(self) -> Collection[int]:
        """The positions of the attributes that a prediction may need."""

    @property
    def is_soft(self) -> bool:
        """Whether a value near a threshold counts on both sides of it."""
        return False

    @abstractmethod
    def predict(self, values: Values, jobs: int | None = 1) -> Integers:
        """Each case's position in ``schema.classes``."""

    def probabilities(self, values: Values, jobs: int | None = 1) -> Doubles:
        """A row for each case and a column for each class. Only if `gives_probabilities`."""
        raise TypeError(f"{self.kind} give no probabilities")

    @abstractmethod
    def segmentation(self, jobs: int | None = 1) -> Segmentation:
        """Its segments, and the way to find each case's."""

    @abstractmethod
    def predict_with_importances(self, values: Values, jobs: int | None = 1) -> tuple[Integers, Doubles]:
        """What `predict` gives, and each attribute's share in it. The shares add up to 1, or are all 0."""
