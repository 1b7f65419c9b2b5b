"""One fold: the reports of ``c45 -f XDF -u`` and ``c45rules -f XDF -u``, made in memory."""

from __future__ import annotations

import io
from collections.abc import Sequence
from typing import NamedTuple

from c45py.cli.c45.grow import Progress, grow_and_report
from c45py.cli.c45.options import COMMAND as C45
from c45py.cli.c45rules.make import make_and_report
from c45py.cli.c45rules.options import COMMAND as C45RULES
from c45py.cli.c45xval.options import FOR_RULES, FOR_TREES
from c45py.cli.kit.command import Command
from c45py.cli.kit.request import Request
from c45py.data.files.source import Source
from c45py.learn.xval import FoldCases
from c45py.notices import Notice
from c45py.rules.weights import repeat_by_weight

# The reports name the files in which Release 8's script kept a fold's cases.
_FOLD_FILES = Source("XDF", "c45", "XDF.data")


class FoldReports(NamedTuple):
    tree: bytes
    rules: bytes
    notices: list[Notice]


class _ReportBuffer(io.BytesIO):
    def add(self, text: str | bytes) -> None:
        self.write(text.encode("utf-8", "surrogateescape") if isinstance(text, str) else text)


def run_fold(request: Request, cases: FoldCases, jobs: int, progress: Progress) -> FoldReports:
    tree_report, rules_report = _ReportBuffer(), _ReportBuffer()
    notices: list[Notice] = []
    fit = grow_and_report(
        _request_to(C45, FOR_TREES, request),
        _FOLD_FILES,
        cases.training,
        cases.test,
        write=tree_report.add,
        notify=notices.append,
        save=lambda _: True,  # The report says that the tree is saved, as the script's did.
        progress=progress,
        jobs=jobs,
    )
    make_and_report(
        _request_to(C45RULES, FOR_RULES, request),
        _FOLD_FILES.stem,
        repeat_by_weight(cases.training),
        cases.test,
        [trial.unpruned for trial in fit.trials],
        write=rules_report.add,
        progress=progress,
        jobs=jobs,
    )
    return FoldReports(tree_report.getvalue(), rules_report.getvalue(), notices)


def _request_to(command: Command, passed_on: Sequence[str], request: Request) -> Request:
    given = [(name, value) for name, value in request.given if name in passed_on]
    return Request(command, [("file", _FOLD_FILES.stem), ("unseen", True), *given])
