"""The names of the SQL dialects. They stand apart, so that a command can list them and import no more."""

from __future__ import annotations

from typing import Literal, get_args

DialectName = Literal[
    "sqlite", "duckdb", "postgresql", "mysql", "sqlserver", "oracle", "bigquery", "snowflake", "spark"
]
DIALECT_NAMES: tuple[DialectName, ...] = get_args(DialectName)
