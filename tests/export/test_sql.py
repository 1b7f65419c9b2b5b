"""Exported SQL answers as the model does, in real databases."""

import itertools
import math
import sqlite3

import numpy as np
import pytest
from databases import DATABASES, query, query_records
from hand_made import model_with_an_unheld_value
from hypothesis import given, settings
from support.commands import SAMPLES
from support.library_cases import AWKWARD, OPTIONS, SEEDS, awkward_task, staircase

import c45py
from c45py.api.model import tree_of
from c45py.data.schema import Attribute, Schema
from c45py.engine.layout import CONTINUOUS, DISCRETE, SUBSET
from c45py.export.sql.syntax import highest_at_most, number_literal, rounded
from c45py.rules.rule_list import CodedCondition, CodedRule, RuleList
from c45py.rules.sql import rules_sql

in_each_database = pytest.mark.parametrize("database", DATABASES)


def assert_agrees(database, model, cases):
    _, rows = query_records(database, model.to_sql(), model.schema, cases)
    assert [row[0] for row in rows] == list(model.predict(cases))
    chances = [row[1 : 1 + len(model.schema.classes)] for row in rows]
    np.testing.assert_allclose(chances, model.predict_proba(cases), atol=2e-6)


def predicted(database, model, kind, cells):
    """Each cell's class in a table with one column, or None where the cell went down every branch."""
    _, rows = query(database, model.to_sql(), {"x": kind}, [[cell] for cell in cells])
    return [row[0] if max(row[1:-2]) == 1 else None for row in rows]


def one_value_for_each_class(values):
    return c45py.fit(c45py.read({"x": values * 4, "y": [f"is {v}" for v in values] * 4}, discrete=["x"]))


@pytest.mark.filterwarnings("ignore::c45py.C45Warning")
@in_each_database
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(seed=SEEDS, options=OPTIONS)
def test_unknowns_subsets_soft_thresholds_and_awkward_names(database, seed, options):
    training, classes, new = awkward_task(seed)
    assert_agrees(database, c45py.fit(training, classes, jobs=1, **options), new)


@in_each_database
def test_a_tie_falls_as_it_does_in_float32(database):
    """With equal classes and nothing known, only rounding tells the classes apart."""
    winners = set()
    for seed in range(6):
        random = np.random.default_rng(seed)
        columns = {name: random.normal(size=90) for name in "ab"}
        model = c45py.fit(columns, ["p", "q", "r"] * 30, prune=False)
        assert_agrees(database, model, [{"a": None, "b": None}])
        winners.update(model.predict([{"a": None, "b": None}]))
    assert len(winners) > 1
    assert_agrees(database, c45py.fit({"x": [1, 1, 2, 2]}, ["a", "a", "b", "b"]), [{"x": None}])


@in_each_database
@pytest.mark.parametrize("soft", [False, True])
def test_values_on_either_side_of_each_threshold(database, soft):
    model = c45py.fit(SAMPLES / "iris", soft_thresholds=soft)
    nodes = tree_of(model).nodes
    bounds = np.unique([nodes[field] for field in ("lower", "threshold", "upper")])
    halfways = [(float(b) + float(np.nextafter(b, np.float32(way)))) / 2 for b in bounds for way in (-9, 9)]
    near = [math.nextafter(x, way) for x in halfways for way in (-9, x, 9)] + bounds.tolist()
    cases = [
        {"sepallength": 5, "sepalwidth": 3, "petallength": length, "petalwidth": x}
        for x in near
        for length in (5, x)
    ]
    assert_agrees(database, model, cases + [{**case, "petalwidth": 1.6} for case in cases])


@in_each_database
def test_a_database_reads_each_bound_exactly_and_rounds_as_float32(database):
    random = np.random.default_rng(0)
    thresholds = (random.normal(size=300) * 10.0 ** random.integers(-44, 38, 300)).astype(np.float32)
    bounds = [highest_at_most(threshold) for threshold in [*thresholds.tolist(), 0.0]]
    assert np.float32(bounds).tolist() == [*thresholds, 0]
    assert (np.float32(np.nextafter(bounds, np.inf)) > [*thresholds, 0]).all()
    _, rows = query(database, f"SELECT {', '.join(map(number_literal, bounds))}", {"x": "DOUBLE"}, [])
    assert list(map(float, rows[0])) == bounds
    # Many of these sums lie halfway between two float32s.
    a, b = random.random((2, 500), np.float32)
    pairs = np.column_stack([a, b]).tolist()
    _, rows = query(
        database, f"SELECT {rounded('(a + b)')} FROM cases", {"a": "DOUBLE", "b": "DOUBLE"}, pairs
    )
    assert [row[0] for row in rows] == (a + b).tolist()


@in_each_database
def test_a_tree_of_thousands_of_nodes(database):
    random = np.random.default_rng(1)
    columns = {name: random.integers(0, 20, 4500) / 10 for name in "ab"}
    columns |= {name: random.choice(list("pqrs"), 4500) for name in "cdefg"}
    model = c45py.fit(columns, random.choice(list("xyz"), 4500), prune=False, subsets=True)
    assert len(model) > 2000
    assert len(model.to_sql()) < 250 * len(model)
    cases = [{name: column[at].item() for name, column in columns.items()} for at in range(100)]
    assert_agrees(database, model, cases + [{**case, name: None} for case in cases[:2] for name in "abc"])


@in_each_database
def test_constants_that_are_cut_into_several_lists(database, monkeypatch):
    monkeypatch.setattr("c45py.export.sql.portable.tree_rows._MOST_ROWS", 5)
    model = c45py.fit(SAMPLES / "golf", subsets=True, soft_thresholds=True)
    assert "UNION ALL SELECT * FROM (VALUES" in model.to_sql()
    case = {"outlook": "sunny", "temperature": 70, "humidity": 77, "windy": "TRUE"}
    assert_agrees(database, model, [case, *({**case, name: None} for name in case)])


@in_each_database
def test_a_tree_deeper_than_any_expression_may_be(database):
    model = staircase(1200)
    assert len(model.to_sql()) < 150 * len(model)
    assert_agrees(database, model, [{"x": x} for x in (0, 777, 1200, None)])


@in_each_database
def test_the_result_keeps_the_rows_and_columns_of_the_table(database):
    model = c45py.fit({"weight": [1, 1, 2, 2], "absent": [0] * 4}, ["a", "a", "A", "A"])
    types = {"id": "VARCHAR", "prediction": "VARCHAR", "weight": "INTEGER"}
    table = [["9", "old", 2], ["007", "old", 1], ["007", "old", 1]]
    names, rows = query(database, model.to_sql(), types, table)
    assert names == ["prediction", "P(A)", "P(a) 2", "c45py_row", "id", "prediction", "weight"]
    assert rows == [
        ("A", 1, 0, 1, "9", "old", 2),
        ("a", 0, 1, 2, "007", "old", 1),
        ("a", 0, 1, 3, "007", "old", 1),
    ]
    assert query(database, model.to_sql(), types, [])[1] == []
    # PostgreSQL keeps both columns called prediction, so one of them needs another name.
    alias = "scored (verdict)" if database == "postgresql" else "scored"
    column = "verdict" if database == "postgresql" else "prediction"
    wrapped = f"SELECT {column} FROM ({model.to_sql()}) AS {alias} WHERE id = '9'"
    assert query(database, wrapped, types, table)[1] == [("A",)]


@in_each_database
def test_a_value_that_no_group_holds(database):
    assert_agrees(database, model_with_an_unheld_value(), [{"x": x} for x in ("a", "b", "c", "rare")])


@in_each_database
def test_a_single_leaf(database):
    assert_agrees(database, c45py.fit({"x": [1, 1, 1]}, ["a", "b", "b"]), [{"x": 1}, {"x": None}])


@in_each_database
def test_what_real_tables_hold(database):
    flags, codes = one_value_for_each_class([False, True]), one_value_for_each_class(["1", "2", "007"])
    assert predicted(database, flags, "BOOLEAN", [True, False, None]) == ["is True", "is False", None]
    assert predicted(database, flags, "VARCHAR", ["Yes", "0"]) == ["is True", "is False"]
    assert predicted(database, codes, "INTEGER", [1, 7, 3]) == ["is 1", "is 007", None]
    assert predicted(database, codes, "DOUBLE", [2.0, 2.5]) == ["is 2", None]
    words = one_value_for_each_class(["Sunny", "a", "A", "Été"])
    cells = [" SUNNY ", "a", " A", "Été", "?", "", "new"]
    assert predicted(database, words, "VARCHAR", cells) == ["is Sunny", "is a", "is A", "is Été", *[None] * 3]
    numbers = c45py.fit({"x": [0, 0, 9, 9]}, ["low", "low", "high", "high"])
    cells = ["0", " 10 ", "-0.0", "1e1", "?", "", "NA", "nan"]
    assert predicted(database, numbers, "VARCHAR", cells) == ["low", "high", "low", "high", *[None] * 4]
    assert predicted(database, numbers, "DOUBLE", [math.nan]) == [None]
    if database != "postgresql":  # It refuses to cast a boolean to a fraction.
        assert predicted(database, numbers, "BOOLEAN", [False, True]) == ["low", "high"]


@in_each_database
def test_letters_held_as_booleans_and_codes_held_as_decimals(database):
    for no, yes in (("f", "t"), ("N", "Y")):
        letters = one_value_for_each_class([no, yes])
        assert predicted(database, letters, "BOOLEAN", [True, False, None]) == [f"is {yes}", f"is {no}", None]
    codes = one_value_for_each_class(["0", "2", "2.5", "20"])
    cells = ["0.00", "2.00", "2.50", "20.00", "200.00", "2.05"]
    for kind in ("DECIMAL(5,2)", "VARCHAR"):
        assert predicted(database, codes, kind, cells) == ["is 0", "is 2", "is 2.5", "is 20", None, None]


def test_each_row_of_a_view_with_no_fixed_order_gets_its_own_prediction():
    """DuckDB 1.0 and 1.3 would work the view out twice, and its threads give the rows in any order."""
    numbers = np.arange(200) % 10
    training = {"x": numbers}, np.where(numbers < 5, "low", "high")
    with pytest.importorskip("duckdb").connect(config={"threads": 2}) as connection:
        connection.execute("CREATE TABLE sales AS SELECT range AS id, range % 10 AS x FROM range(200000)")
        connection.execute("CREATE VIEW cases AS SELECT id, MAX(x) AS x FROM sales GROUP BY id")
        for model in (c45py.fit(*training), c45py.fit_rules(*training)):
            right = "COUNT(*) FILTER ((prediction = 'low') = (x < 5))"
            assert connection.execute(f"SELECT {right} FROM ({model.to_sql()})").fetchall() == [(200_000,)]


def test_sqlite_never_meets_the_word_that_it_refused_before_version_3_35():
    training = {"x": [0, 1] * 20}, ["low", "high"] * 20
    for model in (c45py.fit(*training), c45py.fit_rules(*training)):
        assert "MATERIALIZED" in model.to_sql()
        sql = model.to_sql().replace("MATERIALIZED", "NO SUCH WORD")
        _, rows = query("sqlite", sql, {"x": "INTEGER"}, [[0], [1]])
        assert [row[0] for row in rows] == ["low", "high"]


@in_each_database
def test_a_view_that_changes_at_each_reading_is_read_once(database):
    training = {"x": [0, 1] * 20}, ["low", "high"] * 20
    draw = "ABS(RANDOM()) % 2" if database == "sqlite" else "FLOOR(RANDOM() * 2)"
    for model in (c45py.fit(*training), c45py.fit_rules(*training)):
        sql = model.to_sql().replace("FROM cases)", f"FROM (SELECT {draw} AS x FROM cases) AS cases)")
        _, rows = query(database, sql, {"id": "INTEGER"}, [[at] for at in range(60)])
        assert {(row[0], row[-1]) for row in rows} == {("low", 0), ("high", 1)}


@pytest.mark.filterwarnings("ignore::c45py.C45Warning")
@in_each_database
@pytest.mark.parametrize("seed", range(3))
def test_costs_decide_the_class_and_leave_the_probabilities_true(database, seed):
    training, classes, new = awkward_task(seed, rows=150)
    model = c45py.fit(training, classes, costs={classes[0]: 4.5}, soft_thresholds=seed == 1)
    assert_agrees(database, model, new)


def test_sqlite_takes_no_word_for_zero_and_no_missing_column_for_text():
    numbers = c45py.fit({"x": [0, 0, 9, 9]}, ["low", "low", "high", "high"])
    assert predicted("sqlite", numbers, "VARCHAR", ["wide"]) == [None]
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        query("sqlite", numbers.to_sql(), {"other": "DOUBLE"}, [[1]])


@in_each_database
def test_names_stay_text(database):
    names = [*AWKWARD, "'); DROP TABLE cases; --", "a\rb", "*/"]
    attribute = 'x" FROM cases; --\n\\'
    model = c45py.fit(c45py.read({attribute: names * 2, "y": names[::-1] * 2}, discrete=[0]))
    columns, rows = query_records(database, model.to_sql(), model.schema, [{attribute: n} for n in names])
    assert [row[0] for row in rows] == names[::-1]
    assert columns[1:-2] == [f"P({name})" for name in model.schema.classes]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"a": [1, 1, 2, 2], "A": [0] * 4}, "differs only in letter case"),
        ({"a": ["p\udc80", "p\udc80", "q", "q"]}, "is not Unicode"),
        ({"C45py_row": [1, 1, 2, 2]}, "numbers the rows in a column c45py_row"),
        ({"a\0": [1, 1, 2, 2]}, "zero byte"),
    ],
)
def test_what_sql_cannot_say_is_refused(columns, message, tmp_path):
    with pytest.raises(c45py.OutputError, match=message):
        c45py.fit(columns, list("xxyy")).export(tmp_path / "tree.sql")
    assert not list(tmp_path.iterdir())


@pytest.mark.filterwarnings("ignore::c45py.C45Warning")
def test_more_classes_than_a_result_has_columns_are_refused():
    with pytest.raises(c45py.OutputError, match="the limit is 1,600"):
        c45py.fit({"x": [0] * 1601}, [f"c{at}" for at in range(1601)]).to_sql()


SCHEMA = Schema(
    (Attribute("n", "continuous"), Attribute('"d"', "discrete", ("it's", "b", "c"))), ("p", "q'", "r")
)
TENTH = float(np.float32(0.1))


def at_most(threshold):
    return CodedCondition(CONTINUOUS, 0, 0, 2, threshold)


@in_each_database
def test_the_first_rule_that_fires_wins(database):
    above = CodedCondition(CONTINUOUS, 0, 1, 2, TENTH)
    rules = (
        CodedRule(1, (above,), 0, 0.9),  # Too inaccurate to fire.
        CodedRule(2, (at_most(TENTH), CodedCondition(DISCRETE, 1, 0, 3)), 0, 0.1),
        CodedRule(3, (CodedCondition(SUBSET, 1, 1, 2, groups=(1, 1, -1)),), 1, 0.1),
    )
    cells = itertools.product([0.1, highest_at_most(TENTH), 0.10000001, None], ["it's", "c", "new", None])
    cases = [{"n": n, '"d"': d} for n, d in cells]
    names, rows = query_records(database, rules_sql(RuleList(SCHEMA, rules, 2)), SCHEMA, cases)
    assert names == ["prediction", "c45py_row", "n", '"d"']
    assert [row[0] for row in rows] == ["p", *"rrr"] * 2 + ["q'", *"rrr"] * 2


@in_each_database
def test_no_rules_and_a_rule_with_thousands_of_conditions(database):
    long = CodedRule(1, tuple(at_most(float(at)) for at in range(1500)), 0, 0.1)
    for rules, expected in (((), ["r", "r"]), ((long,), ["p", "r"])):
        _, rows = query(database, rules_sql(RuleList(SCHEMA, rules, 2)), {"n": "DOUBLE"}, [[0], [1]])
        assert [row[0] for row in rows] == expected


@pytest.mark.filterwarnings("ignore::c45py.C45Warning")
@in_each_database
@pytest.mark.parametrize("seed", range(6))
def test_learned_rules_predict_alike(database, seed):
    training, classes, new = awkward_task(seed, rows=200)
    rules = c45py.fit_rules(training, classes, subsets=seed % 2 == 0, jobs=1)
    _, rows = query_records(database, rules.to_sql(), rules.schema, new)
    assert [row[0] for row in rows] == list(rules.predict(new))
