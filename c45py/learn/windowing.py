"""Windowing: grow on a sample of the cases, add those that the tree gets wrong, and repeat."""

from __future__ import annotations

import math

import numpy as np

from c45py.data.table import Integers
from c45py.engine.ordered.shuffle import Shuffler, gather
from c45py.learn.builder import Builder
from c45py.learn.observer import Cycle, Trial
from c45py.tree.tree import Tree

DEFAULT_TRIALS = 10


def run_trials(builder: Builder) -> list[Trial]:
    """Each trial starts from the order of cases that the one before it left."""
    options, classes = builder.options, builder.selection.classes
    order = builder.selection.rows.copy()
    window = min(options.window or max(int(2 * math.sqrt(len(order))), len(order) // 5), len(order))
    increment = options.increment or max(window // 5, 1)
    quotas = _quotas(np.bincount(classes[order]).tolist(), window)
    shuffler = Shuffler()
    trials = []
    for number in range(options.trials or DEFAULT_TRIALS):
        shuffler.shuffle(order)
        _fill_window(order, classes, quotas)
        builder.observer.trial_started(number)
        trials.append(builder.finish(_best_of_cycles(builder, order, window, increment), order))
    return trials


def _quotas(counts: list[int], places: int) -> list[int]:
    """As even a mix of classes as their cases allow."""
    quotas = [0] * len(counts)
    rarest_first = sorted((count, label) for label, count in enumerate(counts) if count)
    for done, (count, label) in enumerate(rarest_first):
        quotas[label] = min(count, places // (len(rarest_first) - done))
        places -= quotas[label]
    return quotas


def _fill_window(order: Integers, classes: Integers, quotas: list[int]) -> None:
    mark = 0
    for label, quota in enumerate(quotas):
        if quota:
            of_class = classes[order[mark:]] == label
            mark += gather(order[mark:], of_class & (np.cumsum(of_class) <= quota))


def _best_of_cycles(builder: Builder, order: Integers, window: int, increment: int) -> Tree:
    values, classes = builder.training.table.values, builder.selection.classes
    best: tuple[int, Tree] | None = None
    number = 0
    while True:
        number += 1
        tree = builder.grow(order[:window])
        others = order[window:]
        inside = int(float(tree.nodes["errors"][0]) + 0.5)
        outside = gather(others, tree.classify(values[others], builder.threads) != classes[others])
        builder.observer.cycle_ended(Cycle(number, len(tree), window, len(others), inside, outside))
        if best is None or inside + outside < best[0]:
            best = inside + outside, tree
        if outside == 0:
            return best[1]
        window = min(len(order), window + max(min(outside, increment), outside // 2))
