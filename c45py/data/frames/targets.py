"""The classes and starting weights that come with a frame's cases."""

from __future__ import annotations

import numbers
from typing import Any

import numpy as np

from c45py.data.frames.columns import Column, as_array, as_column, is_a
from c45py.data.frames.inference import level_names, with_levels
from c45py.data.frames.values import column_numbers
from c45py.data.limits import MAX_CLASSES, check_limit
from c45py.data.schema import Attribute
from c45py.data.table import NO_CLASS, Floats, Integers
from c45py.errors import InputError

_TINY, _MOST_WEIGHT = 1e-20, 1e15


def class_column(classes: Any, rows: int) -> Column:
    """`classes` as a column with levels, named as its series is."""
    is_series = is_a(classes, "pandas", "Series") or is_a(classes, "polars", "Series")
    name = classes.name if is_series and classes.name and isinstance(classes.name, str) else "class"
    column = with_levels(as_column(classes, name))
    if len(column.cells) != rows:
        raise InputError(
            f"there are {rows:,} cases but {len(column.cells):,} classes", "Give each case one class."
        )
    return column


def encode_classes(column: Column) -> tuple[tuple[str, ...], Integers]:
    """The classes' names, and each case's position among them or `NO_CLASS`."""
    column = with_levels(column)
    if not column.categorical:
        for level in column.levels or ():
            if isinstance(level, numbers.Real) and level % 1:
                raise InputError(
                    f"Unknown label type: {column.name!r} is continuous, with values such as {level}",
                    "C4.5 predicts classes. Group the numbers into ranges, or give them as text.",
                )
    names = level_names(column)
    check_limit(len(names), MAX_CLASSES, "classes", f"Check that {column.name!r} is the class column.")
    positions = column_numbers(column, Attribute(column.name, "discrete", names))
    return names, np.nan_to_num(positions, nan=NO_CLASS).astype(np.int32)


def encode_weights(weights: Any, rows: int, name: str) -> Floats | None:
    """Checked starting weights. `name` is the parameter that gave them."""
    if weights is None:
        return None
    try:
        given = as_array(weights)
        checked = np.asarray(given, np.float64) if given.dtype.kind in "biufO" else None
    except (TypeError, ValueError, OverflowError):
        checked = None
    if checked is None or checked.shape not in ((), (rows,)):
        raise InputError(f"{name} is not a list of {rows:,} numbers", "Give each case one weight.")
    checked = np.broadcast_to(checked, rows)
    if not (checked >= 0).all():
        at = int((checked >= 0).argmin())
        raise InputError(f"{name} is {checked[at]} in row {at}", "Give weights that are 0 or more.")
    if checked.max() > _MOST_WEIGHT or checked.sum() > _MOST_WEIGHT:
        raise InputError(
            f"{name} adds up to more than {_MOST_WEIGHT:g}", "Weights count as cases: scale them down."
        )
    if not checked.any():
        raise InputError(f"{name} is zero for every case", "Give at least one case a weight above zero.")
    # Small weights are scaled up to average 1 anyway, and these would vanish in float32 first.
    scaled = checked / checked.max() if checked.max() < _TINY else checked
    return np.abs(scaled).astype(np.float32)
