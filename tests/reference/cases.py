"""The one list of cases, and the two operations that rearrange a stretch of it.

A stretch is a `range` of positions. Order matters: it decides how sums of fractional weights round.
"""

import math
from dataclasses import dataclass, replace

from reference.arithmetic import f, total


@dataclass(slots=True)
class Case:
    values: list
    """None is unknown. A discrete value is its position, from 0."""
    label: int
    start_weight: float
    weight: float = 1.0


def plain_values(row):
    return [None if math.isnan(value) else value for value in row.tolist()]


def training_cases(table, rows=None, classes=None):
    """A case for each index of `rows`. Light weights are scaled to average 1; whole ones repeat it."""
    labels = table.classes if classes is None else classes
    cases = [
        Case(
            plain_values(table.values[i]),
            int(labels[i]),
            1.0 if table.weights is None else float(table.weights[i]),
        )
        for i in (range(len(table)) if rows is None else rows)
    ]
    cases = [case for case in cases if case.start_weight > 0]
    average = math.fsum(case.start_weight for case in cases) / len(cases)
    if average < 1:
        for case in cases:
            case.start_weight = f(case.start_weight / average)
    if all(case.start_weight.is_integer() for case in cases):
        return [replace(case, start_weight=1.0) for case in cases for _ in range(int(case.start_weight))]
    return cases


class CaseList:
    def __init__(self, cases, n_classes):
        self.cases = cases
        self.n_classes = n_classes
        self.weighted = any(case.start_weight != 1 for case in cases)
        self.everything = range(len(cases))
        self.size = math.fsum(case.start_weight for case in cases)
        self.reset()

    def reset(self):
        """Growing and pruning each start here. While `whole` is set, a stretch weighs its length."""
        self.whole = not self.weighted
        for case in self.cases:
            case.weight = case.start_weight

    def __getitem__(self, stretch):
        return self.cases[stretch.start : stretch.stop]

    def weight(self, stretch):
        return float(len(stretch)) if self.whole else total(case.weight for case in self[stretch])

    def class_weights(self, stretch):
        sums = [0.0] * self.n_classes
        for case in self[stretch]:
            sums[case.label] = f(sums[case.label] + case.weight)
        return sums

    def trade(self, i, j):
        self.cases[i], self.cases[j] = self.cases[j], self.cases[i]

    def gather(self, stretch, passes):
        """Moves the cases that pass to the front. Returns their stretch, and that of the others."""
        mark = stretch.start
        for at in stretch:
            if passes(self.cases[at]):
                self.trade(at, mark)
                mark += 1
        return range(stretch.start, mark), range(mark, stretch.stop)

    def gather_unknown(self, stretch, attribute):
        return self.gather(stretch, lambda case: case.values[attribute] is None)

    def sort(self, stretch, attribute):
        waiting = [stretch]
        while waiting:
            stretch = waiting.pop()
            if len(stretch) > 1:
                waiting += self._split_at_pivot(stretch, attribute)

    def _split_at_pivot(self, stretch, attribute):
        last = stretch[-1]
        pivot = self.cases[last].values[attribute]
        low, _ = self.gather(stretch[:-1], lambda case: case.values[attribute] <= pivot)
        mark = low.stop - 1
        for at in reversed(low):
            if self.cases[at].values[attribute] == pivot:
                self.trade(at, mark)
                mark -= 1
        self.trade(low.stop, last)
        return range(stretch.start, mark + 1), range(low.stop + 1, stretch.stop)

    def descend(self, test, unknown, others, known_weight):
        """Yields (branch, share, stretch) for each branch with cases, lending it part of each unknown."""
        for branch in range(test.width):
            taken, _ = self.gather(others, lambda case, branch=branch: test.branch_of(case.values) == branch)
            weight = self.weight(taken)
            if weight == 0:
                continue
            share = f(weight / known_weight)
            for case in self[unknown]:
                case.weight = f(case.weight * share)
            stretch = range(unknown.start, taken.stop)
            yield branch, share, stretch
            self.gather_unknown(stretch, test.attribute)
            for case in self[unknown]:
                case.weight = f(case.weight / share)
