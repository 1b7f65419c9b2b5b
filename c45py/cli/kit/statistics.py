"""``--stats`` for one model."""

from __future__ import annotations

from functools import partial

from c45py.cli.kit.request import Request
from c45py.learn.findings import Findings
from c45py.learn.model import FittedModel
from c45py.learn.outcomes import evaluate_model
from c45py.notices import note
from c45py.report.statistics import statistics_text


def print_statistics(request: Request, model: FittedModel, findings: Findings) -> None:
    """They cover the test cases, or else the training cases."""
    assert findings.cases is not None
    if model.is_soft:
        request.notify(note("the statistics honour the soft thresholds, and the table of errors does not."))
    progress = partial(request.bar.show, "Evaluating")
    progress(0)
    evaluation = evaluate_model(model, findings.cases, request.get("jobs"), progress)
    request.bar.write(statistics_text(evaluation, findings.subject, held_out=findings.test is not None))
