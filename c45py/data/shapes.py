"""Groups a field's cells by their shape, so that a million amounts can be judged by a few examples."""

from __future__ import annotations

import re
from collections.abc import Iterable

from c45py.data.cells import is_named_unknown, value_name
from c45py.data.survey import Entry
from c45py.wording import quoted

# Zeros stay, since a leading one tells a code or a fraction.
_ALIKE_DIGITS = bytes.maketrans(b"23456789", b"11111111")
_DIGIT = re.compile("[0-9]")


def by_shape(entries: Iterable[Entry]) -> list[Entry]:
    """One entry for each shape: the first that has it, with the count of them all.

    Texts have the same shape if they differ only in their digits from 1 to 9, as $1.50 and $7.20 do.
    A cell that is not text has a shape of its own.
    """
    firsts: dict[object, Entry] = {}
    counts: dict[object, int] = {}
    for position, entry in enumerate(entries):
        shape = _shape(entry.cell) if isinstance(entry.cell, str) else position
        if shape in firsts:
            counts[shape] += entry.times
        else:
            firsts[shape] = entry
            counts[shape] = entry.times
    return [Entry(entry.cell, counts[shape], entry.first) for shape, entry in firsts.items()]


def _shape(text: str) -> bytes:
    """The text with 1 for each digit but 0. It is in bytes, which translate several times faster."""
    return text.encode("utf-8", "surrogatepass").translate(_ALIKE_DIGITS)


def without_words(entries: Iterable[Entry], unknown: tuple[str, ...]) -> list[Entry]:
    """The entries, less those whose cell is one of the user's own words for an `unknown` value."""
    if not unknown:
        return list(entries)
    return [entry for entry in entries if not is_named_unknown(entry.cell, unknown)]


def count_cells(entries: Iterable[Entry]) -> int:
    """How many cells the entries stand for."""
    return sum(entry.times for entry in entries)


def is_text_without_digits(entry: Entry) -> bool:
    """Whether a cell is a text with no digit, and so cannot be a number, an amount, a date or a time."""
    return isinstance(entry.cell, str) and _DIGIT.search(entry.cell) is None


def shown(entry: Entry) -> str:
    """An entry's text in quotes, for a message."""
    return quoted(value_name(entry.cell))
