"""The experiment's unit of work: one chain of one fold, wherever it runs."""

from __future__ import annotations

import threading
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from c45py.data.table import Floats, Integers
from c45py.learn.options import Options
from c45py.multilabel.chain import ChainLearner, Outline
from c45py.multilabel.data import Confidences, MultiLabelData
from c45py.multilabel.draws import add_noise, draw_plan

# Tasks arrive fold by fold, but not quite in order.
_FOLDS_KEPT = 3


@dataclass(frozen=True)
class Task:
    fold: int
    noise: float
    options: Options
    method: str
    chain: int


class _Prepared(NamedTuple):
    """A fold as its tasks see it. The test labels are not in it."""

    learner: ChainLearner
    training_cases: int
    test_values: Floats


class Folds:
    """A data set and its division. It pickles, and each copy keeps the last few folds that it prepared."""

    def __init__(self, data: MultiLabelData, tested_by: Integers, seed: int) -> None:
        """`tested_by` is the fold that tests each case, or -1 for a case that always trains."""
        self.data, self.tested_by, self.seed = data, tested_by, seed
        self._lock = threading.Lock()
        self._cached = lru_cache(_FOLDS_KEPT)(
            lambda fold, noise: _prepare(data, tested_by, seed, fold, noise)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Folds, (self.data, self.tested_by, self.seed)

    def prepared(self, fold: int, noise: float) -> _Prepared:
        with self._lock:
            return self._cached(fold, noise)


def run_task(folds: Folds, task: Task) -> tuple[Confidences, Outline]:
    """Grow the chain, and apply it to the fold's test cases."""
    learner, cases, test_values = folds.prepared(task.fold, task.noise)
    plan = draw_plan(task.method, cases, len(folds.data.label_names), folds.seed, task.chain, task.fold)
    chain = learner.fit_chain(plan, task.options)
    return chain.confidences(test_values), chain.outline()


def _prepare(data: MultiLabelData, tested_by: Integers, seed: int, fold: int, noise: float) -> _Prepared:
    training = data.take(np.flatnonzero(tested_by != fold).astype(np.int32))
    noisy = replace(training, labels=add_noise(training.labels, noise, seed, fold))
    return _Prepared(ChainLearner(noisy), len(training), data.values[tested_by == fold])
