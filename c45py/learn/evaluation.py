"""How well a classifier did on some cases, as numbers. Every case counts once, whatever its weight."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from c45py.data.table import Integers
from c45py.learn.intervals import Interval, wilson_interval
from c45py.notebook import DisplayedAsText

Counts = np.ndarray[tuple[int, ...], np.dtype[np.int64]]


class Cell(NamedTuple):
    """A cell of the confusion matrix. Classes are given by their positions."""

    actual: int
    predicted: int
    cases: int


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation(DisplayedAsText):
    """A classifier's results on cases whose classes are known. A figure that is undefined is NaN."""

    _worded_by = "c45py.report.statistics:statistics_text"

    classes: tuple[str, ...]
    """The classifier's classes, then any that only these cases have."""
    # Only the cells that hold cases are kept, since there may be thousands of classes.
    _cells: tuple[Cell, ...]
    _roc_areas: tuple[float, ...] | None
    _importances: tuple[tuple[str, float], ...]
    _costs: tuple[float, ...] = ()
    _interval: Interval | None = None  # Where the cases are not independent.
    _in_folds: bool = False

    def __repr__(self) -> str:
        return f"<Evaluation: {self.cases} cases, accuracy {self.accuracy:.3f}, kappa {self.kappa:.3f}>"

    @property
    def cases(self) -> int:
        return sum(cell.cases for cell in self._cells)

    @property
    def errors(self) -> int:
        """The number of cases that were misclassified."""
        return sum(cell.cases for cell in self._cells if cell.actual != cell.predicted)

    @property
    def accuracy(self) -> float:
        """The share of the cases that were classified correctly."""
        return _ratio(self.cases - self.errors, self.cases)

    @property
    def error_interval(self) -> tuple[float, float]:
        """The 95% interval for the share of errors. It means nothing on the training cases."""
        return self._interval or wilson_interval(_ratio(self.errors, self.cases), self.cases)

    @property
    def kappa(self) -> float:
        """Cohen's kappa: 1 is perfect, and 0 is what guessing with the same shares of each class scores."""
        cases = self.cases
        by_chance = sum(total.actual * total.predicted for total in class_totals(self).values())
        return _ratio(cases * (cases - self.errors) - by_chance, cases**2 - by_chance)

    @property
    def costs(self) -> dict[str, float]:
        """By class, what the classifier takes it to cost to misclassify a case. Empty if it has no costs."""
        return dict(zip(self.classes, _class_costs(self), strict=True)) if self._costs else {}

    @property
    def mean_cost(self) -> float:
        """What the errors cost, per case. Without costs, each costs 1."""
        costs = _class_costs(self)
        wrong = [cell for cell in self._cells if cell.actual != cell.predicted]
        return _ratio(sum(costs[cell.actual] * cell.cases for cell in wrong), self.cases)

    @property
    def constant_cost(self) -> float:
        """The mean cost of the best constant guess, which gives all these cases one class."""
        stakes = class_stakes(self).values()
        return _ratio(sum(stakes) - max(stakes), self.cases)

    @property
    def precision(self) -> dict[str, float]:
        """By class, the share of the cases given that class that have it."""
        return {name: _ratio(total.right, total.predicted) for name, total in class_totals(self).items()}

    @property
    def recall(self) -> dict[str, float]:
        """By class, the share of its cases that were given it."""
        return {name: _ratio(total.right, total.actual) for name, total in class_totals(self).items()}

    @property
    def f1(self) -> dict[str, float]:
        """By class, the harmonic mean of precision and recall. It is 0 if either is."""
        totals = class_totals(self).items()
        return {name: _ratio(2 * total.right, total.actual + total.predicted) for name, total in totals}

    @property
    def roc_area(self) -> dict[str, float] | None:
        """By class, the area under its ROC curve against all the others. None for rules.

        After cross-validation, cases are compared only with others of their fold.
        """
        return None if self._roc_areas is None else dict(zip(self.classes, self._roc_areas, strict=True))

    @property
    def confusion(self) -> Counts:
        """Cases by true class (rows) and predicted class (columns)."""
        matrix = np.zeros((len(self.classes),) * 2, np.int64)
        for cell in self._cells:
            matrix[cell.actual, cell.predicted] = cell.cases
        return matrix

    @property
    def importances(self) -> dict[str, float]:
        """Each attribute's importance to the classifier. After cross-validation, the mean over the folds."""
        return dict(self._importances)


def evaluate(
    classes: Sequence[str],
    actual: Integers,
    predicted: Integers,
    importances: Mapping[str, float],
    roc_areas: Iterable[float] | None = None,
    costs: Sequence[float] = (),
) -> Evaluation:
    """`actual` and `predicted` hold each case's position in `classes`. `costs` are the classifier's."""
    pairs, counts = np.unique(actual.astype(np.int64) * len(classes) + predicted, return_counts=True)
    cells = tuple(
        Cell(pair // len(classes), pair % len(classes), count)
        for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True)
    )
    areas = None if roc_areas is None else tuple(roc_areas)
    return Evaluation(tuple(classes), cells, areas, tuple(importances.items()), tuple(costs))


class ClassTotal(NamedTuple):
    actual: int
    predicted: int
    right: int


def class_totals(evaluation: Evaluation) -> dict[str, ClassTotal]:
    """By class: the cases that have it, those that were given it, and those that are both."""
    actual, predicted, right = ([0] * len(evaluation.classes) for _ in range(3))
    for cell in evaluation._cells:
        actual[cell.actual] += cell.cases
        predicted[cell.predicted] += cell.cases
        if cell.actual == cell.predicted:
            right[cell.actual] = cell.cases
    return dict(zip(evaluation.classes, map(ClassTotal, actual, predicted, right), strict=True))


def class_stakes(evaluation: Evaluation) -> dict[str, float]:
    """By class, what it would cost to miss all its cases. The best constant guess is the dearest class."""
    totals = class_totals(evaluation)
    return {
        name: cost * totals[name].actual
        for name, cost in zip(evaluation.classes, _class_costs(evaluation), strict=True)
    }


def _class_costs(evaluation: Evaluation) -> list[float]:
    """A class that the classifier has no cost for costs 1."""
    return [*evaluation._costs, *[1.0] * (len(evaluation.classes) - len(evaluation._costs))]


def is_cross_validated(evaluation: Evaluation) -> bool:
    return evaluation._in_folds


def filled_cells(evaluation: Evaluation) -> tuple[Cell, ...]:
    """The confusion matrix without its zeros, row by row."""
    return evaluation._cells


def _ratio(part: float, whole: int) -> float:
    return part / whole if whole else math.nan
