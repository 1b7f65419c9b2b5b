"""Learns a tree: growing, pruning, and windowing and softening if they are on."""

from __future__ import annotations

from dataclasses import replace

from c45py.data.table import Floats, Integers
from c45py.learn.builder import Builder
from c45py.learn.observer import Fit, Observer
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet, select
from c45py.threads import thread_count

__all__ = ["Fit", "fit_tree"]


def fit_tree(
    training: TrainingSet,
    options: Options,
    *,
    rows: Integers | None = None,
    classes: Integers | None = None,
    attributes: Integers | None = None,
    weights: Floats | None = None,
    jobs: int | None = 1,
    observer: Observer | None = None,
) -> Fit:
    """Learn from these `rows` alone, which may repeat, testing these `attributes` in this order.

    `classes` and `weights` have an entry for each row of the table, and replace the table's own.
    """
    observer = observer or Observer()
    selection = select(training, rows, classes, attributes, weights, _dense_for(training, options, observer))
    builder = Builder(training, selection, options, thread_count(jobs), observer)
    if options.windowing:
        from c45py.learn.windowing import run_trials  # Few runs need it, and each import slows the start.

        trials = run_trials(builder)
    else:
        order = None if selection.sample.unweighted and training.tuning.ranked else selection.rows.copy()
        trials = [builder.finish(builder.grow(order), order)]
    best = min(range(len(trials)), key=lambda number: float(trials[number].pruned.nodes["errors"][0]))
    observer.trials_ended(best)
    tree = trials[best].pruned
    if options.soft_thresholds:
        from c45py.learn.softening import soften

        table = replace(training.table, classes=selection.classes, weights=selection.weights)
        tree = soften(tree, table, selection.rows, builder.threads, observer)
    return Fit(tuple(trials), best, tree, builder.slipped)


def _dense_for(training: TrainingSet, options: Options, observer: Observer) -> str:
    """What rules out the sparse way, which neither keeps the cases in order nor scores every attribute."""
    if options.windowing:
        return "windowing"
    if observer.level >= 2:
        return "a trace of every attribute"
    return "" if training.tuning.ranked else "sorting at each node"
