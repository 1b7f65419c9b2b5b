"""A model's segments, held to what pandas makes of `apply`."""

import math
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.stats import binomtest
from support.commands import SAMPLES
from support.library_cases import OPTIONS, SEEDS, awkward_task, staircase

import c45py

pytestmark = pytest.mark.filterwarnings("ignore::c45py.C45Warning")

CLAIMS = pd.read_csv(SAMPLES / "claims.csv").drop(columns="claim")
NEW_CLAIMS = pd.read_csv(SAMPLES / "claims-test.csv").drop(columns="claim")
LEARNERS = [c45py.fit, c45py.fit_rules]


def assert_is_the_groupby(model, cases, truth, training_truth):
    table = pd.DataFrame(model.segments(cases, truth)).set_index("segment")
    frame = pd.DataFrame({"segment": model.apply(cases), "truth": truth})
    frame["rated"] = frame["truth"] == frame["segment"].map(table["rate_of"])
    groups = frame.groupby("segment")["rated"].agg(["size", "mean"])
    filled = table[table["cases"] > 0].sort_index()
    overall = filled["rate_of"].map(frame["truth"].value_counts(normalize=True))

    assert sorted(table.index) == list(range(1, len(table) + 1))
    assert filled["cases"].to_dict() == groups["size"].to_dict()
    np.testing.assert_allclose(filled["share"], groups["size"] / len(frame))
    np.testing.assert_allclose(filled["rate"], groups["mean"])
    np.testing.assert_allclose(filled["lift"], groups["mean"] / overall)
    assert table.loc[table["cases"] == 0, ["rate", "lift", "rate_low"]].isna().all(axis=None)
    if len(model.schema.classes) == 2:
        counts = pd.Series(training_truth).value_counts()
        assert table["rate_of"].nunique() == 1
        assert counts[table["rate_of"].iloc[0]] == counts.min()
        assert table["rate"].fillna(-1).is_monotonic_decreasing
    else:
        assert table["rate_of"].equals(table["prediction"])
        assert table.index.is_monotonic_increasing


@settings(max_examples=30, deadline=None)
@given(SEEDS, OPTIONS, st.sampled_from([None, "costs", "class_weight"]))
def test_a_trees_segments_are_a_groupby_over_apply(seed, options, steering):
    training, truth, new = awkward_task(seed)
    if steering:
        options[steering] = {truth[0]: 7}
    model = c45py.fit(training, truth, **options)
    assert len(model.segments(training, truth)) == sum(node.is_leaf for node in model.walk())
    assert_is_the_groupby(model, training, truth, truth)
    assert_is_the_groupby(model, new, truth[: len(new)], truth)


@settings(max_examples=15, deadline=None)
@given(SEEDS, st.booleans(), st.sampled_from([None, 4]))
def test_a_rule_sets_segments_are_a_groupby_over_apply(seed, subsets, cost):
    training, truth, new = awkward_task(seed)
    rules = c45py.fit_rules(training, truth, subsets=subsets, costs=cost and {truth[0]: cost})
    assert_is_the_groupby(rules, training, truth, truth)
    assert_is_the_groupby(rules, new, truth[: len(new)], truth)
    for case, number in zip(new, rules.apply(new), strict=True):
        assert rules.explain(case).rule == [*rules, None][number - 1]


@settings(max_examples=20, deadline=None)
@given(SEEDS, OPTIONS)
def test_a_divided_case_takes_the_branch_that_gets_most_of_it(seed, options):
    training, truth, new = awkward_task(seed)
    model = c45py.fit(training, truth, **options)
    leaves = [node.index for node in model.walk() if node.is_leaf]
    for case, number in zip(new, model.apply(new), strict=True):
        arriving = {step.node.index: step.weight for step in model.explain(case).steps}
        node = model.root
        while not node.is_leaf:
            node = max(node.children, key=lambda child: arriving.get(child.index, 0))
        assert leaves[number - 1] == node.index


def test_golfs_table():
    rows = c45py.fit(SAMPLES / "golf").segments(SAMPLES / "golf.data")
    assert [row[:3] for row in rows] == [
        (2, "outlook = sunny and humidity > 75", 3),
        (4, "outlook = rainy and windy = TRUE", 2),
        (1, "outlook = sunny and humidity <= 75", 2),
        (3, "outlook = overcast", 4),
        (5, "outlook = rainy and windy = FALSE", 3),
    ]
    assert rows[0][3:7] == (3 / 14, "no", "no", 1)
    assert rows[0].lift == pytest.approx(14 / 5)


def test_bounds_on_one_attribute_are_merged():
    rates = np.arange(5, 30, 0.5)
    classes = np.where((rates > 14.5) & (rates <= 22), "bad", "good")
    for learn in LEARNERS:
        assert learn({"rate": rates}, classes).segments({"rate": rates}, classes)[0].conditions == (
            "14.5 < rate <= 22"
        )


@pytest.mark.parametrize("learn", LEARNERS)
def test_only_test_cases_give_an_interval(learn):
    model = learn(CLAIMS, costs={"fraud": 5}, min_cases=20)
    assert all(math.isnan(row.rate_low) for row in model.segments(CLAIMS[::-1]))
    assert all(math.isnan(row.rate_high) for row in model.segments(NEW_CLAIMS, held_out=False))
    assert "on training data (800 items)" in str(model.segments(CLAIMS))
    assert "on test data (800 items)" in str(model.segments(CLAIMS, held_out=True))
    for row in model.segments(NEW_CLAIMS):
        if row.cases:
            wilson = binomtest(round(row.rate * row.cases), row.cases).proportion_ci(method="wilson")
            assert (row.rate_low, row.rate_high) == pytest.approx(tuple(wilson), abs=1e-9)


@pytest.mark.parametrize("learn", LEARNERS)
def test_the_rate_is_of_the_class_that_was_rarer_in_training_whatever_the_weights(learn):
    model = learn(c45py.read(CLAIMS, weights=np.where(CLAIMS["outcome"] == "fraud", 30, 1)), min_cases=50)
    mostly_frauds = NEW_CLAIMS.sort_values("outcome")[:35]
    for each in (model, pickle.loads(pickle.dumps(model))):
        assert {row.rate_of for row in each.segments(mostly_frauds)} == {"fraud"}
        assert sum(row.cases for row in each.segments(CLAIMS)) == 800


@pytest.mark.parametrize("learn", LEARNERS)
def test_the_numbers_survive_saving(learn, tmp_path):
    model = learn(CLAIMS, costs={"fraud": 5})
    model.save(tmp_path / "m.json")
    loaded = c45py.load(tmp_path / "m.json")
    assert loaded.apply(NEW_CLAIMS).tolist() == model.apply(NEW_CLAIMS).tolist()
    assert str(loaded.segments(NEW_CLAIMS)) == str(model.segments(NEW_CLAIMS))


@pytest.mark.parametrize("learn", LEARNERS)
def test_the_csv_export_is_the_table(learn, tmp_path):
    model = learn(CLAIMS, costs={"fraud": 5})
    model.export(tmp_path / "s.csv", cases=NEW_CLAIMS)
    expected = pd.DataFrame(model.segments(NEW_CLAIMS))
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "s.csv"), expected, rtol=1e-5, check_dtype=False)
    with pytest.raises(c45py.OptionError, match="needs cases"):
        model.export(tmp_path / "none.csv")


def test_a_spreadsheet_runs_no_name_as_a_formula(tmp_path):
    cases = {"=cmd()": ["a", "a", "b", "b", "b"], "class": ["@x", "@x", "+y", "+y", "+y"]}
    c45py.fit(cases).export(tmp_path / "s.csv", cases=cases)
    assert (tmp_path / "s.csv").read_text().splitlines()[1].startswith("1,'=cmd() = a,2,0.4,'@x,'@x,1,")


@pytest.mark.parametrize("estimator", [c45py.C45Classifier, c45py.C45RulesClassifier])
def test_the_estimators_apply_to_dense_and_sparse_cases(estimator):
    random = np.random.default_rng(0)
    X = random.poisson(0.5, (200, 6)).astype(float)
    y = X[:, 0] + X[:, 1] > 1
    fitted = estimator().fit(X, y)
    X[::7, 0] = np.nan
    assert len(set(fitted.apply(X))) > 2
    assert fitted.apply(X).tolist() == fitted.model_.apply(X).tolist()
    assert fitted.apply(sparse.csr_array(X)).tolist() == fitted.apply(X).tolist()


def test_a_deep_trees_conditions_stay_short():
    rows = staircase(5000).segments({"x": [3, 4000], "class": ["odd", "even"]})
    assert [(row.segment, row.conditions) for row in rows[:2]] == [
        (4, "2 < x <= 3"),
        (4001, "3999 < x <= 4000"),
    ]


def test_a_tree_of_one_leaf_is_one_segment():
    cases = {"x": [1, 1, 1], "class": ["a", "a", "b"]}
    assert [row[:3] for row in c45py.fit(cases).segments(cases)] == [(1, "every case", 3)]
