"""What a database makes of training's values, when it holds them as booleans or numbers and not as text."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from c45py.data.cells import cell_number, cell_truth, float32, folded, value_positions
from c45py.data.notations import notated_number
from c45py.data.schema import Attribute
from c45py.export.sql.syntax import highest_at_most, lowest_at_least

# A database that loads a column of these letters may turn them into booleans.
_TRUTH_LETTERS = ({"f": False, "t": True}, {"n": False, "y": True})


def truth_positions(values: Sequence[str]) -> dict[bool, int]:
    """The position of the value that each boolean stands for. Empty unless all the values are truths."""
    words = [folded(value) for value in values]
    for letters in _TRUTH_LETTERS:
        if set(words) <= letters.keys():
            return {letters[word]: at for at, word in enumerate(words) if words.count(word) == 1}
    truths = [cell_truth(value) for value in values]
    if not set(truths) <= {0, 1}:
        return {}
    return {bool(truth): at for at, truth in enumerate(truths) if truths.count(truth) == 1}


def number_positions(values: tuple[str, ...]) -> dict[float, int]:
    """The position of the value that each number stands for, where it stands for only one."""
    positions = value_positions(values)
    numbers = [number for number in map(cell_number, values) if number is not None and math.isfinite(number)]
    return {number: positions["number", number] for number in numbers if ("number", number) in positions}


def are_codes(values: Sequence[str]) -> bool:
    """Whether all the values are numbers."""
    numbers = map(cell_number, values)
    return all(number is not None and math.isfinite(number) for number in numbers)


def unknown_numbers(attribute: Attribute) -> dict[float, str]:
    """Those of the user's words for an unknown value that are also numbers or dates, by their numbers."""
    notation = replace(attribute.notation, unknown=())
    numbers = {}
    for word in attribute.notation.unknown:
        number = cell_number(word) if notation.is_numeric else notated_number(word, notation)
        if number is not None and math.isfinite(float32(number)):
            numbers[number] = word
    return numbers


def matching_range(code: float) -> tuple[float, float]:
    """The first and last float64 that count as the number `code`, since they are one float32 with it."""
    return lowest_at_least(float32(code)), highest_at_most(float32(code))
