"""Turns a frame's columns into the checked float32 rows that the engine takes."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from c45py.data.cells import cell_number, cell_text, value_position, value_positions
from c45py.data.frames.columns import Array, Column
from c45py.data.frames.inference import with_levels
from c45py.data.limits import memory_for
from c45py.data.schema import Attribute
from c45py.data.table import Floats
from c45py.errors import InputError
from c45py.threads import run_pieces, thread_count
from c45py.wording import quoted

# Rows are filled in blocks that stay in the processor's cache.
_CELLS_PER_BLOCK, _FEWEST_ROWS = 1 << 17, 1 << 10
_ZERO = np.float32(0)


def column_numbers(column: Column, attribute: Attribute) -> Array:
    """Each case's number, or the position of its discrete value. NaN is unknown or unseen."""
    if attribute.kind == "discrete":
        column = with_levels(column)
        positions = value_positions(attribute.values)
        numbers = [value_position(level, positions) for level in column.levels or ()]
    elif column.levels is None:
        return column.cells
    else:
        numbers = [_number(column, at, level) for at, level in enumerate(column.levels)]
    # MISSING is -1, and so picks the last.
    per_case: Array = np.array([*numbers, math.nan])[column.cells]
    return per_case


def _number(column: Column, position: int, level: object) -> float:
    number = cell_number(level)
    if number is None and (holders := column.cells == position).any():
        raise InputError(
            f"column {column.name!r} is continuous, but holds {quoted(cell_text(level))} "
            f"in row {holders.argmax()}",
            "Give a number, or None for unknown.",
        )
    return math.nan if number is None else number


def rows_from_columns(columns: dict[int, Array], rows: int, names: Sequence[str], jobs: int | None) -> Floats:
    """`columns` has the numbers for some positions of `names`. The others are 0."""

    def fill(block: Floats, part: slice) -> None:
        for position, numbers in columns.items():
            block[:, position] = numbers[part]

    return _filled(rows, names, fill, jobs)


def rows_from_matrix(matrix: Array, names: Sequence[str], jobs: int | None) -> Floats:
    return _filled(len(matrix), names, lambda block, part: np.copyto(block, matrix[part], "unsafe"), jobs)


def _filled(
    rows: int, names: Sequence[str], fill: Callable[[Floats, slice], None], jobs: int | None
) -> Floats:
    with memory_for(f"{rows:,} cases of {len(names):,} attributes", 4 * rows * len(names)):
        values = np.zeros((rows, len(names)), np.float32)
    step = max(_CELLS_PER_BLOCK // max(len(names), 1), _FEWEST_ROWS)
    infinite: list[tuple[int, int]] = []

    def fill_block(piece: int, _: int) -> None:
        part = slice(piece * step, (piece + 1) * step)
        block = values[part]
        with np.errstate(over="ignore", under="ignore", invalid="ignore"):
            fill(block, part)
            block += _ZERO  # Turns -0 into 0.
        if np.isinf(block).any():
            row, column = divmod(int(np.isinf(block).argmax()), len(names))
            infinite.append((part.start + row, column))

    run_pieces(fill_block, -(-rows // step), thread_count(jobs))
    if infinite:
        row, column = min(infinite)
        raise InputError(
            f"column {names[column]!r} holds infinity, or a number too large for float32, in row {row}",
            "Give NaN for an unknown value, and scale numbers to within 3.4e38.",
        )
    return values
