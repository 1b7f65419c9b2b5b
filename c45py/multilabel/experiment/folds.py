"""The experiment's unit of work: one chain of one fold, wherever it runs."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from c45py.data.sparse import Values
from c45py.data.table import Integers
from c45py.multilabel.chain import ChainLearner, ChainOutline
from c45py.multilabel.data import Confidences, MultiLabelData
from c45py.multilabel.draws import add_noise, draw_plan
from c45py.multilabel.experiment.design import FoldTask

# Tasks arrive fold by fold, but not quite in order.
_FOLDS_KEPT = 3

Divisions = Mapping[int, Integers]
"""For each seed, the fold that tests each case, or -1 for a case that always trains."""


class _Prepared(NamedTuple):
    """A fold as its tasks see it. The test labels are not in it."""

    learner: ChainLearner
    training_cases: int
    test_values: Values


class Folds:
    """A data set and its divisions. It pickles, and each copy keeps the last few folds that it prepared."""

    def __init__(self, data: MultiLabelData, divisions: Divisions, noise_kind: str) -> None:
        self.data, self._arguments = data, (data, divisions, noise_kind)
        self._lock = threading.Lock()
        self._cached = lru_cache(_FOLDS_KEPT)(partial(_prepare, *self._arguments))

    def __reduce__(self) -> tuple[Any, ...]:
        return Folds, self._arguments

    def prepared(self, trial: FoldTask) -> _Prepared:
        with self._lock:
            return self._cached(trial.seed, trial.fold, trial.noise)


def run_task(folds: Folds, trial: FoldTask, number: int) -> tuple[Confidences, ChainOutline]:
    """Grow the trial's chain of this number, and apply it to the fold's test cases."""
    learner, cases, test_values = folds.prepared(trial)
    plan = draw_plan(trial.method, cases, len(folds.data.label_names), trial.seed, number, trial.fold)
    chain = learner.fit_chain(plan, trial.options)
    return chain.confidences(test_values), chain.outline()


def rows_where(chosen: np.ndarray[Any, np.dtype[np.bool_]]) -> Integers:
    return np.flatnonzero(chosen).astype(np.int32)


def _prepare(
    data: MultiLabelData, divisions: Divisions, noise_kind: str, seed: int, fold: int, noise: float
) -> _Prepared:
    tested = divisions[seed] == fold
    training = data.take(rows_where(~tested))
    noisy = replace(training, labels=add_noise(training.labels, noise, seed, fold, noise_kind))
    return _Prepared(ChainLearner(noisy), len(training), data.values[tested])
