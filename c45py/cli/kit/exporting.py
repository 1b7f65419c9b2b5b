"""``--export``: write a tree or rules in other formats."""

from __future__ import annotations

import os
from functools import partial

from c45py.cli.kit.destinations import Saver
from c45py.cli.kit.request import Request
from c45py.errors import OptionError
from c45py.export.writing import Export, check_exports, write_export
from c45py.formats import ModelKind
from c45py.learn.findings import Findings
from c45py.learn.model import FittedModel
from c45py.replacing import check_destination


def check_requested_exports(request: Request, kind: ModelKind) -> None:
    """Refuse before the work what could not be exported or saved after it."""
    has_cases = request.has("test") or not request.has("model", "predict")
    check_exports(request.every("export"), kind, _requested_export(request), has_cases)
    if path := request.get("save-predictions"):
        check_destination(path, ".csv")
        if os.path.realpath(path) in map(os.path.realpath, request.every("export")):
            raise OptionError(
                "is named for an export and for the predictions", "Give each its own file.", path
            )


def write_exports(request: Request, model: FittedModel, findings: Findings, saver: Saver) -> None:
    for path in request.every("export"):
        export = _requested_export(request)._replace(path=path, findings=findings)
        saver.attempt(path, partial(write_export, model, export))


def _requested_export(request: Request) -> Export:
    return Export(
        notify=request.notify,
        jobs=request.get("jobs"),
        max_depth=request.get("export-depth"),
        dialect=request.get("dialect"),
    )
