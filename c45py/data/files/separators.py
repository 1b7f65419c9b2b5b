"""Settles what separates a file's fields: the user's choice, the file's own word, or a guess."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container
from itertools import groupby

from c45py.data.files.sheet import Dialect, Sheet
from c45py.errors import OptionError
from c45py.phrases import parameter

_NAMED = {"space": " ", "tab": "\t", "\\t": "\t"}


def with_separator(sheet: Sheet, asked: str | None, widths: Container[int] | None = None) -> Sheet:
    """`widths` are the numbers of fields that a row may have, where they are known."""
    if asked is not None and asked not in (*_NAMED, *" \t!#$%&()*,/:;<=>?@[]^_`{|}~"):
        remedy = "Give one character of punctuation, such as ; or |, or the word tab or space."
        raise OptionError(parameter("separator") + f" cannot be {asked!r}", remedy)
    # This is how Excel is told the separator.
    if line := re.match(rb'"?sep=([,;\t|])"?\n', sheet.text.content):
        sheet, asked = sheet._replace(start=line.end()), asked or line[1].decode()
    sheet = sheet._replace(separator=_NAMED.get(asked, asked) if asked else guess_separator(sheet, widths))
    # Weka puts values in single quotes. Where that splits the rows less evenly, they are apostrophes.
    if "'" in sheet.quotes and _regularity(plain := sheet._replace(quotes='"'))[:2] > _regularity(sheet)[:2]:
        return plain
    return sheet


def guess_separator(sheet: Sheet, widths: Container[int] | None = None, rows: int = 40) -> str:
    def merit(separator: str) -> tuple[float, ...]:
        candidate = sheet._replace(separator=separator)
        if widths is None:
            return _regularity(candidate, rows)
        counts = [len(row.fields) for row in candidate.first_rows(10)]
        return any(count > 1 and count in widths for count in counts), separator == ","

    # The first of equals wins. Commas come last, since a file of another separator often has them as text.
    return max("\t;," if sheet.dialect == Dialect.C45 else "\t;|,", key=merit)


def _regularity(sheet: Sheet, count: int = 40) -> tuple[float, ...]:
    """How well the syntax suits the first rows: it splits an unbroken run of them, evenly and tidily."""
    rows = [sheet.splitter().split(row.start, 2**16)[0] for row in sheet.first_rows(count)]
    runs = [len(list(run)) for is_split, run in groupby(rows, lambda row: len(row) > 1) if is_split]
    if not runs:
        return 0, 0, sheet.separator == ","
    even = max(Counter(len(row) for row in rows if len(row) > 1).values())
    # A quote in the middle of a field suggests that it was cut in the wrong place.
    tidy = not any(b'"' in field and field[:1] not in b"\"'" for row in rows[:3] for field in row)
    return max(runs) / len(rows), even / len(rows), tidy
