"""Puts the classes' selected rules in one list, and picks the default class."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from c45py.data.table import Integers
from c45py.rules.branches import Candidate
from c45py.rules.trace import RuleTrace
from c45py.rules.workspace import Workspace


def order_rules(
    work: Workspace, by_class: Sequence[Sequence[Candidate]], trace: RuleTrace
) -> tuple[list[Candidate], int]:
    """The class whose rules take the fewest cases of other classes goes next. Returns the default too."""
    firing = [_firing_cases(work, rules) for rules in by_class]
    # The false positives that are not yet covered: a case, and the class that would wrongly take it.
    wrong = [cases[work.classes[cases] != label] for label, cases in enumerate(firing)]
    cases, takers = np.concatenate(wrong), np.repeat(np.arange(len(wrong)), [len(each) for each in wrong])
    covered, placed = np.zeros(len(work.classes), bool), np.zeros(len(by_class), bool)
    ordered: list[Candidate] = []
    placings = []
    for _ in by_class:
        counts = np.bincount(takers, minlength=len(by_class))
        label = int(np.where(placed, len(covered) + 1, counts).argmin())
        placings.append((int(counts[label]), label))
        ordered += sorted(by_class[label], key=lambda rule: rule.error)
        placed[label] = covered[firing[label]] = True
        cases, takers = cases[~covered[cases]], takers[~covered[cases]]
    totals = work.class_counts.tolist()
    uncovered = np.bincount(work.classes[~covered], minlength=len(by_class)).tolist()
    trace.ordered(placings, totals, uncovered)
    return ordered, max(range(len(by_class)), key=lambda label: (uncovered[label], totals[label]))


def _firing_cases(work: Workspace, rules: Sequence[Candidate]) -> Integers:
    if not rules:
        return np.zeros(0, np.int32)
    union = np.bitwise_or.reduce(work.index.firing_sets(work.branches.pack(rules)))
    return np.flatnonzero(np.unpackbits(union.astype("<u8").view(np.uint8), bitorder="little")).astype(
        np.int32
    )
