"""What an experiment measured, and the means and spreads of that."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from c45py.data.table import Integers
from c45py.learn.options import Options
from c45py.multilabel.chain import ChainOutline
from c45py.multilabel.data import Confidences, LoadedSet
from c45py.multilabel.measures import LABEL_MEASURES, MEASURES, LabelFigures


class Vote(NamedTuple):
    """What a trial's ensemble said of its test cases, and the chains that said it."""

    confidences: Confidences
    outlines: list[ChainOutline]


class FoldResult(NamedTuple):
    seed: int
    fold: int
    measures: dict[str, float]
    by_label: LabelFigures
    outlines: list[ChainOutline]
    predictions: tuple[Integers, Confidences] | None = None
    """The test cases' positions in the data set, and their confidences, if those were to be kept."""


@dataclass(frozen=True)
class Result:
    """One method and one learner, on one data set at one level of noise."""

    dataset: LoadedSet
    noise: float
    method: str
    options: Options
    folds: list[FoldResult] = field(default_factory=list)
    """Every fold of the first seed, then those of the next."""

    def mean(self, key: str) -> float:
        """Over the folds in which the measure had a case to count. NaN if none had."""
        return _mean(fold.measures[key] for fold in self.folds)

    def means(self) -> dict[str, float]:
        return {key: self.mean(key) for key in MEASURES}

    def spread(self, key: str) -> float:
        """The sample standard deviation over those folds. NaN without two of them."""
        return _spread(fold.measures[key] for fold in self.folds)

    def seed_spread(self, key: str) -> float:
        """The sample standard deviation of the seeds' means. NaN without two seeds."""
        return _spread(repeat.mean(key) for repeat in self.by_seed().values())

    def by_seed(self) -> dict[int, Result]:
        """What each seed gives alone."""
        repeats: dict[int, Result] = {}
        for fold in self.folds:
            if fold.seed not in repeats:
                repeats[fold.seed] = Result(self.dataset, self.noise, self.method, self.options)
            repeats[fold.seed].folds.append(fold)
        return repeats

    def by_label(self) -> dict[str, dict[str, float]]:
        """Each label's test cases that have it, its means over the folds, and its number of idle folds."""
        folds = [fold.by_label for fold in self.folds]
        columns = {"cases": (np.sum([fold.cases for fold in folds], axis=0) // len(self.by_seed())).tolist()}
        for key in LABEL_MEASURES:
            columns[key] = list(map(_mean, np.transpose([fold.measures[key] for fold in folds]).tolist()))
        columns["idle_folds"] = np.sum([fold.idle for fold in folds], axis=0).tolist()
        return {
            name: {key: column[at] for key, column in columns.items()}
            for at, name in enumerate(self.dataset.data.label_names)
        }

    def macro_f1_without_idle(self) -> float:
        """Macro F1 if each fold left out its idle labels, which score 1 for doing nothing."""
        figures = (fold.by_label for fold in self.folds)
        return _mean(_mean(fold.measures["f1"][~fold.idle].tolist()) for fold in figures)


def _mean(values: Iterable[float]) -> float:
    known = [value for value in values if not math.isnan(value)]
    return statistics.fmean(known) if known else math.nan


def _spread(values: Iterable[float]) -> float:
    known = [value for value in values if not math.isnan(value)]
    return statistics.stdev(known) if len(known) > 1 else math.nan
