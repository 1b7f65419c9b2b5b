"""Finds the separator and the header of a CSV or TSV file."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import groupby

from c45py.data import limits
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.files.text import Text
from c45py.data.schema import Attribute
from c45py.data.value_order import NUMBER
from c45py.errors import InputError
from c45py.notices import Notify, note
from c45py.wording import count_of, quoted

_SEPARATORS = "\t;|,"  # Commas come last: in a file of another separator they are common, as text.
_SAMPLE = 40


def open_csv(text: Text, notify: Notify) -> tuple[Sheet, list[Attribute]]:
    """The sheet, and its columns: ignored if they have no name, else continuous until the cases say more."""
    sheet = Sheet(text, Dialect.CSV)
    if not sheet.follow_separator_line():
        sheet = max((replace(sheet, separator=separator) for separator in _SEPARATORS), key=_regularity)
    rows = sheet.first_rows(_SAMPLE)
    if not rows:
        raise InputError(
            "is empty", "Name the columns on the first line, then give a case on each.", text.path
        )
    titles = _title_rows(sheet, [fields for _, fields, _ in rows])
    start, fields, sheet.start = rows[titles]
    limits.check_attributes(len(fields) - 1, text.path)
    if titles:
        notify(note(f"{text.place(start)}: this is the header; skipped {count_of(titles, 'line')} above it."))
    sheet.header, sheet.header_offset = bytes(text.content[start : sheet.start]), start
    return sheet, _columns(sheet, [sheet.meaning(field) for field in fields])


def _regularity(sheet: Sheet) -> tuple[float, float, bool]:
    """How well the separator suits the first rows: it splits an unbroken run of them, evenly and tidily."""
    splitter = sheet.splitter()
    rows = [splitter.split(start, 2 * limits.MAX_ATTRIBUTES)[0] for start, _, _ in sheet.first_rows(_SAMPLE)]
    runs = [len(list(run)) for is_split, run in groupby(rows, lambda row: len(row) > 1) if is_split]
    if not runs:
        return 0, sheet.separator == ",", False
    even = max(Counter(len(row) for row in rows if len(row) > 1).values())
    # A quote in the middle of a field suggests that it was cut in the wrong place.
    tidy = not any(b'"' in field and not field.startswith(b'"') for row in rows[:3] for field in row)
    return max(runs) / len(rows), even / len(rows), tidy


def _title_rows(sheet: Sheet, rows: list[list[bytes]]) -> int:
    """How many rows stand above the header: comments, and those that fill few of the table's columns."""
    widths = Counter(len(row) for row in rows)
    usual = max(widths, key=lambda width: (widths[width], width))
    for count, row in enumerate(rows[:-1]):
        filled = sum(field not in (b"", b'""') for field in row)
        comment = row[:1] and row[0].startswith((b"#", b"%", b"//")) and len(row) < usual
        if not (comment or filled == 1 < usual and len(row) < usual or 2 * len(row) <= usual):
            # A header that is too short is no title: a case would be taken for the header in its place.
            numbers = count and any(NUMBER.fullmatch(sheet.meaning(field)) for field in row)
            return 0 if numbers and len(rows[count - 1]) > 1 else count
    return 0


def _columns(sheet: Sheet, names: list[str]) -> list[Attribute]:
    taken: dict[str, int] = {}
    for number, name in enumerate(names, 1):
        if name and taken.setdefault(name, number) != number:
            raise sheet.text.error(
                sheet.header_offset,
                f"columns {taken[name]} and {number} have the same name, {quoted(name)}",
                "Rename one. If this line is a case, add a line above it that names the columns.",
            )
    columns = []
    for number, name in enumerate(names, 1):
        unnamed = f"unnamed {number}"
        while unnamed in taken:
            unnamed += "'"
        columns.append(Attribute(name, "continuous") if name else Attribute(unnamed, "ignored"))
    return columns
