"""Reads a Parquet file with pyarrow, and hands its table to the code that reads frames."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from c45py.data import limits, reader
from c45py.data.cells import cell_text
from c45py.data.files.declared_roles import DeclaredRoles
from c45py.data.frames import read as frames
from c45py.data.frames.arrow import import_pyarrow, index_columns, without_unnamed_index
from c45py.data.frames.columns import as_frame
from c45py.data.plan import Plan
from c45py.data.read_options import ReadOptions
from c45py.data.schema import Schema
from c45py.data.survey import Rows
from c45py.data.table import Table
from c45py.errors import C45Error, InputError
from c45py.notices import Notice, Notify

_BYTES_FOR_VALUE = 12  # Arrow's number, and ours.
_FEWEST_ROWS_FOR_PROGRESS = 200_000


class ParquetFile:
    """The table in a Parquet file whose bytes are `content`. Its `names` and `roles` are as a `Sheet`'s."""

    relation: str | None = None

    def __init__(self, path: str, content: bytes, progress: Callable[[float], None] | None = None) -> None:
        self.path = path
        with self._named_in_errors():
            self._table = _index_first(without_unnamed_index(_read_table(content, progress)))
            self._frame = as_frame(self._table)
        self.names = list(self._frame.names)
        # A data frame's index, which now stands first, is no attribute. It may be kept beside predictions.
        index_width = len(index_columns(self._table))
        self.roles = DeclaredRoles(ignored=tuple(range(index_width)))

    def training_rows(self, notify: Notify, options: ReadOptions, has_class: bool) -> Rows:
        """Read the rows as training cases. `has_class` is false for cases with several labels instead."""
        with self._named_in_errors():
            self._check_has_cases()
            rows = frames.training_rows(self._frame, has_class, options, None, self._named_in(notify))
        return rows._replace(path=self.path)

    def test_table(self, plan: Plan, schema: Schema, notify: Notify, options: ReadOptions) -> Table:
        """Read the cases that have a class, by a plan for `schema`."""
        with self._named_in_errors():
            self._check_has_cases()
            survey = frames.survey(self._frame, plan, options.jobs)
            return reader.read_test_table(survey, plan, schema, self._named_in(notify))

    def rows(self, plan: Plan, notify: Notify, options: ReadOptions) -> Rows:
        """Read the rows as cases to predict."""
        with self._named_in_errors():
            survey = frames.survey(self._frame, plan, options.jobs)
            return reader.read_rows(survey, plan, self._named_in(notify))

    def texts(self, field: int) -> list[str]:
        """The text of each cell in one column. An unknown cell's is empty."""
        pyarrow = import_pyarrow()
        column = self._table.column(field)
        if pyarrow.types.is_float32(column.type):  # Python would print 0.1 with the digits of a float64.
            column = column.cast(pyarrow.string())
        return ["" if cell is None else cell_text(cell) for cell in column.to_pylist()]

    def _check_has_cases(self) -> None:
        if not self._frame.rows or not self.names:
            raise InputError("holds no cases", "Give a row of values for each case.")

    @contextlib.contextmanager
    def _named_in_errors(self) -> Iterator[None]:
        """Give the file's name to an error from the code for frames, which knows of no file."""
        try:
            yield
        except C45Error as error:
            error.path = error.path or self.path
            raise

    def _named_in(self, notify: Notify) -> Notify:
        """A `Notify` that starts each notice with the file's name."""
        return lambda notice: notify(Notice(notice.level, f"{self.path}: " + notice.text))


def _read_table(content: bytes, progress: Callable[[float], None] | None) -> Any:
    """The Arrow table in a Parquet file's bytes. One that is past the limits is refused unread."""
    pyarrow = import_pyarrow("parquet")
    try:
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(content))
        rows = file.metadata.num_rows
        width = len(file.schema_arrow)
        limits.check_cases(rows)
        limits.check_attributes(width - 1)  # One column is the class.
        size = len(content) + _BYTES_FOR_VALUE * rows * width
        with limits.memory_for(f"{rows:,} cases of {width:,} columns", size):
            if progress is None or rows < _FEWEST_ROWS_FOR_PROGRESS:
                return file.read()
            return pyarrow.concat_tables(list(_row_groups(file, progress)))
    except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as fault:
        first_line = str(fault).strip().partition("\n")[0]
        reason = first_line.removesuffix(".")
        cause = f"is not a Parquet file that can be read, or is damaged or cut off ({reason})"
        raise InputError(cause, "Check the file's name, or save it again.") from None


def _row_groups(file: Any, progress: Callable[[float], None]) -> Iterator[Any]:
    """Read the file's groups of rows one by one, and report the progress."""
    for number in range(file.num_row_groups):
        progress(number / file.num_row_groups)
        yield file.read_row_group(number)
    progress(1.0)


def _index_first(table: Any) -> Any:
    """The table with a data frame's index in front, as in its CSV file. Parquet stores the index last."""
    index = index_columns(table)
    others = [position for position in range(table.num_columns) if position not in index]
    return table.select(index + others) if index else table
