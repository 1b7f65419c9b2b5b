"""Reads the options out of a man page written with the mdoc macros."""

import re

from support.commands import PROJECT


def documented_options(page):
    """Each entry such as `.It Fl m , Fl -min-cases Ar N`, as (its spellings, its value's name)."""
    entries = set()
    for line in (PROJECT / "man" / page).read_text(encoding="utf-8").splitlines():
        if line.startswith(".It Fl "):
            spellings = frozenset("-" + name for name in re.findall(r"\bFl (\S+)", line.replace("\\-", "-")))
            value = re.search(r"\bAr (\S+)", line)
            entries.add((spellings, value[1] if value else ""))
    return entries


def parsed_options(command):
    """The same, from the table that the command parses."""
    return {(frozenset(option.spellings), option.value) for option in command.options}
