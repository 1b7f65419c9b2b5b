"""Tries a model on cases whose classes are known, and makes an `Evaluation` of the outcome."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from c45py.data.schema import Schema
from c45py.data.table import Integers, Table
from c45py.learn.evaluation import Evaluation, evaluate
from c45py.learn.intervals import grouped_interval
from c45py.learn.model import FittedModel
from c45py.learn.roc import Scores, ranked_pairs, roc_areas, scores_of
from c45py.tree.probabilities import Doubles

_MOST_PROBABILITIES_AT_ONCE = 1 << 20

Progress = Callable[[float], None]


def no_progress(fraction: float) -> None:
    pass


class Outcome(NamedTuple):
    """What one model made of some cases."""

    actual: Integers
    predicted: Integers
    scores: Scores | None
    """None if the model gives no probabilities, or none are wanted."""
    importances: Doubles


def evaluate_model(
    model: FittedModel, cases: Table, jobs: int | None = 1, progress: Progress = no_progress
) -> Evaluation:
    """The figures of ``--stats``. The cases' schema is the model's, but may add classes after its own."""
    outcome = outcome_of(model, cases, jobs, progress=progress)
    evaluation = evaluation_of(replace(cases.schema, costs=model.schema.costs), [outcome])
    if cases.groups is None:
        return evaluation
    return replace(evaluation, _interval=grouped_interval(outcome.predicted != outcome.actual, cases.groups))


def outcome_of(
    model: FittedModel,
    cases: Table,
    jobs: int | None = 1,
    with_probabilities: bool = True,
    progress: Progress = no_progress,
) -> Outcome:
    wants_scores = with_probabilities and model.gives_probabilities and len(cases) > 0
    scores = _scores(model, cases, jobs, progress) if wants_scores else None
    predicted, importances = model.predict_with_importances(cases.values, jobs)
    progress(1)
    return Outcome(cases.classes, predicted, scores, importances)


def evaluation_of(schema: Schema, outcomes: Sequence[Outcome]) -> Evaluation:
    """One evaluation of all the outcomes' cases."""
    rankings = [
        ranked_pairs(outcome.scores, outcome.actual, len(schema.classes))
        for outcome in outcomes
        if outcome.scores is not None
    ]
    shares = np.mean([outcome.importances for outcome in outcomes], axis=0).tolist()
    return evaluate(
        schema.classes,
        np.concatenate([outcome.actual for outcome in outcomes]),
        np.concatenate([outcome.predicted for outcome in outcomes]),
        {attribute.name: share for attribute, share in zip(schema.attributes, shares, strict=True)},
        roc_areas(rankings) if rankings else None,
        schema.costs,
    )


def _scores(model: FittedModel, cases: Table, jobs: int | None, progress: Progress) -> Scores:
    step = max(1, _MOST_PROBABILITIES_AT_ONCE // len(model.schema.classes))
    parts = []
    for start in range(0, len(cases), step):
        parts.append(scores_of(model.probabilities(cases.values[start : start + step], jobs), start))
        progress(start / len(cases))
    return Scores(*map(np.concatenate, zip(*parts, strict=True)))
