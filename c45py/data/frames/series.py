"""One column of a table in memory, seen alike whichever library holds it.

A column's *levels* are its distinct objects, such as texts. A *moment* is a date or a timestamp.

pandas, polars, pyarrow and scipy are never imported: whoever passes one of their objects already has.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from c45py.data.cells import EXACT_IN_FLOAT64, is_missing
from c45py.data.frames.arrow import import_pyarrow
from c45py.errors import InputError, OptionError

Array = np.ndarray[Any, np.dtype[Any]]
MISSING = -1
"""The position of an unknown cell, among a column's levels."""

# The letters that numpy's ``dtype.kind`` has for each sort of cell.
NUMBER_KINDS = "iuf"
_TEMPORAL_KINDS = "mM"
_TEXT_KINDS = "SU"
MOMENT_KIND = "M"
_DURATION_KIND = "m"
BOOLEAN_KIND = "b"
COMPLEX_KIND = "c"
_RECORD_KIND = "V"

_PLAIN_NUMBERS = {float, int, np.float64, np.int64, np.int32, type(None)}
_MICROSECONDS_IN_A_DAY = 86_400 * 10**6


class Column(NamedTuple):
    """The cells of one column: numbers, numpy's moments or durations, or positions among other objects."""

    cells: Array
    """Numbers, moments or durations, with NaN or NaT for unknown. With `levels`, positions among them."""
    levels: Sequence[Any] | None = None
    """The different objects in any other column."""
    discrete: bool = False
    """Whether its type says that it is discrete."""
    lists_values: bool = False
    """Whether its type also lists its values, in the order of `levels`."""
    is_time_of_day: bool = False
    """Whether its durations count from midnight."""
    labelled: Callable[[], Column] | None = None
    """For moments or durations, makes the same column with levels."""

    @property
    def is_temporal(self) -> bool:
        """Whether the cells are numpy's dates, timestamps or durations."""
        return self.cells.dtype.kind in _TEMPORAL_KINDS

    def with_levels(self) -> Column:
        """The column as positions among its distinct cells, which are its `levels`. It may be so already."""
        if self.levels is not None:
            return self
        if self.labelled is not None:
            return self.labelled()
        if np.isinf(self.cells).any():
            raise InputError("a column of classes or codes holds infinity", "Give NaN for an unknown value.")
        positions, levels = _distinct_cells(self.cells)
        return Column(positions, list(levels))


def is_a(source: object, library: str, kind: str) -> bool:
    """Whether `source` is of the class `kind` in `library`, which this does not import."""
    return library in sys.modules and isinstance(source, getattr(sys.modules[library], kind, ()))


def is_sparse(source: object) -> bool:
    """Whether `source` is one of SciPy's sparse matrices or arrays."""
    return "scipy.sparse" in sys.modules and bool(sys.modules["scipy.sparse"].issparse(source))


def as_array(source: Any) -> Array:
    """`source` as a dense array whose cells keep their types."""
    if isinstance(source, np.ma.MaskedArray):
        return _without_mask(source)
    try:
        array = np.asarray(source.toarray() if is_sparse(source) else source)
        # Left to itself, numpy turns a list's numbers and NaNs into text if one cell is text.
        is_made_text = array.dtype.kind in _TEXT_KINDS and array is not source
        return np.array(source, object) if is_made_text else array
    except ValueError:
        raise InputError("the rows are not all of one length", "Give None for an unknown value.") from None


def as_column(source: Any, name: str, typed: bool = False) -> Column:
    """Reads a series, an array or a list as a column.

    A column whose own type is text, and which holds only codes such as "007", is discrete. A library's series
    has a type of its own. `typed` says that an array has one too, as a column of a list or a matrix does not.
    """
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
    # Numbers become text by accident only beside a cell such as "?". So text that is all digits is meant.
    holds_codes = column.levels and all(map(_is_digits, column.levels))
    return column._replace(discrete=True) if holds_codes else column


def temporal_column(cells: Array, is_time_of_day: bool = False) -> Column:
    """A column of numpy's dates, timestamps or durations.

    If it is needed as discrete values, those are the texts that pandas would write in a CSV file.
    """
    labelled = functools.partial(_as_written, cells, is_time_of_day)
    return Column(cells, is_time_of_day=is_time_of_day, labelled=labelled)


def wrong_type(name: str, kind: str) -> OptionError:
    """The error for a column of objects that are neither numbers, text nor dates."""
    cause = f"column {name!r} holds {kind} values, but each argument must be a string, a number or missing"
    return OptionError(cause, "Convert the column to numbers, dates or text, or leave it out.")


def _is_digits(cell: Any) -> bool:
    """Whether `cell` is a text of nothing but digits."""
    return isinstance(cell, (str, bytes)) and cell.strip().isdigit()


def _without_mask(source: Any) -> Array:
    """A masked array's cells, with an unknown value wherever it is masked."""
    is_masked = np.ma.getmaskarray(source)
    if source.dtype.kind in _TEMPORAL_KINDS:
        return np.where(is_masked, np.array("NaT", source.dtype), np.asarray(source))
    cell_type = np.float64 if source.dtype.kind in NUMBER_KINDS else object
    return np.where(is_masked, np.nan, np.asarray(source, cell_type))


def _distinct_cells(cells: Array) -> tuple[Array, Array]:
    """Each cell's position among the distinct known cells, or `MISSING`; and those cells, sorted."""
    distinct, positions = np.unique(cells, return_inverse=True)  # NaN and NaT sort last.
    return np.where(np.isnan(cells), MISSING, positions), distinct[~np.isnan(distinct)]


def _as_written(cells: Array, is_time_of_day: bool) -> Column:
    """Timestamps or durations as a column of their texts. Timestamps that are all at midnight are dates."""
    positions, distinct = _distinct_cells(cells)
    if is_time_of_day:
        since_epoch = np.datetime64(0, "us") + distinct
        return Column(positions, [str(moment.time()) for moment in since_epoch.tolist()])
    if cells.dtype.kind == _DURATION_KIND:
        return Column(positions, [str(length) for length in distinct.astype("timedelta64[us]").tolist()])
    are_days = (distinct == distinct.astype("datetime64[D]")).all()
    moments = distinct.astype("datetime64[D]" if are_days else "datetime64[us]")
    return Column(positions, [str(moment) for moment in moments.tolist()])


def _from_array(cells: Array, name: str) -> Column:
    """Reads a numpy array as a column, by the kind of its cells."""
    if cells.ndim != 1:
        raise InputError(f"{name!r} has the shape {cells.shape}", "Give one value for each case.")
    kind = cells.dtype.kind
    if kind in NUMBER_KINDS:
        return Column(cells)
    if kind in _TEMPORAL_KINDS:
        return temporal_column(cells)
    if kind == BOOLEAN_KIND:
        return Column(cells.astype(np.int8), levels=(False, True))
    if kind == COMPLEX_KIND:
        raise InputError(f"Complex data not supported, and {name!r} is complex", "Give real numbers.")
    if kind == _RECORD_KIND:
        raise wrong_type(name, cells.dtype.name)
    return _from_objects(cells.tolist(), name)


def _from_pandas(series: Any, name: str) -> Column:
    """Reads a pandas series as a column, by its type."""
    if series.dtype.name == "category":
        categories = list(series.cat.categories)
        return Column(series.cat.codes.to_numpy(), categories, discrete=True, lists_values=True)
    if isinstance(series.dtype, np.dtype):
        return _from_array(series.to_numpy(), name)

    # The rest are pandas's own types, which numpy lacks.
    holds_floats = series.dtype.kind == "f"
    if holds_floats:
        return Column(series.to_numpy(np.float64, na_value=np.nan))
    labelled = functools.partial(_factorized, series)  # In case dates are wanted as discrete values.
    if is_a(series.dtype, "pandas", "DatetimeTZDtype"):
        in_utc = series.dt.tz_convert(None)
        return Column(in_utc.to_numpy(), labelled=labelled)
    if is_a(series.dtype, "pandas", "ArrowDtype") and _is_arrow_temporal(series.dtype.pyarrow_dtype):
        return _from_arrow_temporal(sys.modules["pyarrow"].array(series), labelled)
    return _factorized(series)


def _factorized(series: Any) -> Column:
    """A pandas series as a column of positions among its distinct cells."""
    positions, levels = series.factorize()
    return Column(positions, levels.tolist())


def _from_polars(series: Any, name: str) -> Column:
    """Reads a polars series as a column, by its type."""
    polars = sys.modules["polars"]
    if series.dtype == polars.Enum:
        positions = series.to_physical().cast(polars.Int32).fill_null(MISSING).to_numpy()
        return Column(positions, series.dtype.categories.to_list(), discrete=True, lists_values=True)
    # Through numpy, a gap would turn integer codes into floats, and there is no 128-bit type.
    fits_numpy = series.dtype.is_integer() and not series.null_count() and "128" not in str(series.dtype)
    if fits_numpy or series.dtype.is_float():
        return _from_array(series.to_numpy(), name)

    def labelled() -> Column:
        """The same column with levels, in case its dates or times are wanted as discrete values."""
        return _from_objects(series.to_list(), name).with_levels()

    if series.dtype == polars.Time:
        since_midnight = series.to_physical().cast(polars.Duration("ns"))
        return Column(since_midnight.to_numpy(), is_time_of_day=True, labelled=labelled)
    if series.dtype.is_temporal():
        return Column(series.to_numpy(), labelled=labelled)
    column = _from_objects(series.to_list(), name)
    return column._replace(discrete=series.dtype == polars.Categorical)


def _from_arrow(array: Any, name: str) -> Column:
    """Reads an Arrow array as a column, by its type."""
    pyarrow = sys.modules["pyarrow"]
    fits_numpy = pyarrow.types.is_integer(array.type) and not array.null_count
    if fits_numpy or pyarrow.types.is_floating(array.type):
        return _from_array(np.asarray(array), name)
    if pyarrow.types.is_interval(array.type):
        return _from_arrow_intervals(array, name)
    if _is_arrow_temporal(array.type):
        return _from_arrow_temporal(array, lambda: _from_objects(array.to_pylist(), name).with_levels())
    is_dictionary = pyarrow.types.is_dictionary(array.type)
    # A nested type names its parts in angle brackets, as list<item: string> does.
    is_text = "string" in str(array.type).partition("<")[0]
    if is_dictionary or is_text:
        return _from_arrow_labels(array, is_dictionary)
    return _from_objects(array.to_pylist(), name)


def _from_arrow_labels(array: Any, is_dictionary: bool) -> Column:
    """Reads Arrow's texts, or a dictionary, which is its categorical type, as a column with levels."""
    pyarrow = sys.modules["pyarrow"]
    if is_dictionary:
        import_pyarrow()  # It refuses the older releases, which cannot encode a dictionary again.
    # Each chunk may have a dictionary of its own. Encoding them together gives one for all.
    chunked = pyarrow.chunked_array(getattr(array, "chunks", [array]), array.type)
    coded = chunked.dictionary_encode().combine_chunks()
    positions = coded.indices.cast("int32").fill_null(MISSING).to_numpy()
    return Column(positions, coded.dictionary.to_pylist(), discrete=is_dictionary, lists_values=is_dictionary)


def _is_arrow_temporal(arrow_type: Any) -> bool:
    """Whether this is one of Arrow's types for dates, timestamps, times or durations."""
    types = sys.modules["pyarrow"].types
    tests = (types.is_timestamp, types.is_date, types.is_time, types.is_duration)
    return any(test(arrow_type) for test in tests)


def _from_arrow_temporal(array: Any, labelled: Callable[[], Column]) -> Column:
    """Reads Arrow's dates, timestamps, times or durations as numpy's. A timestamp is in UTC.

    `labelled` makes the same column with levels, in case it is wanted as discrete values.
    """
    pyarrow = sys.modules["pyarrow"]
    is_time_of_day = pyarrow.types.is_time(array.type)
    if is_time_of_day:  # numpy has no such type, so it becomes the duration since midnight.
        array = array.cast(pyarrow.time64("ns")).cast(pyarrow.int64()).cast(pyarrow.duration("ns"))
    return Column(np.asarray(array), is_time_of_day=is_time_of_day, labelled=labelled)


def _from_arrow_intervals(array: Any, name: str) -> Column:
    """Reads Arrow's intervals as durations, which is what DuckDB means by them. Months are refused."""
    intervals = array.to_pylist()
    if any(each.months for each in intervals if each is not None):
        cause = f"column {name!r} holds intervals of months, whose length varies"
        raise OptionError(cause, "Convert the column to days, or leave it out.")
    microseconds = [
        None if each is None else each.days * _MICROSECONDS_IN_A_DAY + each.nanoseconds // 1000
        for each in intervals
    ]
    try:
        return temporal_column(np.array(microseconds, "timedelta64[us]"))
    except OverflowError:
        raise wrong_type(name, "interval") from None


def _from_objects(cells: list[Any], name: str) -> Column:
    """Reads Python's objects as a column: of numbers if they all are, and otherwise with levels."""
    numbers = _plain_numbers(cells)
    if numbers is not None:
        return Column(numbers)
    try:
        levels = [cell for cell in dict.fromkeys(cells) if not is_missing(cell)]
    except TypeError:
        unhashable = next(cell for cell in cells if not _can_be_hashed(cell))
        raise wrong_type(name, type(unhashable).__name__) from None
    position_of = {level: position for position, level in enumerate(levels)}
    positions = (position_of.get(cell, MISSING) for cell in cells)
    return Column(np.fromiter(positions, np.int32, len(cells)), levels)


def _can_be_hashed(cell: Any) -> bool:
    try:
        hash(cell)
    except TypeError:
        return False
    return True


def _plain_numbers(cells: list[Any]) -> Array | None:
    """The cells as float64, if they are numbers and gaps that lose nothing by it. Otherwise None."""
    if not set(map(type, cells)) <= _PLAIN_NUMBERS:
        return None
    try:
        numbers = np.array(cells, np.float64)
    except OverflowError:  # A whole number is too large for any float.
        return None
    may_merge_codes = (np.abs(numbers) >= EXACT_IN_FLOAT64).any()  # Long identifiers could round to one.
    has_only_gaps = np.isnan(numbers).all()  # Later cases may hold text there.
    return None if may_merge_codes or has_only_gaps else numbers
