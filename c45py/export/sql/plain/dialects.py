"""What differs between the databases: quoting, types and limits. Templates have ``{}`` for a column."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from c45py.errors import OptionError
from c45py.export.sql.dialect_names import DialectName
from c45py.export.sql.plain import quoting
from c45py.export.sql.syntax import identifier, rounded, text_literal
from c45py.phrases import parameter
from c45py.wording import quoted, suggestion


class TimeType(NamedTuple):
    """How a database holds dates, timestamps, times or durations."""

    expected: str
    """The column's type, in words."""
    literal: str
    """A value, from its ISO text ``{iso}`` or its ``{seconds}``."""
    number: str
    """A column as days since 1970 for a date, and otherwise as seconds. Only a soft threshold needs it."""
    subject: str = "{0}"
    """What is compared with a literal."""


class Limits(NamedTuple):
    """The most that a query may have."""

    levels: int
    """Operators and CASEs inside one another."""
    size: int
    """Bytes of text."""
    columns: int
    nested_cases: int | None = None
    open_symbols: int | None = None
    """What a parser must remember at once, if it has a stack of a fixed size."""


class Names(NamedTuple):
    """What a column may be called."""

    quote: Callable[[str], str] = identifier
    longest: int | None = None
    unit: Literal["bytes", "characters"] = "characters"
    cuts_long_ones: bool = False
    """Whether the database shortens a name that is too long, where others refuse it."""
    forbidden: str | None = None
    """A regular expression for what no name may hold."""
    ignores_case: bool = True
    probability: str = "P({})"
    """The heading of a class's probability."""


@dataclass(frozen=True)
class SqlDialect:
    title: str
    limits: Limits
    names: Names
    time_types: Mapping[str, TimeType] = field(repr=False)
    text: Callable[[str], str] = text_literal
    collation: str = ""
    """What follows a text, so that only the same letters are equal to it."""
    codes: Literal["converted", "converted singly", "both ways", "as text"] = "converted"
    """How a column that may hold numbers or booleans meets training's spellings.

    Most databases convert a quoted value to the column's type, though Spark does so only outside a list.
    SQLite gets each value both as text and as a number. In BigQuery, the column becomes text.
    """
    truths_as_text: Literal["bits", "words"] | None = None
    """For a database that cannot compare a boolean with a word: what it makes of one as text."""
    as_text: str = "CAST({} AS VARCHAR)"
    double: str | None = None
    """Makes a float64 of a numeric literal, where an exponent does not."""
    digits: str = ""
    """The format of a bound. The default is the shortest that gives the same float64."""
    single: str = "CAST({} AS REAL)"
    """Rounds a float64 to float32."""
    as_double: str = "CAST({} AS DOUBLE PRECISION)"
    greatest: Literal["GREATEST", "MAX", "VALUES"] = "GREATEST"
    fence: str = ""
    """Opens a subquery, so that its columns are not worked out again at each use. Filters still pass."""
    runs_portable_query: bool = False


_DATE = "DATE '{iso}'"
_TIMESTAMP = "TIMESTAMP '{iso}'"
_TIME = "TIME '{iso}'"
_EPOCH_SECONDS = "FLOOR(EXTRACT(EPOCH FROM {0}))"
_IN_SECONDS = TimeType("a number of seconds", "{seconds}", "{0}")
_CLOCK_TEXT = "text such as 08:45 or 08:45:30"

_POSTGRESQL_TIMES = {
    "date": TimeType("DATE", _DATE, "(CAST({0} AS DATE) - DATE '1970-01-01')"),
    # A literal with no type takes the column's, so that the session's time zone plays no part.
    "timestamp": TimeType("TIMESTAMP, with or without a time zone", "'{iso}+00'", _EPOCH_SECONDS),
    # So do these, since a column of text such as 01:03:00 may have been loaded as either type.
    "time": TimeType("TIME or INTERVAL", "'{iso}'", _EPOCH_SECONDS),
    "duration": TimeType("INTERVAL or TIME", "'{iso}'", "EXTRACT(EPOCH FROM {0})"),
}

# SQLite's own functions refuse an hour of one digit, or past 24. A cast reads as far as the next colon.
_SQLITE_MINUTES = "SUBSTR({0}, INSTR({0}, ':') + 1)"
_SQLITE_SECONDS = (
    "IIF(INSTR({0}, ':'), IIF({0} LIKE '-%', -1, 1) * (ABS(CAST({0} AS INTEGER)) * 3600"
    f" + CAST({_SQLITE_MINUTES} AS INTEGER) * 60"
    " + CAST(SUBSTR({0}, INSTR({0}, ':') + 4) AS REAL)), NULLIF({0}, '') + 0)"
)
_SQLITE_CLOCK = "TIME(IIF({0} LIKE '_:%', '0' || {0}, {0}))"
_SQLITE = SqlDialect(
    "SQLite",
    # Before version 3.46 the parser's stack holds 100 symbols, and a view takes some of them.
    Limits(levels=300, size=1_000_000_000, columns=2000, open_symbols=66),
    Names(),
    {
        "date": TimeType(
            "text such as 2023-05-04", "'{iso}'", "(JULIANDAY(DATE({0})) - 2440587.5)", "DATE({0})"
        ),
        "timestamp": TimeType(
            "text such as 2023-05-04 08:45:30", "'{iso}'", "STRFTIME('%s', {0})", "DATETIME({0})"
        ),
        "time": TimeType(
            _CLOCK_TEXT, "'{iso}'", f"STRFTIME('%s', '1970-01-01 ' || {_SQLITE_CLOCK})", _SQLITE_CLOCK
        ),
        "duration": TimeType(
            "text such as 49:03:00, or a number of seconds", "{seconds}", _SQLITE_SECONDS, _SQLITE_SECONDS
        ),
    },
    codes="both ways",
    digits=".18g",  # SQLite can misread the shortest spelling.
    single=rounded("{0}"),
    as_double="CAST({} AS REAL)",
    greatest="MAX",
    runs_portable_query=True,
)

_DUCKDB = SqlDialect(
    "DuckDB",
    # Version 1.0 binds at most 128 levels.
    Limits(levels=120, size=16_000_000, columns=10_000),
    Names(),
    _POSTGRESQL_TIMES,
    runs_portable_query=True,
)

_POSTGRESQL = SqlDialect(
    "PostgreSQL",
    Limits(levels=300, size=16_000_000, columns=1600),
    Names(longest=63, unit="bytes", cuts_long_ones=True, ignores_case=False),
    _POSTGRESQL_TIMES,
    text=quoting.postgresql_text,
    double="{}::float8",
    fence="WITH fence AS (SELECT 1)",
    runs_portable_query=True,
)

_MYSQL_SECONDS = "IF({0} LIKE '%:%', TIME_TO_SEC({0}), {0} + 0)"
_MYSQL = SqlDialect(
    "MySQL or MariaDB",
    Limits(levels=300, size=16_000_000, columns=4096),
    Names(quoting.backticked_name, longest=64, forbidden="[\U00010000-\U0010ffff]| $"),
    {
        "date": TimeType("DATE", _DATE, "DATEDIFF({0}, DATE '1970-01-01')"),
        "timestamp": TimeType(
            "DATETIME", _TIMESTAMP, "(TO_SECONDS({0}) - TO_SECONDS(TIMESTAMP '1970-01-01 00:00:00'))"
        ),
        "time": TimeType("TIME", _TIME, "FLOOR(TIME_TO_SEC({0}))"),
        "duration": TimeType("TIME, or a number of seconds", "{seconds}", _MYSQL_SECONDS, _MYSQL_SECONDS),
    },
    text=quoting.mysql_text,
    collation=" COLLATE utf8mb4_bin",
    truths_as_text="bits",
    as_text="CONVERT({} USING utf8mb4)",
    single=rounded("{0}"),
    as_double="({} + 0e0)",
)

_SQLSERVER = SqlDialect(
    "SQL Server",
    Limits(levels=200, size=16_000_000, columns=1024, nested_cases=10),
    Names(quoting.bracketed_name, longest=128),
    {
        "date": TimeType("DATE", "CAST('{iso}' AS DATE)", "DATEDIFF(DAY, CAST('1970-01-01' AS DATE), {0})"),
        "timestamp": TimeType(
            "DATETIME2 or DATETIMEOFFSET",
            "CAST('{iso}' AS DATETIME2)",
            "DATEDIFF_BIG(SECOND, CAST('1970-01-01' AS DATETIME2), {0})",
        ),
        "time": TimeType("TIME", "CAST('{iso}' AS TIME)", "DATEDIFF(SECOND, CAST('00:00:00' AS TIME), {0})"),
        "duration": _IN_SECONDS,
    },
    text=quoting.sqlserver_text,
    collation=" COLLATE Latin1_General_100_BIN2",
    truths_as_text="bits",
    as_text="CAST({} AS NVARCHAR(100))",
    as_double="CAST({} AS FLOAT)",
    greatest="VALUES",
)

_ORACLE_INTERVAL = "NUMTODSINTERVAL({seconds}, 'SECOND')"
_ORACLE_SECONDS = (
    "(EXTRACT(DAY FROM {0}) * 86400 + EXTRACT(HOUR FROM {0}) * 3600"
    " + EXTRACT(MINUTE FROM {0}) * 60 + EXTRACT(SECOND FROM {0}))"
)
_ORACLE = SqlDialect(
    "Oracle",
    Limits(levels=200, size=16_000_000, columns=1000),
    Names(longest=128, unit="bytes", forbidden='"', ignores_case=False),
    {
        "date": TimeType("DATE", _DATE, "(TRUNC({0}) - DATE '1970-01-01')", "TRUNC({0})"),
        "timestamp": TimeType(
            "TIMESTAMP or DATE", _TIMESTAMP, "ROUND((CAST({0} AS DATE) - DATE '1970-01-01') * 86400)"
        ),
        "time": TimeType(
            "INTERVAL DAY TO SECOND, since midnight", _ORACLE_INTERVAL, f"FLOOR{_ORACLE_SECONDS}"
        ),
        "duration": TimeType("INTERVAL DAY TO SECOND", _ORACLE_INTERVAL, _ORACLE_SECONDS),
    },
    double="{}",
    single="CAST({} AS BINARY_FLOAT)",
    as_double="CAST({} AS BINARY_DOUBLE)",
)

_BIGQUERY_SECONDS = (
    "(EXTRACT(DAY FROM {0}) * 86400 + EXTRACT(HOUR FROM {0}) * 3600 + EXTRACT(MINUTE FROM {0}) * 60"
    " + EXTRACT(SECOND FROM {0}) + EXTRACT(MICROSECOND FROM {0}) / 1e6)"
)
_BIGQUERY = SqlDialect(
    "BigQuery",
    Limits(levels=200, size=1_000_000, columns=10_000),
    Names(
        quoting.backticked_name,
        longest=300,
        forbidden=r'[!"$()*,./;?@\[\\\]^`{}~\x00-\x1f]',
        probability="P_{}",
    ),
    {
        "date": TimeType("DATE", _DATE, "UNIX_DATE({0})"),
        "timestamp": TimeType("TIMESTAMP or DATETIME", "'{iso}'", "UNIX_SECONDS(CAST({0} AS TIMESTAMP))"),
        "time": TimeType("TIME", _TIME, "TIME_DIFF({0}, TIME '00:00:00', SECOND)"),
        "duration": TimeType("INTERVAL", "INTERVAL '{iso}' HOUR TO SECOND", _BIGQUERY_SECONDS),
    },
    text=quoting.escaped_text,
    codes="as text",
    truths_as_text="words",
    as_text="CAST({} AS STRING)",
    double="{}",
    single=rounded("{0}"),
    as_double="CAST({} AS FLOAT64)",
)

_SNOWFLAKE = SqlDialect(
    "Snowflake",
    Limits(levels=200, size=1_000_000, columns=2000),
    Names(longest=255, ignores_case=False),
    {
        "date": TimeType("DATE", _DATE, "DATEDIFF(DAY, DATE '1970-01-01', {0})"),
        "timestamp": TimeType(
            "TIMESTAMP_NTZ", "CAST('{iso}' AS TIMESTAMP_NTZ)", "DATE_PART(EPOCH_SECOND, {0})"
        ),
        "time": TimeType("TIME", _TIME, "DATEDIFF(SECOND, TIME '00:00:00', {0})"),
        "duration": _IN_SECONDS,
    },
    text=quoting.escaped_text,
    double="{}::FLOAT",
    single=rounded("{0}"),
)

_SPARK_CLOCK = "RPAD(IF({0} LIKE '_:%', '0' || {0}, {0}) || ':00', 8, '0')"
_SPARK = SqlDialect(
    "Spark",
    Limits(levels=100, size=1_000_000, columns=2000),
    Names(quoting.backticked_name, forbidden=r"\$\{"),
    {
        "date": TimeType("DATE", _DATE, "DATEDIFF({0}, DATE '1970-01-01')"),
        "timestamp": TimeType(
            "TIMESTAMP_NTZ, or TIMESTAMP as the session's time zone shows it",
            _TIMESTAMP,
            "FLOOR(CAST(CAST({0} AS TIMESTAMP_NTZ) - TIMESTAMP_NTZ '1970-01-01 00:00:00' AS DECIMAL(24, 6)))",
        ),
        "time": TimeType(
            _CLOCK_TEXT,
            "'{iso}'",
            f"CAST(CAST({_SPARK_CLOCK} AS INTERVAL HOUR TO SECOND) AS INT)",
            _SPARK_CLOCK,
        ),
        "duration": TimeType(
            "INTERVAL DAY TO SECOND",
            "INTERVAL '{seconds}' SECOND",
            "CAST(CAST({0} AS INTERVAL SECOND) AS DECIMAL(24, 6))",
        ),
    },
    text=quoting.escaped_text,
    codes="converted singly",
    single="CAST({} AS FLOAT)",
    as_double="CAST({} AS DOUBLE)",
)

DIALECTS: dict[DialectName, SqlDialect] = {
    "sqlite": _SQLITE,
    "duckdb": _DUCKDB,
    "postgresql": _POSTGRESQL,
    "mysql": _MYSQL,
    "sqlserver": _SQLSERVER,
    "oracle": _ORACLE,
    "bigquery": _BIGQUERY,
    "snowflake": _SNOWFLAKE,
    "spark": _SPARK,
}
_OTHER_NAMES = {"mariadb": "mysql", "mssql": "sqlserver", "tsql": "sqlserver", "databricks": "spark"}


def dialect_named(name: object) -> SqlDialect:
    for known, dialect in DIALECTS.items():
        if isinstance(name, str) and name == known:
            return dialect
    hint = suggestion(_OTHER_NAMES.get(str(name).lower(), str(name)), DIALECTS)
    raise OptionError(
        parameter("dialect") + f" is {quoted(str(name))}, which is no dialect of SQL{hint}",
        f"Give one of {', '.join(DIALECTS)}.",
    )
