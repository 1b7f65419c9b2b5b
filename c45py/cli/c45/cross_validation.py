"""``--cv``: estimate the error on new cases. No file is written."""

from __future__ import annotations

from functools import partial

from c45py.cli.c45.class_weights import requested_class_weight
from c45py.cli.c45.options import tree_options
from c45py.cli.kit.process import write_output
from c45py.cli.kit.progress import ProgressBar
from c45py.cli.kit.reading import read_options, requested_source
from c45py.cli.kit.request import Request
from c45py.data.files.load import read_training
from c45py.learn.cross_validation import cross_validate
from c45py.learn.learner import tree_learner
from c45py.learn.options import SLIP_NOTE
from c45py.report.classic import heading_text
from c45py.report.cross_validation import cross_validation_text
from c45py.report.statistics import statistics_text


def report_cross_validation(request: Request) -> None:
    source, options, noise = requested_source(request), tree_options(request), request.get("noise", 0)
    cases = read_training(source, request.notify, read_options(request))
    learner = tree_learner(cases, options, requested_class_weight(request), request.notify, reuse=True)
    folds, with_statistics = request.get("cv"), request.has("stats")
    with ProgressBar() as bar:
        progress = partial(bar.show, "Cross-validating")
        result = cross_validate(
            learner, folds, noise, request.get("jobs"), progress, with_roc=with_statistics
        )
    if any(fold.slipped for fold in result.folds):
        request.notify(SLIP_NOTE)
    write_output(heading_text(request.echoes(source.stem, options), cases, source.path))
    write_output(cross_validation_text(result, noise, options.seed))
    if with_statistics and result.evaluation:
        write_output(statistics_text(result.evaluation, f"the {folds} folds of the cross-validation"))
