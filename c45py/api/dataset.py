"""Cases to learn from, out of a file or a table in memory."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

import numpy as np

from c45py.api.messages import reading_files
from c45py.data.files.load import find_source, read_training
from c45py.data.frames.columns import as_frame
from c45py.data.frames.read import choose_columns, find_column, training_table, without_column
from c45py.data.frames.targets import class_column, encode_weights
from c45py.data.read_options import ReadOptions
from c45py.data.schema import Schema
from c45py.data.table import Table
from c45py.errors import OptionError
from c45py.notices import warn

Columns = str | int | Iterable[str | int]
Names = np.ndarray[tuple[int, ...], np.dtype[np.object_]]


class Dataset:
    """Cases with their classes, checked and ready to learn from. `read` makes one."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        attributes, classes = len(self.schema.attributes), len(self.schema.classes)
        return f"<Dataset: {len(self)} cases, {attributes} attributes, {classes} classes>"

    @property
    def schema(self) -> Schema:
        """The attributes and classes, as declared or inferred."""
        return self._table.schema

    @property
    def classes(self) -> Names:
        """Each case's class."""
        return np.array(self.schema.classes, object)[self._table.classes]


def read(
    source: Any,
    classes: Any = None,
    *,
    target: str | int | None = None,
    ignore: Columns = (),
    discrete: Columns = (),
    weights: Any = None,
) -> Dataset:
    """Read cases to learn from.

    Args:
        source: A C4.5 stem, the path of a C4.5, CSV, TSV or ARFF file, a pandas or polars frame, a 2-D
            array, a sparse matrix, a dictionary of columns, or a list of rows or of dictionaries.
        classes: Each case's class, if `source` is a table in memory that lacks them.
        target: The column that holds the classes otherwise. The default is the last.
        ignore: Columns that are never tested.
        discrete: Columns whose numbers are codes.
        weights: Each case's starting weight, which counts as that many cases.
    """
    if not isinstance(source, (str, os.PathLike)):
        return Dataset(_read_frame(source, classes, target, ignore, discrete, weights))
    if classes is not None:
        raise OptionError("a file holds its own classes", "Name their column with target=.")
    if not isinstance(target, (str, type(None))):
        raise OptionError(f"target is {target!r}", "Give a file's column by its name.")
    ignored, coded = _names(ignore, "ignore"), _names(discrete, "discrete")
    with reading_files() as notify:
        table = read_training(find_source(source), notify, ReadOptions(target, ignored, coded, jobs=None))
    if weights is not None:
        table = Table(
            table.schema, table.values, table.classes, encode_weights(weights, len(table), "weights")
        )
    return Dataset(table)


def _read_frame(
    source: Any, classes: Any, target: str | int | None, ignore: Columns, discrete: Columns, weights: Any
) -> Table:
    frame = as_frame(source)
    ignored = {frame.names[at] for at in choose_columns(frame, ignore, "ignore")}
    coded = {frame.names[at] for at in choose_columns(frame, discrete, "discrete")}
    if classes is not None and target is not None:
        raise OptionError(
            "both classes and target are given", "Give the classes, or the name of their column."
        )
    if classes is not None:
        column = class_column(classes, frame.rows)
    elif len(frame.names) < 2:
        raise OptionError("the cases need an attribute and a class", "Give two columns or more, or classes.")
    else:
        position = find_column(frame, -1 if target is None else target, "target")
        column, frame = frame.column(position), without_column(frame, position)
        if column.name in ignored:
            raise OptionError(
                f"the target {column.name!r} is also ignored", "Name another column with target=."
            )
    checked = encode_weights(weights, frame.rows, "weights")
    return training_table(frame, column, warn, weights=checked, ignore=ignored, discrete=coded, jobs=None)


def _names(columns: Columns, parameter: str) -> tuple[str, ...]:
    entries = list(columns) if isinstance(columns, Iterable) and not isinstance(columns, str) else [columns]
    names = tuple(entry for entry in entries if isinstance(entry, str))
    if len(names) < len(entries):
        raise OptionError(f"{parameter} is {columns!r}", "Give a file's columns by their names.")
    return names
