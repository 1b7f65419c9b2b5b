"""Cases to learn from, out of a file or a table in memory."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from c45py.api.exact_cells import CellsInFile, CopiedCells, ExactCells
from c45py.api.groups import group_column, in_groups
from c45py.data.files.load import find_source, read_training
from c45py.data.frames.columns import as_frame
from c45py.data.frames.read import class_column, training_rows
from c45py.data.read_options import ReadOptions
from c45py.data.reader import training_table
from c45py.data.schema import Schema
from c45py.data.table import Table
from c45py.data.weights import checked_weights
from c45py.errors import OptionError
from c45py.notices import warn
from c45py.ranges import POSITIVE_COUNT, check_flag

Columns = str | int | Iterable[str | int]
Ordered = Columns | Mapping[str, Iterable[Any] | None] | Mapping[int, Iterable[Any] | None]
UnknownWords = str | float | Iterable[str | float]
Names = np.ndarray[tuple[int, ...], np.dtype[np.object_]]


class Dataset:
    """Cases with their classes, checked and ready to learn from. `read` makes one."""

    _exact_cells: ExactCells | None = None

    def __init__(self, table: Table, exact_cells: ExactCells | None = None) -> None:
        """`exact_cells` stands in for the table, which does not hold the cells of an ignored column."""
        self._table = table
        self._exact_cells = exact_cells

    def __getstate__(self) -> dict[str, Table]:
        return {"_table": self._table}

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
    continuous: Columns = (),
    ordered: Ordered = (),
    weights: Any = None,
    groups: Any = None,
    header: bool = True,
    header_line: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    date_format: str | None = None,
    decimal_mark: str | None = None,
    unknown: UnknownWords = (),
) -> Dataset:
    """Read cases to learn from.

    Args:
        source: A C4.5 stem, the path of a C4.5, CSV, TSV, ARFF or Parquet file, a pandas or polars frame,
            a polars LazyFrame, an Arrow table or stream such as a DuckDB relation, a 2-D or record array, a
            sparse matrix, a dictionary of columns, or a list of rows or of dictionaries.
        classes: Each case's class, if `source` is a table in memory that lacks them.
        target: The column that holds the classes otherwise. The default is the last.
        ignore: Columns that are never tested.
        discrete: Columns whose numbers, amounts or dates are mere labels.
        continuous: Columns whose cells are numbers or dates, even if they are text or padded with zeros.
        ordered: Columns of ordered levels, which are tested by thresholds. A dictionary gives each one's
            levels, from the lowest. Otherwise they are in their declared order, or else sorted.
        weights: Each case's starting weight, which counts as that many cases, or the name of their column.
        groups: Each case's group, or the name of their column, as in `cross_validate`.
        header: False if a CSV file starts with a case. Its columns are then named x0, x1 and so on.
        header_line: The line of a CSV file that names the columns, from 1. The default is guessed.
        separator: What separates a file's fields: a character, "tab" or "space". The default is guessed.
        encoding: A file's encoding, if it is not Unicode or Windows-1252.
        date_format: A ``strptime`` pattern such as "%d/%m/%Y", for dates whose spelling is in doubt.
        decimal_mark: "." or ",", for numbers such as "6,400" that could have either.
        unknown: Further words or codes for an unknown value, such as "n.a." or -999.
    """
    column, weights = (weights, None) if isinstance(weights, str) else (None, weights)
    roles = {"target": target, "ignore": ignore, "discrete": discrete, "continuous": continuous}
    cells = {"ordered": ordered, "date_format": date_format, "decimal_mark": decimal_mark, "unknown": unknown}
    options = reading_options(
        header,
        header_line,
        separator,
        encoding,
        weights=column,
        groups=group_column(groups),
        **roles,
        **cells,
    )
    if isinstance(source, (str, os.PathLike)):
        if classes is not None:
            raise OptionError("a file holds its own classes", "Name their column with target=.")
        file = find_source(source)
        in_file = None if source == "-" else CellsInFile(file, options)
        table = read_training(file, warn, options)
        if weights is not None:
            table = replace(table, weights=checked_weights(weights, len(table), "weights"))
        return Dataset(in_groups(table, groups, warn), in_file)
    if not header or header_line or separator or encoding:
        raise OptionError(
            "header, header_line, separator and encoding apply only to files", "Leave them out."
        )
    if classes is not None and target is not None:
        raise OptionError("both classes and target are given", "Give only one.")
    frame = as_frame(source)
    apart = classes is None or class_column(classes, frame.rows)
    rows = training_rows(frame, apart, options, checked_weights(weights, frame.rows, "weights"), warn)
    table = training_table(rows, warn)
    return Dataset(in_groups(table, groups, warn), CopiedCells(frame, table, options))


def table_with_identities(data: Dataset, groups: str | None) -> Table:
    """The table, with the exact cells of the column `groups` or, without one, of the ignored columns."""
    if data._exact_cells is None:
        return data._table
    identities = {**data._table.identities, **data._exact_cells.identities(data._table, groups)}
    return replace(data._table, identities=identities)


def reading_options(
    header: bool, header_line: int | None, separator: str | None, encoding: str | None, **columns: Any
) -> ReadOptions:
    """The library's keywords. It may choose `columns` in any way that `chosen_columns` takes."""
    header = check_flag("header", header)
    if header_line is not None:
        header_line = int(POSITIVE_COUNT.check("header_line", header_line))
    return ReadOptions(
        header=header, header_line=header_line, separator=separator, encoding=encoding, jobs=None, **columns
    )
