"""Cuts the text of a C4.5 names file into its entries."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from c45py.data.files.escapes import HIDDEN_NEWLINE, hide_escapes
from c45py.data.files.separators import guess_separator
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.files.text import Text
from c45py.notices import Notify, note

_PADDING = ", \t"  # What a spreadsheet adds to make its rows equally long.
_CLOSING_PERIOD = re.compile(r"\.(?:\s+|$)")  # One before white space or the line's end.
_START_OF_DECLARATION = re.compile(r"[^,:]*:(\s|continuous)")  # As in "age: " or "age:continuous".
_QUOTED_DECLARATION = r'(?m)^"[^"\n:]*:[^"\n]*"(?:[,;\t]|$)'  # A line's first cell, in quotes, with a colon.
_QUOTED_CELL = r'"((?:[^"\n]|"")*)"'  # Within it, two quotes stand for one.
_TABS_BETWEEN_VALUES = r"(?<=[^\s:]) *\t[ \t]*(?=[^\s:])"  # Not those beside a colon, or at a line's ends.


class NamesEntry(NamedTuple):
    """The list of classes, or one attribute's declaration."""

    line: int
    """The number of the line on which it starts."""
    text: str
    """With its escapes hidden, and without comments or the closing period."""


def names_entries(text: Text, notify: Notify) -> Iterator[NamesEntry]:
    """The file's entries, in order.

    An entry ends at a period before white space, or with a line that ends in neither a comma nor a colon.
    """
    parts: list[str] = []  # The pieces of the entry that is still open.
    first_line = 0
    for line, piece, has_period in _pieces(_with_commas(text, notify)):
        follows_comma = bool(parts) and parts[-1].endswith(",")
        if follows_comma and _START_OF_DECLARATION.match(piece):
            # That comma was only a spreadsheet's padding, so the open entry has ended.
            yield NamesEntry(first_line, _without_padding(parts))
            parts = []
        if not parts:
            first_line = line
        if piece.strip(_PADDING):
            parts.append(piece)
        ends_entry = has_period or not piece.endswith((",", ":"))
        if parts and ends_entry:
            yield NamesEntry(first_line, " ".join(parts))
            parts = []
    if parts:
        yield NamesEntry(first_line, _without_padding(parts))


def _pieces(content: str) -> Iterator[tuple[int, str, bool]]:
    """Cut the lines at closing periods, and give (line number, text, whether a period ends it) for each."""
    number = 1
    for line in content.split("\n"):
        if line.strip(_PADDING):
            *closed, rest = _CLOSING_PERIOD.split(line.strip())
            for text in closed:
                yield number, text, True
            if rest:
                yield number, rest, False
        number += 1 + line.count(HIDDEN_NEWLINE)  # An escaped newline ends no piece, but is a line.


def _without_padding(parts: list[str]) -> str:
    """An entry's text without the commas that a spreadsheet put after it, and any period before those."""
    return " ".join(parts).rstrip(_PADDING).removesuffix(".")


def _with_commas(text: Text, notify: Notify) -> str:
    """The names file's text with commas between its values, no comments, and its escapes hidden.

    A spreadsheet that saved the file may have put quotes round its cells, and semicolons or tabs between.
    """
    content = hide_escapes(text.content.decode(), comments=True)
    if re.search(_QUOTED_DECLARATION, content):
        content = re.sub(_QUOTED_CELL, lambda cell: cell[1].replace('""', '"'), content)
    if "," in content:
        return content

    separator = guess_separator(Sheet(text, Dialect.C45), rows=1)
    if separator == ";":
        notify(note(f"{text.path}: semicolons are read as commas."))
        return content.replace(";", ",")
    if separator == "\t":
        notify(note(f"{text.path}: tabs are read as commas."))
        return re.sub(_TABS_BETWEEN_VALUES, ",", content)
    return content
