"""Users' names and counts, as messages and reports show them."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice

# Controls, line and paragraph separators, and halves of characters.
_UNSAFE_CATEGORIES = ("Cc", "Zl", "Zp", "Cs")
# These change the direction of the text after them.
_UNSAFE_MARKS = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFFFE, 0xFFFF]))


def printable(text: str) -> str:
    """`text` as it was typed, but with line ends and other control characters escaped."""
    if text.isprintable():
        return text
    return "".join(
        ascii(c)[1:-1] if c in _UNSAFE_MARKS or unicodedata.category(c) in _UNSAFE_CATEGORIES else c
        for c in text
    )


def excerpt(text: str, width: int = 100) -> str:
    """`text` for a message: shortened, and with every invisible character spelled out."""
    short = text if len(text) <= width else text[: width - 3] + "..."
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in short)


def weight_text(weight: float) -> str:
    """A weight to one decimal at most: 1,200 or 3.5."""
    return f"{weight:,.1f}".removesuffix(".0")


def count_of(count: float, noun: str) -> str:
    """As in "1 case" and "3.5 cases"."""
    text = weight_text(count)
    return f"{text} {noun}" + ("" if text == "1" else "s")


def quoted(text: str) -> str:
    """A name or value in quotes, for a message."""
    return f"'{excerpt(text, 50)}'"


def quoted_list(names: Sequence[str], most: int = 8) -> str:
    """The first few names in quotes, and how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + more


def suggestion(text: str, choices: Iterable[str]) -> str:
    """A clause that offers the nearest choice, or nothing if none is near."""
    import difflib

    folded = {choice[:60].casefold(): choice for choice in islice(choices, 5000)}
    near = difflib.get_close_matches(text[:60].casefold(), folded, n=1)
    return f"; did you mean {quoted(folded[near[0]])}?" if near else ""
