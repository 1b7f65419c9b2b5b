"""What every learner does, and the one place where a tree's learner is chosen."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from c45py.data.table import Floats, Integers, Table
from c45py.formats import ModelKind
from c45py.learn.class_weights import ClassWeight, class_factors, starting_weights
from c45py.learn.costs import cost_weighted
from c45py.learn.observer import Fit, Observer
from c45py.learn.options import Options
from c45py.notices import Notify
from c45py.tree.tree import Tree

if TYPE_CHECKING:
    from c45py.learn.model import FittedModel
    from c45py.learn.tree_model import TreeModel


class Learner(ABC):
    """A table with all that decides its models. Commands, library and cross-validation learn through one."""

    kind: ClassVar[ModelKind]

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
        labels = self.table.classes if classes is None else classes
        return cost_weighted(self.weights_without_costs(rows, classes), self.table.schema.costs, labels)

    def weights_without_costs(self, rows: Integers | None, classes: Integers | None) -> Floats | None:
        """The part of `weights` that comes from the cases' own weights and from class weights."""
        return starting_weights(self.table, self._factors, rows, classes)

    def class_counts(self, rows: Integers | None, classes: Integers | None) -> tuple[int, ...]:
        """How many cases of each class that fit has, whatever their weights."""
        labels = self.table.classes if classes is None else classes
        counts = np.bincount(
            labels if rows is None else labels[rows], minlength=len(self.table.schema.classes)
        )
        return tuple(counts.tolist())


class TreeLearner(Learner):
    """A learner of trees, which can also give the steps that led to its tree."""

    kind = "tree"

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

    def finished(self, grown: Fit, rows: Integers | None, classes: Integers | None) -> Fit:
        """What `grow` returns: `grown`, whose tree is told if its counts are weights and not cases."""
        weights = self.weights_without_costs(rows, classes)
        weighted = weights is not None and bool((weights != 1).any())
        if not weighted and not self.table.schema.costs:
            return grown
        tree, counts = grown.tree, self.class_counts(rows, classes)
        told = Tree(tree.schema, tree.arrays, tree.arity, weighted, counts)
        return grown._replace(tree=told)


def tree_learner(
    table: Table, options: Options, class_weight: ClassWeight, notify: Notify, reuse: bool = False
) -> TreeLearner:
    """The learner that `options` ask for. `reuse` prepares the table for many fits."""
    if options.is_small:
        from c45py.learn.small_learner import SmallLearner

        return SmallLearner(table, options, class_weight)
    from c45py.learn.c45_learner import C45Learner  # Each learner imports this module.

    return C45Learner(table, options, class_weight, notify, reuse)
