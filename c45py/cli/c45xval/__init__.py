"""The ``c45xval`` command: Release 8's cross-validation script, in one process."""

from __future__ import annotations

from typing import TYPE_CHECKING

from c45py.cli.kit.process import run_command

if TYPE_CHECKING:
    from c45py.cli.kit.request import Request


def main() -> None:
    run_command("c45xval", _run)


def _run(words: list[str]) -> None:
    from c45py.cli.c45xval.options import COMMAND
    from c45py.cli.kit.serve import serve

    serve(COMMAND, words, _work)


def _work(request: Request) -> None:
    from c45py.cli.c45xval.run import cross_validate

    cross_validate(request)
