"""Dates, times, durations, amounts, ordered levels and further unknown words, in both kinds of query."""

import csv
import datetime
import sqlite3
import warnings
from contextlib import closing

import numpy as np
import pytest
from databases import DATABASES, QUICK_DIALECTS, RUN_DIALECTS, query, query_records
from plain_checks import assert_agrees, assert_rows_agree, parsed
from support.commands import PROJECT, run

import c45py
from c45py.api.model import tree_of
from c45py.export.sql.dialect_names import DIALECT_NAMES

pytestmark = pytest.mark.filterwarnings("ignore::c45py.C45Warning")
INPUTS = PROJECT / "tests" / "data" / "inputs"
START = datetime.datetime(1965, 3, 1)
LEVELS = ["low", "it's mid", "high", "top", "a\\b", "max"]
CELL_OF = {
    "date": lambda at: START.date() + datetime.timedelta(days=int(at * 20_000)),
    # Float32 keeps these only to a minute or so.
    "timestamp": lambda at: START + datetime.timedelta(seconds=round(at * 1.9e9, 3)),
    "time": lambda at: (START + datetime.timedelta(seconds=round(at * 86_399))).time(),
    "duration": lambda at: datetime.timedelta(seconds=round(at * 400_000 - 150_000, 3)),
    "level": lambda at: LEVELS[int(at * len(LEVELS))],
}
STEPS = {
    "date": [datetime.timedelta(days=days) for days in (-1, 0, 1)],
    "timestamp": [datetime.timedelta(seconds=seconds / 2) for seconds in range(-140, 140)],
    "time": [datetime.timedelta(seconds=seconds) for seconds in (-1, 0, 0.9, 1)],
    "duration": [datetime.timedelta(milliseconds=ms) for ms in range(-12, 12)],
}
each_measure = pytest.mark.parametrize("measure", CELL_OF)


def task(measure, learn=c45py.fit, **options):
    """A model of one such column, and cases that include those on either side of each threshold."""
    random = np.random.default_rng(0)
    places = random.random(200)
    classes = np.digitize(places + random.normal(size=200) / 20, [0.2, 0.5, 0.8]).astype(str)
    cells = [CELL_OF[measure](place) for place in places]
    ordered = {"x": LEVELS} if measure == "level" else None
    table = c45py.read({"x": cells, "y": classes}, ordered=ordered)
    assert table.schema.attributes[0].notation.measure == measure
    tree = c45py.fit(table, min_cases=10)
    thresholds = {node.condition.value for node in tree.root.walk() if node.condition}
    near = [moved(value, step) for value in thresholds for step in STEPS.get(measure, ())]
    unseen = ["unseen"] if measure == "level" else []
    return learn(table, min_cases=10, **options), [{"x": x} for x in [*cells[:60], *near, *unseen, None]]


def moved(value, step):
    if isinstance(value, datetime.time):
        return (datetime.datetime.combine(START, value) + step).time()
    return value + step


def assert_portable_agrees(database, model, cases, kind=None):
    if kind:
        _, rows = query(database, model.to_sql(), {"x": kind}, [[case["x"]] for case in cases])
    else:
        _, rows = query_records(database, model.to_sql(), model.schema, cases)
    assert [row[0] for row in rows] == list(model.predict(cases))
    if isinstance(model, c45py.Model):
        chances = [row[1 : 1 + len(model.schema.classes)] for row in rows]
        np.testing.assert_allclose(chances, model.predict_proba(cases), atol=2e-6)


@each_measure
@pytest.mark.parametrize("dialect", RUN_DIALECTS)
def test_a_plain_query(dialect, measure):
    soft, cases = task(measure, soft_thresholds=True)
    assert tree_of(soft).is_soft or measure == "level"
    assert_agrees(dialect, soft, cases)
    if dialect != "spark":
        assert_agrees(dialect, *task(measure))
        assert_agrees(dialect, *task(measure, c45py.fit_rules))


@each_measure
@pytest.mark.parametrize("database", DATABASES)
def test_the_query_without_a_dialect(database, measure):
    assert_portable_agrees(database, *task(measure, soft_thresholds=True))
    assert_portable_agrees(database, *task(measure, c45py.fit_rules))


@each_measure
def test_each_dialect_parses(measure):
    model, _ = task(measure, soft_thresholds=True)
    for dialect in DIALECT_NAMES:
        assert parsed(model.to_sql(dialect), dialect).named_selects[0] == "prediction"


def one_class_for_each(cells, **reading):
    classes = [f"c{at}" for at in range(len(cells))]
    return c45py.fit(c45py.read({"x": cells * 3, "y": classes * 3}, **reading))


@pytest.mark.parametrize("database", DATABASES)
@pytest.mark.parametrize(
    ("training", "texts"),
    [
        (
            ["1900-02-28", "1900-03-01", "1969-12-31", "2000-02-29", "2000-03-01"],
            ["1969-12-31 23:59:59", "1969-12-31T23:30-01:00", "2000-03-01 00:30:00+0100", "", "NaT"],
        ),
        (
            ["2023-05-04 08:45:00", "2023-05-04T08:45:01", "2023-05-04 20:00"],
            ["2023-05-04T08:45:00.9Z", "2023-05-04 14:15:01+05:30", "2023-05-04 8:45 PM", "2023-05-04", "?"],
        ),
        (["00:30", "8:45", "08:45:01", "20:00"], ["12:30 AM", "8:45 pm", "08:45:00.999", " 8:45 "]),
        (
            ["-01:00:00", "00:00:01.5", "26:03:00", "49:00:00"],
            ["1 day, 2:03:00", "1 days 02:03:01", "-1 days +23:00:00", "2 days", "00:00:01.6"],
        ),
    ],
)
def test_without_a_dialect_a_date_or_time_may_be_iso_text(database, training, texts):
    model = one_class_for_each(training)
    assert model.schema.attributes[0].notation.is_temporal
    assert_portable_agrees(database, model, [{"x": text} for text in training + texts], "VARCHAR")


@pytest.mark.parametrize("database", DATABASES)
def test_a_date_in_another_spelling_is_never_misread(database):
    sql = one_class_for_each(["2023-01-01", "2023-06-01"]).to_sql()
    if database == "sqlite":
        assert query(database, sql, {"x": "VARCHAR"}, [["13/04/2023"]])[1][0][1:3] == (0.5, 0.5)
    else:
        with pytest.raises(Exception, match="13/04/2023"):
            query(database, sql, {"x": "VARCHAR"}, [["13/04/2023"]])


@pytest.mark.parametrize("dialect", ["sqlite", "spark"])
def test_a_time_held_as_text_needs_no_seconds_or_leading_zero(dialect):
    texts = ["8:45", "08:45:01", "10:00"]
    model = one_class_for_each(texts)
    _, rows = query(dialect, model.to_sql(dialect), {"x": "VARCHAR"}, [[text] for text in texts])
    assert [row[0] for row in rows] == ["c0", "c1", "c2"]


@pytest.mark.parametrize("dialect", QUICK_DIALECTS)
def test_a_short_duration_may_be_held_as_a_time(dialect):
    texts = ["00:03:00", "00:03:01", "01:03:00"]
    model = one_class_for_each(texts)
    assert model.schema.attributes[0].notation.measure == "duration"
    _, rows = query(dialect, model.to_sql(dialect), {"x": "TIME"}, [[text] for text in texts])
    assert [row[0] for row in rows] == ["c0", "c1", "c2"]


@pytest.mark.parametrize("database", ["duckdb", "postgresql"])
@pytest.mark.parametrize("is_plain", [False, True])
def test_the_session_s_time_zone_plays_no_part(database, is_plain):
    texts = ["2023-05-04 08:00:00+00:00", "2023-05-04 10:00:01+02:00", "2023-05-04 09:00:00+00:00"]
    sql = one_class_for_each(texts).to_sql(database if is_plain else None)
    _, rows = query(
        database, f"SELECT prediction FROM ({sql}) AS scored", {"x": "TIMESTAMPTZ"}, [[t] for t in texts],
        setting="SET TIME ZONE 'Asia/Kolkata'",
    )  # fmt: skip
    assert rows == [("c0",), ("c1",), ("c2",)]


@pytest.mark.parametrize("dialect", QUICK_DIALECTS)
@pytest.mark.parametrize(
    ("cells", "kind", "unknown"),
    [
        ([1, 5], "INTEGER", -999),
        ([1.5, 5.5], "REAL", -99.9),
        (["2023-01-01", "2023-06-01"], "DATE", "9999-12-31"),
        (["red", "blue"], "VARCHAR", "n.a."),
    ],
)
def test_further_unknown_words(dialect, cells, kind, unknown):
    model = one_class_for_each(cells, unknown=["-999", "-99.9", "9999-12-31", "n.a."])
    cases = [{"x": x} for x in [*cells, unknown]]
    assert model.predict_proba(cases)[-1].tolist() == [0.5, 0.5]
    _, rows = query(dialect, model.to_sql(dialect), {"x": kind}, [[case["x"]] for case in cases])
    assert_rows_agree(rows, model, cases)
    if dialect in DATABASES:
        assert_portable_agrees(dialect, model, cases, kind)
        assert_portable_agrees(dialect, model, [*cases, {"x": "N.A."}], "VARCHAR")


def test_the_deepest_soft_tree_of_durations_fits_sqlite_s_parser_in_a_view():
    written = 0
    for depth in range(2, 60):
        cells = [datetime.timedelta(hours=hours) for hours in range(depth)]
        table = c45py.read({"x": cells * 2, "y": [at % 2 for at in range(depth)] * 2}, unknown=["99:00:00"])
        try:
            sql = c45py.fit(table, prune=False, soft_thresholds=True, costs={"1": 2}).to_sql("sqlite")
        except c45py.OutputError:
            continue
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute("CREATE TABLE cases (x)")
            connection.execute(f"CREATE VIEW scored AS {sql}")
        written += 1
    assert written > 10


def warnings_of(model, dialect):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model.to_sql(dialect)
    return [str(each.message) for each in caught]


@pytest.mark.parametrize("dialect", [None, "sqlite"])
def test_the_export_warns_of_what_must_be_held_as_a_number_or_a_date(dialect):
    amounts = one_class_for_each(["$1,200.50", "$5.00"])
    assert ["must hold 'x' as numbers" in text for text in warnings_of(amounts, dialect)] == [True]
    _, rows = query("sqlite", amounts.to_sql(dialect), {"x": "DOUBLE"}, [[1200.5], [5]])
    assert [row[0] for row in rows] == ["c0", "c1"]
    dates = one_class_for_each(["13/04/2023", "14/05/2023"])
    assert ["must hold 'x' as dates" in text for text in warnings_of(dates, dialect)] == [True]
    for plain_cells in ([1.5, 2.5], ["2023-04-13", "2023-05-14"], ["a", "b"]):
        assert warnings_of(one_class_for_each(plain_cells), dialect) == []


@pytest.mark.parametrize(
    ("folder", "message"),
    [
        ("export-decimal-comma", "must hold 'dose' as numbers"),
        ("sql-trimmed-names", "from 'rain ' to 'rain'"),
    ],
)
def test_the_commands_warn(folder, message, tmp_path):
    table = tmp_path / "t.csv"
    header, *cases = (INPUTS / folder / "t.csv").read_text().splitlines(keepends=True)
    table.write_text(header + "".join(cases) * 3)  # Four cases are too few for a rule.
    assert message in run("c45", "-f", "t.csv", "--export", "t.sql", cwd=tmp_path).stderr
    assert (
        message
        in run("c45rules", "-f", "t.csv", "--export", "r.sql", "--dialect", "sqlite", cwd=tmp_path).stderr
    )
    assert message in run("c45", "--model", "t.tree", "--export", "again.sql", cwd=tmp_path).stderr
    assert "AS segment" in (tmp_path / "r.sql").read_text()


@pytest.mark.parametrize("dialect", [None, "duckdb"])
def test_a_file_that_duckdb_reads_with_its_own_types(dialect):
    path = INPUTS / "sql-typed-values" / "t.csv"
    with pytest.importorskip("duckdb").connect() as connection:
        connection.read_csv(str(path)).create_view("cases")
        rows = connection.execute(c45py.fit(path).to_sql(dialect)).fetchall()
    assert [row[0] for row in rows] == [
        case["outcome"] for case in csv.DictReader(path.read_text().splitlines())
    ]
