"""The ``c45rules`` command. Its jobs import what they need, so that each starts quickly."""

from __future__ import annotations

from typing import TYPE_CHECKING

from c45py.cli.kit.process import run_command

if TYPE_CHECKING:
    from c45py.cli.kit.request import Request


def main() -> None:
    run_command("c45rules", _run)


def _run(words: list[str]) -> None:
    from c45py.cli.c45rules.options import COMMAND
    from c45py.cli.kit.serve import serve

    serve(COMMAND, words, _work)


def _work(request: Request) -> None:
    from c45py.cli.kit.destinations import Saver
    from c45py.cli.kit.exporting import check_requested_exports, write_exports
    from c45py.learn.findings import NO_FINDINGS
    from c45py.rules.model import RulesModel

    check_requested_exports(request, "rules")
    with Saver(request) as saver:
        if request.has("predict", "model"):
            from c45py.cli.c45rules.saved import use_saved_rules

            rules = use_saved_rules(request)
        else:
            from c45py.cli.c45rules.make import make

            rules = make(request, saver)
        write_exports(request, RulesModel(rules), NO_FINDINGS, saver)
