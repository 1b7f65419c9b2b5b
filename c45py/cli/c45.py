"""The ``c45`` command. Its jobs import what they need, so that each starts quickly."""

from __future__ import annotations

from c45py.cli.process import run_command, write_output


def main() -> None:
    run_command("c45", _run)


def _run(words: list[str]) -> None:
    from c45py.cli.arguments import parse
    from c45py.cli.c45_options import COMMAND, read_request

    given = parse(COMMAND, words)
    names = dict(given)
    if "help" in names or "version" in names:
        from c45py.cli.help import help_text, version_text

        write_output(help_text(COMMAND) if "help" in names else version_text(COMMAND))
        return

    from c45py.cli.c45_grow import grow

    grow(read_request(given))
