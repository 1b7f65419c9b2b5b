"""Tries a model on cases whose classes are known, and makes an `Evaluation` of the outcome."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from c45py.data.schema import Schema
from c45py.data.table import Integers, Table
from c45py.learn.evaluation import Evaluation, evaluate
from c45py.learn.model import FittedModel
from c45py.learn.roc import Scores, roc_areas, scores_of
from c45py.tree.probabilities import Doubles

_MOST_PROBABILITIES_AT_ONCE = 1 << 20

Progress = Callable[[float], None]


def no_progress(fraction: float) -> None:
    pass


class Outcome(NamedTuple):
    """What one model made of some cases."""

    actual: Integers
    predicted: Integers
    scores: Sequence[Scores]
    """Empty if no ROC area is wanted, or the model gives no probabilities."""
    importances: Doubles


def evaluate_model(
    model: FittedModel, cases: Table, jobs: int | None = 1, progress: Progress = no_progress
) -> Evaluation:
    """The figures of ``--stats``. The cases' schema is the model's, but may add classes after its own."""
    return evaluation_of(
        replace(cases.schema, costs=model.schema.costs), [outcome_of(model, cases, jobs, progress=progress)]
    )


def outcome_of(
    model: FittedModel,
    cases: Table,
    jobs: int | None = 1,
    with_roc: bool = True,
    progress: Progress = no_progress,
) -> Outcome:
    scores = []
    if with_roc and model.gives_probabilities:
        step = max(1, _MOST_PROBABILITIES_AT_ONCE // len(model.schema.classes))
        for start in range(0, len(cases), step):
            part = slice(start, start + step)
            scores.append(scores_of(model.probabilities(cases.values[part], jobs), cases.classes[part]))
            progress(start / len(cases))
    progress(1)
    predicted = model.predict(cases.values, jobs)
    return Outcome(cases.classes, predicted, scores, model.importances(cases.values, jobs))


def evaluation_of(schema: Schema, outcomes: Sequence[Outcome]) -> Evaluation:
    """One evaluation of all the outcomes' cases."""
    actual = np.concatenate([outcome.actual for outcome in outcomes])
    predicted = np.concatenate([outcome.predicted for outcome in outcomes])
    scores = [part for outcome in outcomes for part in outcome.scores]
    shares = np.mean([outcome.importances for outcome in outcomes], axis=0).tolist()
    return evaluate(
        schema.classes,
        actual,
        predicted,
        {attribute.name: share for attribute, share in zip(schema.attributes, shares, strict=True)},
        roc_areas(scores, actual, len(schema.classes)) if scores else None,
        schema.costs,
    )
