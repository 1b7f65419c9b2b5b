"""The learner of Release 8's trees."""

from __future__ import annotations

from c45py.data.table import Integers, Table
from c45py.learn.class_weights import ClassWeight
from c45py.learn.fit import fit_tree
from c45py.learn.hidden_cuts import warn_of_hidden_cuts
from c45py.learn.learner import TreeLearner
from c45py.learn.observer import Fit, Observer
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet
from c45py.notices import Notify


class C45Learner(TreeLearner):
    def __init__(
        self, table: Table, options: Options, class_weight: ClassWeight, notify: Notify, reuse: bool
    ) -> None:
        super().__init__(table, options, class_weight)
        self._training = TrainingSet(table, reuse)
        warn_of_hidden_cuts(table.schema.attributes, table.values, len(table.schema.classes), options, notify)

    def grow(
        self,
        rows: Integers | None = None,
        *,
        classes: Integers | None = None,
        jobs: int | None = 1,
        observer: Observer | None = None,
    ) -> Fit:
        grown = fit_tree(
            self._training,
            self.options,
            rows=rows,
            classes=classes,
            weights=self.weights(rows, classes),
            jobs=jobs,
            observer=observer,
        )
        return self.finished(grown, rows, classes)
