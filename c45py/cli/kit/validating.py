"""``--cv``: estimate the error on new cases."""

from __future__ import annotations

from functools import partial

from c45py.cli.kit.destinations import Saver
from c45py.cli.kit.reading import read_options, requested_source
from c45py.cli.kit.request import Request
from c45py.data.files.load import read_training
from c45py.data.table import Table
from c45py.learn.cross_validation import CrossValidation, cross_validate
from c45py.learn.learner import Learner
from c45py.learn.model import FittedModel
from c45py.learn.options import SLIP_NOTE
from c45py.report.cross_validation import cross_validation_text
from c45py.report.statistics import statistics_text


def read_cases(request: Request) -> Table:
    return read_training(requested_source(request), request.notify, read_options(request))


def report_cross_validation(
    request: Request, learner: Learner, heading: str, saver: Saver
) -> CrossValidation:
    folds, with_statistics = request.get("cv"), request.has("stats")
    progress = partial(request.bar.show, "Cross-validating")
    with_roc = request.has("stats", "export")
    result = cross_validate(learner, folds, request.get("noise", 0), request.get("jobs"), progress, with_roc)
    if any(fold.slipped for fold in result.folds):
        request.notify(SLIP_NOTE)
    request.bar.write(heading + cross_validation_text(result))
    if with_statistics and result.evaluation:
        request.bar.write(statistics_text(result.evaluation, f"the {folds} folds of the cross-validation"))
    return result


def fit_all_cases(request: Request, learner: Learner) -> FittedModel:
    """The model whose error the folds estimate. Its cases get no noise."""
    request.bar.show("Learning from all the cases", 1)
    return learner.fit(jobs=request.get("jobs"))
