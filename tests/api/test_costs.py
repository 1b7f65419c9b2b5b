"""Costs steer the learning as class weights do, and leave counts and probabilities true."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from support.commands import SAMPLES
from support.library_cases import OPTIONS, SEEDS, awkward_task

import c45py
from c45py.api.model import tree_of

pytestmark = pytest.mark.filterwarnings("ignore::c45py.C45Warning")

CLAIMS = pd.read_csv(SAMPLES / "claims.csv").drop(columns="claim")
NEW_CLAIMS = pd.read_csv(SAMPLES / "claims-test.csv").drop(columns="claim")
IS_FRAUD = CLAIMS["outcome"] == "fraud"
COSTS = st.sampled_from([0.01, 0.3, 1, 2.5, 7, 1000])
STORED = Path(__file__).parent / "stored"


@settings(max_examples=30, deadline=None)
@given(SEEDS, OPTIONS, COSTS)
def test_the_tree_is_the_class_weighted_one_and_predicts_the_least_expected_cost(seed, options, cost):
    training, truth, new = awkward_task(seed)
    model = c45py.fit(training, truth, costs={truth[0]: cost}, **options)
    weighted = c45py.fit(training, truth, class_weight={truth[0]: cost}, **options)
    assert tree_of(model).nodes.tobytes() == tree_of(weighted).nodes.tobytes()
    assert model.predict(new).tolist() == weighted.predict(new).tolist()

    cost_of_missing = model.predict_proba(new) * model.schema.costs
    chosen = [model.schema.classes.index(name) for name in model.predict(new)]
    np.testing.assert_allclose(cost_of_missing[range(len(new)), chosen], cost_of_missing.max(axis=1))
    counts = pd.Series(truth).value_counts().to_dict()
    assert model.root.class_weights == pytest.approx(counts, rel=1e-4)


@settings(max_examples=30, deadline=None)
@given(SEEDS, COSTS, COSTS, st.sampled_from([{}, {"prune": False}, {"subsets": True}, {"max_leaves": 6}]))
def test_the_mean_probability_on_complete_training_cases_is_the_true_rate(seed, first, second, options):
    random = np.random.default_rng(seed)
    cases = {"x": random.normal(size=300), "kind": random.choice(list("abcde"), 300)}
    truth = np.digitize(cases["x"] + (cases["kind"] == "a") + random.normal(size=300), [0.5, 2])
    model = c45py.fit(cases, truth, costs={1: first, 2: second}, **options)
    rates = [np.mean(truth == int(name)) for name in model.schema.classes]
    np.testing.assert_allclose(model.predict_proba(cases).mean(axis=0), rates, atol=1e-5)
    leaves = [node.cases for node in model.walk() if node.is_leaf]
    np.testing.assert_allclose(leaves, np.bincount(model.apply(cases) - 1, minlength=len(leaves)), rtol=1e-4)


def test_the_printed_tree_and_the_json_count_real_cases(tmp_path):
    cases = {"x": list("aaaaaaaabbbbbbbbbbbb"), "class": ["bad"] * 2 + ["good"] * 18}
    model = c45py.fit(cases, costs={"bad": 10}, prune=False)
    assert str(model).splitlines()[-2:] == ["x = a: bad (8.0/6.0)", "x = b: good (12.0)"]
    assert model.predict_proba({"x": ["a"]}).tolist() == [pytest.approx([0.25, 0.75])]
    model.save(tmp_path / "m.json")
    document = json.loads((tmp_path / "m.json").read_text())
    assert document["version"] == 2
    leaf = document["nodes"][1]
    assert (leaf["cases"], leaf["errors"], leaf["class_weights"]) == (8, 6, [2, 6])
    assert leaf["weighted"] == {"cases": 26, "errors": 6, "class_weights": [20, 6]}


@pytest.mark.parametrize("learn", [c45py.fit, c45py.fit_rules])
def test_a_model_keeps_its_costs_and_only_then_needs_a_new_version(learn, tmp_path):
    model = learn(CLAIMS, costs={"fraud": 5})
    model.save(tmp_path / "costs.json")
    for kept in (c45py.load(tmp_path / "costs.json"), pickle.loads(pickle.dumps(model))):
        assert dict(zip(kept.schema.classes, kept.schema.costs, strict=True)) == {"fraud": 5, "honest": 1}
        assert (str(kept), kept.to_python()) == (str(model), model.to_python())
    learn(CLAIMS, costs={}).save(tmp_path / "plain.json")
    assert json.loads((tmp_path / "plain.json").read_text())["version"] == 1


def test_costs_multiply_the_other_weights_and_only_they_are_taken_out():
    weights = np.arange(len(CLAIMS)) % 3 + 1
    data = c45py.read(CLAIMS, weights=weights)
    model = c45py.fit(data, costs={"fraud": 4}, class_weight={"fraud": 2})
    assert model.predict(NEW_CLAIMS).tolist() == (
        c45py.fit(data, class_weight={"fraud": 8}).predict(NEW_CLAIMS).tolist()
    )
    assert model.root.class_weights["fraud"] == 2 * weights[IS_FRAUD].sum()
    assert "weight" in str(model.explain(NEW_CLAIMS[:1]))
    assert "weight" not in str(c45py.fit(CLAIMS, costs={"fraud": 4}).explain(NEW_CLAIMS[:1]))


def test_rules_are_those_of_repeated_cases_with_their_errors_among_real_ones():
    rules = c45py.fit_rules(CLAIMS, costs={"fraud": 5}, min_cases=20)
    repeated = c45py.fit_rules(c45py.read(CLAIMS, weights=np.where(IS_FRAUD, 5, 1)), min_cases=20)
    assert [rule.conditions for rule in rules] == [rule.conditions for rule in repeated]
    assert rules.predict(NEW_CLAIMS).tolist() == repeated.predict(NEW_CLAIMS).tolist()
    assert {rule.prediction for rule in rules} == {"fraud", "honest"}
    for rule, weighted in zip(rules, repeated, strict=True):
        factor = 5 if rule.prediction == "fraud" else 1 / 5
        odds = factor * weighted.error / (1 - weighted.error)
        assert rule.error == pytest.approx(odds / (1 + odds), rel=1e-5)
        assert f"[{100 * (1 - rule.error):.1f}%]" in str(rules)


@pytest.mark.parametrize("learn", [c45py.fit, c45py.fit_rules])
def test_the_mean_cost_stands_beside_that_of_the_best_constant_guess(learn):
    model = learn(CLAIMS, costs={"fraud": 20}, min_cases=40)
    cases = NEW_CLAIMS.copy()
    cases.loc[:2, "outcome"] = "withdrawn"
    stakes = cases["outcome"].map({"fraud": 20}).fillna(1)
    evaluation = model.evaluate(cases)
    assert evaluation.costs == {"fraud": 20, "honest": 1, "withdrawn": 1}
    assert evaluation.mean_cost == pytest.approx((stakes * (model.predict(cases) != cases["outcome"])).mean())
    assert evaluation.constant_cost == pytest.approx((cases["outcome"] != "fraud").mean())


def test_cross_validation_learns_and_judges_by_the_costs():
    result = c45py.cross_validate(CLAIMS, folds=4, costs={"fraud": 5})
    weighted = c45py.cross_validate(CLAIMS, folds=4, class_weight={"fraud": 5})
    assert result.confusion.tolist() == weighted.confusion.tolist()
    fraud = result.classes.index("fraud")
    missed, false_alarms = result.confusion[fraud, 1 - fraud], result.confusion[1 - fraud, fraud]
    assert result.evaluation.mean_cost == pytest.approx((5 * missed + false_alarms) / 800)
    assert result.evaluation.constant_cost == pytest.approx(5 * 61 / 800)
    assert weighted.evaluation.mean_cost == pytest.approx(weighted.error)


@pytest.mark.parametrize(
    ("estimator", "learn"), [(c45py.C45Classifier, c45py.fit), (c45py.C45RulesClassifier, c45py.fit_rules)]
)
def test_the_estimators_take_costs_by_their_own_labels(estimator, learn):
    fitted = clone(estimator(costs={True: 5})).fit(CLAIMS.iloc[:, :-1], IS_FRAUD)
    expected = learn(CLAIMS, costs={"fraud": 5}).predict(NEW_CLAIMS) == "fraud"
    assert fitted.predict(NEW_CLAIMS.iloc[:, :-1]).tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("learn", "costs", "message"),
    [
        (c45py.fit, {"fraud": 0}, "the cost of class 'fraud' is 0"),
        (c45py.fit, {"fraud": -1}, "the cost of class 'fraud' is -1"),
        (c45py.fit, {"fraud": float("nan")}, "the cost of class 'fraud' is nan"),
        (c45py.fit, {"froud": 2}, "names 'froud', which is not a class"),
        (c45py.fit, {"fraud": 2, "Fraud": 3}, "gives 'fraud' two costs"),
        (c45py.fit, "balanced", "Give a dictionary"),
        (c45py.fit, np.ones((2, 2)), "Give a dictionary"),
        (c45py.fit_rules, {"fraud": 2.5}, "rules need whole numbers as costs, and class 'fraud' costs 2.5"),
    ],
)
def test_bad_costs_are_refused(learn, costs, message):
    with pytest.raises(c45py.OptionError, match=message):
        learn(CLAIMS, costs=costs)


@pytest.mark.parametrize("name", ["costly.tree", "costly-tree.json", "costly.rules", "costly-rules.json"])
def test_stored_models_with_costs_open(name):
    """They were made from samples/claims.csv with ``--cost fraud=5 -m 20``. Never make them again."""
    model = c45py.load(STORED / name)
    assert model.schema.costs == (5, 1)
    if "tree" in name:
        assert model.root.class_weights == {"fraud": 61, "honest": 739}
        assert model.predict_proba(NEW_CLAIMS[1:2])[0, 0] == pytest.approx(2 / 169)
        assert model.evaluate(NEW_CLAIMS).confusion.tolist() == [[20, 7], [40, 333]]
    else:
        assert model.rules[-1].error == pytest.approx(0.67, abs=0.001)
        assert model.evaluate(NEW_CLAIMS).confusion.tolist() == [[20, 7], [30, 343]]
