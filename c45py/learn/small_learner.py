"""The learner of the best tree with few leaves."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from c45py.data.table import Integers, Table
from c45py.learn.folds import deal_folds
from c45py.learn.learner import TreeLearner
from c45py.learn.observer import Fit, Observer, Trial
from c45py.learn.softening import soften
from c45py.learn.training import checked_rows, counted_weights
from c45py.small.binning import bin_table
from c45py.small.outline import outline_of
from c45py.small.parts import Parts
from c45py.small.problem import Problem
from c45py.small.search import Search
from c45py.small.sizing import FOLDS, FoldedCases, tried_sizes
from c45py.small.steps import Place
from c45py.small.tried_size import TriedSize
from c45py.threads import thread_count
from c45py.tree.building import build_tree
from c45py.tree.tree import arities

# No path has more tests than this. The search calls itself once for each.
_DEEPEST = 100
_LEAST_WEIGHT = 2


class SmallLearner(TreeLearner):
    def grow(
        self,
        rows: Integers | None = None,
        *,
        classes: Integers | None = None,
        jobs: int | None = 1,
        observer: Observer | None = None,
    ) -> Fit:
        labels = self.table.classes if classes is None else classes
        used, weights = checked_rows(rows, len(self.table)), self.weights(rows, classes)
        if weights is not None:
            used, weights = counted_weights(used, weights)
        table = replace(self.table, classes=labels, weights=weights)
        grown = self._grow_on(table, used, thread_count(jobs), observer or Observer())
        return self.finished(grown, rows, classes)

    def _grow_on(self, table: Table, rows: Integers, threads: int, observer: Observer) -> Fit:
        schema, options = table.schema, self.options
        arity = arities(schema)
        given_weights = None if table.weights is None else table.weights[rows]
        weights = np.ones(len(rows), np.float32) if given_weights is None else given_weights
        labels = np.ascontiguousarray(table.classes[rows], np.int32)
        bins = bin_table(table.values, rows, given_weights, arity, len(schema.classes), threads)
        least_weight = options.min_cases or _LEAST_WEIGHT
        problem = Problem(bins, least_weight, options.confidence, 0.25, 0.25, float(weights.min()) / 64)
        depth = min(options.max_depth or _DEEPEST, _DEEPEST)

        sizes: tuple[TriedSize, ...] = ()
        if isinstance(options.max_leaves, int):
            leaves = options.max_leaves
        else:
            folds = self._folds(labels, None if table.groups is None else table.groups[rows])
            progress = partial(observer.progress, "Choosing the size")
            sizes = tried_sizes(problem, FoldedCases(labels, weights, folds), depth, threads, progress)
            leaves = next(size.max_leaves for size in sizes if size.chosen)
            observer.sizes_tried(sizes)

        place = Place(Parts.of(np.arange(len(rows), dtype=np.int32), labels, weights), depth, threads)
        search = Search(problem, place, observer.searched, partial(observer.progress, "Searching"))
        outline = outline_of(search.best_tree(leaves), arity, {})
        # As in Release 8, the report gives a leaf's errors in training, and the saved tree its estimate.
        shown = build_tree(schema, outline, None)
        tree = build_tree(schema, outline, options.confidence)
        trial = Trial(tree, tree, simplified=False)
        observer.grown(shown)
        observer.trial_ended(trial._replace(unpruned=shown))
        observer.trials_ended(0)
        if options.soft_thresholds:
            tree = soften(tree, table, rows, threads, observer)
        return Fit((trial,), 0, tree, slipped=False, sizes=sizes)

    def _folds(self, labels: Integers, groups: Integers | None) -> Integers:
        units = len(labels) if groups is None else len(np.unique(groups))
        return deal_folds(labels, groups, min(FOLDS, units), self.options.seed)
