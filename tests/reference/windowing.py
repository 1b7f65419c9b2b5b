"""Windowing: growing on a sample that takes in the cases which the last tree got wrong."""

import math
from collections import Counter
from itertools import islice

from reference.trees import classify


def glibc_random():
    """The outputs of glibc's ``random()`` with seed 1: an additive generator with lags 31 and 3."""
    state = [1]
    for _ in range(30):
        state.append(state[-1] * 16807 % (2**31 - 1))
    state += state[:3]
    while True:
        state.append((state[-31] + state[-3]) % 2**32)
        if len(state) > 344:
            yield state[-1] >> 1


def trial_trees(grower, options):
    """Yields each trial's tree. What the caller does to the order of the cases reaches the next trial."""
    cases = grower.cases
    n = len(cases.everything)
    window = min(n, options.window or int(max(2 * math.sqrt(n), n // 5)))
    increment = options.increment or max(window // 5, 1)
    quotas = _quotas(cases, window)
    stream = glibc_random()
    for _ in range(options.trials or 10):
        for i, r in enumerate(islice(stream, n)):
            cases.trade(i, int(i + (n - i) * r / 2**31))
        others = cases.everything
        for label in sorted(quotas):
            chosen = [id(case) for case in cases[others] if case.label == label][: quotas[label]]
            _, others = cases.gather(others, lambda case, chosen=chosen: id(case) in chosen)
        yield _best_cycle(grower, window, increment)


def _quotas(cases, places):
    counts = Counter(case.label for case in cases.cases)
    quotas = {}
    for label in sorted(counts, key=lambda label: (counts[label], label)):
        quotas[label] = min(counts[label], places // (len(counts) - len(quotas)))
        places -= quotas[label]
    return quotas


def _best_cycle(grower, window, increment):
    cases = grower.cases
    n = len(cases.everything)
    cycles = []
    while True:
        tree = grower.grow(range(window))
        missed, _ = cases.gather(
            range(window, n), lambda case, tree=tree: classify(tree, case.values) != case.label
        )
        cycles.append((int(tree.errors + 0.5) + len(missed), tree))
        if not missed:
            return min(cycles, key=lambda cycle: cycle[0])[1]
        window = min(n, window + max(min(len(missed), increment), len(missed) // 2))
