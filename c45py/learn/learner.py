"""What every learner does, and the one place where a tree's learner is chosen."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from c45py.data.table import Floats, Integers, Table
from c45py.learn.class_weights import ClassWeight, class_factors, starting_weights
from c45py.learn.observer import Fit, Observer
from c45py.learn.options import Options
from c45py.notices import Notify

if TYPE_CHECKING:
    from c45py.learn.model import FittedModel
    from c45py.learn.tree_model import TreeModel


class Learner(ABC):
    """A table with all that decides its models. Commands, library and cross-validation learn through one."""

    def __init__(self, table: Table, options: Options, class_weight: ClassWeight) -> None:
        self.table = table
        self.options = options
        self._factors = class_factors(class_weight, table.schema.classes)

    @abstractmethod
    def fit(
        self, rows: Integers | None = None, *, classes: Integers | None = None, jobs: int | None = 1
    ) -> FittedModel:
        """Learn from these `rows` of the table, or from all. Several threads may call it at once.

        `classes` has an entry for each row of the table, and replaces the table's own.
        """

    def weights(self, rows: Integers | None, classes: Integers | None) -> Floats | None:
        """Each row's starting weight in the fit that has these arguments. None means 1 for all."""
        return starting_weights(self.table, self._factors, rows, classes)


class TreeLearner(Learner):
    """A learner of trees, which can also give the steps that led to its tree."""

    @abstractmethod
    def grow(
        self,
        rows: Integers | None = None,
        *,
        classes: Integers | None = None,
        jobs: int | None = 1,
        observer: Observer | None = None,
    ) -> Fit:
        """As `fit`, but `observer` hears of each step, and the result has the unpruned trees too."""

    def fit(
        self, rows: Integers | None = None, *, classes: Integers | None = None, jobs: int | None = 1
    ) -> TreeModel:
        from c45py.learn.tree_model import TreeModel  # The classic run only grows.

        grown = self.grow(rows, classes=classes, jobs=jobs)
        return TreeModel(grown.tree, grown.slipped)


def tree_learner(
    table: Table, options: Options, class_weight: ClassWeight, notify: Notify, reuse: bool = False
) -> TreeLearner:
    """The learner that `options` ask for. `reuse` prepares the table for many fits."""
    from c45py.learn.c45_learner import C45Learner  # Each learner imports this module.

    return C45Learner(table, options, class_weight, notify, reuse)
