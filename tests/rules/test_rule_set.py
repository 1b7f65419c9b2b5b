"""`fit_rules`, `RuleSet` and `C45RulesClassifier`."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from rule_tables import records_of, seeded_table
from sklearn.metrics import cohen_kappa_score
from sklearn.utils.estimator_checks import parametrize_with_checks
from support.commands import SAMPLES, run

import c45py
from c45py import C45RulesClassifier, Condition, InputError, OptionError


@pytest.fixture(scope="module")
def golf():
    return c45py.fit_rules(SAMPLES / "golf")


def test_a_rule_set_lists_and_prints_its_rules(golf):
    assert (len(golf), golf.default, [rule.number for rule in golf]) == (4, "yes", [2, 4, 1, 3])
    rule = golf.rules[2]
    assert rule.conditions == (Condition("outlook", "=", "sunny"), Condition("humidity", ">", 75))
    assert (rule.prediction, rule.error) == ("no", pytest.approx(1 - 0.25 ** (1 / 3)))
    assert str(rule) == "Rule 1: if outlook = sunny and humidity > 75 then no"
    assert str(golf).startswith("Rule 2:\n    \toutlook = overcast\n\t->  class yes  [70.7%]\n")
    assert repr(golf) == "<RuleSet: predicts 'class' with 4 rules>"
    with pytest.raises(AttributeError):
        golf.rules = ()


def test_a_case_is_explained_by_the_rule_that_fired(golf):
    found = golf.explain({"outlook": "sunny", "humidity": 90.5, "windy": None})
    assert (found.prediction, found.rule, found.values) == ("no", golf.rules[2], ("sunny", 90.5))
    assert (
        str(found) == "Rule 1:\n    outlook = sunny\n    humidity > 75  (it is 90.5)\nPrediction: no (63.0%)"
    )
    unknown = golf.explain({"outlook": "sunny", "humidity": None, "windy": None})
    assert (unknown.prediction, unknown.rule) == ("yes", None)
    assert "default class" in str(unknown)


def test_the_library_learns_what_the_commands_save(samples):
    run("c45", "-f", "labor", "-s", "-t", "3", cwd=samples, check=True)
    run("c45rules", "-f", "labor", "-c", "10", "-F", "20", "-r", "2", cwd=samples, check=True)
    options = {"subsets": True, "trials": 3, "confidence": 10, "significance": 20, "redundancy": 2}
    learned, saved = c45py.fit_rules(samples / "labor", **options), c45py.load(samples / "labor.rules")
    assert len(saved) > 1 and saved.default == learned.default
    assert list(saved) == [replace(rule, number=place) for place, rule in enumerate(learned, start=1)]


def test_every_form_of_a_rule_set_predicts_alike(tmp_path):
    rules = c45py.fit_rules(c45py.Dataset(seeded_table(1, 1500, unknown=0.1)), subsets=True, all_cuts=True)
    cases = records_of(seeded_table(2, 300, unknown=0.1))
    predicted = rules.predict(cases).tolist()
    assert {condition.operator for rule in rules for condition in rule.conditions} == {"<=", ">", "=", "in"}
    rules.save(tmp_path / "rules.json")
    for copy in (c45py.load(tmp_path / "rules.json"), pickle.loads(pickle.dumps(rules))):
        assert list(copy) == list(rules) and copy.predict(cases).tolist() == predicted
    rules.export(tmp_path / "rules.py")
    exec((tmp_path / "rules.py").read_text(encoding="utf-8"), module := {})
    assert list(map(module["predict"], cases)) == predicted
    explained = list(map(rules.explain, cases[:60]))
    assert [each.prediction for each in explained] == predicted[:60]
    assert [each.rule and each.rule.number for each in explained] == list(
        map(module["rule_number"], cases[:60])
    )


def test_names_stay_text_in_exported_python():
    nasty = ['a"\nimport os', "b\\", "'''"]
    cases = {"x\n#": nasty * 20}
    rules = c45py.fit_rules(cases, nasty * 20)
    exec(rules.to_python(), module := {})
    assert [module["predict"]({"x\n#": value}) for value in nasty] == nasty
    assert "os" not in module


def test_evaluate(golf):
    on_training = golf.evaluate(SAMPLES / "golf.data")
    assert (on_training.accuracy, on_training.roc_area) == (1, None)
    # Rules decide 12 cases. All of those rules test outlook, and they test windy for 5 and humidity for 3.
    assert on_training.importances == {"outlook": 0.6, "temperature": 0, "humidity": 0.15, "windy": 0.25}
    data = c45py.read(SAMPLES / "credit-g")
    rules = c45py.fit_rules(data)
    assert rules.evaluate(data).kappa == pytest.approx(cohen_kappa_score(data.classes, rules.predict(data)))


def test_whole_weights_repeat_cases_and_others_are_refused():
    table = seeded_table(3, 200, unknown=0.1)
    weights = np.random.default_rng(0).integers(0, 4, 200)
    repeated = replace(table, values=table.values.repeat(weights, 0), classes=table.classes.repeat(weights))

    def fit(cases, weights=None):
        weights = None if weights is None else np.array(weights, np.float32)
        return list(c45py.fit_rules(c45py.Dataset(replace(cases, weights=weights)), all_cuts=True))

    assert fit(table, weights) == fit(repeated) != fit(table)
    for wrong, cause in [(weights + 0.5, "whole numbers"), (weights * 0, "zero"), (weights * 1e6, "at most")]:
        with pytest.raises(InputError, match=cause):
            fit(table, wrong)


def test_one_class_gives_no_rules():
    rules = c45py.fit_rules({"x": [1, 5, 2]}, ["a", "a", "a"])
    assert (len(rules), str(rules), rules.predict({"x": [7]}).tolist()) == (0, "Default class: a", ["a"])
    exec(rules.to_python(), module := {})
    assert module["predict"]({}) == "a"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"redundancy": 0}, "above 0"),
        ({"significance": 101}, "from 0 to 100"),
        ({"prune": False}, "does not apply to rules"),
        ({"subset": True}, "Did you mean subsets"),
        ({"anealing": True}, "Did you mean annealing"),
    ],
)
def test_wrong_options(options, message):
    with pytest.raises(OptionError, match=message):
        c45py.fit_rules(SAMPLES / "golf", **options)


def test_a_rule_set_is_not_saved_under_a_suffix_that_would_mislead(golf, tmp_path):
    for write, name in [(golf.save, "x.rules"), (golf.export, "x.rules"), (golf.export, "x.png")]:
        with pytest.raises(OptionError):
            write(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


@parametrize_with_checks([C45RulesClassifier()])
def test_rule_estimator_checks(estimator, check):
    check(estimator)


def test_the_estimator_has_the_rules_of_fit_rules():
    frame = pd.read_csv(SAMPLES / "contracts.csv")
    cases, classes = frame.iloc[:, :-1], frame.iloc[:, -1]
    options = {"subsets": True, "trials": 2, "confidence": 60, "redundancy": 4, "all_cuts": True}
    fitted, rules = C45RulesClassifier(**options).fit(cases, classes), c45py.fit_rules(frame, **options)
    assert list(fitted.model_) == list(rules) != list(c45py.fit_rules(frame))
    assert fitted.predict(cases).tolist() == rules.predict(cases).tolist()
