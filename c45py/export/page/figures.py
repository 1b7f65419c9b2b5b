"""Gathers what is known of how well a model does, and on which cases each figure was measured."""

from __future__ import annotations

from typing import NamedTuple

from c45py.export.page.markup import percent
from c45py.learn.cross_validation import CrossValidation
from c45py.learn.evaluation import Evaluation
from c45py.learn.findings import Findings
from c45py.learn.model import FittedModel
from c45py.learn.outcomes import evaluate_model
from c45py.wording import count_of


class Measurement(NamedTuple):
    evaluation: Evaluation
    where: str
    """What follows "measured", as in "on 400 test cases"."""
    held_out: bool
    """Whether the model was tried on cases that it did not learn from."""
    weighted: bool = False
    """Whether the evaluation counts weight, and not cases."""
    repeats: int = 1
    """How many times it counts each case."""


def measurements(model: FittedModel, findings: Findings, jobs: int | None) -> list[Measurement]:
    """Those of the test cases and the cross-validation, or else that of the training cases, or else none."""
    found = []
    if findings.test is not None and len(findings.test):
        evaluation = evaluate_model(model, findings.test, jobs)
        found.append(Measurement(evaluation, f"on {count_of(evaluation.cases, 'test case')}", held_out=True))
    validation = findings.cross_validation
    if validation is not None and validation.evaluation is not None:
        where = _validation_text(validation)
        found.append(Measurement(validation.evaluation, where, held_out=True, repeats=validation.repeats))
    if not found and findings.training is not None:
        evaluation = evaluate_model(model, findings.training, jobs)
        where = f"on the {count_of(evaluation.cases, 'training case')}"
        found.append(Measurement(evaluation, where, held_out=False))
    return found


def accuracy_interval(evaluation: Evaluation) -> str:
    """The 95% interval, as in "from 70.1% to 78.0%"."""
    least_error, most_error = evaluation.error_interval
    return f"from {percent(1 - most_error)} to {percent(1 - least_error)}"


def _validation_text(validation: CrossValidation) -> str:
    text = f"by {len(validation.folds) // validation.repeats}-fold cross-validation"
    if validation.groups:
        text += f" that keeps each of {count_of(validation.groups, 'group')} in one fold"
    if validation.repeats > 1:
        text += f", repeated {validation.repeats:,} times"
    if validation.noise:
        text += f", with {validation.noise:g}% class noise in training"
    return text
