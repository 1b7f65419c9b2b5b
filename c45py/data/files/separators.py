"""Settles what separates a file's fields: the user's choice, the file's own ``sep=`` line, or a guess."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container
from itertools import groupby
from typing import NamedTuple

from c45py.data.files.comment_lines import looks_like_comment
from c45py.data.files.sheet import Dialect, Row, Sheet
from c45py.errors import OptionError
from c45py.phrases import parameter

_BY_NAME = {"space": " ", "tab": "\t", "\\t": "\t"}
_ALLOWED = (*_BY_NAME, *" \t!#$%&()*,/:;<=>?@[]^_`{|}~")
_EXCELS_LINE = rb'"?sep=([,;\t|])"?\n'  # This first line is how Excel is told the separator.
_SAMPLE_ROWS = 40
_ROWS_COMPARED_WITH_WIDTHS = 10
_ROWS_CHECKED_FOR_QUOTES = 3
_MOST_FIELDS_COMPARED = 2**16


class _Regularity(NamedTuple):
    """How well a syntax suits a file's first rows. Greater is better, and an earlier field counts first."""

    unbroken_share: float
    """The longest run of rows that it splits into several fields, as a share of all the rows."""
    even_share: float
    """The share that it splits into the commonest number of fields."""
    wins_ties: bool
    """Whether it is preferred to another syntax with the same shares."""


def with_separator(sheet: Sheet, asked: str | None, widths: Container[int] | None = None) -> Sheet:
    """The sheet with its separator and its quotes settled.

    `asked` is the user's choice, if any. Otherwise a first line such as ``sep=;`` decides, or else a guess.
    The sheet starts after any such line. `widths` are the numbers of fields that a row may have, if known.
    """
    if asked is not None and asked not in _ALLOWED:
        remedy = "Give one character of punctuation, such as ; or |, or the word tab or space."
        raise OptionError(parameter("separator") + f" cannot be {asked!r}", remedy)
    excels_line = re.match(_EXCELS_LINE, sheet.text.content)
    if excels_line:
        sheet = sheet._replace(start=max(sheet.start, excels_line.end()))

    if asked:
        separator = _BY_NAME.get(asked, asked)
    elif excels_line:
        separator = excels_line[1].decode()
    else:
        separator = guess_separator(sheet, widths)
    return _with_quotes_settled(sheet._replace(separator=separator))


def _with_quotes_settled(sheet: Sheet) -> Sheet:
    """The sheet with ' as a quote, as Weka has it, unless the rows split more evenly with it as text."""
    if "'" not in sheet.quotes:
        return sheet
    with_apostrophes = sheet._replace(quotes='"')
    as_apostrophes = _regularity(with_apostrophes)._replace(wins_ties=False)
    as_quotes = _regularity(sheet)._replace(wins_ties=True)
    return with_apostrophes if as_apostrophes > as_quotes else sheet


def guess_separator(sheet: Sheet, widths: Container[int] | None = None, rows: int = _SAMPLE_ROWS) -> str:
    """Guess the separator from the sheet's first rows.

    If `widths` are known, it is one that gives a row so many fields: the comma, unless only another does.
    Otherwise it is the one that splits the first `rows` most evenly.
    """
    # The first of equals wins. Commas come last, since a file of another separator often has them as text.
    separators = "\t;," if sheet.dialect == Dialect.C45 else "\t;|,"
    candidates = [sheet._replace(separator=separator) for separator in separators]
    if widths is None:
        return max(candidates, key=lambda candidate: _regularity(candidate, rows)).separator
    fitting = [candidate.separator for candidate in candidates if _gives_width(candidate, widths)]
    return fitting[0] if fitting and "," not in fitting else ","


def _gives_width(sheet: Sheet, widths: Container[int]) -> bool:
    """Whether the sheet's separator splits one of the first rows into one of these numbers of fields."""
    counts = [len(row.fields) for row in sheet.first_rows(_ROWS_COMPARED_WITH_WIDTHS)]
    return any(count > 1 and count in widths for count in counts)


def _regularity(sheet: Sheet, count: int = _SAMPLE_ROWS) -> _Regularity:
    """Score how evenly the sheet's separator and quotes split its first `count` rows."""
    splitter = sheet.splitter()
    rows = []  # The fields of each, with the empty ones that close it.
    for row in _telling_rows(sheet, count):
        fields, _ = splitter.split(row.start, _MOST_FIELDS_COMPARED)
        rows.append(fields)
    split_rows = [fields for fields in rows if len(fields) > 1]
    if not split_rows:
        return _Regularity(unbroken_share=0, even_share=0, wins_ties=sheet.separator == ",")

    runs = groupby(rows, key=lambda fields: len(fields) > 1)
    longest_run = max(len(list(run)) for is_split, run in runs if is_split)
    rows_of_commonest_width = max(Counter(map(len, split_rows)).values())
    is_tidy = not any(_has_stray_quote(field) for row in rows[:_ROWS_CHECKED_FOR_QUOTES] for field in row)
    return _Regularity(
        unbroken_share=longest_run / len(rows),
        even_share=rows_of_commonest_width / len(rows),
        wins_ties=is_tidy,
    )


def _telling_rows(sheet: Sheet, count: int) -> list[Row]:
    """The first `count` rows, less a CSV file's comments, whose punctuation says nothing of the table's.

    If that would leave fewer than two rows, the seeming comments are kept.
    """
    rows = sheet.first_rows(count)
    plain_rows = [row for row in rows if not looks_like_comment(row)]
    return plain_rows if sheet.dialect == Dialect.CSV and len(plain_rows) > 1 else rows


def _has_stray_quote(field: bytes) -> bool:
    """Whether the field has a quote in its middle, which suggests that it was cut in the wrong place."""
    return b'"' in field and not field.startswith((b'"', b"'"))
