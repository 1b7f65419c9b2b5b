"""Decides whether a column that nothing declares is continuous or discrete."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from c45py.data.cells import cell_number, cell_text, is_missing, is_named_unknown, value_name
from c45py.data.date_columns import (
    DateFinding,
    Seconds,
    find_dates,
    in_doubtful_century,
    is_temporal_object,
    looks_like_clock,
    looks_like_date,
    temporal_notation,
)
from c45py.data.decimal_marks import commonest_unit, in_another_unit, is_written_number, unit_of
from c45py.data.notations import is_unknown_time
from c45py.data.schema import Attribute, Kind, written_in
from c45py.data.shapes import by_shape, count_cells, is_text_without_digits, shown, without_words
from c45py.data.survey import Entry, FieldTally
from c45py.phrases import Phrase, parameter
from c45py.wording import quoted

_STRAY_SHARE = 0.2  # Words in up to this share of a column of numbers are taken for faults.
_MOST_WORDS_PER_NUMBER = 4  # With more, the numbers among labels are too few to warn of.
_WORDS_SAMPLED = 20
# Such as 00123.
_PADDED = r"[+-]?0[0-9]+"
# Such as 4+ or >10: the last group of a count.
_OPEN_ENDED = r"(?i)[<>≤≥]=? ?[0-9]+|[0-9]+ ?(\+|-?(or )?(more|less|fewer|plus))"
# Such as 1,23,4 or '12: meant as a number, but not written as one.
_MALFORMED_NUMBER = r"[-+(]?[$€£¥']? ?-?[0-9][0-9.,' ]*[%$€£]?\)?"
# An IP address or a telephone number, whose groups of three digits could pass for thousands.
_BYTE = "(1[0-9][0-9]|2[0-4][0-9]|25[0-5]|[0-9][0-9]?)"
_ADDRESS = rf"{_BYTE}(\.{_BYTE}){{3}}|\+[0-9]{{1,3}}( [0-9]{{3}}){{3,4}}"
_WITH_POINT_OR_COMMA = ".*[.,].*"
_CONFIRM = ", or confirm with " + parameter("discrete") + "."


class Verdict(NamedTuple):
    """A column's attribute, and a warning if the user may have meant something else."""

    attribute: Attribute
    evidence: Entry | None = None
    """The cell that the warning is about."""
    warning: str | Phrase = ""
    entry_seconds: Seconds | None = None
    """For dates or times, what was read in each of the column's entries: see `FieldTally.entry_seconds`."""


class _KnownCells(NamedTuple):
    """A column's known cells. One entry stands for all the texts that differ only in their digits."""

    numerals: list[Entry]
    """Numbers and amounts."""
    words: list[Entry]
    """All the others, with any amounts that are in another unit than the rest."""
    numeral_count: int
    word_count: int
    unit: str
    """The amounts' currency sign or percent sign, if they have one."""

    @property
    def are_whole(self) -> bool:
        """Whether the numerals are all written without a point or a comma."""
        return not _matching(_WITH_POINT_OR_COMMA, self.numerals)


def infer_type(attribute: Attribute, tally: FieldTally, date_format: str) -> Verdict:
    """Decides from its cells whether a column holds dates, codes such as 00123, numbers or labels.

    A few stray words among numbers leave the column continuous, so that reading it refuses them.
    """
    dates = dates_in(attribute, tally, date_format)
    if dates is not None and dates.notation is not None:
        return as_dates(attribute, tally, dates)
    cells = _sorted_cells(tally, attribute.notation.unknown)
    padded = _matching(_PADDED, cells.numerals) if cells.are_whole else []
    if padded:
        return _as_codes(attribute, padded[0], warn=not cells.words)
    if not cells.words and _are_addresses(cells, tally, attribute.notation.unknown):
        return _as_codes(attribute, cells.numerals[0], warn=True)
    if not cells.words:
        return _as_numbers(attribute, cells)
    if _are_stray(cells):
        return Verdict(_of_kind(attribute, "continuous"))
    if dates is not None:
        return _as_labels_of_dates(attribute, dates)
    return _as_labels(attribute, cells)


def dates_in(attribute: Attribute, tally: FieldTally, date_format: str) -> DateFinding | None:
    """How a column is read as dates or times. None if it does not look like them."""
    unknown = attribute.notation.unknown
    if tally.temporal is not None:
        return DateFinding(temporal_notation(tally.temporal, unknown))
    if not date_format and not _starts_like_dates(tally, unknown):
        return None
    has_plain_numbers = tally.numbers > 0
    if not has_plain_numbers:
        return _dates_among_unknowns(tally.entries, date_format, unknown)
    # Plain numbers rule out reading it as dates. If its other cells are dates, the user should hear why.
    entries = known_entries(tally.entries, unknown)
    others_are_dates = find_dates(entries, date_format="") is not None
    if not others_are_dates:
        return None
    remedy = "Correct them, name them with " + parameter("unknown") + " if they stand for a missing value"
    return DateFinding(None, entries[0], "also plain numbers", remedy)


def _dates_among_unknowns(
    entries: Sequence[Entry], date_format: str, unknown: tuple[str, ...]
) -> DateFinding | None:
    """`find_dates` for entries of which some may be unknown. The seconds of those are NaN."""
    is_known = [_is_known(entry.cell, unknown) for entry in entries]
    dates = find_dates(list(compress(entries, is_known)), date_format, unknown)
    if dates is None or dates.seconds is None:
        return dates
    seconds = np.full(len(entries), np.nan)
    seconds[is_known] = dates.seconds
    return dates._replace(seconds=seconds)


def _starts_like_dates(tally: FieldTally, unknown: tuple[str, ...]) -> bool:
    """Whether one of a column's first cells could be a date or a time. Most columns need no more search."""
    first_entries = tally.entries[: _WORDS_SAMPLED + len(unknown)]  # Words for unknown may be among them.
    candidates = (entry.cell for entry in first_entries if not is_text_without_digits(entry))
    return any(looks_like_date(cell) or looks_like_clock(cell) for cell in candidates)


def known_entries(entries: Sequence[Entry], unknown: tuple[str, ...]) -> list[Entry]:
    """The entries that would not be unknown in a column of numbers or dates."""
    return [entry for entry in entries if _is_known(entry.cell, unknown)]


def _is_known(cell: object, unknown: tuple[str, ...]) -> bool:
    """Whether a cell is neither missing, nor a word such as NA, nor one of the user's `unknown` words."""
    return not (is_missing(cell) or is_unknown_time(cell) or is_named_unknown(cell, unknown))


def may_be_measured(cells: Sequence[str], date_format: str, unknown: tuple[str, ...]) -> bool:
    """Whether a column that starts with these cells may hold amounts, dates or times.

    Such a column may have any number of distinct cells, where one of labels has a limit.
    """
    entries = known_entries([Entry(cell, times=1, first=row) for row, cell in enumerate(cells)], unknown)
    are_mostly_amounts = 2 * sum(map(is_written_number, entries)) >= len(entries)
    return are_mostly_amounts or find_dates(entries, date_format) is not None


def _of_kind(attribute: Attribute, kind: Kind) -> Attribute:
    """`attribute` as one of this kind. It is copied only if that changes it."""
    return attribute if attribute.kind == kind else replace(attribute, kind=kind)


def _sorted_cells(tally: FieldTally, unknown: tuple[str, ...]) -> _KnownCells:
    """Parts a column's known cells into numerals and words. An amount in an odd unit counts as a word."""
    plain_numbers, amounts, words = _numbers_amounts_and_words(without_words(tally.entries, unknown))
    numerals = [*tally.examples, *plain_numbers]
    unit = ""
    if amounts:
        strays = in_another_unit(amounts, tally.numbers + count_cells(numerals))
        agreeing = [entry for entry in amounts if entry not in strays]
        unit = commonest_unit(agreeing)
        numerals += agreeing
        words = sorted([*words, *strays], key=lambda entry: entry.first)
    return _KnownCells(numerals, words, tally.numbers + count_cells(numerals), count_cells(words), unit)


def _numbers_amounts_and_words(entries: list[Entry]) -> tuple[list[Entry], list[Entry], list[Entry]]:
    """The shapes among `entries` that are plain numbers, those that are amounts, and the others.

    Unknown and infinite numbers are in none of the three.
    """
    numbers: list[Entry] = []
    amounts: list[Entry] = []
    words: list[Entry] = []
    for entry in by_shape(entries):
        number = cell_number(entry.cell)
        if number is None and is_written_number(entry):
            amounts.append(entry)
        elif number is None or cell_text(entry.cell) in ("True", "False"):  # Booleans pass for numbers.
            words.append(entry)
        elif math.isfinite(number):
            numbers.append(entry)
    return numbers, amounts, words


def _are_stray(cells: _KnownCells) -> bool:
    """Whether the words are so few that they are probably faults in a column of numbers."""
    if not cells.numeral_count:
        return False
    sample = cells.words[:_WORDS_SAMPLED]
    # Words such as 4+ among whole numbers are no faults: they show that the numbers are labels too.
    are_open_ended_counts = cells.are_whole and _matching(_OPEN_ENDED, sample) == sample
    most_strays = max(_STRAY_SHARE * (cells.numeral_count + cells.word_count), 1)
    return cells.word_count <= most_strays and not are_open_ended_counts


def _are_addresses(cells: _KnownCells, tally: FieldTally, unknown: tuple[str, ...]) -> bool:
    """Whether a column's numerals are all IP addresses or telephone numbers."""
    if tally.numbers or not cells.numerals:
        return False
    have_shapes_of_addresses = _matching(_ADDRESS, cells.numerals) == cells.numerals
    if not have_shapes_of_addresses:
        return False
    # The numerals stand for their shapes, so only the cells themselves show that no group is past 255.
    texts = (value_name(entry.cell) for entry in known_entries(tally.entries, unknown))
    return all(re.fullmatch(_ADDRESS, text) for text in texts)


def as_dates(attribute: Attribute, tally: FieldTally, dates: DateFinding) -> Verdict:
    """The verdict on a column that can be read as dates or times. It warns of a doubtful century."""
    assert dates.notation is not None
    verdict = Verdict(written_in(attribute, dates.notation), entry_seconds=dates.seconds)
    late = in_doubtful_century(tally.entries, dates.notation)
    if late is None:
        return verdict
    warning = (
        f"{shown(late)} in {quoted(attribute.name)} is read as a date in 2050 or later,"
        " since a year of two digits lies between 1969 and 2068."
        " If it is earlier, write the years with four digits."
    )
    return verdict._replace(evidence=late, warning=warning)


def _as_numbers(attribute: Attribute, cells: _KnownCells) -> Verdict:
    """The verdict on a column without words: continuous, with a warning if only some cells have a % sign.

    If no cell is known, it stays as the source declares it.
    """
    if not cells.numeral_count:
        return Verdict(attribute)
    attribute = _of_kind(attribute, "continuous")
    if cells.unit != "%":
        return Verdict(attribute)
    bare = [entry for entry in cells.numerals if not unit_of(entry) and cell_number(entry.cell) != 0]
    if not bare:
        return Verdict(attribute)
    cause = f"{quoted(attribute.name)} holds percentages, so {shown(bare[0])} is read as a percentage too."
    return Verdict(attribute, bare[0], cause + " If it is a fraction, write it as the others are.")


def _as_codes(attribute: Attribute, example: Entry, warn: bool) -> Verdict:
    """The verdict on a column of numbers that are codes, as an `example` such as 00123 shows: discrete.

    Without `warn` it has no evidence, and so its warning is not given.
    """
    name = quoted(attribute.name)
    cause = f"{name} is read as discrete, because numbers such as {shown(example)} look like codes."
    remedy = " If they are amounts, say so with " + parameter("continuous") + _CONFIRM
    return Verdict(_of_kind(attribute, "discrete"), example if warn else None, cause + remedy)


def _as_labels_of_dates(attribute: Attribute, dates: DateFinding) -> Verdict:
    """The verdict on a column that looks like dates or times, but cannot be read as them."""
    cause = f"{dates_obstacle(attribute, dates)}, so they are read as mere labels. "
    return Verdict(_of_kind(attribute, "discrete"), dates.evidence, cause + dates.remedy + _CONFIRM)


def dates_obstacle(attribute: Attribute, dates: DateFinding) -> str:
    """Says why a column that looks like dates or times cannot be read as them."""
    assert dates.evidence is not None
    obstacle_shows_cell = shown(dates.evidence) in dates.obstacle
    kind = "times" if looks_like_clock(dates.evidence.cell) else "dates"
    held = "dates or times" if obstacle_shows_cell else f"{kind}, such as {shown(dates.evidence)}"
    return f"{quoted(attribute.name)} holds {held}, but {dates.obstacle}"


def _as_labels(attribute: Attribute, cells: _KnownCells) -> Verdict:
    """The verdict on a column of words: discrete, with a warning if it may be meant as numbers or dates."""
    attribute = _of_kind(attribute, "discrete")
    word = _word_that_spoils_numbers(cells)
    if word is None:
        return Verdict(attribute)
    cause = f"{quoted(attribute.name)} is read as discrete, because {shown(word)} is not a plain number."
    remedy = " Correct such cells if it is numeric, name words for a missing value with "
    return Verdict(attribute, word, cause + remedy + parameter("unknown") + _CONFIRM)


def _word_that_spoils_numbers(cells: _KnownCells) -> Entry | None:
    """A word to show in a warning, if many of a column's cells are like numbers, or some are date objects."""
    sample = cells.words[:_WORDS_SAMPLED]
    with_digits = [entry for entry in sample if not is_text_without_digits(entry)]
    malformed = _matching(_MALFORMED_NUMBER, with_digits)
    are_mostly_malformed = 2 * len(malformed) > len(sample)
    has_many_numbers = _MOST_WORDS_PER_NUMBER * cells.numeral_count >= cells.word_count
    objects = (entry.cell for entry in sample if not isinstance(entry.cell, str))
    has_date_objects = any(map(is_temporal_object, objects))
    if has_many_numbers or are_mostly_malformed or has_date_objects:
        return (malformed or sample)[0]
    return None


def _matching(pattern: str, entries: list[Entry]) -> list[Entry]:
    """The entries whose whole text matches the regular expression `pattern`."""
    return [entry for entry in entries if re.fullmatch(pattern, value_name(entry.cell))]
