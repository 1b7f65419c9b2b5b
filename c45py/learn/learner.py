"""A table with all that decides its trees. Commands, library and cross-validation all learn through it."""

from __future__ import annotations

from c45py.data.table import Integers, Table
from c45py.learn.class_weights import ClassWeight, class_factors, starting_weights
from c45py.learn.fit import fit_tree
from c45py.learn.hidden_cuts import warn_of_hidden_cuts
from c45py.learn.observer import Fit, Observer
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet
from c45py.notices import Notify


class TreeLearner:
    def __init__(
        self, table: Table, options: Options, class_weight: ClassWeight, notify: Notify, reuse: bool = False
    ) -> None:
        """`reuse` prepares the table for many fits, which may run at the same time."""
        self.table = table
        self.options = options
        self._factors = class_factors(class_weight, table.schema.classes)
        self._training = TrainingSet(table, reuse)
        warn_of_hidden_cuts(table.schema.attributes, table.values, len(table.schema.classes), options, notify)

    def fit(
        self,
        jobs: int | None,
        rows: Integers | None = None,
        classes: Integers | None = None,
        observer: Observer | None = None,
    ) -> Fit:
        """The arguments are those of `fit_tree`."""
        weights = starting_weights(self.table, self._factors, rows, classes)
        return fit_tree(
            self._training,
            self.options,
            rows=rows,
            classes=classes,
            weights=weights,
            jobs=jobs,
            observer=observer,
        )
