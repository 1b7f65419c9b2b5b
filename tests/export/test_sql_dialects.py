"""The plain query of each dialect answers as the model does. What has no server here is only parsed."""

import math
import re

import numpy as np
import pytest
from databases import QUICK_DIALECTS, RUN_DIALECTS, query, query_records, server
from hand_made import model_with_an_unheld_value
from hypothesis import given, settings
from plain_checks import assert_agrees, assert_rows_agree, parsed
from support.commands import SAMPLES
from support.library_cases import AWKWARD, OPTIONS, SEEDS, awkward_task, staircase

import c45py
from c45py.api.model import tree_of
from c45py.data.schema import Attribute, Schema
from c45py.engine.layout import CONTINUOUS, NODE, Arrays
from c45py.export.sql.dialect_names import DIALECT_NAMES
from c45py.rules.rule_list import CodedCondition, CodedRule, RuleList
from c45py.rules.sql import rules_sql
from c45py.tree.tree import Tree

pytestmark = pytest.mark.filterwarnings("ignore::c45py.C45Warning")
in_quick_databases = pytest.mark.parametrize("dialect", QUICK_DIALECTS)
in_each_database = pytest.mark.parametrize("dialect", RUN_DIALECTS)
in_each_dialect = pytest.mark.parametrize("dialect", DIALECT_NAMES)
ONLY_PARSED = [name for name in DIALECT_NAMES if name not in RUN_DIALECTS]
HOSTILE = [*AWKWARD, "'); DROP TABLE cases; --", "a\rb", "*/", "${java.version}", "ends\\\nhere", "😀", "`]"]


def one_class_for_each(values, name="x"):
    return c45py.fit(c45py.read({name: values * 4, "y": [f"is {v}" for v in values] * 4}, discrete=[name]))


def matched(dialect, model, kind, cells):
    """Each cell's class in a table with one column, or None where the cell went down every branch."""
    _, rows = query(dialect, model.to_sql(dialect), {"x": kind}, [[cell] for cell in cells])
    return [row[0] if max(row[2:-1]) == 1 else None for row in rows]


def plainly_named(seed, rows=200):
    """An awkward task, but with column names that every database allows."""
    training, classes, new = awkward_task(seed, rows)
    renamed = [
        [dict(zip("abcde", case.values(), strict=True)) for case in cases] for cases in (training, new)
    ]
    return renamed[0], classes, renamed[1]


@in_quick_databases
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(seed=SEEDS, options=OPTIONS)
def test_unknowns_groups_soft_thresholds_costs_and_awkward_names(dialect, seed, options):
    training, classes, new = awkward_task(seed)
    costs = {classes[0]: 3} if seed % 3 == 0 else None
    assert_agrees(dialect, c45py.fit(training, classes, jobs=1, costs=costs, **options), new)


@pytest.mark.parametrize(
    "options", [{"subsets": True, "soft_thresholds": True}, {"prune": False}], ids=["soft groups", "unpruned"]
)
def test_the_same_in_spark(options):
    training, classes, new = awkward_task(5)
    assert_agrees("spark", c45py.fit(training, classes, costs={classes[0]: 3}, **options), new)


@in_each_database
def test_learned_rules(dialect):
    for seed in range(1 if dialect == "spark" else 6):
        training, classes, new = awkward_task(seed, rows=200)
        assert_agrees(dialect, c45py.fit_rules(training, classes, subsets=seed % 2 == 0, jobs=1), new)


@in_quick_databases
def test_rules_that_cannot_fire_keep_their_segments_and_long_rules_fit(dialect):
    schema = Schema((Attribute("n", "continuous"),), ("p", "q", "r"))
    at_most = [CodedCondition(CONTINUOUS, 0, 0, 2, float(at)) for at in range(1500)]
    rules = (CodedRule(7, (at_most[5],), 0, 0.9), CodedRule(3, tuple(at_most), 1, 0.1))
    for listed, expected in ((rules, [("q", 2), ("r", 3), ("r", 3)]), ((), [("r", 1)] * 3)):
        sql = rules_sql(RuleList(schema, listed, 2), dialect)
        names, rows = query(dialect, sql, {"n": "DOUBLE"}, [[0], [1], [None]])
        assert names == ["prediction", "segment", "n"]
        assert [row[:2] for row in rows] == expected


@in_each_database
@pytest.mark.parametrize("soft", [False, True])
def test_values_on_either_side_of_each_threshold(dialect, soft):
    """Far from 0, a soft threshold's share is wrong unless the value is first rounded to float32."""
    random = np.random.default_rng(0)
    x = random.normal(size=150).round(2)
    model = c45py.fit(
        {"x": 4000 + x}, np.digitize(x + random.normal(size=150) / 3, [-0.5, 0.5]), soft_thresholds=soft
    )
    nodes = tree_of(model).nodes
    assert tree_of(model).is_soft == soft
    bounds = np.unique([nodes[field] for field in ("lower", "threshold", "upper")])
    halfways = [(float(b) + float(np.nextafter(b, np.float32(way)))) / 2 for b in bounds for way in (0, 1e9)]
    near = [math.nextafter(x, way) for x in halfways for way in (0, x, 1e9)] + bounds.tolist()
    assert_agrees(dialect, model, [{"x": x} for x in [*near, *(4000 + random.normal(size=50)).tolist()]])


@in_quick_databases
@pytest.mark.parametrize("kind", ["REAL", "DECIMAL(5,1)", "INTEGER"])
def test_a_threshold_holds_for_any_type_of_number(dialect, kind):
    numbers = [1, 2, 3, 4] if kind == "INTEGER" else [0.1, 0.7, 1.1, 1.7]
    model = c45py.fit({"x": numbers * 3}, [f"is {n}" for n in numbers] * 3)
    assert matched(dialect, model, kind, [*numbers, None]) == [*(f"is {n}" for n in numbers), None]


@in_each_database
def test_typed_codes_and_booleans(dialect):
    codes = one_class_for_each(["1", "2", "007"])
    assert matched(dialect, codes, "INTEGER", [1, 7, 3, None]) == ["is 1", "is 007", None, None]
    assert matched(dialect, codes, "DECIMAL(5,2)", ["2.00", "2.50"]) == ["is 2", None]
    assert matched(dialect, codes, "VARCHAR", ["007", "1", "new"]) == ["is 007", "is 1", None]
    for no, yes in (("False", "True"), ("f", "t"), ("no", "yes"), ("0", "1")):
        flags = one_class_for_each([no, yes])
        is_old_duckdb = dialect == "duckdb" and pytest.importorskip("duckdb").__version__.startswith("1.0.")
        if not (is_old_duckdb and yes == "yes"):  # It refuses to take that word for a boolean.
            assert matched(dialect, flags, "BOOLEAN", [True, False, None]) == [f"is {yes}", f"is {no}", None]
        assert matched(dialect, flags, "VARCHAR", [yes, no, "maybe"]) == [f"is {yes}", f"is {no}", None]


@in_each_database
def test_values_that_a_collation_would_take_for_one(dialect):
    values = ["a", "A", "e", "é"]
    assert matched(dialect, one_class_for_each(values), "VARCHAR", [*values, "è"]) == [
        *(f"is {value}" for value in values),
        None,
    ]


@in_each_database
def test_names_stay_text(dialect):
    attribute = "x\"`]' FROM cases; --\n\\"
    model = c45py.fit(c45py.read({attribute: HOSTILE * 2, "y": HOSTILE[::-1] * 2}, discrete=[0]))
    _, rows = query(dialect, model.to_sql(dialect), {attribute: "VARCHAR"}, [[name] for name in HOSTILE])
    assert [row[0] for row in rows] == HOSTILE[::-1]


@pytest.mark.parametrize(
    ("dialect", "change", "undo"),
    [
        ("mysql", "SET sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES'", "SET sql_mode = DEFAULT"),
        ("postgresql", "SET standard_conforming_strings = off", "RESET standard_conforming_strings"),
    ],
)
def test_a_backslash_means_the_same_in_the_other_mode(dialect, change, undo):
    values = ["a\\", "\\n", "\\'"]
    model = one_class_for_each(values)
    expected = matched(dialect, model, "VARCHAR", values)
    with server(dialect).cursor() as cursor:
        cursor.execute(change)
        try:
            cursor.execute(model.to_sql(dialect))
            assert [row[0] for row in cursor.fetchall()] == expected == [f"is {v}" for v in values]
        finally:
            cursor.execute(undo)


@in_quick_databases
def test_the_result_has_its_own_columns_and_then_the_table_s(dialect):
    model = c45py.fit({"segment": [1, 1, 2, 2], "absent": [0] * 4}, ["a", "a", "A", "A"])
    with pytest.warns(c45py.C45Warning, match="the query adds its own 'segment'"):
        sql = model.to_sql(dialect)
    types = {"id": "VARCHAR", "prediction": "VARCHAR", "segment": "INTEGER"}
    names, rows = query(dialect, sql, types, [["9", "old", 2], ["007", "old", 1]])
    assert names == ["prediction", "segment", "P(A)", "P(a) 2", "id", "prediction", "segment"]
    assert rows == [("A", 2, 1, 0, "9", "old", 2), ("a", 1, 0, 1, "007", "old", 1)]


@in_quick_databases
def test_long_names_of_classes_stay_apart_in_a_view(dialect):
    classes = ["é" * 70 + end for end in "abc"]
    model = c45py.fit({"x": [1, 2, 3] * 3}, classes * 3)
    names, rows = query(dialect, model.to_sql(dialect), {"x": "DOUBLE"}, [[3]])
    assert len(set(names)) == 6
    assert rows == [(classes[2], 3, 0, 0, 1, 3)]


@in_quick_databases
def test_odd_trees(dialect):
    assert_agrees(dialect, model_with_an_unheld_value(), [{"x": x} for x in ("a", "b", "c", "rare", None)])
    for classes in ("abb", "aaa", "abc"):
        assert_agrees(dialect, c45py.fit({"x": [1, 1, 1]}, list(classes)), [{"x": 1}, {"x": None}])


@in_quick_databases
def test_weights_that_do_not_add_up_and_a_leaf_that_gives_none(dialect):
    nodes = np.zeros(5, NODE)
    nodes["kind"][:2], nodes["n_branches"][:2], nodes["first_branch"][:2] = CONTINUOUS, 2, [1, 3]
    for field in ("lower", "threshold", "upper"):
        nodes[field][:2] = [5, 2]
    nodes["items"] = [20, 9, 8, 5, 3]
    weights = np.float32([[9, 9, 2], [5, 2, 2], [1, 5, 1], [4, 0, 1], [0, 0, 0]])
    schema = Schema((Attribute("x", "continuous"),), ("p", "q", "r"))
    model = c45py.Model(Tree(schema, Arrays(nodes, weights, np.zeros(0, np.int16))))
    assert_agrees(dialect, model, [{"x": x} for x in (1, 3, 9, None)])


@in_quick_databases
@pytest.mark.parametrize(
    ("classes", "costs"),
    [("ab", None), ("abc", None), ("abbcc", None), ("aaab", {"b": 3}), ("aaaaaaabc", {"b": 7, "c": 7}),
     ("abbbbbbbc", {"c": 7}), ("abbbc", {"a": 3})],
)  # fmt: skip
def test_a_leaf_whose_classes_tie_gives_the_first(dialect, classes, costs):
    model = c45py.fit({"x": [1] * len(classes)}, list(classes), costs=costs)
    _, rows = query(dialect, model.to_sql(dialect), {"x": "DOUBLE"}, [[1]])
    assert [rows[0][0]] == list(model.predict([{"x": 1}]))


@in_quick_databases
def test_a_tree_of_a_thousand_nodes(dialect):
    random = np.random.default_rng(1)
    columns = {name: random.integers(0, 20, 2000) / 10 for name in "ab"}
    columns |= {name: random.choice(list("pqrs"), 2000) for name in "cdefg"}
    model = c45py.fit(columns, random.choice(list("xyz"), 2000), prune=False, subsets=True)
    assert len(model) > 1000
    assert len(model.to_sql(dialect)) < 1000 * len(model)
    cases = [{name: column[at].item() for name, column in columns.items()} for at in range(50)]
    assert_agrees(dialect, model, cases + [{**case, name: None} for case in cases[:3] for name in "abc"])


@in_quick_databases
def test_a_test_with_hundreds_of_branches_and_classes(dialect):
    codes = np.repeat(np.arange(130), 8)
    columns = {"shop": [f"shop {code}" for code in codes], "x": np.tile([0, 0, 0, 0, 1, 1, 1, 1], 130)}
    two_classes = c45py.fit(columns, (columns["x"] * (codes % 3 > 0) + codes % 2) % 2, prune=False)
    many_classes = c45py.fit(columns, codes)
    assert len(two_classes) > 250
    assert len(two_classes.to_sql(dialect)) < 700 * len(two_classes)
    cases = [{"shop": shop, "x": x} for shop in ("shop 1", "shop 129", "new", None) for x in (0, 1, None)]
    assert_agrees(dialect, two_classes, cases)
    assert_agrees(dialect, many_classes, cases)


def deepest_staircase(dialect):
    """The deepest that is not refused."""
    allowed, refused = 1, 320
    while refused - allowed > 1:
        depth = (allowed + refused) // 2
        try:
            staircase(depth).to_sql(dialect)
            allowed = depth
        except c45py.OutputError:
            refused = depth
    return staircase(allowed), allowed


@in_each_database
def test_the_deepest_tree_that_is_written_runs(dialect):
    model, depth = deepest_staircase(dialect)
    assert depth >= 40
    assert_agrees(dialect, model, [{"x": x} for x in (0, depth - 1, depth, None)])


@in_each_dialect
def test_a_deeper_tree_is_refused_with_the_remedy(dialect, tmp_path):
    with pytest.raises(c45py.OutputError, match=r"too deep for (?s:.*)max_leaves=") as refusal:
        staircase(1200).export(tmp_path / "tree.sql", dialect=dialect)
    assert ("without dialect=" in str(refusal.value)) == (dialect in ("sqlite", "duckdb", "postgresql"))
    assert not list(tmp_path.iterdir())


def test_sql_server_gets_no_more_than_ten_cases_inside_one_another():
    for depth in (5, 9, 10, 11, 40):
        code = re.sub("--.*", "", staircase(depth).to_sql("sqlserver"))
        steps = [1 if word == "CASE" else -1 for word in re.findall(r"\b(CASE|END)\b", code)]
        assert max(np.cumsum(steps)) <= 10


def test_the_text_grows_as_the_tree_does():
    small, large = (len(staircase(depth).to_sql("postgresql")) for depth in (50, 200))
    assert large < 4.5 * small


def test_a_query_that_is_too_long_or_too_wide_is_refused():
    random = np.random.default_rng(0)
    columns = {name: random.choice(list("pqrs"), 12_000) for name in "abcdefg"}
    large = c45py.fit(columns, random.integers(0, 4, 12_000), prune=False)
    with pytest.raises(c45py.OutputError, match="too large for BigQuery.*1,000,000 bytes"):
        large.to_sql("bigquery")
    with pytest.raises(c45py.OutputError, match="a column for each of 1,000 classes"):
        c45py.fit({"x": [0] * 1000}, [f"c{at}" for at in range(1000)]).to_sql("oracle")


@pytest.mark.parametrize(
    ("dialect", "names", "message"),
    [
        ("oracle", ['a"b'], "Oracle does not allow the '\"'"),
        ("bigquery", ["price ($)"], r"BigQuery does not allow the '\('"),
        ("mysql", ["😀"], "does not allow"),
        ("spark", ["${x}"], "does not allow"),
        ("mysql", ["x" * 65], "allows 64 characters in a name"),
        ("oracle", ["é" * 65], "allows 128 bytes in a name"),
        ("postgresql", ["x" * 63 + "a", "x" * 63 + "b"], "differs only after 63 bytes"),
        ("duckdb", ["a", "A"], "differs only in letter case"),
        ("snowflake", ["a\0"], "zero byte"),
    ],
)
def test_a_name_that_the_database_cannot_have_is_refused(dialect, names, message):
    columns = {names[0]: [1, 1, 2, 2]} | {name: [0] * 4 for name in names[1:]}
    with pytest.raises(c45py.OutputError, match=message):
        c45py.fit(columns, list("xxyy")).to_sql(dialect)


def test_postgresql_tells_letter_cases_apart_and_cuts_long_names_alike():
    cases = [{"A": 0, "a": a, "x" * 70: x} for a in (1, 2) for x in (1, 2)]
    assert_agrees("postgresql", c45py.fit(cases * 3, list("pqrs") * 3), cases)


@pytest.mark.parametrize(("given_name", "hint"), [("postgres", "postgresql"), ("mariadb", "mysql"), (7, "")])
def test_an_unknown_dialect_is_refused(given_name, hint):
    with pytest.raises(c45py.OptionError, match=f"no dialect of SQL.*{hint}"):
        c45py.fit(SAMPLES / "golf").to_sql(given_name)


@in_each_dialect
def test_the_query_parses_and_is_plain(dialect):
    exp = pytest.importorskip("sqlglot").exp
    training, classes, _ = plainly_named(3)
    tree = c45py.fit(training, classes, subsets=True, soft_thresholds=True, costs={classes[0]: 2})
    hostile = c45py.fit(c45py.read({"a": HOSTILE * 2, "y": HOSTILE[::-1] * 2}, discrete=[0]))
    for model in (tree, hostile, c45py.fit_rules(training, classes)):
        statement = parsed(model.to_sql(dialect), dialect)
        assert statement.named_selects[:2] == ["prediction", "segment"]
        assert not list(statement.find_all(exp.Join, exp.Window, exp.Union, exp.Order))


@pytest.mark.parametrize("dialect", ONLY_PARSED)
def test_what_is_only_parsed_is_right_once_sqlglot_translates_it(dialect):
    exp = pytest.importorskip("sqlglot").exp
    training, classes, new = plainly_named(3)
    for model in (c45py.fit(training, classes, subsets=True), c45py.fit_rules(training, classes)):
        statement = parsed(model.to_sql(dialect), dialect)
        for collation in list(statement.find_all(exp.Collate)):
            collation.replace(collation.this)
        # DuckDB would take some dialects' fractions for decimals, whose products overflow.
        runner = "sqlite" if dialect in ("oracle", "bigquery") else "duckdb"
        _, rows = query_records(runner, statement.sql(runner, comments=False), model.schema, new)
        assert_rows_agree(rows, model, new)


@in_each_dialect
def test_a_reviewer_sees_each_comparison_and_what_is_expected(dialect):
    sql = c45py.fit(SAMPLES / "golf").to_sql(dialect)
    assert re.search(r"cases\..humidity. <= 75\.0000038146972\d+\S* THEN 1  -- humidity <= 75 -> yes", sql)
    assert "--   'outlook': text: 'sunny', 'overcast', 'rainy'\n--   'humidity': a number\n" in sql
    assert "temperature" not in sql


@pytest.mark.parametrize(
    ("dialect", "explain", "sign"),
    [
        ("sqlite", "EXPLAIN QUERY PLAN", "USING INDEX"),
        ("duckdb", "EXPLAIN", r"Filters:\W+id|INDEX_SCAN"),
        ("postgresql", "EXPLAIN", "Index Cond"),
        ("mysql", "EXPLAIN", "'const'"),
    ],
)
def test_a_filter_is_pushed_down(dialect, explain, sign):
    sql = c45py.fit({"x": [1, 2, 3] * 3}, list("abc") * 3).to_sql(dialect)
    filtered = f"{explain} SELECT * FROM ({sql}) AS scored WHERE id = 7"
    _, plan = query(dialect, filtered, {"id": "INTEGER UNIQUE", "x": "DOUBLE"}, [[at, 1] for at in range(9)])
    assert re.search(sign, str(plan).replace("\\n", " "))
