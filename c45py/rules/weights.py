"""The rule generator counts whole cases, so a weight or a cost can only repeat a case."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from c45py.data.limits import MAX_CASES, memory_for
from c45py.data.schema import Schema
from c45py.data.table import Table
from c45py.data.weights import check_some_weight
from c45py.errors import InputError, OptionError
from c45py.learn.class_weights import ClassWeight, Factors, class_factors
from c45py.phrases import parameter
from c45py.wording import quoted


def repeat_by_weight(cases: Table) -> Table:
    """The same cases without weights, each as many times as its weight says."""
    weights = cases.weights
    if weights is None:
        return cases
    check_whole_weights(cases)
    total = float(weights.sum(dtype=np.float64))
    check_some_weight(total)
    if total > MAX_CASES:
        raise InputError(
            f"the weights add up to {total:,.0f}, and rules can count at most {MAX_CASES:,} cases",
            "Scale the weights down and round them.",
        )
    return _repeated(cases, weights.astype(np.int64))


def check_whole_weights(cases: Table) -> None:
    weights = cases.weights
    if weights is not None and len(broken := np.flatnonzero(weights % 1)):
        raise InputError(
            f"rules need whole numbers as weights, and case {broken[0] + 1:,} has {weights[broken[0]]:g}",
            "Scale the weights and round them. Each counts as that many cases.",
        )


def whole_class_factors(class_weight: ClassWeight, schema: Schema) -> Factors:
    """Class weights as `class_factors` gives them. Any but whole numbers are refused."""
    factors = class_factors(class_weight, schema.classes)
    remedy = "Give " + parameter("class_weight") + " a whole number for each class that needs one."
    if isinstance(factors, str):
        raise OptionError("rules need whole numbers as weights, and balanced ones are not", remedy)
    for name, factor in zip(schema.classes, factors or (), strict=False):
        if factor % 1:
            cause = f"rules need whole numbers as weights, and class {quoted(name)} has {factor:g}"
            raise OptionError(cause, remedy)
    return factors


def check_whole_costs(schema: Schema) -> None:
    for name, cost in zip(schema.classes, schema.costs, strict=False):
        if cost % 1:
            raise OptionError(
                f"rules need whole numbers as costs, and class {quoted(name)} costs {cost:g}",
                "Give " + parameter("costs") + " whole numbers, scaling all the costs alike if need be.",
            )


def repeat_by_cost(cases: Table) -> Table:
    """The same cases, each as many times as its class costs. They have no weights of their own."""
    costs = cases.schema.costs
    if not costs:
        return cases
    check_whole_costs(cases.schema)
    repeats = np.array(costs, np.int64)[cases.classes]
    if (total := int(repeats.sum())) > MAX_CASES:
        raise OptionError(
            f"the cases' costs add up to {total:,}, and rules can count at most {MAX_CASES:,}",
            "Give " + parameter("costs") + " smaller numbers.",
        )
    with memory_for("a copy of each case for each unit of its cost", total * _bytes_per_case(cases)):
        return _repeated(cases, repeats)


def _bytes_per_case(cases: Table) -> int:
    """Making rules needs dense values. The row's position and its class take three cells more."""
    return (len(cases.schema.attributes) + 3) * np.dtype(np.float32).itemsize


def _repeated(cases: Table, repeats: np.ndarray[Any, np.dtype[np.int64]]) -> Table:
    rows = np.repeat(np.arange(len(cases), dtype=np.int32), repeats)
    return replace(cases, weights=None).take(rows)
