"""Reads cases from arrays, sparse matrices, data frames and records."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from typing import Any

import numpy as np

from c45py.data.frames.columns import Array, Column, Frame, default_names
from c45py.data.frames.inference import infer_attribute
from c45py.data.frames.targets import encode_classes
from c45py.data.frames.values import column_numbers, rows_from_columns, rows_from_matrix
from c45py.data.limits import check_attributes, check_cases
from c45py.data.narrow import warn_of_narrow_attributes
from c45py.data.schema import Attribute, Schema
from c45py.data.table import NO_CLASS, Floats, Table
from c45py.errors import InputError, OptionError
from c45py.notices import Notify, warning


def choose_columns(frame: Frame, choice: Any, parameter: str) -> set[int]:
    """The positions that `choice` picks: by names, by positions or by a mask of booleans."""
    if choice is None:
        return set()
    choice = choice.tolist() if isinstance(choice, np.ndarray) else choice
    entries = list(choice) if isinstance(choice, Iterable) and not isinstance(choice, str) else [choice]
    if entries and all(isinstance(entry, (bool, np.bool_)) for entry in entries):
        if len(entries) != len(frame.names):
            raise OptionError(
                f"{parameter} is a mask of {len(entries)}",
                f"Give one of {len(frame.names)}, or a list of columns.",
            )
        return {position for position, chosen in enumerate(entries) if chosen}
    return {find_column(frame, entry, parameter) for entry in entries}


def find_column(frame: Frame, entry: object, parameter: str) -> int:
    width = len(frame.names)
    if isinstance(entry, str):
        if entry not in frame.names:
            raise OptionError(
                f"{parameter} names {entry!r}, but there is no such column", _hint(entry, frame)
            )
        return frame.names.index(entry)
    if isinstance(entry, (int, np.integer)) and not isinstance(entry, bool) and -width <= entry < width:
        return int(entry) % width
    raise OptionError(
        f"{parameter} holds {entry!r}", f"Give column names, or positions from 0 to {width - 1}."
    )


def without_column(frame: Frame, position: int) -> Frame:
    names = frame.names[:position] + frame.names[position + 1 :]
    return Frame(frame.rows, names, frame.named, lambda at: frame.cells_of(at + (at >= position)))


def training_values(
    frame: Frame,
    notify: Notify,
    ignore: Collection[str] = (),
    discrete: Collection[str] = (),
    jobs: int | None = 1,
) -> tuple[tuple[Attribute, ...], Floats]:
    """The attributes that `frame`'s columns are, and its cases' values."""
    shape = (frame.rows, len(frame.names))
    for count, what, remedy in zip(shape, ("sample", "feature"), ("a case", "an attribute"), strict=True):
        if not count:  # In scikit-learn's words, which its checks look for.
            cause = f"found 0 {what}(s) (shape={shape}) while a minimum of 1 is required."
            raise InputError(cause, f"Give {remedy} to learn from.")
    check_cases(frame.rows)
    check_attributes(len(frame.names))
    attributes, values = _inferred(frame, notify, ignore, discrete, jobs)
    warn_of_narrow_attributes(attributes, values, notify)
    return attributes, values


def _inferred(
    frame: Frame, notify: Notify, ignore: Collection[str], discrete: Collection[str], jobs: int | None
) -> tuple[tuple[Attribute, ...], Floats]:
    if frame.matrix is not None and not ignore and not discrete:
        continuous = tuple(Attribute(name, "continuous") for name in frame.names)
        return continuous, rows_from_matrix(frame.matrix, frame.names, jobs)
    attributes, columns = [], {}
    for position, name in enumerate(frame.names):
        if name in ignore:
            attributes.append(Attribute(name, "ignored"))
        else:
            column = frame.column(position)
            attributes.append(infer_attribute(column, name in discrete, notify))
            columns[position] = column_numbers(column, attributes[-1])
    return tuple(attributes), rows_from_columns(columns, frame.rows, frame.names, jobs)


def training_table(
    frame: Frame,
    target: Column,
    notify: Notify,
    *,
    weights: Floats | None = None,
    ignore: Collection[str] = (),
    discrete: Collection[str] = (),
    jobs: int | None = 1,
) -> Table:
    """The cases of `frame` that have a class in `target`."""
    names, classes = encode_classes(target)
    kept = np.flatnonzero(classes != NO_CLASS)
    if len(kept) < frame.rows:
        if not len(kept) or (weights is not None and not weights[kept].any()):
            raise InputError(f"{target.name!r} is missing (NaN) for every case", "Give the cases' classes.")
        notify(warning(f"skipped {frame.rows - len(kept):,} of {frame.rows:,} cases, which have no class"))
        frame, classes, weights = (
            _take(frame, kept),
            classes[kept],
            None if weights is None else weights[kept],
        )
    attributes, values = training_values(frame, notify, ignore, discrete, jobs)
    return Table(Schema(attributes, names, target.name), values, classes, weights)


def case_values(
    frame: Frame, attributes: Sequence[Attribute], needed: Collection[int] | None = None, jobs: int | None = 1
) -> Floats:
    """New cases' values. A frame with names must have the attributes at `needed`, by default all."""
    names = tuple(attribute.name for attribute in attributes)
    if not frame.named or (names == default_names(len(names)) and set(names).isdisjoint(frame.names)):
        if len(frame.names) != len(names):
            raise InputError(
                f"the cases have {len(frame.names):,} columns, but the model has {len(names):,} attributes",
                "Give the attributes in training's order, without the class, or give columns with names.",
            )
        frame = frame._replace(names=names)
    if frame.matrix is not None and all(attribute.kind == "continuous" for attribute in attributes):
        return rows_from_matrix(frame.matrix, names, jobs)
    found = {name: position for position, name in enumerate(frame.names)}
    columns: dict[int, Array] = {}
    for position, attribute in enumerate(attributes):
        # A `discrete n` attribute that collected no value was never tested.
        if attribute.kind == "ignored" or (attribute.capacity and not attribute.values):
            continue
        if attribute.name in found:
            columns[position] = column_numbers(frame.column(found[attribute.name]), attribute)
        elif needed is None or position in needed:
            remedy = "Add it, with None where it is unknown. " + _hint(attribute.name, frame, names)
            raise InputError(f"the cases have no column {attribute.name!r}", remedy.strip())
    return rows_from_columns(columns, frame.rows, names, jobs)


def frame_of_table(table: Table) -> Frame:
    """`table`'s attributes as columns, so that they can be matched to another schema."""
    used = [(at, a) for at, a in enumerate(table.schema.attributes) if a.kind != "ignored"]

    def column(position: int) -> Column:
        at, attribute = used[position]
        if attribute.kind == "continuous":
            return Column(attribute.name, table.values[:, at])
        positions = np.nan_to_num(table.values[:, at], nan=-1).astype(np.int32)
        return Column(attribute.name, positions, attribute.values)

    return Frame(len(table), tuple(attribute.name for _, attribute in used), True, column)


def _take(frame: Frame, rows: Array) -> Frame:
    def column(position: int) -> Column:
        whole = frame.column(position)
        cells = whole.cells[rows]
        if whole.levels is None or whole.declared:
            return whole._replace(cells=cells)
        # A level that only skipped cases hold is no value of the attribute.
        held = np.unique(cells[cells >= 0])
        positions = np.where(cells >= 0, np.searchsorted(held, cells), cells)
        return whole._replace(cells=positions, levels=[whole.levels[at] for at in held])

    return Frame(len(rows), frame.names, frame.named, column)


def _hint(name: str, frame: Frame, taken: Collection[str] = ()) -> str:
    if not frame.named:
        return "The cases have no column names, so give positions."
    near = get_close_matches(name, set(frame.names).difference(taken), n=1)
    if near:
        return f"Is {near[0]!r} meant?"
    return f"The columns are {', '.join(map(repr, frame.names[:10]))}{', ...' * (len(frame.names) > 10)}."
