"""Gets an Arrow table out of anything that offers Arrow's stream interface, such as a DuckDB relation."""

from __future__ import annotations

import importlib
import re
from typing import Any

from c45py.data.limits import MAX_CASES
from c45py.errors import InputError

_OLDEST_PYARROW = 15
_UNNAMED_INDEX = r"__index_level_\d+__"  # What pandas calls the column of an index that has no name.
_INSTALL_IT = f"Install it with: pip install 'pyarrow>={_OLDEST_PYARROW}', which is c45py's extra 'parquet'."


def import_pyarrow(*submodules: str) -> Any:
    """The pyarrow package with these submodules, or an error that says how to install it."""
    needs = f"reading Parquet files and Arrow's tables needs pyarrow {_OLDEST_PYARROW} or later"
    try:
        pyarrow = importlib.import_module("pyarrow")
        for submodule in submodules:
            importlib.import_module(f"pyarrow.{submodule}")
    except ImportError:
        raise InputError(f"{needs}, which is not installed", _INSTALL_IT) from None
    major_version = int(pyarrow.__version__.partition(".")[0])
    if major_version < _OLDEST_PYARROW:
        raise InputError(f"{needs}, but {pyarrow.__version__} is installed", _INSTALL_IT)
    return pyarrow


def offers_stream(source: object) -> bool:
    """Whether `source` has Arrow's stream interface."""
    # Its type is asked, since some tables take any attribute for the name of a column.
    return hasattr(type(source), "__arrow_c_stream__")


def table_of_stream(source: Any) -> Any:
    """Read a stream to its end, as an Arrow table. It is refused once it is past the limit on cases."""
    pyarrow = import_pyarrow()
    batches = []
    rows = 0
    try:
        stream = pyarrow.RecordBatchReader.from_stream(source)
        for batch in stream:
            batches.append(batch)
            rows += batch.num_rows
            if rows > MAX_CASES:
                raise InputError(f"there are more cases than the limit of {MAX_CASES:,}", "Use a sample.")
    except (pyarrow.ArrowException, OSError) as fault:
        cause = f"the {type(source).__name__} cannot be read as a table: {fault}"
        raise InputError(cause, "Give a table that has a column for each attribute.") from None
    return pyarrow.Table.from_batches(batches, stream.schema)


def index_columns(table: Any) -> list[int]:
    """The positions of the columns in which pandas has stored a data frame's index."""
    try:
        stored = (table.schema.pandas_metadata or {}).get("index_columns", [])
    except ValueError:  # The note that pandas left is damaged, but the table is still good.
        return []
    return [position for position, name in enumerate(table.schema.names) if name in stored]


def without_unnamed_index(table: Any) -> Any:
    """The table without the row numbers that pandas adds as its last column, which would be the class."""
    names = table.schema.names
    kept = [position for position, name in enumerate(names) if not re.fullmatch(_UNNAMED_INDEX, name)]
    return table if len(kept) == len(names) else table.select(kept)
