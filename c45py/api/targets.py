"""The estimators' `y`: its classes in their own type, and its labels as the chains take them."""

from __future__ import annotations

from collections.abc import Container, Mapping
from typing import Any, NamedTuple

import numpy as np

from c45py.data.cells import cell_number, is_unknown, value_name
from c45py.data.frames.columns import Array, Column, as_frame, collected, shape_of
from c45py.data.frames.read import check_classes, class_column
from c45py.errors import InputError
from c45py.multilabel.data import UNKNOWN, Labels
from c45py.multilabel.files.labels import label_states
from c45py.wording import quoted


class LabelTarget(NamedTuple):
    names: tuple[str, ...]
    labels: Labels
    classes: Array | None = None
    """Where `y` was one column of classes: the class that is off, then the one that is on."""


def original_classes(y: Any, column: Column, names: Container[str | None]) -> tuple[Array, list[str]]:
    """The classes among `names` that occur, sorted and typed as `y` has them, and the name of each."""
    levels = column.levels or ()
    held = np.flatnonzero(np.bincount(column.cells[column.cells >= 0], minlength=len(levels)))
    by_name = {value_name(levels[at]): levels[at] for at in reversed(held.tolist())}
    classes = [level for name, level in by_name.items() if name in names]
    try:
        classes.sort()
    except TypeError:
        kinds = sorted({type(level).__name__ for level in classes})
        raise InputError(f"Unknown label type: y mixes {' and '.join(kinds)}", "Give one type.") from None
    typed = np.array(classes)
    keeps_type = isinstance(y, (list, tuple)) or getattr(y, "dtype", None) == typed.dtype
    if typed.dtype.kind in "SU" and not keeps_type:
        typed = typed.astype(y.dtype if isinstance(y, np.ndarray) else object)
    return typed, list(map(value_name, classes))


def read_labels(y: Any, rows: int) -> LabelTarget:
    """A table of truths or, as scikit-learn's tools expect too, one column of two classes."""
    y = collected(y)
    is_records = getattr(getattr(y, "dtype", None), "names", None) or isinstance(y, Mapping)
    if not is_records and len(shape_of(y)) == 1:
        return _one_label(y, *class_column(y, rows))
    frame = as_frame(y)
    if frame.rows != rows:
        raise InputError(f"there are {rows:,} cases but {frame.rows:,} rows of labels", "Give each one row.")
    labels = np.empty((rows, len(frame.names)), np.int8)
    for position, name in enumerate(frame.names):
        column = frame.column(position).with_levels()
        levels = column.levels or ()
        # One column of words is one of classes, even if they are yes and no.
        known = [level for level in levels if not is_unknown(level)]
        if len(frame.names) == 1 and any(cell_number(level) not in (0, 1) for level in known):
            return _one_label(y, name if frame.named else "class", column)
        name = quoted(name) if frame.named else str(position)
        labels[:, position] = label_states(name, levels, column.cells, "Give NaN for unknown.", None)
    names = frame.names if frame.named else (f"y{at}" for at in range(len(frame.names)))
    return _checked(LabelTarget(tuple(names), labels))


def _one_label(y: Any, name: str, column: Column) -> LabelTarget:
    check_classes(name, column)
    names = [None if is_unknown(level) else value_name(level) for level in column.levels or ()]
    classes, held = original_classes(y, column, set(names))
    if len(classes) > 2:
        cause = f"Only binary classification is supported for one column, and y has {len(classes)} classes"
        raise InputError(cause, "Give a column of 0 and 1 for each label, or use C45Classifier.")
    states = np.array([held.index(name) if name in held else UNKNOWN for name in (*names, None)], np.int8)
    return _checked(LabelTarget((name,), states[column.cells, None], classes))


def _checked(target: LabelTarget) -> LabelTarget:
    if target.labels.size and (target.labels == UNKNOWN).all():
        raise InputError("y is missing (NaN) for every case", "Give the cases' labels.")
    return target
