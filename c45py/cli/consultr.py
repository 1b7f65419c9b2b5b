"""The ``consultr`` command."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from c45py.cli.kit.process import run_command, write_output

if TYPE_CHECKING:
    from c45py.cli.kit.request import Request


def main() -> None:
    run_command("consultr", _run)


def _run(words: list[str]) -> None:
    from c45py.cli.consult.options import CONSULTR
    from c45py.cli.kit.serve import serve

    serve(CONSULTR, words, _work)


def _work(request: Request) -> None:
    from c45py.cli.consult.console import open_console
    from c45py.cli.kit.saved_models import requested_rules
    from c45py.consult.interview import Interview
    from c45py.consult.rule_decision import rule_decision
    from c45py.report.title import title_text
    from c45py.rules.text import list_text

    rules = requested_rules(request)
    write_output(title_text("production rule interpreter"))
    if request.has("show"):
        write_output(list_text(rules))
    interview = Interview(rules.schema, open_console(request.notify))
    interview.run(partial(rule_decision, rules, request.has("verbose")))
