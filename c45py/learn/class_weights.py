"""Class weights, for rare or costly classes. They multiply the cases' starting weights."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np

from c45py.data.cells import cell_text, value_position, value_positions
from c45py.data.table import Floats, Integers, Table
from c45py.data.weights import MOST_WEIGHT
from c45py.errors import OptionError
from c45py.phrases import parameter
from c45py.ranges import Range
from c45py.wording import quoted, quoted_list

ClassWeight = Literal["balanced"] | Mapping[Any, float] | None
"""As users give it. A class that the mapping lacks has the weight 1."""
Factors = Literal["balanced"] | tuple[float, ...] | None
"""Once checked: a weight for each class of the schema."""

WEIGHT = Range(False, 0, MOST_WEIGHT)


def class_factors(class_weight: object, classes: Sequence[str]) -> Factors:
    """Checks the class weights that a user gave."""
    if class_weight is None:
        return None
    if isinstance(class_weight, str) and class_weight == "balanced":
        return "balanced"
    if not isinstance(class_weight, Mapping):
        remedy = "Give 'balanced', or a dictionary with a weight for each class that needs one."
        raise OptionError(f"class_weight is {class_weight!r}", remedy)
    return numbers_by_class(class_weight, classes, "class_weight", "weight", WEIGHT)


def numbers_by_class(
    given: Mapping[Any, float], classes: Sequence[str], option: str, noun: str, allowed: Range
) -> tuple[float, ...]:
    """The number that `option` gives each class, or 1. `noun` says in a message what such a number is.

    A key means the class that it would as a cell, so 1 is "1", and " Fraud" is "fraud".
    """
    numbers = [1.0] * len(classes)
    positions = value_positions(tuple(classes))
    for key, number in given.items():
        name = cell_text(key)
        position = value_position(key, positions)
        if math.isnan(position):
            cause = parameter(option) + f" names {quoted(name)}, which is not a class"
            raise OptionError(cause, f"The classes are {quoted_list(classes)}.")
        numbers[int(position)] = float(allowed.check(f"the {noun} of class {quoted(name)}", number))
    return tuple(numbers)


def starting_weights(
    table: Table, factors: Factors, rows: Integers | None = None, classes: Integers | None = None
) -> Floats | None:
    """A weight for each case of the table. The `rows` of one fit alone decide what is balanced.

    `classes` replaces the table's own.
    """
    if factors is None:
        return table.weights
    classes = table.classes if classes is None else classes
    weights = np.ones(len(table)) if table.weights is None else table.weights.astype(np.float64)
    by_class = np.array(factors)
    if factors == "balanced":
        used = slice(None) if rows is None else rows
        totals = np.bincount(classes[used], weights[used], len(table.schema.classes))
        by_class = totals.sum() / (np.where(totals > 0, totals, np.inf) * max(np.count_nonzero(totals), 1))
    weighted: Floats = (weights * by_class[classes]).astype(np.float32)
    return weighted
