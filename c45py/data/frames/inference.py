"""Decides whether a frame's column is continuous or discrete, as for a CSV file's."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from c45py.data.cells import cell_number, cell_text
from c45py.data.frames.columns import MISSING, Column, wrong_type
from c45py.data.limits import MAX_VALUES, check_limit
from c45py.data.schema import Attribute
from c45py.data.type_rules import (
    FEWEST_IDENTIFIERS,
    IDENTIFIER_NAME,
    IDENTIFIER_SHARE,
    WORDS_SAMPLED,
    alike_values,
    are_strays,
    counts_rows,
    doubtful_word,
)
from c45py.data.value_order import ordered_values
from c45py.errors import InputError
from c45py.notices import Notify, warning
from c45py.wording import quoted

_LEAVE_IT_OUT = "If the column identifies cases, leave it out: drop it, or give it to read() as ignore=."


def infer_attribute(column: Column, discrete: bool, notify: Notify) -> Attribute:
    """`discrete` says that the user has declared it so."""
    if not (discrete or column.categorical) and _is_continuous(column, notify):
        is_index = column.from_frame and column.levels is None and counts_rows(column.cells)
        if is_index or IDENTIFIER_NAME.search(column.name):
            _warn_of_identifier(column, len(np.unique(column.cells)), notify)
        return Attribute(column.name, "continuous")
    values = level_names(with_levels(column))
    check_limit(len(values), MAX_VALUES, f"values of {column.name!r}", _LEAVE_IT_OUT)
    if not column.declared:
        _warn_of_identifier(column, len(values), notify)
        if not (discrete or column.categorical) and (doubt := alike_values(column.name, values)):
            notify(warning(doubt))
    return Attribute(column.name, "discrete", values)


def with_levels(column: Column) -> Column:
    """`column`, with its numbers taken as codes if it has no levels yet."""
    if column.levels is not None:
        return column
    known = column.cells == column.cells
    levels, inverse = np.unique(column.cells[known], return_inverse=True)
    if np.isinf(levels).any():
        raise InputError(f"column {column.name!r} holds infinity", "Give NaN for an unknown value.")
    positions = np.full(len(known), MISSING, np.int32)
    positions[known] = inverse
    return column._replace(cells=positions, levels=list(levels))


def level_names(column: Column) -> tuple[str, ...]:
    """The values of a column with levels, in the order that settles ties."""
    texts = [cell_text(level) for level in column.levels or ()]
    if column.declared:
        return tuple(dict.fromkeys(texts))
    return ordered_values(text for text in texts if text != "?")


def _is_continuous(column: Column, notify: Notify) -> bool:
    if column.levels is None:
        return True
    numbers = [cell_number(level) for level in column.levels]
    for level, number in zip(column.levels, numbers, strict=True):
        if isinstance(level, (bool, np.bool_)):
            return False
        if number is None and not isinstance(level, (str, bytes)):
            raise wrong_type(column.name, type(level).__name__)
    counts = np.bincount(column.cells[column.cells != MISSING], minlength=len(numbers))
    numeric = int(counts[[number is not None and math.isfinite(number) for number in numbers]].sum())
    words = [at for at, number in enumerate(numbers) if number is None and counts[at]]
    if _are_codes(column, numbers):
        return False
    if words:
        texts = [cell_text(column.levels[at]).strip() for at in words[:WORDS_SAMPLED]]
        _report_words(column, words, texts, int(counts[words].sum()), numeric, notify)
    return bool(numeric) and not words


def _are_codes(column: Column, numbers: list[float | None]) -> bool:
    """Whether the numbers are all digits, and either padded as 00123 is or made text on purpose."""
    levels = column.levels or ()
    numerals = [
        cell_text(level).strip() for level, n in zip(levels, numbers, strict=True) if n is not None and n == n
    ]
    if not numerals or not all(map(str.isdigit, numerals)):
        return False
    # A frame holds numbers as text by accident only if some cell, such as "?", is no number.
    on_purpose = (
        column.from_frame and len(numerals) == len(levels) and all(isinstance(c, str) for c in levels)
    )
    return on_purpose or any(len(text) > 1 and text[0] == "0" for text in numerals)


def _report_words(
    column: Column, words: Sequence[int], texts: Sequence[str], count: int, numeric: int, notify: Notify
) -> None:
    """`words` are the levels that are no numbers, `texts` the first of them, and `count` their cells."""

    def cell(at: int) -> str:
        return f"{quoted(texts[at])} in row {(column.cells == words[at]).argmax()}"

    way_out = "declare the column discrete (categorical)"
    if are_strays(count, numeric):
        raise InputError(
            f"column {column.name!r} holds numbers, but also {cell(0)}",
            f"Correct the cell, give None for unknown, or {way_out}.",
        )
    if (doubtful := doubtful_word(texts, count, numeric)) is not None:
        notify(
            warning(
                f"column {column.name!r} is read as discrete, because {cell(doubtful)} is not a plain number."
                f" Correct such cells if it is numeric, or {way_out}."
            )
        )


def _warn_of_identifier(column: Column, different: int, notify: Notify) -> None:
    if len(column.cells) >= FEWEST_IDENTIFIERS and different >= IDENTIFIER_SHARE * len(column.cells):
        notify(
            warning(
                f"{column.name!r} has {different:,} values in {len(column.cells):,} cases. {_LEAVE_IT_OUT}"
            )
        )
