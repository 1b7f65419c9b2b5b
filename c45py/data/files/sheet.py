"""A file of cases whose syntax is known, and the text that each of its fields stands for."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set
from enum import IntEnum
from typing import NamedTuple

from c45py.data import limits
from c45py.data.files.scanner.lines import Splitter
from c45py.data.files.text import Text
from c45py.data.schema import Attribute

_SAMPLE_BYTES = 2**18
_WEKA_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


class Dialect(IntEnum):
    """Numbered as in fields.pxd."""

    C45 = 0
    CSV = 1
    ARFF = 2


class Row(NamedTuple):
    start: int
    fields: list[bytes]
    """As typed, but without the empty ones that close the row."""
    end: int


class Sheet(NamedTuple):
    text: Text
    dialect: Dialect
    separator: str = ","
    """A space stands for any run of blanks."""
    quotes: str = '"'
    start: int = 0
    """Where the cases start."""
    header: Row | None = None
    """The row of names. Wherever it stands among the cases, it is skipped."""
    columns: Sequence[Attribute] = ()
    """What the file declares, if it names its columns."""
    relation: str | None = None
    omitted_is_unknown: Set[int] = frozenset()
    """The ARFF columns whose list of values starts with a bare ``?``."""

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def is_sparse(self) -> bool:
        return self.dialect == Dialect.ARFF and any(row.fields[:1] == [b"{"] for row in self.first_rows(5))

    def splitter(self) -> Splitter:
        return Splitter(self.text.content, self.dialect, ord(self.separator), self.quotes.encode())

    def first_rows(self, count: int) -> list[Row]:
        """Fewer if they are long."""
        splitter, end = self.splitter(), self.start
        rows: list[Row] = []
        while len(rows) < count and (start := splitter.first_row(end)) < len(self.text.content):
            fields, end = splitter.split(start, limits.MAX_ATTRIBUTES + 2)
            while fields and fields[-1] in (b"", b'""'):
                fields.pop()
            rows.append(Row(start, fields, end))
            if len(rows) > 4 and end - self.start > _SAMPLE_BYTES:
                break
        return rows

    def texts(self, row: Row) -> list[str]:
        return [self.text_of(field) for field in row.fields]

    def text_of(self, field: bytes) -> str:
        """The text that a field stands for, without quotes, escapes and outer blanks."""
        text = field.decode()
        if len(text) > 1 and text[0] == text[-1] and text[0] in self.quotes:
            quote, text = text[0], text[1:-1]
            if self.dialect != Dialect.ARFF:
                text = text.replace(2 * quote, quote)
            if self.dialect == Dialect.ARFF or quote == "'":
                text = re.sub(r"\\(.)", lambda escape: _WEKA_ESCAPES.get(escape[1], escape[1]), text)
        if self.dialect == Dialect.C45:
            return plain_name(hide_escapes(text))
        return text.strip(" \t") if self.dialect == Dialect.CSV else text


# While C4.5 text is split, an escaped ASCII character hides as a lone surrogate, which no file can hold.
HIDDEN = 0xD800
_ESCAPED = chr(HIDDEN + 128)  # Marks the escape of any other character.
_REVEALED = {HIDDEN + code: code for code in range(128)} | {ord(_ESCAPED): None}


def hide_escapes(text: str, comments: bool = False) -> str:
    """C4.5 text with each escaped character hidden and, if it may have `comments`, without them."""
    if "\\" not in text and "|" not in text:
        return text
    return re.sub(r"(?s)\\(.)" + (r"|\|[^\n]*" if comments else ""), _hide, text)


def _hide(match: re.Match[str]) -> str:
    if (character := match[1]) is None:
        return ""
    return chr(HIDDEN + ord(character)) if character.isascii() else _ESCAPED + character


def plain_name(hidden: str) -> str:
    """A C4.5 name as it is meant: a run of spaces is one, and outer ones go."""
    name = " ".join(hidden.split())
    return name if name.isascii() else name.translate(_REVEALED)
