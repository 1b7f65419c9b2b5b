"""A file of cases whose syntax and columns are known, and the plan for reading each column."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, IntEnum

from c45py.data import limits
from c45py.data.files.scanner.lines import Splitter
from c45py.data.files.text import Text
from c45py.data.schema import Attribute

_SAMPLE_BYTES = 2**18
_ARFF_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


class Dialect(IntEnum):
    """Numbered as in fields.pxd."""

    C45 = 0
    CSV = 1
    ARFF = 2


class Reading(Enum):
    """Where a column's kind and values come from."""

    DECLARED = "its attribute"
    COLLECTED = "the cases, in order of appearance"
    SORTED = "the cases, in sorted order"
    INFERRED = "the cases: numbers if they all are, else sorted values"


CLASS, NOWHERE = -1, -2


class Column:
    """How one field of each row is read. `place` is its column in the table, `CLASS` or `NOWHERE`."""

    def __init__(self, attribute: Attribute, place: int, reading: Reading = Reading.DECLARED) -> None:
        self.attribute = attribute
        self.place = place
        self.reading = reading
        self.omitted: str | None = None
        """What a sparse row means by leaving this field out, where that is not simply 0."""


@dataclass(eq=False)
class Sheet:
    """The rows start at `start`. A later line equal to `header` is skipped."""

    text: Text
    dialect: Dialect
    separator: str = ","
    quotes: bool = True
    start: int = 0
    header: bytes = b""
    header_offset: int = 0
    relation: str | None = None

    def splitter(self) -> Splitter:
        return Splitter(self.text.content, self.dialect, ord(self.separator), self.quotes)

    def follow_separator_line(self) -> bool:
        """Whether the file starts with a line such as ``sep=;``, which is how Excel is told the separator."""
        if line := re.match(rb'"?sep=([,;\t|])"?\n', self.text.content):
            self.separator, self.start = line[1].decode(), line.end()
        return bool(line)

    def first_rows(self, count: int) -> list[tuple[int, list[bytes], int]]:
        """Each as its offset, its fields but for closing empty ones, and its end. Fewer if they are long."""
        splitter, end = self.splitter(), self.start
        rows: list[tuple[int, list[bytes], int]] = []
        while len(rows) < count and (start := splitter.first_row(end)) < len(self.text.content):
            fields, end = splitter.split(start, 4 * limits.MAX_VALUES)
            while fields and fields[-1] in (b"", b'""'):
                fields.pop()
            rows.append((start, fields, end))
            if len(rows) > 4 and end - self.start > _SAMPLE_BYTES:
                break
        return rows

    def meaning(self, field: bytes) -> str:
        """The text that a field stands for, without quotes, escapes and outer blanks."""
        text = field.decode()
        quote = text[:1]
        quoted = len(text) > 1 and text[-1] == quote and self.quotes
        if self.dialect == Dialect.ARFF:
            if not (quoted and quote in "'\""):
                return text
            return re.sub(r"\\(.)", lambda escape: _ARFF_ESCAPES.get(escape[1], escape[1]), text[1:-1])
        if quoted and quote == '"':
            text = text[1:-1].replace('""', '"')
        return text.strip(" \t") if self.dialect == Dialect.CSV else plain_name(hide_escapes(text))

    def is_unknown(self, field: bytes) -> bool:
        return field == b"?" or (self.dialect != Dialect.ARFF and field.strip(b'" ') == b"?")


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
