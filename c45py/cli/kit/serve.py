"""The steps that every command takes before its own work."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from c45py.cli.kit.command import Command, Option
from c45py.cli.kit.parsing import parse
from c45py.cli.kit.process import write_output
from c45py.cli.kit.request import Request
from c45py.errors import spelled_as

ABOUT = (Option("help", "h", "", "Show this help."), Option("version", "", "", "Show the version."))
"""Every command lists these last."""


def serve(command: Command, words: Sequence[str], work: Callable[[Request], None]) -> None:
    """Answer `ABOUT`'s options, or else check the request and do the `work`."""
    with spelled_as(command.spell):
        request = parse(command, words)
        if request.has("help", "version"):
            from c45py.cli.kit.help import help_text, version_text

            write_output(help_text(command) if request.has("help") else version_text(command))
        else:
            work(request.checked())
