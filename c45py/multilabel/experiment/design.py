"""What an experiment is to run, and how it divides each data set."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from c45py.data.table import Integers
from c45py.errors import InputError, OptionError
from c45py.learn.options import Options
from c45py.multilabel.data import THRESHOLD, LoadedSet
from c45py.multilabel.draws import NOISE_KINDS, count_chains, draw_folds, draw_stratified_folds
from c45py.multilabel.measures import measurable
from c45py.phrases import parameter
from c45py.ranges import REPEATS

DEFAULT_FOLDS = 5
MOST_REPEATS = int(REPEATS.highest)


class FoldTask(NamedTuple):
    """One ensemble that is trained on one fold of a data set, and tested."""

    seed: int
    fold: int
    noise: float
    method: str
    options: Options


@dataclass(frozen=True)
class Design:
    """Everything that, with the data, fixes an experiment's figures."""

    learners: tuple[Options, ...] = (Options(),)
    methods: tuple[str, ...] = ("ecc",)
    chains: int = 10
    """Of the method ``ecc``. The others have one."""
    folds: int | None = None
    """None uses a data set's own test cases if it has some, and `DEFAULT_FOLDS` if not."""
    stratify: bool = False
    noise: tuple[float, ...] = (0,)
    noise_kind: str = NOISE_KINDS[0]
    seed: int = 0
    repeats: int = 1
    threshold: float = THRESHOLD

    @property
    def seeds(self) -> range:
        """Consecutive, so that any one repeat can be run again alone."""
        return range(self.seed, self.seed + self.repeats)

    @property
    def compares(self) -> bool:
        return len(self.learners) > 1

    def count_chains(self, method: str) -> int:
        return count_chains(method, self.chains)

    def count_folds(self, dataset: LoadedSet) -> int:
        """1 stands for the data set's own division."""
        return self.folds or (1 if dataset.test_cases else DEFAULT_FOLDS)

    def trials(self, dataset: LoadedSet) -> Iterator[FoldTask]:
        """Those that share a fold and its noise are neighbours, so that its cases are ranked once."""
        folds = range(self.count_folds(dataset))
        return map(
            FoldTask._make, itertools.product(self.seeds, folds, self.noise, self.methods, self.learners)
        )


def divide(dataset: LoadedSet, design: Design, seed: int) -> Integers:
    """The fold that tests each case, or -1 for a case that always trains."""
    cases, folds = len(dataset.data), design.count_folds(dataset)
    if folds > cases:
        raise OptionError(
            f"too few cases ({cases:,}) for {folds:,} folds",
            "Give more cases, or fewer " + parameter("folds") + "." if cases > 1 else "Give more cases.",
            dataset.files[0],
        )
    tested_by: Integers
    if folds == 1:
        tested_by = np.repeat(np.array([-1, 0], np.int32), [cases - dataset.test_cases, dataset.test_cases])
    elif design.stratify:
        tested_by = draw_stratified_folds(dataset.data.labels, folds, seed)
    else:
        tested_by = draw_folds(cases, folds, seed)
    if not measurable(dataset.data.labels[tested_by >= 0]).any():
        raise InputError(
            "no test case has all its labels known, so nothing can be measured",
            "Fill in the labels, or leave out those that are unknown. "
            + parameter("save")
            + " can train on these cases.",
            dataset.files[-1],
        )
    return tested_by
