"""Weights are never called cases, and costs leave the counts and the probabilities true."""

import numpy as np
import pytest

import c45py

X = {"x": [0] * 50 + [1] * 40}
Y = ["ok"] * 49 + ["fraud"] * 11 + ["ok"] * 30


def run_module(source):
    module = {}
    exec(source, module)
    return module


def test_a_weighted_tree_says_weight():
    model = c45py.fit(X, Y, class_weight={"fraud": 5})
    assert model.root.cases == 134
    assert "weight 134" in model.to_dot()
    assert "case" not in model.to_dot()
    assert "-> fraud  (training weight 50 of 80)" in str(model.explain({"x": 1}))
    assert "share of training weight" in model.to_rules()


def test_costs_leave_counts_true():
    model = c45py.fit(X, Y, costs={"fraud": 5})
    leaf = model.root.children[1]
    assert (leaf.prediction, leaf.cases, leaf.class_weights) == ("fraud", 40, {"fraud": 10, "ok": 30})
    assert "90 cases" in model.to_dot()
    assert "then class = fraud  [fraud 10/40, ok 30/40]" in model.to_rules()
    assert "costs: {5, 1}" in model.to_rules()
    assert str(model.explain({"x": 1})).splitlines()[1:] == [
        "-> fraud  (10 of 40 training cases)",
        "Prediction: fraud (25.0%), which has the least expected cost",
    ]


@pytest.mark.parametrize("costs", [{"b": 4}, {"a": 0.3, "c": 0.7}])
def test_exported_python_and_explanations_decide_as_predict_does(costs):
    random = np.random.default_rng(0)
    cells = random.normal(size=(300, 3))
    classes = np.array(list("abc"))[np.digitize(cells.sum(axis=1) + random.normal(size=300), [0.5, 1.5])]
    cells[random.random(cells.shape) < 0.2] = np.nan
    model = c45py.fit(cells, classes, costs=costs, soft_thresholds=True)
    module = run_module(model.to_python())
    for row, predicted, chances in zip(cells, model.predict(cells), model.predict_proba(cells), strict=True):
        case = dict(zip(("x0", "x1", "x2"), row, strict=True))
        assert module["predict"](case) == model.explain(list(row)).prediction == predicted
        assert list(module["predict_proba"](case).values()) == pytest.approx(chances, abs=1e-12)


def test_a_module_lists_only_the_classes_that_a_leaf_has():
    model = c45py.fit({"x": np.arange(600) // 3}, [f"c{at // 3}" for at in range(600)], textbook=True)
    leaves = [node for node in run_module(model.to_python())["NODES"] if "test" not in node]
    assert [len(leaf["class_weights"]) for leaf in leaves] == [1] * 200
