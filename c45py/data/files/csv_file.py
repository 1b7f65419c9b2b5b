"""Finds the header of a CSV or TSV file, and doubts one that looks like a case."""

from __future__ import annotations

import re
from collections import Counter

import numpy as np

from c45py.data import limits
from c45py.data.cells import NUMBER, cell_number
from c45py.data.column_names import default_names
from c45py.data.files.separators import with_separator
from c45py.data.files.sheet import Dialect, Row, Sheet
from c45py.data.files.text import Text
from c45py.data.plan import CLASS
from c45py.data.read_options import ReadOptions
from c45py.data.schema import Attribute
from c45py.data.sparse import as_dense
from c45py.data.survey import Rows
from c45py.errors import InputError
from c45py.notices import Notify, note, warning
from c45py.phrases import parameter
from c45py.wording import count_of, quoted, quoted_list

_LIKE_A_CASE = "the first row looks like a case, not like the names of the columns"
_NAME_THEM = "Add a line above it that names the columns, or give " + parameter("header", False) + "."


def csv_syntax(text: Text, options: ReadOptions) -> Sheet:
    return with_separator(Sheet(text, Dialect.CSV, quotes="'\""), options.separator)


def open_csv(sheet: Sheet, notify: Notify, options: ReadOptions) -> Sheet:
    """Adds the columns: ignored if they have no name, else continuous until the cases say more."""
    if not (rows := sheet.first_rows(40)):
        raise InputError("is empty", "Name the columns on one line, then give the cases.", sheet.text.path)
    _check_kind(sheet.text, rows)
    if not options.header:
        names = default_names(max(len(row.fields) for row in rows))
        return sheet._replace(columns=[Attribute(name, "continuous") for name in names])
    header = rows[titles := _title_rows(sheet, [row.fields for row in rows])]
    limits.check_attributes(len(header.fields) - 1, sheet.text.path)
    if titles:
        skipped = count_of(titles, "line")
        notify(note(f"{sheet.text.place(header.start)}: this is the header; skipped {skipped} above it."))
    columns = _columns(sheet, header, rows[titles + 1 :])
    return sheet._replace(start=header.end, header=header, columns=columns)


def _check_kind(text: Text, rows: list[Row]) -> None:
    if text.is_arff:
        raise InputError("seems to be an ARFF file, not CSV", "Rename it to end in .arff.", text.path)
    lines = list(filter(None, (text.line(row.start).partition("|")[0].strip() for row in rows)))
    declarations = [re.fullmatch(r"[^,:]+:(\s.*\.|\s*continuous\.?)", line) for line in lines[1:]]
    declares = any(declarations[:1]) and 2 * sum(map(bool, declarations)) > len(declarations)
    if declares and (lines[0].endswith(".") or len({len(row.fields) for row in rows}) > 1):
        remedy = "Rename it to end in .names, beside the cases in a .data file of the same stem."
        raise InputError("seems to be a C4.5 names file, not CSV", remedy, text.path)


def _title_rows(sheet: Sheet, rows: list[list[bytes]]) -> int:
    """How many rows stand above the header: comments, and those that fill few of the table's columns."""
    widths = Counter(len(row) for row in rows)
    usual = max(widths, key=lambda width: (widths[width], width))
    for count, row in enumerate(rows[:-1]):
        filled = sum(field not in (b"", b'""') for field in row)
        comment = row[:1] and row[0].startswith((b"#", b"%", b"//")) and len(row) < usual
        if not (comment or filled == 1 < usual and len(row) < usual or 2 * len(row) <= usual):
            # A header that is too short is no title: a case would be taken for the header in its place.
            numbers = count and any(NUMBER.fullmatch(sheet.text_of(field)) for field in row)
            return 0 if numbers and len(rows[count - 1]) > 1 else count
    return 0


def _columns(sheet: Sheet, header: Row, cases: list[Row]) -> list[Attribute]:
    names = sheet.texts(header)
    taken: dict[str, int] = {}
    for field, name in enumerate(names):
        if name and taken.setdefault(name, field) != field:
            if cell_number(name) is not None or any(header.fields[field] in row.fields for row in cases):
                raise sheet.text.error(header.start, _LIKE_A_CASE, _NAME_THEM)
            cause = f"columns {taken[name] + 1} and {field + 1} have the same name, {quoted(name)}"
            remedy = "Rename one. If this line is a case, give " + parameter("header", False) + "."
            raise sheet.text.error(header.start, cause, remedy)
    columns = []
    for number, name in enumerate(names, 1):
        unnamed = f"unnamed {number}"
        while unnamed in taken:
            unnamed += "'"
        columns.append(Attribute(name, "continuous") if name else Attribute(unnamed, "ignored"))
    return columns


def check_header(sheet: Sheet, rows: Rows, notify: Notify) -> None:
    """Refuse a header that looks like one more case. Where the signs are weaker, only warn of it."""
    used = {field: each for field, each in enumerate(rows.plan.attributes) if each.kind != "ignored"}
    counting = [str(number) for number in range(len(used) + 1)]  # As pandas and its like number columns.
    if not sheet.header or [each.name for each in used.values()] in (counting[:-1], counting[1:]):
        return
    numbers = {f: cell_number(a.name.replace(",", ".")) for f, a in used.items() if a.kind == "continuous"}
    if None in numbers.values():
        return
    known = [a.name in a.values or bool(NUMBER.fullmatch(a.name)) for a in used.values() if a.values]
    if numbers and 2 * sum(known) >= len(known):
        raise sheet.text.error(sheet.header.start, _LIKE_A_CASE, _NAME_THEM + " Else use other names.")
    sample = as_dense(rows.values[:1000])[:, rows.plan.places[list(numbers)]]
    names = np.array([*numbers.values()])
    low, high = np.fmin.reduce(sample), np.fmax.reduce(sample)
    if (abs(names - (low + high) / 2) <= 2 * (high - low)).all() if numbers else 2 * sum(known) > len(known):
        notify(warning(f"{sheet.text.place(sheet.header.start)}: {_LIKE_A_CASE}. " + _NAME_THEM))


def note_types(rows: Rows, notify: Notify) -> None:
    names: dict[str, list[str]] = {"continuous": [], "discrete": [], "ignored": [], "class": []}
    for attribute, place in zip(rows.plan.attributes, rows.plan.places.tolist(), strict=True):
        names["class" if place == CLASS else attribute.kind].append(attribute.name)
    kinds = "; ".join(f"{kind} {quoted_list(found, 12)}" for kind, found in names.items() if found)
    notify(note(f"{rows.path}: inferred types: {kinds}. Values and classes are in sorted order."))
