"""The learner of the best tree with few leaves."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from c45py.data.table import Floats, Integers, Table
from c45py.errors import OptionError
from c45py.learn.folds import deal_folds
from c45py.learn.learner import TreeLearner
from c45py.learn.observer import Fit, Observer, Trial
from c45py.learn.softening import soften
from c45py.learn.training import checked_rows, counted_weights
from c45py.phrases import parameter
from c45py.small.binning import bin_table
from c45py.small.blueprint import blueprint_of
from c45py.small.objective import Objective
from c45py.small.parts import Parts
from c45py.small.search import Search
from c45py.small.sizing import FOLDS, FoldedCases, tried_sizes
from c45py.small.steps import Place
from c45py.small.tried_size import TriedSize
from c45py.threads import thread_count
from c45py.tree.building import build_tree
from c45py.tree.tree import arities

# No path has more tests than this. The search calls itself a few times for each.
_DEEPEST = 100


class SmallLearner(TreeLearner):
    def grow(
        self,
        rows: Integers | None = None,
        *,
        classes: Integers | None = None,
        jobs: int | None = 1,
        observer: Observer | None = None,
    ) -> Fit:
        used = checked_rows(rows, len(self.table))
        weights = self.weights(rows, classes)
        if weights is not None:
            used, weights = counted_weights(used, weights)
        table = replace(
            self.table, classes=self.table.classes if classes is None else classes, weights=weights
        )
        grown = self._grow_on(table, used, thread_count(jobs), observer or Observer())
        return self.finished(grown, rows, classes)

    def _grow_on(self, table: Table, rows: Integers, threads: int, observer: Observer) -> Fit:
        """`table` has the classes and the weights of this fit."""
        options = self.options
        labels = np.ascontiguousarray(table.classes[rows], np.int32)
        weights = np.ones(len(rows), np.float32) if table.weights is None else table.weights[rows]
        objective = self._objective(table, rows, weights, threads, observer)
        depth = min(options.max_depth or _DEEPEST, _DEEPEST)

        sizes: tuple[TriedSize, ...] = ()
        if isinstance(options.max_leaves, int):
            leaves = min(options.max_leaves, len(rows))
        elif len(rows) == 1:
            leaves = 1
        else:
            cases = FoldedCases(labels, weights, self._folds(labels, rows))
            sizes = tried_sizes(
                objective, cases, depth, threads, partial(observer.progress, "Choosing the size")
            )
            leaves = next(size.max_leaves for size in sizes if size.chosen)
            observer.sizes_tried(sizes, is_weighted=bool((weights != 1).any()))

        place = Place(Parts.of(np.arange(len(rows), dtype=np.int32), labels, weights), depth, threads)
        search = Search(objective, place, observer.searched, partial(observer.progress, "Searching"))
        blueprint = blueprint_of(search.best_tree(leaves), arities(table.schema), {})
        # As in Release 8, the report gives a leaf's errors in training, and the saved tree its estimate.
        shown = build_tree(table.schema, blueprint, None)
        tree = build_tree(table.schema, blueprint, options.confidence)
        observer.grown(shown)
        observer.trial_ended(Trial(shown, tree, simplified=False))
        observer.trials_ended(0)
        final = soften(tree, table, rows, threads, observer) if options.soft_thresholds else tree
        return Fit((Trial(tree, tree, simplified=False),), 0, final, slipped=False, sizes=sizes)

    def _objective(
        self, table: Table, rows: Integers, weights: Floats, threads: int, observer: Observer
    ) -> Objective:
        bins = bin_table(
            table.values,
            rows,
            None if table.weights is None else weights,
            arities(table.schema),
            len(table.schema.classes),
            threads,
            partial(observer.progress, "Sorting"),
        )
        least_weight = replace(self.options, textbook=False).min_cases_or_default
        case_weight = self._case_weight(rows, weights)
        return Objective(bins, least_weight, self.options.confidence, case_weight, float(weights.min()))

    def _case_weight(self, rows: Integers, weights: Floats) -> float:
        """The weight that is as much evidence as one case.

        A case's own weight counts as that many cases. A cost or a class weight makes an error dearer, but
        adds no evidence. So this is the mean of those factors by weight, as in Kish's effective sample size.
        """
        factors = weights.astype(np.float64)
        if self.table.weights is not None:
            _, own_weights = counted_weights(rows, self.table.weights)
            factors /= own_weights[rows]
        return float(np.average(factors, weights=weights))

    def _folds(self, labels: Integers, rows: Integers) -> Integers:
        groups = None if self.table.groups is None else self.table.groups[rows]
        n_units = len(rows) if groups is None else len(np.unique(groups))
        if n_units == 1:
            cause = "the training cases are all in one group, so no cross-validation can choose a size"
            raise OptionError(cause, "Give " + parameter("max_leaves") + " a number.")
        return deal_folds(labels, groups, min(FOLDS, n_units), self.options.seed)
