"""Estimates a tree's error on new cases by stratified cross-validation."""

from __future__ import annotations

import statistics
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from c45py.data.table import Integers, Table
from c45py.errors import OptionError
from c45py.learn.class_noise import with_class_noise
from c45py.learn.fit import fit_tree
from c45py.learn.options import Options
from c45py.learn.random_streams import random_stream
from c45py.learn.training import TrainingSet
from c45py.ranges import FOLDS, PERCENT
from c45py.threads import run_pieces, thread_count
from c45py.tree.probabilities import predictions


@dataclass(frozen=True)
class Fold:
    """One tree, tested on the cases that it did not learn from."""

    cases: int
    errors: int
    size: int
    """The tree's number of nodes."""
    slipped: bool
    """Whether `min_cases` fell to 1, as Release 8 lets it under `subsets`."""


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """The outcome of a cross-validation. Rates are fractions of 1."""

    folds: tuple[Fold, ...]
    classes: tuple[str, ...]
    confusion: np.ndarray[tuple[int, ...], np.dtype[np.int64]]
    """Cases by true class (rows) and predicted class (columns), over all folds."""

    @property
    def error(self) -> float:
        """The share of all cases that were misclassified."""
        return sum(fold.errors for fold in self.folds) / sum(fold.cases for fold in self.folds)

    @property
    def error_sd(self) -> float:
        """The sample standard deviation of the folds' error rates."""
        return statistics.stdev(fold.errors / fold.cases for fold in self.folds)

    @property
    def size(self) -> float:
        """The trees' mean number of nodes."""
        return statistics.fmean(fold.size for fold in self.folds)

    @property
    def size_sd(self) -> float:
        """The sample standard deviation of their sizes."""
        return statistics.stdev(fold.size for fold in self.folds)


def stratified_folds(classes: Integers, folds: int, seed: int) -> Integers:
    """Each case's fold. The cases are shuffled, then dealt out class by class."""
    shuffled = random_stream(seed, 0).permutation(len(classes))
    fold_of = np.empty(len(classes), np.int32)
    fold_of[shuffled[np.argsort(classes[shuffled], kind="stable")]] = np.arange(len(classes)) % folds
    return fold_of


def cross_validate(
    table: Table,
    options: Options,
    folds: int,
    noise: float = 0,
    jobs: int | None = 1,
    progress: Callable[[float], None] = lambda fraction: None,
) -> CrossValidation:
    """`noise` percent of each fold's training cases get a wrong class.

    The folds and the noise depend on ``options.seed`` and on no other option, so learners can be compared.
    """
    folds = int(FOLDS.check("folds", folds))
    noise = PERCENT.check("noise", noise)
    # A case of weight 0 takes no part.
    taking_part = np.ones(len(table), bool) if table.weights is None else table.weights > 0
    if folds > (cases := int(taking_part.sum())):
        raise OptionError(f"{folds:,} folds need as many cases, and there are {cases:,}", "Give fewer folds.")
    fold_of = np.full(len(table), -1, np.int32)
    fold_of[taking_part] = stratified_folds(table.classes[taking_part], folds, options.seed)
    training = TrainingSet(table, reuse=True)
    threads = thread_count(jobs)
    predicted = np.zeros(len(table), np.int32)
    done: dict[int, Fold] = {}

    def run_fold(number: int, _: int) -> None:
        rows = np.flatnonzero(taking_part & (fold_of != number)).astype(np.int32)
        random = random_stream(options.seed, number + 1)
        classes = with_class_noise(table.classes, rows, noise, random) if noise else None
        fit = fit_tree(training, options, rows=rows, classes=classes, jobs=max(1, threads // folds))
        held_out = np.flatnonzero(fold_of == number)
        predicted[held_out] = predictions(fit.tree, table.values[held_out])
        errors = int((predicted[held_out] != table.classes[held_out]).sum())
        done[number] = Fold(len(held_out), errors, len(fit.tree), fit.slipped)
        progress(len(done) / folds)

    run_pieces(run_fold, folds, threads)
    confusion = np.zeros((len(table.schema.classes),) * 2, np.int64)
    np.add.at(confusion, (table.classes[taking_part], predicted[taking_part]), 1)
    return CrossValidation(tuple(done[number] for number in range(folds)), table.schema.classes, confusion)
