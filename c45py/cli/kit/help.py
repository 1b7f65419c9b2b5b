"""``--help`` and ``--version``."""

from __future__ import annotations

import textwrap

from c45py.cli.kit.command import Command, Option
from c45py.version import VERSION

_WIDTH = 79


def version_text(command: Command) -> str:
    return f"{command.name} (c45py) {VERSION}\n"


def help_text(command: Command) -> str:
    """The command's help, laid out as a man page."""
    sections = {
        "NAME": _paragraphs(f"{command.name} - {command.purpose}", 4),
        "SYNOPSIS": "\n".join(f"    {command.name} {usage}" for usage in command.synopsis),
        "DESCRIPTION": _paragraphs(command.description, 4),
    }
    for heading, options in command.groups.items():
        sections[heading] = "\n".join(map(_entry, options))
    for heading, text in command.closing.items():
        sections[heading] = textwrap.indent(text.strip("\n"), "    ")
    return "\n".join(f"{heading.upper()}\n{text}\n" for heading, text in sections.items())


def _entry(option: Option) -> str:
    return f"    {', '.join(option.spellings)} {option.value}".rstrip() + "\n" + _paragraphs(option.help, 8)


def _paragraphs(text: str, indent: int) -> str:
    margin = " " * indent
    wrapper = textwrap.TextWrapper(_WIDTH, margin, margin, break_on_hyphens=False)
    return "\n\n".join(wrapper.fill(" ".join(part.split())) for part in text.split("\n\n"))
