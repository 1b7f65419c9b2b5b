"""Times exported SQL in real databases, beside a peer in the same run.

plain  a tree of 16 leaves on a million rows, in DuckDB and PostgreSQL, beside a nested CASE that gives the
       same columns but ignores NULL. The target is at most 3 times as long. (some minutes)
rules  over 500 rules on 100,000 rows in SQLite, beside the query of their tree. Neither has a dialect.

PostgreSQL must be installed. It is started on loopback, with its default settings.
"""

import argparse
import contextlib
import io
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from harness import HERE, median_seconds, print_table

import c45py

sys.path.append(str(HERE.parent / "tests" / "export"))
import servers

_LEAVES = 16
_CLASSES_OF_RULES = 12
_TYPES = {"f": "DOUBLE PRECISION", "i": "INTEGER", "O": "VARCHAR"}
TASKS = {
    "2 classes": (2, None),
    "2 classes, with costs": (2, {"class 1": 5}),
    "4 classes": (4, None),
}
"""Each task's number of classes, and its costs."""


def customers(rows: int, n_classes: int, seed: int) -> tuple[pd.DataFrame, list[str]]:
    """Four columns of fractions, two of whole numbers and two of text, with a noisy class."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame({f"x{at}": random.normal(size=rows).round(3) for at in range(4)})
    table["age"] = random.integers(18, 90, rows)
    table["visits"] = random.integers(0, 40, rows)
    table["plan"] = random.choice(["basic", "plus", "premium"], rows).astype(object)
    table["region"] = random.choice(["north", "south"], rows).astype(object)
    score = table.x0 + table.x1 * (table.plan == "plus") - 0.7 * table.x2 + 0.5 * table.x3
    score += (
        (table.age - 54) / 25 + (table.visits > 25) * (table.region == "north") + random.normal(size=rows)
    )
    return table, [f"class {at}" for at in pd.qcut(score, n_classes, labels=False)]


def small_tree(n_classes: int, costs: dict[str, int] | None) -> Any:
    """The first of C4.5's trees to have exactly `_LEAVES` leaves, as the least size of a branch grows."""
    for seed in range(100):
        training = customers(5000, n_classes, seed)
        for min_cases in range(40, 400, 5):
            model = c45py.fit(*training, min_cases=min_cases, costs=costs)
            if sum(node.is_leaf for node in model.root.walk()) == _LEAVES:
                return model
    sys.exit(f"no tree has {_LEAVES} leaves")


def nested_case(model: Any) -> str:
    """The query that someone would write by hand, with a CASE for each column."""
    leaves = [node.index for node in model.root.walk() if node.is_leaf]

    def nested(node: Any, result: Callable[[Any], str]) -> str:
        if node.is_leaf:
            return result(node)
        *others, last = node.children
        whens = [
            f"WHEN {child.condition.attribute} {child.condition.operator} {child.condition.value!r} "
            f"THEN {nested(child, result)}"
            for child in others
        ]
        return f"CASE {' '.join(whens)} ELSE {nested(last, result)} END"

    def rate(name: str) -> Callable[[Any], str]:
        return lambda leaf: f"CAST({leaf.class_weights[name] / (leaf.cases or 1)} AS DOUBLE PRECISION)"

    results = {
        "prediction": lambda leaf: repr(leaf.prediction),
        "segment": lambda leaf: str(leaves.index(leaf.index) + 1),
        **{f'"P({name})"': rate(name) for name in model.schema.classes},
    }
    columns = ", ".join(f"{nested(model.root, result)} AS {name}" for name, result in results.items())
    return f"SELECT {columns}, cases.* FROM cases"


def load(connection: Any, dialect: str, table: pd.DataFrame, unknown_share: float) -> None:
    columns = ", ".join(f"{name} {_TYPES[table[name].dtype.kind]}" for name in table)
    gaps = np.random.default_rng(0).random(table.shape) < unknown_share
    holed = table.convert_dtypes().mask(gaps)
    connection.execute("DROP TABLE IF EXISTS cases")
    connection.execute(f"CREATE TABLE cases ({columns})")
    if dialect == "duckdb":
        connection.from_df(holed).insert_into("cases")
        return
    text = io.StringIO()
    holed.to_csv(text, index=False, header=False)
    with connection.cursor().copy("COPY cases FROM STDIN (FORMAT csv)") as copy:
        copy.write(text.getvalue())
    connection.execute("VACUUM ANALYZE cases")


def timer(
    connection: Any, statement: str, clock: Callable[[], float] = time.perf_counter
) -> Callable[[], float]:
    def seconds() -> float:
        start = clock()
        connection.execute(statement).fetchall()
        return clock() - start

    return seconds


def summed(query: str, model: Any) -> str:
    """Uses each added column and sends back one row, so that little but the model's work is timed."""
    sums = ", ".join(f'SUM("P({name})")' for name in model.schema.classes)
    return f"SELECT MAX(prediction), SUM(segment), {sums} FROM ({query}) AS scored"


def plain_rows(rows: int, repeats: int, dialects: list[str]) -> Iterator[list[object]]:
    import duckdb

    models = {task: small_tree(*settings) for task, settings in TASKS.items()}
    table, _ = customers(rows, 2, seed=1000)
    openers = {"duckdb": duckdb.connect, "postgresql": servers.postgresql}
    for dialect in dialects:
        with openers[dialect]() as connection:
            for unknown_share in (0, 0.05):
                load(connection, dialect, table, unknown_share)
                for task, model in models.items():
                    queries = (model.to_sql(dialect=dialect), nested_case(model))
                    timers = [timer(connection, summed(query, model)) for query in queries]
                    ours, peer = median_seconds(timers, repeats)
                    times = [f"{ours:.3f}", f"{peer:.3f}", f"{ours / peer:.1f}"]
                    yield [dialect, task, f"{unknown_share:.0%}", *times]


def rules_rows(rows: int, repeats: int) -> Iterator[list[object]]:
    training = customers(120_000, _CLASSES_OF_RULES, seed=0)
    tree = c45py.fit(*training)
    rules = c45py.fit_rules(*training)
    with contextlib.closing(sqlite3.connect(":memory:")) as connection:
        customers(rows, 2, seed=1000)[0].to_sql("cases", connection, index=False)
        queries = (rules.to_sql(), tree.to_sql(), rules.to_sql(dialect="sqlite"))
        timers = [timer(connection, query, time.process_time) for query in queries]
        of_rules, of_tree, plain = median_seconds(timers, repeats)
    yield [len(rules), f"{of_rules:.2f}", f"{of_tree:.2f}", f"{of_rules / of_tree:.1f}", f"{plain:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=["plain", "rules"])
    parser.add_argument("--rows", type=int)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--only", choices=["duckdb", "postgresql"])
    given = parser.parse_args()
    if given.part == "plain":
        rows = given.rows or 1_000_000
        headings = ["database", "task", "NULL cells", "our seconds", "nested CASE", "ratio"]
        dialects = [given.only] if given.only else ["duckdb", "postgresql"]
        print_table(f"{_LEAVES} leaves, {rows:,} rows", headings, plain_rows(rows, given.repeats, dialects))
    else:
        rows = given.rows or 100_000
        headings = ["rules", "their CPU seconds", "the tree's", "ratio", "rules with --dialect sqlite"]
        print_table(f"SQLite, {rows:,} rows", headings, rules_rows(rows, given.repeats))


if __name__ == "__main__":
    main()
