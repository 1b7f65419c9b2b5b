"""``--cv``: estimate the error on new cases. No file is written."""

from __future__ import annotations

from functools import partial

from c45py.cli.c45.grow import SLIP_NOTE
from c45py.cli.c45.input import requested_cases, requested_source
from c45py.cli.c45.options import Request
from c45py.cli.kit.process import notifier, write_output
from c45py.cli.kit.progress import ProgressBar
from c45py.learn.cross_validation import cross_validate
from c45py.report.classic import heading_text
from c45py.report.cross_validation import cross_validation_text


def report_cross_validation(request: Request) -> None:
    source, noise = requested_source(request), request.get("noise", 0)
    cases = requested_cases(request, source)
    with ProgressBar() as bar:
        progress = partial(bar.show, "Cross-validating")
        result = cross_validate(
            cases, request.options, request.get("cv"), noise, request.get("jobs"), progress
        )
    if any(fold.slipped for fold in result.folds):
        notifier("c45")(SLIP_NOTE)
    write_output(heading_text(request.echoes(source.stem), cases, source.path))
    write_output(cross_validation_text(result, noise, request.options.seed))
