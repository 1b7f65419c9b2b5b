"""Runs an exported query on a table ``cases``, in each database that the tests have.

A server is started when a test first needs it, and serves the rest of the session.
"""

import atexit
import datetime
import functools
import json
import sqlite3
from contextlib import ExitStack, closing

import pytest
import servers

DATABASES = ("sqlite", "duckdb", "postgresql")
"""Those that run the query without a dialect."""
QUICK_DIALECTS = (*DATABASES, "mysql")
RUN_DIALECTS = (*QUICK_DIALECTS, "spark")
"""Spark takes seconds for a query, so it gets only a few."""

_SERVERS = {"postgresql": servers.postgresql, "mysql": servers.mariadb, "spark": servers.spark}
_TYPE_NAMES = {
    "postgresql": {"DOUBLE": "DOUBLE PRECISION"},
    "mysql": {
        "VARCHAR": "TEXT",
        "TIMESTAMP": "DATETIME(6)",
        "TIME": "TIME(6)",
        "INTERVAL": "TIME(6)",
        "REAL": "FLOAT",
    },
    "spark": {"VARCHAR": "STRING", "TIME": "STRING", "INTERVAL": "INTERVAL DAY TO SECOND"},
}
_TYPE_OF_MEASURE = {
    "date": "DATE",
    "timestamp": "TIMESTAMP",
    "time": "TIME",
    "duration": "INTERVAL",
    "level": "VARCHAR",
}


def query(database, sql, types, rows, setting=""):
    """The result's column names and rows. `types` maps the table's column names to their SQL types.

    In DuckDB and PostgreSQL, the statement `setting` comes first.
    """
    own_names = _TYPE_NAMES.get(database, {})
    types = {name: own_names.get(kind, kind) for name, kind in types.items()}
    if database == "sqlite":
        return _in_sqlite(sql, types, rows)
    if database == "duckdb":
        return _in_duckdb(f"{setting};\n{sql}", types, rows)
    if database == "spark":
        return _in_spark(sql, types, rows)
    return _in_server(database, sql, types, rows, setting)


def query_records(database, sql, schema, records):
    """The same for dictionaries, in columns of the types that the schema suggests."""
    types = {
        a.name: "VARCHAR" if a.values else _TYPE_OF_MEASURE.get(a.notation.measure, "DOUBLE")
        for a in schema.attributes
    }
    return query(database, sql, types, [[record[name] for name in types] for record in records])


@functools.cache
def server(database):
    """The connection, or Spark's session. Skips the test if the database is not installed."""
    stack = ExitStack()
    atexit.register(stack.close)
    try:
        return stack.enter_context(_SERVERS[database]())
    except servers.NotInstalled as missing:
        pytest.skip(str(missing))


def _quoted(name, quote='"'):
    return quote + name.replace(quote, quote * 2) + quote


def _definition(types, quote='"'):
    return ", ".join(f"{_quoted(name, quote)} {kind}" for name, kind in types.items())


def _as_text(cell):
    """A date, a time or a duration as text. Other cells stay."""
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(abs(cell), datetime.timedelta(minutes=1))
        sign = "-" if cell < datetime.timedelta() else ""
        return f"{sign}{minutes // 60:02}:{minutes % 60:02}:{seconds.total_seconds():09.6f}"
    return str(cell) if isinstance(cell, (datetime.date, datetime.time)) else cell


def _result(cursor):
    return [column[0] for column in cursor.description], list(cursor.fetchall())


def _in_sqlite(sql, types, rows):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute(f"CREATE TABLE cases ({_definition(types)})")
        cells = [list(map(_as_text, row)) for row in rows]
        connection.executemany(f"INSERT INTO cases VALUES ({', '.join('?' * len(types))})", cells)
        return _result(connection.execute(sql))


def _in_duckdb(sql, types, rows):
    with closing(pytest.importorskip("duckdb").connect(":memory:")) as connection:
        connection.execute(f"CREATE TABLE cases ({_definition(types)})")
        if rows:
            # DuckDB takes a millisecond for each row of parameters, so they go as one.
            cells = ", ".join(f"json_extract_string(one, '$[{at}]')" for at in range(len(types)))
            as_text = json.dumps(
                [[repr(c) if isinstance(c, float) else _as_text(c) for c in row] for row in rows]
            )
            connection.execute("SET threads = 1")
            connection.execute(
                f"INSERT INTO cases SELECT {cells} FROM (SELECT UNNEST(CAST(? AS JSON)::JSON[]) AS one)",
                [as_text],
            )
        return _result(connection.execute(sql))


def _in_server(database, sql, types, rows, setting):
    with server(database).cursor() as cursor:
        if database == "postgresql":
            # It has no statistics of a new table, and would spend seconds compiling for a large one.
            cursor.execute(f"RESET ALL; SET jit = off; {setting}")
        cursor.execute("DROP TABLE IF EXISTS cases")
        cursor.execute(f"CREATE TABLE cases ({_definition(types, '`' if database == 'mysql' else chr(34))})")
        cells = [list(map(_as_text, row)) for row in rows]
        cursor.executemany(f"INSERT INTO cases VALUES ({', '.join(['%s'] * len(types))})", cells)
        cursor.execute(sql)
        return _result(cursor)


def _in_spark(sql, types, rows):
    session = server("spark")
    pyarrow = pytest.importorskip("pyarrow")
    # Spark takes Arrow's durations as they are, and casts all else from text.
    columns = {
        f"c{at}": [c if c is None or isinstance(c, datetime.timedelta) else str(c) for c in cells]
        for at, cells in enumerate(zip(*rows, strict=True))
    }
    casts = [
        f"CAST(c{at} AS {kind}) AS {_quoted(name, '`')}" for at, (name, kind) in enumerate(types.items())
    ]
    session.createDataFrame(pyarrow.table(columns)).selectExpr(*casts).createOrReplaceTempView("cases")
    result = session.sql(sql)
    return result.columns, [tuple(row) for row in result.collect()]
