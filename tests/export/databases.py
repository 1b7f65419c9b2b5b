"""Runs an exported query on a table ``cases``, in each database that the tests have."""

import json
import sqlite3
from contextlib import closing

import pytest

DATABASES = ("sqlite", "duckdb")


def query(database, sql, types, rows):
    """The result's column names and rows. `types` maps the table's column names to their SQL types."""
    connect = sqlite3.connect if database == "sqlite" else pytest.importorskip("duckdb").connect
    columns = ", ".join('"{}" {}'.format(name.replace('"', '""'), kind) for name, kind in types.items())
    with closing(connect(":memory:")) as connection:
        connection.execute(f"CREATE TABLE cases ({columns})")
        if database == "sqlite":
            connection.executemany(f"INSERT INTO cases VALUES ({', '.join('?' * len(types))})", rows)
        elif rows:
            # DuckDB takes a millisecond for each row of parameters, so they go as one.
            cells = ", ".join(f"json_extract_string(one, '$[{at}]')" for at in range(len(types)))
            as_text = json.dumps([[repr(c) if isinstance(c, float) else c for c in row] for row in rows])
            connection.execute("SET threads = 1")
            connection.execute(
                f"INSERT INTO cases SELECT {cells} FROM (SELECT UNNEST(CAST(? AS JSON)::JSON[]) AS one)",
                [as_text],
            )
        result = connection.execute(sql)
        return [column[0] for column in result.description], result.fetchall()


def query_records(database, sql, schema, records):
    """The same for dictionaries, in columns of the types that the schema suggests."""
    types = {a.name: "VARCHAR" if a.values else "DOUBLE" for a in schema.attributes}
    return query(database, sql, types, [[record[name] for name in types] for record in records])
