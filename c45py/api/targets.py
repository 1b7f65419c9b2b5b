"""The estimators' `y`: its classes in their own type, and its labels as the chains take them."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from c45py.data.cells import cell_number, cell_text
from c45py.data.frames.columns import Array, Column, as_frame, shape_of
from c45py.data.frames.inference import with_levels
from c45py.data.frames.targets import class_column, encode_classes
from c45py.errors import InputError
from c45py.multilabel.data import UNKNOWN, Labels
from c45py.wording import quoted


class LabelTarget(NamedTuple):
    names: tuple[str, ...]
    labels: Labels
    classes: Array | None = None
    """Where `y` was one column of classes: the class that is off, then the one that is on."""


def original_classes(y: Any, column: Column, names: tuple[str, ...]) -> tuple[Array, Array]:
    """The classes that occur, sorted and typed as `y` has them, and the position of each in `names`."""
    levels = column.levels or ()
    held = np.flatnonzero(np.bincount(column.cells[column.cells >= 0], minlength=len(levels)))
    positions = {name: at for at, name in enumerate(names)}
    classes = [levels[at] for at in held.tolist() if cell_text(levels[at]) in positions]
    try:
        classes.sort()
    except TypeError:
        kinds = sorted({type(level).__name__ for level in classes})
        raise InputError(
            f"Unknown label type: y mixes {' and '.join(kinds)}", "Give classes of one type."
        ) from None
    typed = np.array(classes)
    if (
        typed.dtype.kind in "SU"
        and not isinstance(y, (list, tuple))
        and getattr(y, "dtype", None) != typed.dtype
    ):
        typed = typed.astype(y.dtype if isinstance(y, np.ndarray) else object)
    return typed, np.array([positions[cell_text(level)] for level in classes], np.intp)


def read_labels(y: Any, rows: int) -> LabelTarget:
    """A table of 0, 1 and unknown or, as scikit-learn's tools expect too, one column of two classes."""
    if len(shape_of(y)) == 1:
        return _one_label(y, rows)
    frame = as_frame(y)
    if frame.rows != rows:
        raise InputError(
            f"there are {rows:,} cases but {frame.rows:,} rows of labels", "Give each case one row."
        )
    labels = np.empty((rows, len(frame.names)), np.int8)
    for position, name in enumerate(frame.names):
        column = with_levels(frame.column(position))
        states = [_state(level) for level in column.levels or ()]
        if None in states and len(frame.names) == 1:
            return _one_label(frame.cells_of(0), rows)
        if None in states:
            wrong = cell_text((column.levels or ())[states.index(None)])
            raise InputError(
                f"label {name if frame.named else position!r} holds {quoted(wrong)}",
                "Give 1 for on, 0 for off, and NaN for unknown.",
            )
        # A missing cell is -1, and so picks the last.
        labels[:, position] = np.array([*states, UNKNOWN])[column.cells]
    _check_some_known(labels)
    return LabelTarget(
        frame.names if frame.named else tuple(f"y{at}" for at in range(len(frame.names))), labels
    )


def _state(level: object) -> int | None:
    number = cell_number(level)
    if number is None:
        return None
    return UNKNOWN if number != number else int(number) if number in (0, 1) else None


def _one_label(y: Any, rows: int) -> LabelTarget:
    column = class_column(y, rows)
    names, positions = encode_classes(column)
    classes, order = original_classes(y, column, names)
    if len(classes) > 2:
        raise InputError(
            f"Only binary classification is supported for one column, and y has {len(classes)} classes",
            "Give a column of 0 and 1 for each label, or use C45Classifier.",
        )
    labels = np.full((rows, 1), UNKNOWN, np.int8)
    for state, position in enumerate(order):
        labels[positions == position] = state
    _check_some_known(labels)
    return LabelTarget((column.name,), labels, classes)


def _check_some_known(labels: Labels) -> None:
    if labels.size and (labels == UNKNOWN).all():
        raise InputError("y is missing (NaN) for every case", "Give the cases' labels.")
