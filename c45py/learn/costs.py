"""What it costs to misclassify a case of each class.

Costs travel in a table's schema. They weight the cases as class weights do, and every model that is learned
from the table keeps them, so that they can be taken out of its counts again.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from c45py.data.table import Floats, Integers, Table
from c45py.errors import OptionError
from c45py.learn.class_weights import numbers_by_class
from c45py.phrases import parameter
from c45py.ranges import Range
from c45py.wording import quoted

Costs = Mapping[Any, float] | None
"""As users give them. A class that the mapping lacks costs 1."""

# A class that cost nothing would weigh nothing, and the tree could not tell how many cases it had.
COST = Range(False, 1e-6, 1e6)


def with_costs(cases: Table, costs: Costs) -> Table:
    """The same cases, whose schema has these costs in place of any that it had."""
    if costs is not None and not isinstance(costs, Mapping):
        remedy = "Give a dictionary with a cost for each class that does not cost 1."
        raise OptionError(parameter("costs") + f" is {costs!r}", remedy)
    by_class = _class_costs(costs, cases.schema.classes) if costs else ()
    if by_class == cases.schema.costs:
        return cases
    return replace(cases, schema=replace(cases.schema, costs=by_class))


def _class_costs(costs: Mapping[Any, float], classes: tuple[str, ...]) -> tuple[float, ...]:
    last_given = numbers_by_class(costs, classes, "costs", "cost", COST)
    # Two keys, such as "fraud" and "Fraud", can name one class.
    first_given = numbers_by_class(dict(reversed(list(costs.items()))), classes, "costs", "cost", COST)
    for name, first, last in zip(classes, first_given, last_given, strict=True):
        if first != last:
            raise OptionError(parameter("costs") + f" gives {quoted(name)} two costs", "Leave one out.")
    return last_given


def cost_weighted(weights: Floats | None, costs: tuple[float, ...], classes: Integers) -> Floats | None:
    """Each case's weight, times the cost of its class. None stands for 1 in every case.

    Test cases may have classes after the model's own, and those cost 1.
    """
    if not costs:
        return weights
    factors = np.array([*costs, 1.0]).take(classes, mode="clip")
    weighted: Floats = (factors if weights is None else factors * weights).astype(np.float32)
    return weighted
