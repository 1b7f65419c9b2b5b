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
    from c45py.cli.kit.destinations import saved_stem
    from c45py.cli.kit.reading import read_options, requested_source
    from c45py.consult.interview import Interview
    from c45py.consult.rule_decision import rule_decision
    from c45py.report.title import title_text
    from c45py.rules.files.saved import load_rule_file, load_rules
    from c45py.rules.text import list_text

    notify, reading = request.notify, read_options(request)
    if request.has("model"):
        rules = load_rule_file(request.get("model"), notify, reading)
    else:
        source = requested_source(request)
        rules = load_rules(source, saved_stem(request, source), notify, reading)
    write_output(title_text("production rule interpreter"))
    if request.has("show"):
        write_output(list_text(rules))
    Interview(rules.schema, open_console(notify)).run(partial(rule_decision, rules, request.has("verbose")))
