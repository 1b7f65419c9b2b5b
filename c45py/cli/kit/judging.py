"""``--test`` and ``--stats``, which judge trees and rules alike."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from c45py.cli.kit.command import Option
from c45py.cli.kit.process import write_output
from c45py.cli.kit.reading import read_options
from c45py.cli.kit.request import Request
from c45py.errors import OptionError

if TYPE_CHECKING:
    from c45py.data.files.source import Source
    from c45py.data.schema import Schema
    from c45py.data.table import Table
    from c45py.learn.evaluation import Evaluation

TEST = Option(
    "test",
    "",
    "FILE",
    "Evaluate on the cases in FILE: a table, or a file of the data file's form.",
    echo="Evaluated on the cases in <{value}>",
    once="Test on one file in each run.",
)
STATS = Option(
    "stats",
    "",
    "",
    """Add accuracy, kappa, each class's precision, recall and F1, a confusion matrix, and each
    attribute's importance. They cover the test cases, or else the training cases.""",
)


def requested_test_cases(request: Request, source: Source, schema: Schema) -> Table | None:
    """The cases of ``--test``, or else those of ``-u``, or None if neither is given."""
    from c45py.data.files.load import read_test

    if not request.has("test", "unseen"):
        return None
    if request.get("test") == request.get("file") == "-" and not request.has("model"):
        cause = "standard input cannot hold both the training cases and the test cases"
        raise OptionError(cause, "Put one of the two in a file.")
    return read_test(source, schema, request.notify, read_options(request), request.get("test"))


def show_statistics(
    request: Request, evaluate: Callable[[Table], Evaluation], training: Table | None, test: Table | None
) -> None:
    """Print what ``--stats`` asks for, if it is given: on the test cases, or else on the training cases."""
    cases, subject = (training, "training data") if test is None else (test, "test data")
    if request.has("stats") and cases is not None:
        from c45py.report.statistics import statistics_text

        write_output(statistics_text(evaluate(cases), subject))
