"""The steps that every command takes before its own work."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from c45py.cli.kit.command import Command, Option
from c45py.cli.kit.parsing import parse
from c45py.cli.kit.process import write_output
from c45py.cli.kit.request import Request
from c45py.errors import spelled_as
from c45py.locks import report_long_waits_to
from c45py.replacing import start_run

ABOUT = (
    Option("help", "h", "", "Show this help."),
    Option("man", "", "", "Show the whole manual page, or the one whose name follows: --man c45-files."),
    Option("version", "", "", "Show the version."),
)
"""Every command lists these last."""


def serve(command: Command, words: Sequence[str], work: Callable[[Request], None]) -> None:
    """Answer `ABOUT`'s options, or else check the request and do the `work`."""
    with spelled_as(command.spell):
        # The words after --man name pages, even for a command that takes no other such words.
        names_pages = list(words[:1]) == ["--man"]
        request = parse(command._replace(takes_operands=True) if names_pages else command, words)
        if request.has("help", "version"):
            from c45py.cli.kit.help import help_text, version_text

            write_output(help_text(command) if request.has("help") else version_text(command))
        elif request.has("man"):
            from c45py.cli.kit.manual import show_pages

            show_pages(request.operands if names_pages and request.operands else [command.name])
        else:
            report_long_waits_to(request.notify)
            start_run()
            work(request.checked())
