"""The part of a query that reads the table ``cases``, as `c45py.data.cells` reads a cell."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from c45py.data.cells import (
    UNKNOWN_NUMBERS,
    cell_number,
    cell_text,
    is_named_unknown,
    value_position,
    value_positions,
)
from c45py.data.schema import Attribute, Schema
from c45py.errors import OutputError
from c45py.export.sql.portable.moments import is_readable, moment_number
from c45py.export.sql.spellings import matching_range, number_positions, truth_positions, unknown_numbers
from c45py.export.sql.syntax import identifier, number_literal, simple_case, text_literal
from c45py.phrases import parameter
from c45py.wording import quoted

ROW = "c45py_row"
"""The column that numbers the cases. Standard SQL cannot leave one column out of ``*``."""
MOST_COLUMNS = 1600
"""As many as a table of PostgreSQL may have. SQLite allows a few more."""

_GUIDE = f"""\
-- The result has a row for each case, in order, and ends with {ROW} and the columns of cases.
-- A column of cases that is itself called prediction therefore comes second to the new one.
-- NULL, empty text, a question mark and a value that training never saw are unknown.
-- A discrete value may be text, a number or a boolean, with spaces round it and in another letter
-- case (in SQLite, only for A to Z). Other spellings, such as 07 for 7, count as unknown.
-- Among numbers, NA, null and their like are unknown. Any other word there is an error, except that
-- SQLite takes the number that it starts with, or else counts it as unknown.
-- Numbers were learned as float32, so each threshold is written where float64 gives the same result.
"""
_TIMES_GUIDE = """\
-- A date, a time or a duration may have the database's own type, or be text such as 2023-05-04,
-- 2023-05-04 08:45:30+01:00, 08:45 or 49:03:00. Other text is an error, or in SQLite unknown.
"""
_MARGIN = " " * 6
_READ_ONCE = """\
-- Unless they are materialized, DuckDB may number the rows anew at each use, and in another order.
-- SQLite needs no telling, and refuses the word before version 3.35. It alone does not nest comments,
-- so it alone skips the word. Keep those comments as they are.
"""
_MATERIALIZED = "/* /* */ -- */ MATERIALIZED"
_CLEANED_ONCE = f"LIMIT {10**18} OFFSET 0  -- takes every row, but has SQLite clean each cell only once"


def reading_guide(schema: Schema, tested: Sequence[int]) -> str:
    """Comments that say how the query reads its cells."""
    has_times = any(schema.attributes[column].notation.is_temporal for column in tested)
    return _GUIDE + _TIMES_GUIDE if has_times else _GUIDE


def reading_tables(schema: Schema, tested: Sequence[int], code: Callable[[Attribute, int], str]) -> str:
    """The definitions of ``numbered``, which is ``cases`` with `ROW`, and of ``cleaned``.

    That has `ROW` and the `tested` attributes, with NULL for unknown and `code` for each discrete value.
    """
    attributes = [schema.attributes[column] for column in tested]
    check_width(len(attributes), "tested attributes")
    _check_distinct(attributes, schema)
    cells = "".join(f",\n    {_cleaned(a, code)} AS {cleaned_cell(a)}" for a in attributes)
    return (
        f"{_READ_ONCE}numbered AS {_MATERIALIZED}\n"
        f"  (SELECT ROW_NUMBER() OVER () AS {ROW}, cases.* FROM cases),\n"
        f"cleaned AS {_MATERIALIZED}\n(\n  SELECT {ROW}{cells}\n  FROM numbered\n  {_CLEANED_ONCE}\n)"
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
        if _ascii_lower(attribute.name) == ROW:
            raise OutputError(
                f"the query numbers the rows in a column {ROW}, and so cannot test {quoted(attribute.name)}",
                "Rename it and learn again, or write a plain query with " + parameter("dialect") + ".",
            )
        if counts[_ascii_lower(attribute.name)] > 1:
            raise OutputError(
                f"SQL cannot tell {quoted(attribute.name)} from a column that differs only in letter case",
                "Rename one of them, and learn again.",
            )


def _cell(attribute: Attribute) -> str:
    # SQLite takes a quoted name for text if there is no such column, unless the name has its table.
    return f"numbered.{identifier(attribute.name)}"


def _cleaned(attribute: Attribute, code: Callable[[Attribute, int], str]) -> str:
    notation = attribute.notation
    if attribute.values:
        return _named(attribute, attribute.values, lambda at: code(attribute, at))
    if notation.measure == "level":
        return _named(attribute, notation.levels, str)
    if notation.is_numeric:
        return _number(attribute)
    number = _moment(attribute)
    for unknown in unknown_numbers(attribute):
        number = f"NULLIF({number}, {number_literal(unknown)})"
    return number


def _number(attribute: Attribute) -> str:
    number = f"CAST({_cell(attribute)} AS DOUBLE PRECISION)"
    text = _lower_text(attribute)
    codes = "".join(
        f"{_MARGIN}WHEN {number} BETWEEN {number_literal(low)} AND {number_literal(high)} THEN NULL\n"
        for low, high in map(matching_range, unknown_numbers(attribute))
    )
    # SQLite casts any word to 0, so a 0 that is not spelled as one is no number.
    return (
        f"CASE WHEN {text} IN ({_unknown_words(attribute, UNKNOWN_NUMBERS)}) THEN NULL\n{codes}"
        f"{_MARGIN}WHEN {number} <> 0 THEN {number}\n"
        f"{_MARGIN}WHEN {text} LIKE '%0%' OR {text} = 'false' THEN 0 END"
    )


def _moment(attribute: Attribute) -> str:
    text = _lower_text(attribute)
    notation = attribute.notation
    # This cast fails with the text in its message, except in SQLite, where the result is NULL.
    failure = f"NULLIF(CAST({text} AS DOUBLE PRECISION), CAST({text} AS DOUBLE PRECISION))"
    return (
        f"CASE WHEN {text} IN ({_unknown_words(attribute, (*UNKNOWN_NUMBERS, 'nat'))}) THEN NULL\n"
        f"{_MARGIN}WHEN {is_readable(text, notation)}\n"
        f"{_MARGIN}THEN {moment_number(text, notation)}\n"
        f"{_MARGIN}ELSE {failure} END"
    )


def _lower_text(attribute: Attribute) -> str:
    return f"LOWER(TRIM(CAST({_cell(attribute)} AS VARCHAR)))"


def _unknown_words(attribute: Attribute, usual: Sequence[str]) -> str:
    """The `usual` words and the user's own, as each database would write them in lower case."""
    words = list(usual)
    for word in attribute.notation.unknown:
        for lowered in (word.lower(), _ascii_lower(word)):
            words += [lowered, lowered.removesuffix("."), lowered.removesuffix(".") + "."]
    return ", ".join(map(text_literal, dict.fromkeys(words)))


def _named(attribute: Attribute, values: tuple[str, ...], code: Callable[[int], str]) -> str:
    """Looks a discrete value or a level up: as it is, then in lower case, then without closing zeros."""
    text = f"CAST({_cell(attribute)} AS VARCHAR)"
    folded = _folded_spellings(values)
    exact = {
        value: at
        for at, value in enumerate(values)
        if not value.isascii() or folded.get(value.strip(" ").lower()) != at
    }
    trimmed = text if any(value != value.strip(" ") for value in exact) else f"TRIM({text})"
    # A DECIMAL(5, 2) spells 2 as 2.00.
    unpadded = f"CASE WHEN TRIM({text}) LIKE '%.%0' THEN RTRIM(RTRIM(TRIM({text}), '0'), '.') END"
    numbers = {np.format_float_positional(n, trim="-"): at for n, at in number_positions(values).items()}
    unknown = {at for at, value in enumerate(values) if is_named_unknown(value, attribute.notation.unknown)}
    lookups = []
    for subject, keys in ((trimmed, exact), (f"LOWER(TRIM({text}))", folded), (unpadded, numbers)):
        if outcomes := [(text_literal(key), code(at)) for key, at in keys.items() if at not in unknown]:
            lookups.append(simple_case(subject, outcomes, "    "))
    if len(lookups) > 1:
        return f"COALESCE({', '.join(lookups)})"
    return lookups[0] if lookups else f"CASE WHEN 1 = 0 THEN {code(0)} END"


def _folded_spellings(values: tuple[str, ...]) -> dict[str, int]:
    """The position that a cell has, by its text in lower case, where that leaves no doubt."""
    positions = value_positions(values)
    sharing = Counter(value.strip(" ").lower() for value in values)
    found: dict[str, int] = {}
    for text, cell in _likely_cells(values):
        position = value_position(cell, positions)
        if sharing[text.lower()] < 2 and not math.isnan(position):
            found.setdefault(text, int(position))
    # SQLite stores a boolean as a number.
    for truth, at in truth_positions(values).items():
        for text in (str(truth).lower(), str(int(truth)), str(float(truth))):
            found.setdefault(text, at)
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
    for truth in (False, True):
        for text in (str(truth).lower(), str(int(truth)), str(float(truth))):
            yield text, truth
    for word in ("yes", "no"):
        yield word, word


def _ascii_lower(text: str) -> str:
    """Lower case as SQLite has it."""
    return "".join(c.lower() if c.isascii() else c for c in text)
