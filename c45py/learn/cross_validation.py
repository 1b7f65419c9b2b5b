"""The outcome of a cross-validation, as users hold it. `learn.validation` runs one."""

from __future__ import annotations

import math
import statistics
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from c45py.formats import ModelKind
from c45py.learn.evaluation import Counts, Evaluation
from c45py.learn.out_of_fold import OutOfFold
from c45py.notebook import DisplayedAsText


@dataclass(frozen=True)
class Fold:
    """One model, tested on the cases that it did not learn from."""

    cases: int
    errors: int
    size: int
    """Its number of nodes, or of rules."""
    slipped: bool
    """Whether `min_cases` fell to 1, as Release 8 lets it under `subsets`."""


@dataclass(frozen=True, eq=False)
class CrossValidation(DisplayedAsText):
    """The outcome of a cross-validation. Rates are fractions of 1."""

    _worded_by = "c45py.report.cross_validation:cross_validation_text"

    folds: tuple[Fold, ...]
    """Those of the first repeat, then those of the second, and so on."""
    classes: tuple[str, ...]
    confusion: Counts
    """Cases by true class (rows) and predicted class (columns), over all folds."""
    evaluation: Evaluation | None = field(default=None, repr=False)
    """The statistics of all the folds' predictions together. `cross_validate` always gives them."""
    kind: ModelKind = field(default="tree", repr=False)
    seed: int = field(default=0, repr=False)
    noise: float = field(default=0, repr=False)
    repeats: int = field(default=1, repr=False)
    groups: int | None = field(default=None, repr=False)
    """How many groups were kept whole, if the cases had groups."""
    _out_of_fold: tuple[OutOfFold, ...] = field(default=(), repr=False)

    @property
    def error(self) -> float:
        """The share of all cases that were misclassified."""
        return sum(fold.errors for fold in self.folds) / sum(fold.cases for fold in self.folds)

    @property
    def error_interval(self) -> tuple[float, float]:
        """The 95% interval for `error`. It allows for the overlap of the folds, and for groups."""
        if self.evaluation is None or not self._out_of_fold:  # As in a pickle of an earlier release.
            return math.nan, math.nan
        return self.evaluation.error_interval

    @property
    def error_sd(self) -> float:
        """The sample standard deviation of the folds' error rates."""
        return statistics.stdev(fold.errors / fold.cases for fold in self.folds)

    @property
    def size(self) -> float:
        """The models' mean number of nodes, or of rules."""
        return statistics.fmean(fold.size for fold in self.folds)

    @property
    def size_sd(self) -> float:
        """The sample standard deviation of their sizes."""
        return statistics.stdev(fold.size for fold in self.folds)

    def predictions(self) -> dict[str, np.ndarray[Any, Any]]:
        """Each case's prediction by the model that did not learn from it, as columns for a data frame.

        They are ``case``, ``repeat`` and ``fold``, which count from 1, ``actual``, ``prediction`` and, for
        trees, ``P(NAME)`` for each class. Each repeat has a row for each case, in the cases' order.
        """
        parts = [self._columns(number, repeat) for number, repeat in enumerate(self._out_of_fold, start=1)]
        return {name: np.concatenate([part[name] for part in parts]) for name in (parts[0] if parts else ())}

    def _columns(self, number: int, repeat: OutOfFold) -> dict[str, np.ndarray[Any, Any]]:
        names = np.array(self.classes, object)
        columns = {
            "case": repeat.numbers,
            "repeat": np.full(len(repeat.rows), number),
            "fold": repeat.folds + 1,
            "actual": names[repeat.actual],
            "prediction": names[repeat.predicted],
        }
        if repeat.scores is not None:
            chances = repeat.probabilities(len(names), 0, len(repeat.rows))
            columns |= {f"P({name})": column for name, column in zip(self.classes, chances.T, strict=True)}
        return columns


def out_of_fold_of(result: CrossValidation) -> tuple[OutOfFold, ...]:
    """For the rest of the package: each repeat's predictions, as numbers."""
    return result._out_of_fold
