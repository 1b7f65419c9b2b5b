"""Reads a sheet's rows by a plan. Every format's cases, and their faults, pass through here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from c45py.data import limits
from c45py.data.files.decimal_marks import check_decimal_marks
from c45py.data.files.meanings import Meanings
from c45py.data.files.problems import Problem, refusal
from c45py.data.files.scanner.scan import Scan
from c45py.data.files.sheet import CLASS, NOWHERE, Column, Dialect, Reading, Sheet
from c45py.data.schema import Attribute
from c45py.data.table import Floats
from c45py.errors import InputError
from c45py.notices import Notify, note
from c45py.wording import count_of, quoted


class Rows(NamedTuple):
    attributes: list[Attribute]
    """For each column of the plan, its attribute with the values that were found."""
    values: Floats
    classes: Floats
    """NaN where there is none."""
    weights: Floats | None


def read_rows(scan: Scan, notify: Notify, training: bool) -> Rows:
    """Give the scan's words their meaning, or refuse the file for all its bad rows at once."""
    sheet, columns = scan.sheet, scan.columns
    check_crowding(scan)
    meanings = Meanings(sheet, training)
    attributes = [_interpret(scan, field, meanings) for field in range(len(columns))]
    meanings.weights(scan.words[-1].values())
    scan.settle()
    problems = meanings.problems()
    if problems or scan.rejected:
        bad = np.isinf(scan.classes) | np.isinf(scan.values).any(axis=1)
        total = scan.rejected + int((bad | np.isinf(scan.weights) if len(scan.weights) else bad).sum())
        shapes = [_wrong_shape(sheet, columns, offset, found) for offset, found in scan.rejects]
        raise refusal(sheet.text, problems + shapes, total)
    check_decimal_marks(scan, notify)
    if scan.headers:
        notify(
            note(f"{sheet.text.path}: skipped {count_of(scan.headers, 'row')} repeating the column names.")
        )
    meanings.report(notify)
    for column, attribute in zip(columns, attributes, strict=True):
        if attribute.capacity and not attribute.values and column.place >= 0:
            scan.values[:, column.place] = 0
    return Rows(attributes, scan.values, scan.classes, _weights(scan))


def check_crowding(scan: Scan) -> None:
    """Refuse a column of identifiers before its words, which may be millions, become objects."""
    for column, distinct in zip(scan.columns, scan.least_distinct(), strict=False):
        if distinct > 4 * limits.MAX_VALUES and column.reading != Reading.DECLARED:
            raise _too_many_values(scan.sheet, column)


def _interpret(scan: Scan, field: int, meanings: Meanings) -> Attribute:
    column, words = scan.columns[field], scan.words[field].values()
    attribute = column.attribute
    if column.place == NOWHERE or attribute.kind == "ignored":
        return attribute
    if attribute.kind == "continuous":
        meanings.numbers(words, attribute.name)
    elif column.reading == Reading.DECLARED:
        meanings.declared(words, attribute.name, attribute.values, column.place == CLASS)
    else:
        values = meanings.collected(words, in_order=column.reading != Reading.COLLECTED)
        if attribute.capacity and len(values) > attribute.capacity:
            offset = min(word.offset for word in words if word.meaning == attribute.capacity)
            raise scan.sheet.text.error(
                offset,
                f"{quoted(values[attribute.capacity])} is one value too many for {quoted(attribute.name)},"
                f" which is declared 'discrete {attribute.capacity}'",
                f"It has {len(values):,} values in all. Raise the number in the names file, or ignore it.",
            )
        if len(values) > limits.MAX_VALUES:
            raise _too_many_values(scan.sheet, column)
        return replace(attribute, kind="discrete" if values else "continuous", values=values)
    return attribute


def _too_many_values(sheet: Sheet, column: Column) -> InputError:
    cause = (
        f"{quoted(column.attribute.name)} has more distinct values than the limit of {limits.MAX_VALUES:,}"
    )
    remedy = (
        "Name the class column with --target." if column.place == CLASS else "Leave it out with --ignore."
    )
    return InputError(cause, remedy, sheet.text.path)


def _wrong_shape(sheet: Sheet, columns: Sequence[Column], offset: int, found: int) -> Problem:
    if found < 0:
        remedy = f"Write {{index value, ...}}, with each index once, from 0 to {len(columns) - 1}."
        return Problem(offset, "the braces do not hold a sparse row or a weight", remedy)
    cause = f"the row has {count_of(found, 'value')} where {len(columns):,} are expected"
    if sheet.dialect == Dialect.C45 and sheet.text.line(offset).rstrip().endswith(sheet.separator):
        cause += ", counting the next line, since this one ends in a separator"
    if found < len(columns):
        return Problem(
            offset, cause, "Give each column a value, or ? for unknown, on one line for each case."
        )
    protect = "put \\ before it" if sheet.dialect == Dialect.C45 else "put the value in quotes"
    return Problem(
        offset, cause, f"If a value holds {quoted(sheet.separator)}, {protect}; write decimals as 1.5."
    )


def _weights(scan: Scan) -> Floats | None:
    if (scan.weights == 1).all():
        return None
    if (negative := np.flatnonzero(scan.weights < 0)).size:
        offset = scan.sheet.splitter().first_row(scan.sheet.start)
        for _ in range(negative[0]):
            offset = scan.sheet.splitter().first_row(scan.sheet.text.line_end(offset))
        problem = Problem(offset, "the weight is negative", "A weight is 0 or more.")
        raise refusal(scan.sheet.text, [problem], negative.size)
    return scan.weights
