"""Options that several commands have, with the same meaning in each."""

from __future__ import annotations

from c45py import ranges
from c45py.cli.kit.command import Option, one_of
from c45py.export.sql.dialect_names import DIALECT_NAMES

DEFAULT_STEM = "DF"

FILE = Option(
    "file",
    "f",
    "STEM",
    f"Read STEM.names and STEM.data, or a TABLE. The default is {DEFAULT_STEM}.",
    echo="File stem <{value}>",
)
VERBOSE = Option(
    "verbose", "v", "LEVEL", "Show the working.", ranges.COUNT.parse, echo="Verbosity level {value}"
)
OUTPUT = Option("output", "", "STEM", "Keep the saved files under this stem, not beside the data.")
NO_SAVE = Option("no-save", "", "", "Save nothing.")
DIALECT = Option(
    "dialect",
    "",
    "NAME",
    f"Export SQL as a plain query for this database: {', '.join(DIALECT_NAMES)}.",
    one_of(*DIALECT_NAMES),
    needs="export",
)
JOBS = Option(
    "jobs", "", "N", "Use N threads. The default is every core. No result depends on it.", ranges.JOBS.parse
)
