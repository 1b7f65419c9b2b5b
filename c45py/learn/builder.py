"""Grows and prunes the trees of one fit, by the fastest method that gives Release 8's."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from c45py.data.table import Integers
from c45py.engine.grow import grow_ordered, grow_unweighted
from c45py.engine.layout import Arrays
from c45py.engine.pruning.prune import prune
from c45py.learn.observer import Observer, Trial
from c45py.learn.options import Options
from c45py.learn.training import Selection, TrainingSet
from c45py.threads import stop_if_abandoned
from c45py.tree.tree import Tree


class Builder:
    def __init__(
        self, training: TrainingSet, selection: Selection, options: Options, threads: int, observer: Observer
    ) -> None:
        self.training = training
        self.selection = selection
        self.options = options
        self.threads = threads
        self.observer = observer
        self.slipped = False
        self._options_in_force = options

    def grow(self, order: Integers | None) -> Tree:
        """On the rows in `order`, which is rearranged; or, if it is None, on an unweighted sample."""
        sample, tuning = self.selection.sample, self.training.tuning
        if order is None:
            watch = self._watch("Growing", len(self.selection.rows))
            return self._tree(grow_unweighted(sample, self._options_in_force, tuning, watch, self.threads))
        watch = self._watch("Growing", len(order))
        arrays, slipped = grow_ordered(sample, order, self._options_in_force, tuning, watch)
        if slipped:
            self.slipped, self._options_in_force = True, replace(self.options, min_cases=1)
        return self._tree(arrays)

    def finish(self, grown: Tree, order: Integers | None) -> Trial:
        """Prune a trial's tree with all the cases."""
        self.observer.grown(grown)
        trial = Trial(grown, grown, False)
        if self.options.prune and not self.options.textbook:
            self.observer.pruning_started()
            sample, confidence = self.selection.sample, self.options.confidence
            watch = self._watch("Pruning", len(self.selection.rows))
            arrays, simplified = prune(sample, grown.arrays, order, confidence, self.training.tuning, watch)
            trial = Trial(grown, self._tree(arrays), simplified)
        self.observer.trial_ended(trial)
        return trial

    def _tree(self, arrays: Arrays) -> Tree:
        return Tree(self.training.table.schema, arrays, self.training.arity)

    def _watch(self, activity: str, cases: int) -> Watch:
        weight = self.selection.sample.weight * cases / len(self.selection.rows)
        return Watch(self.observer, activity, weight)


class Watch:
    """The engine's `Listener` for one step: passes its events and its progress to the observer."""

    def __init__(self, observer: Observer, activity: str, weight: float) -> None:
        self.level = observer.level
        self.annotating = observer.annotating
        self.events: Callable[[list[int], list[float]], None] = observer.events
        self._observer = observer
        self._activity = activity
        self._weight = weight
        self._settled = 0.0

    def pulse(self, settled: float) -> None:
        stop_if_abandoned()
        self._settled += settled
        self._observer.progress(self._activity, min(max(self._settled / self._weight, 0), 1))
