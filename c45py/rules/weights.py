"""Every count of the rule generator is a whole number of cases, so a weight can only repeat a case."""

from __future__ import annotations

import numpy as np

from c45py.data.limits import MAX_CASES
from c45py.data.table import Table
from c45py.errors import InputError


def repeat_by_weight(cases: Table) -> Table:
    """The same cases without weights, each as many times as its weight says."""
    weights = cases.weights
    if weights is None:
        return cases
    if len(broken := np.flatnonzero(weights % 1)):
        raise InputError(
            f"rules need whole numbers as weights, and case {broken[0] + 1:,} has {weights[broken[0]]:g}",
            "Scale the weights and round them. Each counts as that many cases.",
        )
    total = float(weights.sum(dtype=np.float64))
    if total == 0:
        raise InputError("every case's weight is zero", "Give at least one case a weight above zero.")
    if total > MAX_CASES:
        raise InputError(
            f"the weights add up to {total:,.0f}, and rules can count at most {MAX_CASES:,} cases",
            "Scale the weights down and round them.",
        )
    rows = np.repeat(np.arange(len(cases)), weights.astype(np.int64))
    return Table(cases.schema, cases.values[rows], cases.classes[rows])
