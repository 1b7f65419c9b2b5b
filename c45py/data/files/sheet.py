"""A text file of cases whose syntax is known, and the text that each of its fields stands for."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence, Set
from enum import IntEnum
from types import MappingProxyType
from typing import NamedTuple

from c45py.data import limits
from c45py.data.files.declared_roles import NO_ROLES, DeclaredRoles
from c45py.data.files.escapes import hide_escapes, plain_name
from c45py.data.files.scanner.lines import RowSplitter
from c45py.data.files.text import Text
from c45py.data.schema import Attribute

EMPTY_FIELDS = (b"", b'""')

# A sample of the first rows stops at this many bytes, but not before it has this many rows.
_SAMPLE_BYTES = 2**18
_FEWEST_SAMPLE_ROWS = 5
_ROWS_SEARCHED_FOR_SPARSE = 5
_BACKSLASH_AND_CHARACTER = r"\\(.)"
_WEKA_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


class Dialect(IntEnum):
    """The rules by which lines are split into fields. Numbered as in fields.pxd."""

    C45 = 0
    CSV = 1
    ARFF = 2


class Row(NamedTuple):
    """The fields of one row, and the offsets at which it starts and ends."""

    start: int
    fields: list[bytes]
    """As typed, but without the empty ones that close the row."""
    end: int

    @property
    def is_sparse(self) -> bool:
        """Whether it opens with a brace, as ARFF's sparse rows do."""
        return self.fields[:1] == [b"{"]


class Sheet(NamedTuple):
    """A file's text, with what is known of its syntax and its columns."""

    text: Text
    dialect: Dialect
    separator: str = ","
    """A space stands for any run of blanks."""
    quotes: str = '"'
    start: int = 0
    """Where the cases start."""
    header: Row | None = None
    """The row of names. Wherever it stands among the cases, it is skipped."""
    header_is_guessed: bool = False
    """Whether the header was found by its looks, and so may be wrong."""
    columns: Sequence[Attribute] = ()
    """What the file declares, if it names its columns."""
    roles: DeclaredRoles = NO_ROLES
    relation: str | None = None
    """The name that an ARFF file gives itself."""
    omitted_is_unknown: Set[int] = frozenset()
    """The ARFF columns whose list of values starts with a bare ``?``."""
    date_formats: Mapping[int, str] = MappingProxyType({})
    """By field, the ``strptime`` pattern of each ARFF column of dates that declares another one than ISO."""
    unknown_marks: Set[bytes] = frozenset()
    """What the program that wrote the file has for an unknown value, besides the dialect's own marks."""
    comment_marks: tuple[bytes, ...] = ()
    """A CSV line that starts with one of these is a comment, unless it has the shape of a case."""

    @property
    def path(self) -> str:
        return self.text.path

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def is_sparse(self) -> bool:
        """Whether it is an ARFF file with a sparse row among its first."""
        if self.dialect != Dialect.ARFF:
            return False
        return any(row.is_sparse for row in self.first_rows(_ROWS_SEARCHED_FOR_SPARSE))

    def splitter(self) -> RowSplitter:
        """The compiled code that splits this sheet's lines."""
        splitter = RowSplitter(self.text.content, self.dialect, ord(self.separator), self.quotes.encode())
        if self.comment_marks:
            splitter.expect_comments(self.comment_marks, len(self.columns))
        return splitter

    def first_rows(self, count: int) -> list[Row]:
        """The first `count` rows from `start` on, or fewer if they are very long.

        Empty lines and comments are skipped, and each row is without the empty fields that close it.
        """
        splitter = self.splitter()
        rows: list[Row] = []
        end = self.start
        while len(rows) < count:
            start = self._next_row(splitter, end)
            if start >= len(self.text.content):
                break
            fields, end = splitter.split(start, _most_fields())
            while fields and fields[-1] in EMPTY_FIELDS:
                fields.pop()
            rows.append(Row(start, fields, end))
            is_large_enough = len(rows) >= _FEWEST_SAMPLE_ROWS and end - self.start > _SAMPLE_BYTES
            if is_large_enough:
                break
        return rows

    def row_at(self, offset: int) -> Row | None:
        """The first row from this offset on, if there is one."""
        rows = self._replace(start=offset).first_rows(1)
        return rows[0] if rows else None

    def field_count(self, row: Row) -> int:
        """How many fields the row has, with the empty ones that close it."""
        fields, _ = self.splitter().split(row.start, _most_fields())
        return len(fields)

    def offset_of_case(self, case: int) -> int:
        """Where the row of this case starts. Cases count from 0, and rows that repeat the header are none."""
        splitter = self.splitter()
        content = self.text.content
        header = content[self.header.start : self.header.end] if self.header else b""
        cases_before = 0
        start = self._next_row(splitter, self.start)
        while True:
            if header and content.startswith(header, start):
                end = start + len(header)
            elif cases_before == case:
                return start
            else:
                _, end = splitter.split(start, 0)  # No fields are wanted, only the row's end.
                cases_before += 1
            start = self._next_row(splitter, end)

    def _next_row(self, splitter: RowSplitter, offset: int) -> int:
        """Where the first line from `offset` on starts that is neither empty nor a comment."""
        start = splitter.first_row(offset)
        while splitter.is_comment(start):
            start = splitter.first_row(self.text.line_end(start))
        return start

    def texts(self, row: Row) -> list[str]:
        """The text that each of the row's fields stands for."""
        return [self.text_of(field) for field in row.fields]

    def text_of(self, field: bytes) -> str:
        """The text that a field stands for, without quotes, escapes and outer blanks."""
        text = self.unquoted(field)
        if self.dialect == Dialect.C45:
            return plain_name(hide_escapes(text))
        if self.dialect == Dialect.CSV:
            return text.strip(" \t")
        return text

    def unquoted(self, field: bytes) -> str:
        """The field's text without any quotes round it, and without the escapes that they allow."""
        text = field.decode()
        is_quoted = len(text) > 1 and text[0] == text[-1] and text[0] in self.quotes
        if not is_quoted:
            return text
        quote = text[0]
        inside = text[1:-1]
        if self.dialect != Dialect.ARFF:
            inside = inside.replace(quote + quote, quote)
        has_wekas_escapes = self.dialect == Dialect.ARFF or quote == "'"
        if has_wekas_escapes:
            inside = re.sub(_BACKSLASH_AND_CHARACTER, _escaped_character, inside)
        return inside


def _most_fields() -> int:
    """How many of a row's fields are worth keeping: the most attributes, the class, and one too many."""
    return limits.MAX_ATTRIBUTES + 2


def _escaped_character(escape: re.Match[str]) -> str:
    """What a backslash and the character after it stand for in Weka's files."""
    return _WEKA_ESCAPES.get(escape[1], escape[1])
