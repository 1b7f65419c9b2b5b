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
_CLOSING_PERIOD = r"\.(?:\s+|$)"
_START_OF_DECLARATION = r"[^,:]*:(\s|continuous)"
_QUOTED_DECLARATION = r'(?m)^"[^"\n:]*:[^"\n]*"(?:[,;\t]|$)'
_QUOTED_CELL = r'"((?:[^"\n]|"")*)"'
_TABS_BETWEEN_VALUES = r"(?<=[^\s:]) *\t[ \t]*(?=[^\s:])"


class NamesEntry(NamedTuple):
    """The list of classes, or one attribute's declaration."""

    line: int
    """The number of the line on which it starts."""
    text: str
    """With its escapes hidden, and without comments or the closing period."""


class _Piece(NamedTuple):
    """The part of an entry that stands on one line."""

    line: int
    text: str
    has_period: bool


def names_entries(text: Text, notify: Notify) -> Iterator[NamesEntry]:
    """The file's entries, in order.

    An entry ends at a period before white space, or with a line that ends in neither a comma nor a colon.
    """
    open_entry: list[_Piece] = []
    for piece in _pieces(_with_commas(text, notify)):
        follows_comma = bool(open_entry) and open_entry[-1].text.endswith(",")
        if follows_comma and re.match(_START_OF_DECLARATION, piece.text):  # That comma was only padding.
            yield _without_padding(_joined(open_entry))
            open_entry = []
        if piece.text.strip(_PADDING):
            open_entry.append(piece)
        ends_entry = piece.has_period or not piece.text.endswith((",", ":"))
        if open_entry and ends_entry:
            yield _joined(open_entry)
            open_entry = []
    if open_entry:
        yield _without_padding(_joined(open_entry))


def _pieces(content: str) -> Iterator[_Piece]:
    """The content's lines, cut at each closing period. Lines of mere padding are left out."""
    number = 1
    for line in content.split("\n"):
        if line.strip(_PADDING):
            *closed, rest = re.split(_CLOSING_PERIOD, line.strip())
            for text in closed:
                yield _Piece(number, text, has_period=True)
            yield _Piece(number, rest, has_period=False)
        number += 1 + line.count(HIDDEN_NEWLINE)


def _joined(pieces: list[_Piece]) -> NamesEntry:
    return NamesEntry(pieces[0].line, " ".join(piece.text for piece in pieces))


def _without_padding(entry: NamesEntry) -> NamesEntry:
    """The entry without the commas that a spreadsheet put after it, and any period before those."""
    return entry._replace(text=entry.text.rstrip(_PADDING).removesuffix("."))


def _with_commas(text: Text, notify: Notify) -> str:
    """The file's text with escapes hidden, and without a spreadsheet's quotes or its other separators."""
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
