"""The options ``--test``, ``--stats``, ``--segments`` and ``--cv``, which judge trees and rules alike."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from c45py.cli.kit.command import Option
from c45py.cli.kit.reading import read_options
from c45py.cli.kit.request import Request
from c45py.errors import OptionError
from c45py.formats import ModelKind
from c45py.ranges import FOLDS, PERCENT, REPEATS

if TYPE_CHECKING:
    from c45py.data.files.source import Source
    from c45py.data.schema import Schema
    from c45py.data.table import Table

TEST = Option(
    "test",
    "",
    "FILE",
    "Evaluate on the cases in FILE: a table, or a file of the data file's form.",
    echo="Evaluated on the cases in <{value}>",
    once="Test on one file in each run.",
    keyword="cases",
)
STATS = Option(
    "stats",
    "",
    "",
    """Add accuracy, kappa, each class's precision, recall and F1, a confusion matrix, and each
    attribute's importance. They cover the test cases, or else the training cases.""",
)
SEGMENTS = Option(
    "segments",
    "",
    "",
    """Add a table with a row for each leaf or rule: its conditions, cases, class, rate and lift. It covers
    the test cases, or else the training cases. With --predict, add the column `segment` instead.""",
)


def cv_options(kind: ModelKind) -> list[Option]:
    """``--cv``, and the options that go with it."""
    return [
        Option(
            "cv",
            "",
            "K",
            f"""Estimate the error on new cases with K stratified folds. No .{kind} file is saved, but
            --export writes what all the cases give.""",
            FOLDS.parse,
        ),
        Option(
            "group",
            "",
            "COLUMN",
            "Keep the cases that share this column's value, such as a patient's, in one fold. Never test it.",
            once="Name one column.",
            keyword="groups",
        ),
        Option(
            "repeats",
            "",
            "R",
            "Deal the folds R times, with the seeds from --seed up.",
            REPEATS.parse,
            needs="cv",
        ),
        Option(
            "noise",
            "",
            "PERCENT",
            "Give this share of each fold's training cases a wrong class.",
            PERCENT.parse,
            needs="cv",
        ),
        Option(
            "save-predictions",
            "",
            "FILE",
            "Write each case's fold, and its prediction there, as CSV.",
            needs="cv",
            once="Name one file.",
        ),
    ]


def requested_test_cases(
    request: Request, source: Source, schema: Schema, needed: Collection[int] | None = None
) -> Table | None:
    """The cases of ``--test``, or else those of ``-u``, or None if neither is given.

    Only the attributes at `needed` are read, and None means all.
    """
    from c45py.data.files.load import read_test

    if not request.has("test", "unseen"):
        return None
    if request.get("test") == request.get("file") == "-" and not request.has("model"):
        cause = "standard input cannot hold both the training cases and the test cases"
        raise OptionError(cause, "Put one of the two in a file.")
    cases = read_test(source, schema, request.notify, read_options(request), request.get("test"), needed)
    if not request.has("group") or not request.has("stats", "segments", "export"):
        return cases
    from c45py.learn.groups import grouped_test_cases

    return grouped_test_cases(cases, request.get("group"), request.notify)
