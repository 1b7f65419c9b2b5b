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
    from c45py.cli.c45rules.rules import RulesCommand
    from c45py.cli.kit.progress import ProgressBar

    RulesCommand(request._replace(bar=ProgressBar())).run()
