"""Doubts a CSV file's header if, once the cases are read, it looks like one more of them."""

from __future__ import annotations

import math

from c45py.data.cells import NUMBER, cell_number
from c45py.data.files.declared_roles import NO_ROLES
from c45py.data.files.sheet import Sheet
from c45py.data.schema import Attribute, is_plain
from c45py.data.survey import Rows
from c45py.notices import Notify, warning
from c45py.phrases import Phrase, parameter

LIKE_A_CASE = "the first row looks like a case, not like the names of the columns"


def what_to_do_about_header() -> Phrase:
    """The remedy for a file that starts with a case."""
    return "Add a line above it that names the columns, or give " + parameter("header", False) + "."


def check_header(sheet: Sheet, rows: Rows, notify: Notify) -> None:
    """Refuse a guessed header that looks like one more case. Where the signs are weaker, only warn of it.

    The signs are that each continuous column is named by a number, and discrete ones by their own values.
    """
    is_beyond_doubt = not sheet.header_is_guessed or sheet.roles != NO_ROLES
    if sheet.header is None or is_beyond_doubt:
        return
    columns = [column for column in rows.plan.attributes if column.kind != "ignored"]
    continuous = [column for column in columns if column.kind == "continuous"]
    has_word_above_numbers = not all(map(_is_named_by_number, continuous))
    if has_word_above_numbers or _are_numbered(columns):
        return

    discrete = [column for column in columns if column.values]
    named_by_cell = [column for column in discrete if _is_named_by_value(column)]
    half_are_named_by_cells = len(named_by_cell) >= len(discrete) / 2
    most_are_named_by_cells = len(named_by_cell) > len(discrete) / 2

    line = sheet.text.line_number(sheet.header.start)
    remedy = what_to_do_about_header() + " If it does name them, give " + parameter("header_line", line) + "."
    if continuous and half_are_named_by_cells:
        raise sheet.text.error(sheet.header.start, LIKE_A_CASE, remedy)
    if continuous or most_are_named_by_cells:
        notify(warning(f"{sheet.text.place(sheet.header.start)}: {LIKE_A_CASE}. " + remedy))


def _are_numbered(columns: list[Attribute]) -> bool:
    """Whether the names count up from 0 or from 1, as pandas and its like number columns."""
    names = [column.name for column in columns]
    counting = [str(number) for number in range(len(names) + 1)]
    return names in (counting[:-1], counting[1:])


def _is_named_by_number(column: Attribute) -> bool:
    """Whether a continuous column's name could be one of its cells."""
    if cell_number(column.name.replace(",", ".")) is not None:
        return True
    if is_plain(column):
        return False
    from c45py.data.notations import notated_number  # Only dates, amounts and levels need it.

    number = notated_number(column.name, column.notation)
    return number is not None and not math.isnan(number)


def _is_named_by_value(column: Attribute) -> bool:
    """Whether a discrete column's name is one of its values, or a number."""
    return column.name in column.values or bool(NUMBER.fullmatch(column.name))
