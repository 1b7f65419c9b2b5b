"""The part of a query that reads the table ``cases``, as `c45py.data.cells` reads a cell."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from c45py.data.cells import UNKNOWN_NUMBERS, cell_number, cell_text, value_position, value_positions
from c45py.data.schema import Attribute, Schema
from c45py.errors import OutputError
from c45py.export.sql.syntax import identifier, simple_case, text_literal
from c45py.wording import quoted

ROW = "c45py_row"
"""The column that numbers the cases. Standard SQL cannot leave one column out of ``*``."""
MOST_COLUMNS = 1600
"""As many as a table of PostgreSQL may have. SQLite allows a few more."""

GUIDE = f"""\
-- The result has a row for each case, in order, and ends with {ROW} and the columns of cases.
-- A column of cases that is itself called prediction therefore comes second to the new one.
-- NULL, empty text, a question mark and a value that training never saw are unknown.
-- A discrete value may be text, a number or a boolean, with spaces round it and in another letter
-- case (in SQLite, only for A to Z). Other spellings, such as 07 for 7, count as unknown.
-- Among numbers, NA, null and their like are unknown. Any other word there is an error, except that
-- SQLite takes the number that it starts with, or else counts it as unknown.
-- Numbers were learned as float32, so each threshold is written where float64 gives the same result.
"""
_MARGIN = " " * 6


def reading_tables(schema: Schema, tested: Sequence[int], code: Callable[[Attribute, int], str]) -> str:
    """The definitions of ``numbered``, which is ``cases`` with `ROW`, and of ``cleaned``.

    That has `ROW` and the `tested` attributes, with NULL for unknown and `code` for each discrete value.
    """
    attributes = [schema.attributes[column] for column in tested]
    check_width(len(attributes), "tested attributes")
    _check_distinct(attributes, schema)
    cells = "".join(
        f",\n    {_discrete(a, code) if a.values else _continuous(a)} AS {cleaned_cell(a)}"
        for a in attributes
    )
    return (
        f"numbered AS (SELECT ROW_NUMBER() OVER () AS {ROW}, cases.* FROM cases),\n"
        f"cleaned AS (\n  SELECT {ROW}{cells}\n  FROM numbered\n)"
    )


def cleaned_cell(attribute: Attribute) -> str:
    """Its column in ``cleaned``. The brackets keep it apart from the query's own names, such as weight."""
    return identifier(f"[{attribute.name}]")


def check_width(count: int, what: str) -> None:
    if count > MOST_COLUMNS:
        raise OutputError(
            f"SQL needs a column for each of {count:,} {what}, and the limit is {MOST_COLUMNS:,}",
            "Export Python instead, or learn a smaller model.",
        )


def _check_distinct(tested: Sequence[Attribute], schema: Schema) -> None:
    """Most databases would answer with the other column of the two, and say nothing."""
    counts = Counter(_ascii_lower(attribute.name) for attribute in schema.attributes)
    for attribute in tested:
        if counts[_ascii_lower(attribute.name)] > 1:
            raise OutputError(
                f"SQL cannot tell {quoted(attribute.name)} from a column that differs only in letter case",
                "Rename one of them, and learn again.",
            )


def _cell(attribute: Attribute) -> str:
    # SQLite takes a quoted name for text if there is no such column, unless the name has its table.
    return f"numbered.{identifier(attribute.name)}"


def _continuous(attribute: Attribute) -> str:
    cell = _cell(attribute)
    number, text = f"CAST({cell} AS DOUBLE PRECISION)", f"LOWER(TRIM(CAST({cell} AS VARCHAR)))"
    # SQLite casts any word to 0, so a 0 that is not spelled as one is no number.
    return (
        f"CASE WHEN {text} IN ({', '.join(map(text_literal, UNKNOWN_NUMBERS))}) THEN NULL\n"
        f"{_MARGIN}WHEN {number} <> 0 THEN {number}\n"
        f"{_MARGIN}WHEN {text} LIKE '%0%' OR {text} = 'false' THEN 0 END"
    )


def _discrete(attribute: Attribute, code: Callable[[Attribute, int], str]) -> str:
    text = f"CAST({_cell(attribute)} AS VARCHAR)"
    folded = _folded_spellings(attribute.values)
    exact = {
        value: at
        for at, value in enumerate(attribute.values)
        if not value.isascii() or folded.get(value.strip(" ").lower()) != at
    }
    trimmed = text if any(value != value.strip(" ") for value in exact) else f"TRIM({text})"
    lookups = [
        simple_case(subject, [(text_literal(key), code(attribute, at)) for key, at in keys.items()], "    ")
        for subject, keys in ((trimmed, exact), (f"LOWER(TRIM({text}))", folded))
        if keys
    ]
    return lookups[0] if len(lookups) == 1 else f"COALESCE({', '.join(lookups)})"


def _folded_spellings(values: tuple[str, ...]) -> dict[str, int]:
    """The position that a cell has, by its text in lower case, where that leaves no doubt."""
    positions = value_positions(values)
    sharing = Counter(value.strip(" ").lower() for value in values)
    found: dict[str, int] = {}
    for text, cell in _likely_cells(values):
        position = value_position(cell, positions)
        if sharing[text.lower()] < 2 and not math.isnan(position):
            found.setdefault(text, int(position))
    return found


def _likely_cells(values: Sequence[str]) -> Iterator[tuple[str, object]]:
    """What a database may hold for these values: as it would spell each, and as Python would hold it."""
    for value in values:
        for text in (value.strip(" ").lower(), _ascii_lower(value.strip(" "))):
            yield text, text
    for number in map(cell_number, values):
        if number is not None and math.isfinite(number):
            yield cell_text(number), number
            yield repr(number), number
    # SQLite stores a boolean as a number.
    for truth in (False, True):
        for text in (str(truth).lower(), str(int(truth)), str(float(truth))):
            yield text, truth
    for word in ("yes", "no"):
        yield word, word


def _ascii_lower(text: str) -> str:
    """Lower case as SQLite has it."""
    return "".join(c.lower() if c.isascii() else c for c in text)
