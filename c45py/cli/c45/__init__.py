"""The ``c45`` command. Its jobs import what they need, so that each starts quickly."""

from __future__ import annotations

from typing import TYPE_CHECKING

from c45py.cli.kit.process import run_command

if TYPE_CHECKING:
    from c45py.cli.kit.request import Request


def main() -> None:
    run_command("c45", _run)


def _run(words: list[str]) -> None:
    from c45py.cli.c45.options import COMMAND
    from c45py.cli.kit.serve import serve

    serve(COMMAND, words, _work)


def _work(request: Request) -> None:
    from c45py.cli.c45.options import warn_of_cancelled_windowing

    warn_of_cancelled_windowing(request)
    if request.has("write-names"):
        from c45py.cli.c45.convert import write_names

        write_names(request)
    else:
        from c45py.cli.c45.trees import TreeCommand
        from c45py.cli.kit.progress import ProgressBar

        TreeCommand(request._replace(bar=ProgressBar())).run()
