"""A table prepared for the engine, and the part of it that one fit uses."""

from __future__ import annotations

import threading
from typing import NamedTuple

import numpy as np

from c45py.data.limits import MAX_CASES, check_cases, memory_for
from c45py.data.sparse import SparseValues, as_dense
from c45py.data.table import Floats, Integers, Table
from c45py.data.weights import MOST_WEIGHT, check_some_weight
from c45py.engine.prepared import DenseTable
from c45py.engine.sample import Sample
from c45py.engine.settings import Tuning
from c45py.engine.sparse.table import SparseTable
from c45py.errors import InputError
from c45py.tree.tree import arities

_DEFAULT_TUNING = Tuning()
_BYTES_PER_CELL = 12  # What `SparseTable` keeps for each non-zero cell.


class TrainingSet:
    """Any number of threads may fit trees on one. With `reuse`, its columns are ranked once for all."""

    def __init__(self, table: Table, reuse: bool = False, tuning: Tuning = _DEFAULT_TUNING) -> None:
        check_cases(len(table))
        self.table = table
        self.tuning = tuning
        self.arity = arities(table.schema)
        self._reuse = reuse
        self._dense: DenseTable | None = None
        self._making_dense = threading.Lock()
        self.sparse: SparseTable | None = None
        """The engine's table of non-zero cells, if the values are sparse and all known."""
        values = table.values
        if (
            isinstance(values, SparseValues)
            and (self.arity[values.columns[np.isnan(values.cells)]] < 0).all()
        ):
            with memory_for("the training cases", _BYTES_PER_CELL * len(values.cells)):
                self.sparse = SparseTable(values, self.arity)
        else:
            self.dense("unknown values")

    def dense(self, needed_by: str) -> DenseTable:
        """The engine's table of every cell. Sparse values are written out when it is first needed."""
        with self._making_dense:
            if self._dense is None:
                values = as_dense(self.table.values, f"which must be dense for {needed_by}")
                # Ranks would take twice the memory again, which sparse data cannot spare.
                self._dense = DenseTable(values, self.arity, self._reuse and self.table.values is values)
            return self._dense


class Selection(NamedTuple):
    """The cases of one fit. `classes` and `weights` have an entry for each row of the table."""

    rows: Integers
    classes: Integers
    weights: Floats | None
    sample: Sample


def select(
    training: TrainingSet,
    rows: Integers | None,
    classes: Integers | None,
    attributes: Integers | None,
    weights: Floats | None,
    dense_for: str,
) -> Selection:
    """`dense_for` names what, in this fit, cannot work on sparse values. It is empty if nothing does."""
    table = training.table
    rows = checked_rows(rows, len(table))
    classes = np.ascontiguousarray(table.classes if classes is None else classes, np.int32)
    attributes = _positions(attributes, len(training.arity))
    weights = table.weights if weights is None else np.ascontiguousarray(weights, np.float32)
    if weights is not None:
        rows, weights = _apply_weights(rows, weights)
    if weights is not None:
        dense_for = "weights that are not small whole numbers"
    chosen = classes, len(table.schema.classes), rows, attributes, weights
    if training.sparse is not None and not dense_for:
        sample = Sample(training.sparse, *chosen)
        if sample.unweighted:
            return Selection(rows, classes, weights, sample)
        dense_for = "so many cases and classes"
    return Selection(rows, classes, weights, Sample(training.dense(dense_for), *chosen))


def checked_rows(rows: Integers | None, n_rows: int) -> Integers:
    """The rows of one fit, or all `n_rows` if none are given. Too few or too many are refused."""
    rows = _positions(rows, n_rows)
    if len(rows) == 0:
        raise InputError("there are no cases to learn from", "Give at least one case with a class.")
    check_cases(len(rows))
    return rows


def _positions(chosen: Integers | None, count: int) -> Integers:
    return np.arange(count, dtype=np.int32) if chosen is None else np.ascontiguousarray(chosen, np.int32)


def counted_weights(rows: Integers, weights: Floats) -> tuple[Integers, Floats]:
    """The rows that have any weight, and the weights that a fit counts, for each row of the table.

    Weights count as cases, so `-m` and pruning would starve if they averaged below 1.
    """
    rows = rows[weights[rows] > 0]
    check_some_weight(len(rows))
    total = float(weights[rows].sum(dtype=np.float64))
    if total > MOST_WEIGHT:
        raise InputError(f"the weights add up to {total:g}", f"Scale them to at most {MOST_WEIGHT:g} in all.")
    if total < len(rows):
        scaled = np.zeros_like(weights)
        scaled[rows] = weights[rows].astype(np.float64) * (len(rows) / total)
        return rows, scaled
    return rows, weights


def _apply_weights(rows: Integers, weights: Floats) -> tuple[Integers, Floats | None]:
    rows, weights = counted_weights(rows, weights)
    used = weights[rows]
    total = float(used.sum(dtype=np.float64))
    # Repeated cases can take the fast method, so long as they are not too many.
    if total <= min(8 * len(rows) + 100_000, MAX_CASES) and np.array_equal(used, np.rint(used)):
        return np.repeat(rows, used.astype(np.int64)), None
    return rows, weights
