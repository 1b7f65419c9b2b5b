"""Arrays, sparse matrices, data frames, Arrow tables and records, seen alike as columns.

pandas, polars, pyarrow and scipy are never imported: whoever passes one of their objects already has.
"""

from __future__ import annotations

import functools
import math
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from c45py.data.cells import cell_text, is_missing
from c45py.data.column_names import default_names
from c45py.data.limits import check_attributes, check_cases
from c45py.errors import InputError, OptionError

Array = np.ndarray[Any, np.dtype[Any]]
MISSING = -1
_PLAIN_NUMBERS = {float, int, np.float64, np.int64, np.int32, type(None)}


class Column(NamedTuple):
    cells: Array
    """Numbers, with NaN for unknown. With `levels`, positions among them, or `MISSING`."""
    levels: Sequence[Any] | None = None
    """The different objects in a column that is not plain numbers."""
    discrete: bool = False
    """Whether its type says that it is discrete."""
    ordered: bool = False
    """Whether its type also lists its values, in the order of `levels`."""

    def with_levels(self) -> Column:
        """The column, with its numbers taken as codes if it has no levels yet."""
        if self.levels is not None:
            return self
        levels, positions = np.unique(self.cells, return_inverse=True)
        if np.isinf(levels).any():
            raise InputError("a column of classes or codes holds infinity", "Give NaN for an unknown value.")
        return Column(np.where(self.cells == self.cells, positions, MISSING), list(levels[levels == levels]))


class Frame(NamedTuple):
    rows: int
    names: Sequence[str]
    named: bool
    """False if the source has no names, and `names` are `default_names`."""
    column: Callable[[int], Column]
    matrix: Any = None
    """If the source is one array of numbers, or a sparse matrix: that. Classes may follow its columns."""

    def with_classes(self, name: str, classes: Column) -> Frame:
        width, column = len(self.names), self.column
        names = [*self.names, name]
        return self._replace(names=names, column=lambda at: column(at) if at < width else classes)


def is_a(source: object, library: str, kind: str) -> bool:
    return library in sys.modules and isinstance(source, getattr(sys.modules[library], kind, ()))


def is_sparse(source: object) -> bool:
    return "scipy.sparse" in sys.modules and bool(sys.modules["scipy.sparse"].issparse(source))


def as_frame(source: Any) -> Frame:
    if is_a(source, "pandas", "DataFrame"):
        return _frame(len(source), source.columns, lambda at: source.iloc[:, at])
    if is_a(source, "polars", "DataFrame"):
        return _frame(len(source), source.columns, source.to_series)
    if is_a(source, "pyarrow", "Table") or is_a(source, "pyarrow", "RecordBatch"):
        return _frame(len(source), source.schema.names, source.column)
    if isinstance(source, (np.ndarray, np.void)) and source.dtype.names and source.ndim < 2:
        records, fields = np.atleast_1d(source), source.dtype.names
        return _frame(len(records), fields, lambda at: records[fields[at]], typed=True)
    if is_a(source, "pandas", "Series") and all(isinstance(key, str) for key in source.index):
        return _from_records([dict(source)])  # One row of a frame.
    if is_sparse(source) and source.ndim == 2:
        check_cases(source.shape[0])
        check_attributes(source.shape[1])
        by_column = functools.cache(source.tocsc)
        rows, width = source.shape
        frame = _frame(rows, range(width), lambda at: by_column()[:, [at]].toarray()[:, 0])
        return frame._replace(matrix=source)
    if isinstance(source, Mapping) and not is_sparse(source):  # One kind of sparse array is a dict.
        return _from_mapping(source)
    if isinstance(source, (list, tuple)) and source and all(isinstance(row, Mapping) for row in source):
        return _from_records(source)
    matrix = _as_matrix(source)
    frame = _frame(len(matrix), range(matrix.shape[1]), lambda at: matrix[:, at])
    return frame._replace(matrix=matrix) if matrix.dtype.kind in "iuf" else frame


def as_array(source: Any) -> Array:
    """`source` as a dense array whose cells keep their types."""
    if isinstance(source, np.ma.MaskedArray):
        kind = np.float64 if source.dtype.kind in "iuf" else object
        return np.where(np.ma.getmaskarray(source), np.nan, np.asarray(source, kind))
    try:
        array = np.asarray(source.toarray() if is_sparse(source) else source)
        # Left to itself, numpy turns a list's numbers and NaNs into text if one cell is text.
        return np.array(source, object) if array.dtype.kind in "SU" and array is not source else array
    except ValueError:
        raise InputError("the rows are not all of one length", "Give None for an unknown value.") from None


def shape_of(source: Any) -> tuple[int, ...]:
    return tuple(source.shape if hasattr(source, "shape") else as_array(source).shape)


def as_column(source: Any, name: str, typed: bool = False) -> Column:
    """`typed` says that the column has a type of its own, as those of a list or a 2-D array do not."""
    if is_a(source, "pandas", "Series") or is_a(source, "pandas", "Categorical"):
        column = _from_pandas(sys.modules["pandas"].Series(source, copy=False), name)
    elif is_a(source, "polars", "Series"):
        column = _from_polars(source, name)
    elif is_a(source, "pyarrow", "ChunkedArray") or is_a(source, "pyarrow", "Array"):
        column = _from_arrow(source, name)
    else:
        column = _from_array(as_array(source), name)
        if not typed:
            return column
    # A frame holds whole numbers as text by accident only if some cell, such as "?", is no number.
    digits = [isinstance(level, (str, bytes)) and level.strip().isdigit() for level in column.levels or ()]
    return column._replace(discrete=True) if digits and all(digits) else column


def wrong_type(name: str, kind: str) -> OptionError:
    cause = f"column {name!r} holds {kind} values, but each argument must be a string, a number or missing"
    return OptionError(cause, "Convert the column to numbers or text, or leave it out.")


def _frame(rows: int, keys: Iterable[Any], cells_of: Callable[[int], Any], typed: bool = False) -> Frame:
    keys = list(keys)
    named = not all(isinstance(key, (int, np.integer)) for key in keys)
    names = list(map(cell_text, keys)) if named else default_names(len(keys))
    if named and len(set(names)) < len(names):
        twice = Counter(names).most_common(1)[0][0]
        raise InputError(f"two columns are named {twice!r}", "Rename one of them, or drop it.")
    return Frame(rows, names, named, lambda at: as_column(cells_of(at), names[at], typed))


def _as_matrix(source: Any) -> Array:
    matrix = as_array(source)
    if matrix.ndim == 0:
        remedy = "Give a 2-D array, a sparse matrix, a data frame, an Arrow table or a list of dictionaries."
        raise OptionError(f"the cases are of the type {type(source).__name__}", remedy)
    if matrix.ndim != 2:
        remedy = "Reshape your data: reshape(1, -1) makes it one case, and reshape(-1, 1) one column."
        raise InputError(f"the cases have the shape {matrix.shape}, and a 2-D table is needed", remedy)
    return matrix


def _from_mapping(source: Mapping[Any, Any]) -> Frame:
    """Columns by name or, if no entry is a sequence, one case."""
    columns = list(source.values())
    lengths = [len(c) if hasattr(c, "__len__") and not isinstance(c, (str, bytes)) else None for c in columns]
    if set(lengths) <= {None}:
        return _from_records([source])
    for name, length in zip(source, lengths, strict=True):
        if length != lengths[0]:
            cause = f"the columns {next(iter(source))!r} and {name!r} differ in length"
            raise InputError(cause, "Give each column one value for each case.")
    return _frame(len(columns[0]), source, columns.__getitem__)


def _from_records(records: Sequence[Mapping[Any, Any]]) -> Frame:
    keys = list(dict.fromkeys(key for record in records for key in record))
    return _frame(len(records), keys, lambda at: np.fromiter((r.get(keys[at]) for r in records), object))


def _from_array(cells: Array, name: str) -> Column:
    if cells.ndim != 1:
        raise InputError(f"{name!r} has the shape {cells.shape}", "Give one value for each case.")
    if cells.dtype.kind in "iuf":
        return Column(cells)
    if cells.dtype.kind == "b":
        return Column(cells.astype(np.int8), (False, True))
    if cells.dtype.kind == "c":
        raise InputError(f"Complex data not supported, and {name!r} is complex", "Give real numbers.")
    if cells.dtype.kind in "mMV":
        raise wrong_type(name, cells.dtype.name)
    return _from_objects(cells.tolist(), name)


def _from_pandas(series: Any, name: str) -> Column:
    if series.dtype.name == "category":
        return Column(series.cat.codes.to_numpy(), list(series.cat.categories), True, True)
    if isinstance(series.dtype, np.dtype):
        return _from_array(series.to_numpy(), name)
    if series.dtype.kind == "f":
        return Column(series.to_numpy(np.float64, na_value=np.nan))
    positions, levels = series.factorize()
    return Column(positions, levels.tolist())


def _from_polars(series: Any, name: str) -> Column:
    polars = sys.modules["polars"]
    if series.dtype == polars.Enum:
        positions = series.to_physical().cast(polars.Int32).fill_null(MISSING).to_numpy()
        return Column(positions, series.dtype.categories.to_list(), True, True)
    # Through numpy, a gap would turn integer codes into floats, and there is no 128-bit type.
    is_plain = series.dtype.is_integer() and not series.null_count() and "128" not in str(series.dtype)
    if is_plain or series.dtype.is_float():
        return _from_array(series.to_numpy(), name)
    return _from_objects(series.to_list(), name)._replace(discrete=series.dtype == polars.Categorical)


def _from_arrow(array: Any, name: str) -> Column:
    types = sys.modules["pyarrow"].types
    if types.is_floating(array.type) or (types.is_integer(array.type) and not array.null_count):
        return _from_array(np.asarray(array), name)
    declared = types.is_dictionary(array.type)
    if not (declared or "string" in str(array.type).partition("<")[0]):
        return _from_objects(array.to_pylist(), name)
    coded = sys.modules["pyarrow"].chunked_array(getattr(array, "chunks", [array]), array.type)
    coded = coded.dictionary_encode().combine_chunks()
    positions = coded.indices.cast("int32").fill_null(MISSING).to_numpy()
    return Column(positions, coded.dictionary.to_pylist(), declared, declared)


def _from_objects(cells: list[Any], name: str) -> Column:
    if set(map(type, cells)) <= _PLAIN_NUMBERS:
        try:
            numbers = np.array(cells, np.float64)
        except OverflowError:
            numbers = np.array([math.inf])
        # Larger integers may be codes that float64 would merge. A column of gaps may hold text later.
        if not (np.abs(numbers) >= 2**53).any() and not np.isnan(numbers).all():
            return Column(numbers)
    try:
        levels = [cell for cell in dict.fromkeys(cells) if not is_missing(cell)]
    except TypeError:
        raise wrong_type(name, next(type(c).__name__ for c in cells if type(c).__hash__ is None)) from None
    position = {level: at for at, level in enumerate(levels)}.get
    return Column(np.fromiter((position(cell, MISSING) for cell in cells), np.int32, len(cells)), levels)
