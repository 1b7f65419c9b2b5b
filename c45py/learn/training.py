"""A table prepared for the engine, and the part of it that one fit uses."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from c45py.data.limits import MAX_CASES, check_cases
from c45py.data.table import Floats, Integers, Table
from c45py.engine.prepared import PreparedTable
from c45py.engine.sample import Sample
from c45py.engine.settings import Tuning
from c45py.errors import InputError
from c45py.tree.tree import arities

_DEFAULT_TUNING = Tuning()
_MOST_WEIGHT = 1e15


class TrainingSet:
    """Any number of threads may fit trees on one. With `reuse`, its columns are ranked once for all."""

    def __init__(self, table: Table, reuse: bool = False, tuning: Tuning = _DEFAULT_TUNING) -> None:
        check_cases(len(table))
        self.table = table
        self.tuning = tuning
        self.arity = arities(table.schema)
        self.prepared = PreparedTable(table.values, self.arity, reuse)


class Selection(NamedTuple):
    """The cases of one fit. `classes` and `weights` have an entry for each row of the table."""

    rows: Integers
    classes: Integers
    weights: Floats | None
    sample: Sample


def select(
    training: TrainingSet, rows: Integers | None, classes: Integers | None, attributes: Integers | None
) -> Selection:
    table = training.table
    rows = _positions(rows, len(table))
    classes = np.ascontiguousarray(table.classes if classes is None else classes, np.int32)
    attributes = _positions(attributes, len(training.arity))
    if len(rows) == 0:
        raise InputError("there are no cases to learn from", "Give at least one case with a class.")
    check_cases(len(rows))
    rows, weights = (rows, None) if table.weights is None else _apply_weights(rows, table.weights)
    sample = Sample(training.prepared, classes, len(table.schema.classes), rows, attributes, weights)
    return Selection(rows, classes, weights, sample)


def _positions(chosen: Integers | None, count: int) -> Integers:
    return np.arange(count, dtype=np.int32) if chosen is None else np.ascontiguousarray(chosen, np.int32)


def _apply_weights(rows: Integers, weights: Floats) -> tuple[Integers, Floats | None]:
    """Weights count as cases, so `-m` and pruning would starve if they averaged below 1."""
    rows = rows[weights[rows] > 0]
    if len(rows) == 0:
        raise InputError("every case's weight is zero", "Give at least one case a weight above zero.")
    total = float(weights[rows].sum(dtype=np.float64))
    if total > _MOST_WEIGHT:
        raise InputError(
            f"the weights add up to {total:g}", f"Scale them to at most {_MOST_WEIGHT:g} in all."
        )
    if total < len(rows):
        scaled = np.zeros_like(weights)
        scaled[rows] = weights[rows].astype(np.float64) * (len(rows) / total)
        weights, total = scaled, len(rows)
    used = weights[rows]
    # Repeated cases can take the fast method, so long as they are not too many.
    if total <= min(8 * len(rows) + 100_000, MAX_CASES) and np.array_equal(used, np.rint(used)):
        return np.repeat(rows, used.astype(np.int64)), None
    return rows, weights
