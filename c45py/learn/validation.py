"""Runs a cross-validation, of any learner."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from c45py.data.table import Integers
from c45py.learn.class_noise import with_class_noise
from c45py.learn.cross_validation import CrossValidation, Fold
from c45py.learn.folds import check_fold_count, deal_folds, rows_taking_part
from c45py.learn.intervals import cross_validated_interval
from c45py.learn.leaks import warn_of_leaks
from c45py.learn.learner import Learner
from c45py.learn.out_of_fold import OutOfFold, out_of_fold
from c45py.learn.outcomes import Outcome, Progress, evaluation_of, no_progress, outcome_of
from c45py.learn.random_streams import random_stream
from c45py.notices import Notify
from c45py.ranges import FOLDS, PERCENT, REPEATS
from c45py.threads import run_pieces, thread_count


@dataclass
class Folding:
    """How to cross-validate."""

    folds: int
    repeats: int = 1
    """Each repeat takes the next seed."""
    noise: float = 0
    """The percentage of each fold's training cases that get a wrong class."""

    def __post_init__(self) -> None:
        self.folds = int(FOLDS.check("folds", self.folds))
        self.repeats = int(REPEATS.check("repeats", self.repeats))
        self.noise = PERCENT.check("noise", self.noise)


def cross_validate(
    learner: Learner,
    folding: Folding,
    notify: Notify,
    jobs: int | None = 1,
    progress: Progress = no_progress,
    with_probabilities: bool = True,
) -> CrossValidation:
    """The folds and the noise depend on the seed and on no other option, so learners can be compared."""
    table, seed, folds = learner.table, learner.options.seed, folding.folds
    check_fold_count(folds, table)
    rows = rows_taking_part(table)
    groups = None if table.groups is None else table.groups[rows]
    if groups is None:
        warn_of_leaks(table, notify)
    dealt = [
        deal_folds(table.classes[rows], groups, folds, seed + repeat) for repeat in range(folding.repeats)
    ]
    count, threads = folds * folding.repeats, thread_count(jobs)
    done: dict[int, tuple[Fold, Outcome]] = {}

    def run_fold(number: int, _: int) -> None:
        repeat, fold = divmod(number, folds)
        is_held_out = dealt[repeat] == fold
        training = rows[~is_held_out]
        random = random_stream(seed + repeat, fold + 1)
        classes = with_class_noise(table.classes, training, folding.noise, random) if folding.noise else None
        model = learner.fit(training, classes=classes, jobs=max(1, threads // count))
        outcome = outcome_of(model, table.take(rows[is_held_out]), with_probabilities=with_probabilities)
        errors = int((outcome.predicted != outcome.actual).sum())
        done[number] = Fold(len(outcome.actual), errors, model.size, model.slipped), outcome
        progress(len(done) / count)

    run_pieces(run_fold, count, threads)
    outcomes = [done[number][1] for number in range(count)]
    predictions = tuple(
        out_of_fold(table, rows, fold_of, outcomes[repeat * folds : (repeat + 1) * folds])
        for repeat, fold_of in enumerate(dealt)
    )
    evaluation = evaluation_of(table.schema, outcomes)
    return CrossValidation(
        folds=tuple(done[number][0] for number in range(count)),
        classes=table.schema.classes,
        confusion=evaluation.confusion,
        evaluation=replace(evaluation, _interval=_interval(predictions, groups, folds), _in_folds=True),
        kind=learner.kind,
        seed=seed,
        noise=folding.noise,
        repeats=folding.repeats,
        groups=None if groups is None else len(np.unique(groups)),
        _out_of_fold=predictions,
    )


def _interval(predictions: tuple[OutOfFold, ...], groups: Integers | None, folds: int) -> tuple[float, float]:
    wrong = np.array([repeat.predicted != repeat.actual for repeat in predictions])
    return cross_validated_interval(wrong, groups, folds)
