"""Estimates a tree's error on new cases by stratified cross-validation."""

from __future__ import annotations

import statistics
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from c45py.data.table import Table
from c45py.errors import OptionError
from c45py.formats import ModelKind
from c45py.learn.class_noise import with_class_noise
from c45py.learn.evaluation import Counts, Evaluation
from c45py.learn.folds import deal_folds
from c45py.learn.learner import Learner
from c45py.learn.outcomes import Outcome, evaluation_of, outcome_of
from c45py.learn.random_streams import random_stream
from c45py.ranges import FOLDS, PERCENT
from c45py.threads import run_pieces, thread_count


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
    confusion: Counts
    """Cases by true class (rows) and predicted class (columns), over all folds."""
    evaluation: Evaluation | None = field(default=None, repr=False)
    """The statistics of all the folds' predictions together. `cross_validate` always gives them."""
    kind: ModelKind = "tree"
    seed: int = 0
    noise: float = 0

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


def cross_validate(
    learner: Learner,
    folds: int,
    noise: float = 0,
    jobs: int | None = 1,
    progress: Callable[[float], None] = lambda fraction: None,
    with_roc: bool = True,
) -> CrossValidation:
    """`noise` percent of each fold's training cases get a wrong class.

    The folds and the noise depend on the learner's seed and on no other option, so learners can be compared.
    """
    table, seed = learner.table, learner.options.seed
    folds = int(FOLDS.check("folds", folds))
    noise = PERCENT.check("noise", noise)
    # A case of weight 0 takes no part.
    taking_part = np.ones(len(table), bool) if table.weights is None else table.weights > 0
    if folds > (cases := int(taking_part.sum())):
        raise OptionError(f"{folds:,} folds need as many cases, and there are {cases:,}", "Give fewer folds.")
    fold_of = np.full(len(table), -1, np.int32)
    fold_of[taking_part] = deal_folds(table.classes[taking_part], None, folds, seed)
    threads = thread_count(jobs)
    done: dict[int, tuple[Fold, Outcome]] = {}

    def run_fold(number: int, _: int) -> None:
        rows = np.flatnonzero(taking_part & (fold_of != number)).astype(np.int32)
        random = random_stream(seed, number + 1)
        classes = with_class_noise(table.classes, rows, noise, random) if noise else None
        model = learner.fit(rows, classes=classes, jobs=max(1, threads // folds))
        held_out = np.flatnonzero(fold_of == number)
        tested = Table(table.schema, table.values[held_out], table.classes[held_out])
        outcome = outcome_of(model, tested, with_roc=with_roc)
        errors = int((outcome.predicted != outcome.actual).sum())
        done[number] = Fold(len(held_out), errors, model.size, model.slipped), outcome
        progress(len(done) / folds)

    run_pieces(run_fold, folds, threads)
    results, outcomes = zip(*(done[number] for number in range(folds)), strict=True)
    evaluation = evaluation_of(table.schema, outcomes)
    return CrossValidation(
        results, table.schema.classes, evaluation.confusion, evaluation, learner.kind, seed, noise
    )
