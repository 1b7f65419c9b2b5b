"""Names, text and numbers, written so that every database reads them alike."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence

import numpy as np

from c45py.errors import OutputError
from c45py.wording import excerpt, quoted

LONGEST_CHAIN = 50
"""The most terms in a row. Each operator adds a level to an expression, and databases limit the levels."""

_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_LONGEST_COMMENT = 200


def text_literal(text: str) -> str:
    return _enclosed(text, "'")


def identifier(name: str) -> str:
    if not name:
        raise OutputError("SQL cannot name a column whose name is empty", "Name it, and learn again.")
    return _enclosed(name, '"')


def number_literal(number: float) -> str:
    """Exactly this float64."""
    if float(number).is_integer() and abs(number) < 2**31:
        return str(int(number))
    # SQLite can misread the shortest spelling, and without an exponent DuckDB reads a DECIMAL.
    digits = f"{number:.18g}"
    return digits if "e" in digits else digits + "e0"


def highest_at_most(threshold: float) -> float:
    """The highest float64 that is at most `threshold` once it is rounded to float32."""
    with np.errstate(over="ignore"):
        above = min(float(np.nextafter(np.float32(threshold), np.float32(np.inf))), 2.0**128)
        halfway = (threshold + above) / 2
        return halfway if np.float32(halfway) == threshold else math.nextafter(halfway, -math.inf)


def lowest_at_least(threshold: float) -> float:
    """The lowest float64 that is at least `threshold` once it is rounded to float32."""
    return -highest_at_most(-threshold)


def rounded(expression: str) -> str:
    """A product or a bracketed `expression`, rounded to float32. SQLite has no such type to cast to.

    Adding 2**29 times a float64 to it pushes out the 29 bits that a float32 lacks.
    """
    return f"({expression} * {2**29 + 1} - {expression} * {2**29})"


def simple_case(subject: str, outcomes: Iterable[tuple[object, object]], margin: str) -> str:
    """A CASE with a line for each pair of SQL expressions. It gives NULL if none is matched."""
    lines = "".join(f"\n{margin}  WHEN {key} THEN {outcome}" for key, outcome in outcomes)
    return f"CASE {subject}{lines} END"


def chained(joint: str, terms: Sequence[str]) -> str:
    """The terms with `joint` between them, in brackets of `LONGEST_CHAIN` if they are many."""
    while len(terms) > LONGEST_CHAIN:
        starts = range(0, len(terms), LONGEST_CHAIN)
        terms = [f"({joint.join(terms[at : at + LONGEST_CHAIN])})" for at in starts]
    return joint.join(terms)


def comment(text: str) -> str:
    """A comment of one line, which users' text can neither end nor carry on to the next line."""
    # Spark fills in ${name} before it parses, and takes the line after a backslash as more of the comment.
    safe = excerpt(text, _LONGEST_COMMENT).replace("${", "$ {")
    # SQL*Plus reads a closing hyphen or semicolon, even in a comment.
    return f"-- {safe} ." if safe.endswith(("\\", "-", ";")) else f"-- {safe}"


def check_writable(text: str) -> None:
    if _UNWRITABLE.search(text):
        raise OutputError(
            f"SQL cannot hold {quoted(text)}, which has a zero byte or is not Unicode",
            "Rename it, and learn again.",
        )


def _enclosed(text: str, quote: str) -> str:
    check_writable(text)
    return quote + text.replace(quote, quote * 2) + quote
