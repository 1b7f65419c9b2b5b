"""Decides whether a column that nothing declares is continuous or discrete."""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from c45py.data.cells import cell_number, cell_text, value_name
from c45py.data.schema import Attribute, Kind
from c45py.data.survey import Entry, Tally
from c45py.phrases import Phrase, parameter
from c45py.wording import quoted

_STRAY_SHARE = 0.2
_WORDS_SAMPLED = 20
_PADDED = r"[+-]?0[0-9]+"
# Such as 4+ or >10: the last group of a count.
_OPEN_ENDED = r"(?i)[<>≤≥]=? ?[0-9]+|[0-9]+ ?(\+|-?(or )?(more|less|fewer|plus))"
# Such as $1,200 or 12% or 1 234,5: meant as a number, but not written as a plain one.
_DRESSED_NUMBER = r"[-+(]?[$€£¥']? ?-?[0-9][0-9.,' ]*[%$€£]?\)?"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    r"(?i)((mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?("
    r"[12]\d{3}([-/.])\d\d?\4\d\d?|\d\d?([-/.])\d\d?\5(\d\d|[12]\d{3})|[12]\d{3}[-/](0\d|1[0-2])|\d{4}年\d+月(\d+日)?"
    rf"|(\d{{1,4}}(st|nd|rd|th|\.)?[-/ ]?)?{_MONTH}[-/ ]?\d{{1,4}}(st|nd|rd|th)?(,? \d{{4}})?"
    r")(,?[T ]\d\d?:\d\d.*)?"
)


class Verdict(NamedTuple):
    kind: Kind
    evidence: Entry | None = None
    """The cell to show, if the user may have meant something else."""
    warning: str | Phrase = ""


def infer_type(attribute: Attribute, tally: Tally) -> Verdict:
    """A few stray words among numbers leave the column continuous, so that reading it refuses them."""
    numerals, words = list(tally.examples), []
    for entry in tally.entries:
        if (number := cell_number(entry.cell)) is None or cell_text(entry.cell) in ("True", "False"):
            words.append(entry)
        elif math.isfinite(number):
            numerals.append(entry)
    numbers, name = tally.numbers + sum(entry.times for entry in numerals), quoted(attribute.name)
    whole = not _matching(".*[.,].*", numerals)
    confirm = ", or confirm with " + parameter("discrete") + "."
    if whole and (padded := _matching(_PADDED, numerals)):
        cause = f"{name} is read as discrete, because numbers such as {_shown(padded[0])} look like codes."
        remedy = " If they are amounts, say so with " + parameter("continuous") + confirm
        return Verdict("discrete", None if words else padded[0], cause + remedy)
    if not words:
        return Verdict("continuous" if numbers else attribute.kind)
    count, sample = sum(entry.times for entry in words), words[:_WORDS_SAMPLED]
    is_count = whole and _matching(_OPEN_ENDED, sample) == sample
    if numbers and count <= max(_STRAY_SHARE * (numbers + count), 1) and not is_count:
        return Verdict("continuous")
    if 2 * len(dates := _matching(_DATE, sample)) > len(sample):
        cause = f"{name} holds dates, such as {_shown(dates[0])}, which are read as mere labels."
        remedy = " Turn them into numbers, such as counts of days, leave it out with " + parameter("ignore")
        return Verdict("discrete", dates[0], cause + remedy + confirm)
    dressed = _matching(_DRESSED_NUMBER, sample)
    if 4 * numbers < count and 2 * len(dressed) <= len(sample):
        return Verdict("discrete")
    word = (dressed or sample)[0]
    cause = f"{name} is read as discrete, because {_shown(word)} is not a plain number."
    return Verdict("discrete", word, cause + " Correct such cells if it is numeric" + confirm)


def _matching(pattern: str, entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if re.fullmatch(pattern, value_name(entry.cell))]


def _shown(entry: Entry) -> str:
    return quoted(value_name(entry.cell))
