"""Evaluates learners on data sets at levels of label noise, all on the same folds, samples and orders."""

from __future__ import annotations

import itertools
import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from c45py.data.table import Integers
from c45py.errors import InputError, OptionError
from c45py.learn.options import Options
from c45py.multilabel.chain import Outline
from c45py.multilabel.data import Confidences, LoadedSet
from c45py.multilabel.draws import draw_folds
from c45py.multilabel.experiment.folds import Folds, Task, run_task
from c45py.multilabel.measures import MEASURES, measurable, measure
from c45py.multilabel.tasks import Progress, Workers, run_in_order

DEFAULT_FOLDS = 5


@dataclass(frozen=True)
class Design:
    """Everything that, with the data, fixes an experiment's figures."""

    learners: tuple[Options, ...] = (Options(),)
    method: str = "ecc"
    chains: int = 10
    """1, unless the method is ``ecc``."""
    folds: int | None = None
    """None uses a data set's own test cases if it has some, and `DEFAULT_FOLDS` if not."""
    noise: tuple[float, ...] = (0,)
    seed: int = 0

    def count_folds(self, dataset: LoadedSet) -> int:
        """1 stands for the data set's own division."""
        return self.folds or (1 if dataset.test_cases else DEFAULT_FOLDS)


@dataclass(frozen=True)
class Result:
    """One learner on one data set at one level of noise."""

    dataset: LoadedSet
    noise: float
    options: Options
    folds: list[dict[str, float]] = field(default_factory=list)
    outlines: list[list[Outline]] = field(default_factory=list)
    """The chains of each fold."""

    def mean(self, key: str) -> float:
        """Over the folds in which the measure had a case to count. NaN if none had."""
        values = self._values(key)
        return statistics.fmean(values) if values else math.nan

    def spread(self, key: str) -> float:
        """The sample standard deviation over those folds. NaN without two of them."""
        values = self._values(key)
        return statistics.stdev(values) if len(values) > 1 else math.nan

    def means(self) -> dict[str, float]:
        return {key: self.mean(key) for key in MEASURES}

    def _values(self, key: str) -> list[float]:
        return [fold[key] for fold in self.folds if not math.isnan(fold[key])]


def divide(dataset: LoadedSet, design: Design) -> Integers:
    """The fold that tests each case, or -1 for a case that always trains."""
    cases, folds = len(dataset.data), design.count_folds(dataset)
    if folds > cases:
        raise OptionError(
            f"too few cases ({cases:,}) for {folds:,} folds",
            "Give more cases, or fewer --folds." if cases > 1 else "Give more cases.",
            dataset.files[0],
        )
    if folds > 1:
        tested_by = draw_folds(cases, folds, design.seed)
    else:
        tested_by = np.repeat(np.array([-1, 0], np.int32), [cases - dataset.test_cases, dataset.test_cases])
    if not measurable(dataset.data.labels[tested_by >= 0]).any():
        raise InputError(
            "no test case has all its labels known, so nothing can be measured",
            "Fill in the labels, or leave out those that are unknown. --save can train on these cases.",
            dataset.files[-1],
        )
    return tested_by


def run_experiment(
    datasets: Sequence[LoadedSet], design: Design, workers: Workers, progress: Progress | None = None
) -> list[Result]:
    """A result for each data set, each noise level and each learner, nested in that order."""
    divisions = [divide(dataset, design) for dataset in datasets]
    outcomes = run_in_order(workers, run_task, _tasks(datasets, divisions, design, workers))
    if progress:
        outcomes = _with_progress(outcomes, datasets, design, progress)
    results = []
    for dataset, tested_by in zip(datasets, divisions, strict=True):
        cells = [Result(dataset, *cell) for cell in itertools.product(design.noise, design.learners)]
        for fold, result in itertools.product(range(design.count_folds(dataset)), cells):
            confidences, outlines = _vote(outcomes, design.chains)
            result.folds.append(measure(dataset.data.labels[tested_by == fold], confidences))
            result.outlines.append(outlines)
        results += cells
    return results


_Outcomes = Iterator[tuple[Confidences, Outline]]


def _tasks(
    datasets: Sequence[LoadedSet], divisions: Sequence[Integers], design: Design, workers: Workers
) -> Iterator[tuple[object, Task]]:
    """Tasks that share a fold and its noise are neighbours, so that its cases are ranked once."""
    for dataset, tested_by in zip(datasets, divisions, strict=True):
        shared = workers.share(Folds(dataset.data, tested_by, design.seed))
        for fold, noise, options, chain in itertools.product(
            range(design.count_folds(dataset)), design.noise, design.learners, range(design.chains)
        ):
            yield shared, Task(fold, noise, options, design.method, chain)


def _vote(outcomes: _Outcomes, chains: int) -> tuple[Confidences, list[Outline]]:
    """The mean of the next few chains. Adding in their order makes it the same wherever they ran."""
    total, outline = next(outcomes)
    outlines = [outline]
    for confidences, outline in itertools.islice(outcomes, chains - 1):
        total = total + confidences
        outlines.append(outline)
    return total / chains, outlines


def _with_progress(
    outcomes: _Outcomes, datasets: Sequence[LoadedSet], design: Design, progress: Progress
) -> _Outcomes:
    per_fold = len(design.noise) * len(design.learners) * design.chains
    counts = [per_fold * design.count_folds(dataset) for dataset in datasets]
    for number, count in enumerate(counts, start=1):
        activity = f"Data set {number} of {len(datasets)}" if len(datasets) > 1 else "Growing chains"
        for done, outcome in enumerate(itertools.islice(outcomes, count), start=1):
            progress(activity, done / count)
            yield outcome
