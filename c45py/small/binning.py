"""Decides which attributes the search may test, and where their bins end."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from c45py.data.limits import check_memory, memory_for
from c45py.data.sparse import SparseValues, Values
from c45py.data.table import Floats, Integers
from c45py.data.training_warnings import FEWEST_IDENTIFIERS, NEARLY_ALL
from c45py.engine.layout import IGNORED
from c45py.small.bins import BinnedTable
from c45py.threads import run_pieces, stop_if_abandoned

_MOST_BINS = 255
_FEWEST_BINS = 64
# More attributes and classes get fewer bins, to keep a histogram near this size, which is quick to scan.
_HISTOGRAM_ENTRIES = 5120
_HISTOGRAMS_AT_ONCE = 3
_ROWS_PER_PIECE = 1 << 15


class _TrainingValues(NamedTuple):
    """One attribute's training values."""

    values: Floats
    weights: Floats | None
    weight_of_zeros: float = 0
    """The weight of the further cases that sparse values leave out."""


def bin_table(
    values: Values,
    rows: Integers,
    weights: Floats | None,
    arity: Integers,
    n_classes: int,
    threads: int,
    progress: Callable[[float], None] = lambda share: None,
) -> BinnedTable:
    """`weights` has an entry for each of `rows`."""
    if isinstance(values, SparseValues):
        values = values[rows]
        cells_of = _sparse_cells(values, weights)
    else:
        cells_of = _dense_cells(values, rows, weights)
    histogram_width = max(int(np.count_nonzero(arity == 0)), 1) * n_classes
    most_bins = min(max(_HISTOGRAM_ENTRIES // histogram_width, _FEWEST_BINS), _MOST_BINS)
    testable: dict[int, Floats | None] = {}

    def survey(attribute: int, _: int) -> None:
        stop_if_abandoned()
        progress(attribute / len(arity))
        if arity[attribute] == 0:
            edges = _edges(cells_of(attribute), most_bins)
            if len(edges) > 1:
                testable[attribute] = edges
        elif arity[attribute] != IGNORED and not _identifies(
            cells_of, attribute, arity[attribute], len(rows)
        ):
            testable[attribute] = None

    run_pieces(survey, len(arity), threads if len(rows) > _ROWS_PER_PIECE else 1)
    attributes = sorted(testable)
    n_cells = len(rows) * len(attributes)
    if isinstance(values, SparseValues):
        values = values.take_columns(np.array(attributes, np.int32))
        n_cells = len(values.cells)
    with memory_for("the training cases", 4 * n_cells):
        table = BinnedTable(
            values, rows, attributes, [testable[each] for each in attributes], arity, n_classes
        )
    histograms = _HISTOGRAMS_AT_ONCE * threads * table.n_slots * n_classes * 8
    check_memory("counting each class in each value", histograms)
    starts = range(0, len(rows), _ROWS_PER_PIECE)
    ends = [*starts[1:], len(rows)]
    run_pieces(lambda piece, _: table.fill(starts[piece], ends[piece]), len(starts), threads)
    return table


def _dense_cells(values: Floats, rows: Integers, weights: Floats | None) -> Callable[[int], _TrainingValues]:
    is_every_row = len(rows) == len(values) and np.array_equal(rows, np.arange(len(rows)))
    chosen = slice(None) if is_every_row else rows
    return lambda attribute: _TrainingValues(values[chosen, attribute], weights)


def _sparse_cells(values: SparseValues, weights: Floats | None) -> Callable[[int], _TrainingValues]:
    by_column = np.argsort(values.columns, kind="stable")
    starts = np.searchsorted(values.columns[by_column], np.arange(values.width + 1))
    row_weights = np.ones(len(values), np.float32) if weights is None else weights
    cells = values.cells[by_column]
    cell_weights = row_weights[values.cell_rows()[by_column]]
    total = float(row_weights.sum(dtype=np.float64))

    def cells_of(attribute: int) -> _TrainingValues:
        stored = slice(starts[attribute], starts[attribute + 1])
        has_zeros = stored.stop - stored.start < len(values)
        weight_of_zeros = total - float(cell_weights[stored].sum(dtype=np.float64)) if has_zeros else 0
        return _TrainingValues(cells[stored], cell_weights[stored], weight_of_zeros)

    return cells_of


def _identifies(cells_of: Callable[[int], _TrainingValues], attribute: int, arity: int, n_cases: int) -> bool:
    """Whether a discrete attribute has a value for nearly every case that has one at all."""
    if arity < min(FEWEST_IDENTIFIERS, n_cases) or n_cases < FEWEST_IDENTIFIERS:
        return False
    cells = cells_of(attribute)
    known = cells.values[~np.isnan(cells.values)]
    n_known = n_cases - (len(cells.values) - len(known))
    n_values = np.count_nonzero(np.bincount(known.astype(np.int32)))
    return bool(n_values >= NEARLY_ALL * n_known)


def _edges(cells: _TrainingValues, most_bins: int) -> Floats:
    """The greatest value of each bin.

    Up to half divide the cases evenly, and the rest the distinct values, so that neither a common value
    nor a thin tail is lost among its neighbours.
    """
    values, weights = _in_order(cells)
    is_last_of_its_value = np.append(values[:-1] != values[1:], True)[: len(values)]
    distinct: Floats = values[is_last_of_its_value]
    if len(distinct) <= most_bins:
        return distinct
    shares = np.arange(1, most_bins // 2 + 1) / (most_bins // 2)
    if weights is None:
        places = np.ceil(shares * len(values)).astype(np.intp) - 1
    else:
        running = np.cumsum(weights, dtype=np.float64)
        places = np.searchsorted(running, shares * running[-1])
    by_cases = np.unique(values[places])
    # Where every value is distinct, these lie halfway between the others.
    count = most_bins - len(by_cases) - 1
    by_values = distinct[((np.arange(count) + 0.5) * len(distinct) / count).astype(np.intp)]
    return np.unique(np.concatenate([by_cases, by_values, distinct[-1:]]))


def _in_order(cells: _TrainingValues) -> tuple[Floats, Any]:
    """The known values from the least, and their weights if they have any."""
    values, weights, weight_of_zeros = cells
    if weights is None:
        values = np.sort(values)
        return values[: np.searchsorted(values, np.float32("nan"))], None
    if weight_of_zeros:
        values = np.append(values, np.float32(0))
        weights = np.append(weights, weight_of_zeros)
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    return values[order], weights[order]
