"""The rules that type a column, which CSV files and data frames share so that both give one tree."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from c45py.data.files.meanings import folded
from c45py.wording import quoted

FEWEST_IDENTIFIERS = 10
IDENTIFIER_SHARE = 0.9
IDENTIFIER_NAME = re.compile(r"(?i:(^|[\W_])id)$|[a-z]I[dD]$")
WORDS_SAMPLED = 20
"""How many of a column's distinct words `doubtful_word` needs."""
_STRAY_SHARE = 0.2
# Such as $1,200 or 12% or 1 234,5: meant as a number, but not written as a plain one.
_DRESSED_NUMBER = re.compile(r"[-+(]?[$€£¥']? ?-?[0-9][0-9.,' ]*[%$€£]?\)?")


def are_strays(words: int, numbers: int) -> bool:
    """Whether so few cells hold words that they are mistakes among numbers, not values."""
    return numbers > 0 and words <= max(_STRAY_SHARE * (numbers + words), 1)


def doubtful_word(first_words: Sequence[str], words: int, numbers: int) -> int | None:
    """Which of its first words to show, if a column that is read as discrete may be meant as numbers."""
    dressed = [at for at, text in enumerate(first_words) if _DRESSED_NUMBER.fullmatch(text)]
    if 4 * numbers >= words or 2 * len(dressed) > len(first_words):
        return dressed[0] if dressed else 0
    return None


def counts_rows(cells: NDArray[Any]) -> bool:
    """Whether each number is one more than the last, as in a saved index."""
    return bool(cells[-1] == float(cells[0]) + len(cells) - 1 and (cells[1:] == cells[:-1] + 1).all())


def alike_values(name: str, values: Sequence[str]) -> str | None:
    """A warning, if two of a column's values are probably one."""
    spellings: dict[str, str] = {}
    for value in values:
        essence = re.sub(r"^(-?[0-9]+)\.0+$", r"\1", folded(value))
        if (other := spellings.setdefault(essence, value)) != value:
            return (
                "values that differ only in letter case or spelling are kept apart, such as"
                f" {quoted(other)} and {quoted(value)} of {quoted(name)}."
                " If they are one value, write it one way."
            )
    return None
