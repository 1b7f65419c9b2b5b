"""Arrays, sparse matrices, data frames, Arrow tables and records, seen alike as a frame of columns."""

from __future__ import annotations

import functools
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from c45py.data.cells import cell_text
from c45py.data.column_names import default_names
from c45py.data.frames.arrow import import_pyarrow, offers_stream, table_of_stream, without_unnamed_index
from c45py.data.frames.series import NUMBER_KINDS, Array, Column, as_array, as_column, is_a, is_sparse
from c45py.data.limits import check_attributes, check_cases
from c45py.errors import InputError, OptionError

__all__ = ["Array", "Column", "Frame", "as_array", "as_frame", "collected", "shape_of"]

# These offer Arrow's stream too, but they are no tables, or are read without a copy.
_READ_AS_THEY_ARE = (
    ("pandas", "DataFrame"),
    ("pandas", "Series"),
    ("polars", "DataFrame"),
    ("polars", "Series"),
    ("pyarrow", "Table"),
    ("pyarrow", "RecordBatch"),
    ("pyarrow", "ChunkedArray"),
)


class Frame(NamedTuple):
    """A table in memory. A column is converted only when it is asked for."""

    rows: int
    names: Sequence[str]
    named: bool
    """False if the source has no names, and `names` are `default_names`."""
    column: Callable[[int], Column]
    """Gives the column at a position."""
    matrix: Any = None
    """If the source is one array of numbers, or a sparse matrix: that. Classes may follow its columns."""

    def with_classes(self, name: str, classes: Column) -> Frame:
        """The frame with one more column, which holds the classes."""

        def column(position: int) -> Column:
            return self.column(position) if position < len(self.names) else classes

        return self._replace(names=[*self.names, name], column=column)


def as_frame(source: Any) -> Frame:
    """Any table in memory that the library takes, as a frame."""
    source = collected(source)
    if is_a(source, "pandas", "DataFrame"):
        return _frame(len(source), source.columns, lambda position: source.iloc[:, position])
    if is_a(source, "polars", "DataFrame"):
        return _frame(len(source), source.columns, source.to_series)
    if is_a(source, "pyarrow", "Table") or is_a(source, "pyarrow", "RecordBatch"):
        table = without_unnamed_index(source)
        return _frame(len(table), table.schema.names, table.column)
    if is_sparse(source):  # Before mappings, since one kind of sparse array is a dict.
        return _from_sparse(source)
    return _from_plain_objects(source)


def collected(source: Any) -> Any:
    """The table that a query or a stream gives. Any other source is returned as it is.

    A stream can be read only once, so code that looks at its cases twice calls this first.
    """
    if is_a(source, "polars", "LazyFrame"):
        return _collected_lazy_frame(source)
    if is_a(source, "duckdb", "DuckDBPyRelation") and not offers_stream(source):  # As before DuckDB 1.1.
        import_pyarrow()
        return source.to_arrow_table()
    is_in_memory = any(is_a(source, library, kind) for library, kind in _READ_AS_THEY_ARE)
    return table_of_stream(source) if offers_stream(source) and not is_in_memory else source


def _collected_lazy_frame(query: Any) -> Any:
    """Run a polars query, and return its frame."""
    try:
        return query.collect()
    except sys.modules["polars"].exceptions.PolarsError as fault:
        raise InputError(f"the LazyFrame cannot be collected: {fault}", "Correct its query.") from fault


def shape_of(source: Any) -> tuple[int, ...]:
    """The shape of an array, a frame, or lists within lists."""
    return tuple(source.shape if hasattr(source, "shape") else as_array(source).shape)


def _from_plain_objects(source: Any) -> Frame:
    """A frame from records, mappings, lists or numpy's arrays."""
    if _is_record_array(source):
        return _from_record_array(np.atleast_1d(source))
    if _is_row_of_a_frame(source):
        return _from_records([dict(source)])
    if isinstance(source, Mapping):
        return _from_mapping(source)
    if _is_list_of_mappings(source):
        return _from_records(source)
    return _from_matrix(source)


def _is_record_array(source: Any) -> bool:
    """Whether `source` is a list of numpy's records with named fields, or one such record."""
    return isinstance(source, (np.ndarray, np.void)) and bool(source.dtype.names) and source.ndim < 2


def _is_row_of_a_frame(source: Any) -> bool:
    """Whether `source` is a pandas series whose index holds column names."""
    return is_a(source, "pandas", "Series") and all(isinstance(key, str) for key in source.index)


def _is_list_of_mappings(source: Any) -> bool:
    if not isinstance(source, (list, tuple)) or not source:
        return False
    return all(isinstance(row, Mapping) for row in source)


def _frame(rows: int, keys: Iterable[Any], cells_of: Callable[[int], Any], typed: bool = False) -> Frame:
    """A frame with a column for each of `keys`, whose cells `cells_of` gives by the column's position.

    The keys are the columns' names, unless all are whole numbers: then the columns are x0, x1 and so on.
    `typed` says that each column has a type of its own, as those of a 2-D array do not.
    """
    keys = list(keys)
    named = not all(isinstance(key, (int, np.integer)) for key in keys)
    names = list(map(cell_text, keys)) if named else default_names(len(keys))
    if named and len(set(names)) < len(names):
        repeated, _ = Counter(names).most_common(1)[0]
        raise InputError(f"two columns are named {repeated!r}", "Rename one of them, or drop it.")

    def column(position: int) -> Column:
        return as_column(cells_of(position), names[position], typed)

    return Frame(rows, names, named, column)


def _from_sparse(source: Any) -> Frame:
    """A frame from a sparse matrix. A column is made dense only when it is asked for."""
    if source.ndim != 2:
        return _from_matrix(source)  # It refuses the shape.
    rows, width = source.shape
    check_cases(rows)
    check_attributes(width)
    by_column = functools.cache(source.tocsc)  # Converted once, and only if a column is asked for.

    def cells_of(position: int) -> Any:
        return by_column()[:, [position]].toarray()[:, 0]

    return _frame(rows, range(width), cells_of)._replace(matrix=source)


def _from_matrix(source: Any) -> Frame:
    """A frame from a 2-D array, or from a list of rows."""
    matrix = as_array(source)
    if matrix.ndim == 0:
        remedy = "Give a 2-D array, a sparse matrix, a data frame, an Arrow table or a list of dictionaries."
        raise OptionError(f"the cases are of the type {type(source).__name__}", remedy)
    if matrix.ndim != 2:
        remedy = "Reshape your data: reshape(1, -1) makes it one case, and reshape(-1, 1) one column."
        raise InputError(f"the cases have the shape {matrix.shape}, and a 2-D table is needed", remedy)
    frame = _frame(len(matrix), range(matrix.shape[1]), lambda position: matrix[:, position])
    holds_numbers = matrix.dtype.kind in NUMBER_KINDS
    return frame._replace(matrix=matrix) if holds_numbers else frame


def _from_record_array(records: Array) -> Frame:
    """A frame from a numpy array of records, whose fields have names and types."""
    names = records.dtype.names or ()
    return _frame(len(records), names, lambda position: records[names[position]], typed=True)


def _from_mapping(source: Mapping[Any, Any]) -> Frame:
    """A frame from columns by name or, if no entry is a sequence, from one case."""
    columns = list(source.values())
    lengths = [_length_as_column(column) for column in columns]
    is_one_case = all(length is None for length in lengths)
    if is_one_case:
        return _from_records([source])
    for name, length in zip(source, lengths, strict=True):
        if length != lengths[0]:
            cause = f"the columns {next(iter(source))!r} and {name!r} differ in length"
            raise InputError(cause, "Give each column one value for each case.")
    return _frame(len(columns[0]), source, columns.__getitem__)


def _length_as_column(entry: Any) -> int | None:
    """The number of cells in a mapping's entry, or None if it is a single cell."""
    is_single_cell = isinstance(entry, (str, bytes)) or getattr(entry, "ndim", None) == 0
    return len(entry) if hasattr(entry, "__len__") and not is_single_cell else None


def _from_records(records: Sequence[Mapping[Any, Any]]) -> Frame:
    """A frame from a mapping for each case. A key that a case lacks is unknown there."""
    keys = list(dict.fromkeys(key for record in records for key in record))  # Each once, in order.

    def cells_of(position: int) -> Array:
        return np.fromiter((record.get(keys[position]) for record in records), object)

    return _frame(len(records), keys, cells_of)
