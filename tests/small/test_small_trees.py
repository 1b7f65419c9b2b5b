"""What the library promises of `max_leaves` and `max_depth`."""

import pickle
import threading

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import roc_auc_score
from support.commands import SAMPLES

import c45py
from c45py import C45Classifier, C45Warning, OptionError
from c45py.learn.learner import tree_learner
from c45py.learn.observer import Observer
from c45py.learn.options import Options


def noisy(count, seed=0, unknown=0.0):
    random = np.random.RandomState(seed)
    values = random.standard_normal((count, 5)).astype(np.float32)
    scores = values[:, 0] + values[:, 1] * np.sign(values[:, 2]) + random.standard_normal(count) / 2
    values[random.rand(count, 5) < unknown] = np.nan
    return values, np.digitize(scores, [-0.7, 0.7])


def leaves(model):
    return [node for node in model.walk() if node.is_leaf]


def attributes_tested(model):
    return {name for name, share in model.importances.items() if share > 0}


@pytest.mark.parametrize("name", ["credit-g", "soybean", "labor", "glass"])
@pytest.mark.parametrize(
    ("most", "depth", "least"), [(1, 3, 1), (2, 5, 2), (7, 2, 2), (12, 9, 11), (500, 4, 1)]
)
def test_the_tree_keeps_to_its_limits(name, most, depth, least):
    cases = c45py.read(SAMPLES / name)
    found = leaves(c45py.fit(cases, max_leaves=most, max_depth=depth, min_cases=least))
    assert min(most, 2) <= len(found) <= most
    assert max(leaf.depth for leaf in found) <= depth
    assert min(leaf.cases for leaf in found) >= least - 1e-4
    assert sum(leaf.cases for leaf in found) == pytest.approx(len(cases), rel=1e-5)


def test_looking_ahead_finds_the_tree_that_greed_misses():
    random = np.random.RandomState(1)
    values = random.randint(2, size=(2000, 3))
    classes = values[:, 0] ^ values[:, 1]
    values[:, 2] = np.where(random.rand(2000) < 0.4, classes, values[:, 2])
    assert C45Classifier(max_leaves=4).fit(values, classes).score(values, classes) == 1


@pytest.mark.parametrize("share", [0.0002, 0.3137, 0.9])
def test_a_threshold_is_exact_and_a_training_value(share):
    values = np.random.RandomState(2).rand(50_000, 2).astype(np.float32)
    threshold = np.sort(values[:, 1])[int(share * len(values))]
    model = c45py.fit(values, values[:, 1] > threshold, max_leaves=6)
    assert len(leaves(model)) == 2
    assert np.float32(model.root.children[0].condition.value) == threshold


@pytest.mark.parametrize("columns", [["narrow", "wide"], ["wide", "narrow"]])
def test_of_two_columns_that_separate_the_classes_the_one_with_the_wider_gap_is_tested(columns):
    classes = np.repeat([0, 1], 20)
    steps = np.arange(40)
    frame = pd.DataFrame({"narrow": steps * 1000, "wide": -(steps + 100 * classes)})
    model = c45py.fit(frame[columns], classes, max_leaves=2)
    assert model.root.attribute == "wide"
    assert (model.predict(frame) == classes.astype(str)).all()


def test_the_counts_are_those_of_the_cases_that_each_leaf_gets():
    values, classes = noisy(30_000)
    model = c45py.fit(values, classes, max_leaves=40)
    assert np.bincount(model.apply(values))[1:].tolist() == [leaf.cases for leaf in leaves(model)]
    thresholds = [node.condition.value for node in model.walk() if node.depth]
    assert np.isin(np.float32(thresholds), values).all()


@pytest.mark.parametrize("most", [12, "auto"])
def test_the_tree_is_the_same_on_any_number_of_threads(most):
    values, classes = noisy(30_000, unknown=0.03)
    models = [c45py.fit(values, classes, max_leaves=most, jobs=jobs) for jobs in (1, 2, 7)]
    assert len({pickle.dumps(model) for model in models}) == 1


def test_whole_weights_count_as_repeated_cases():
    values, classes = noisy(600)
    weights = np.random.RandomState(3).randint(4, size=600)
    weighted = C45Classifier(max_leaves=8).fit(values, classes, sample_weight=weights)
    repeated = C45Classifier(max_leaves=8).fit(values.repeat(weights, axis=0), classes.repeat(weights))
    np.testing.assert_allclose(weighted.predict_proba(values), repeated.predict_proba(values), atol=1e-6)


def test_sparse_values_give_the_same_tree():
    values, classes = noisy(1500, unknown=0.02)
    values[np.abs(values) < 0.8] = 0
    trees = [C45Classifier(max_leaves=10).fit(form, classes) for form in (values, sparse.csr_array(values))]
    assert str(trees[0].model_) == str(trees[1].model_)


def rare_class(count, seed):
    random = np.random.RandomState(seed)
    values = random.standard_normal((count, 6))
    return values, random.rand(count) < 1 / (1 + np.exp(4.2 - values[:, 0] - values[:, 1] / 2))


@pytest.mark.parametrize("most", [8, "auto"])
def test_a_rare_class_gives_a_tree_that_ranks_the_cases(most):
    tree = C45Classifier(max_leaves=most).fit(*rare_class(6000, 0))
    values, classes = rare_class(20_000, 1)
    assert roc_auc_score(classes, tree.predict_proba(values)[:, 1]) > 0.68


@pytest.mark.parametrize("effect", [0, 1.5])
def test_a_few_dozen_rare_cases_are_ranked_if_and_only_if_something_predicts_them(effect):
    for seed in range(15):
        random = np.random.RandomState(seed)
        values = random.randn(1000, 6)
        classes = random.rand(1000) < 1 / (1 + np.exp(3.5 + effect / 2 - effect * values[:, 0]))
        assert (len(c45py.fit(values, classes, max_leaves="auto")) > 1) == (effect > 0)


def test_a_cost_steers_the_search_as_a_class_weight_does():
    values, classes = rare_class(4000, 0)
    plain, costly, weighted = (
        C45Classifier(max_leaves=6, **given).fit(values, classes)
        for given in ({}, {"costs": {True: 20}}, {"class_weight": {True: 20}})
    )
    assert plain.predict(values).mean() < 0.01 < costly.predict(values).mean()
    assert (costly.predict(values) == weighted.predict(values)).all()
    assert costly.predict_proba(values)[:, 1].mean() == pytest.approx(classes.mean(), rel=1e-4)


@pytest.mark.filterwarnings("ignore::c45py.C45Warning")
@pytest.mark.parametrize("cases_per_value", [1, 2, 8])
@pytest.mark.parametrize("weight", [1, 25])
def test_an_identifier_is_never_tested(cases_per_value, weight):
    values, classes = noisy(1200)
    frame = pd.DataFrame(values, columns=list("abcde"))
    frame["id"] = [f"case {row // cases_per_value}" for row in range(len(frame))]
    model = c45py.fit(frame, classes, max_leaves=16, class_weight={0: weight})
    assert {"a"} <= attributes_tested(model) <= set("abcde")


def test_ten_thousand_values_are_grouped_by_class():
    random = np.random.RandomState(4)
    codes = random.randint(10_000, size=60_000)
    frame = pd.DataFrame({"code": pd.Categorical(codes), "noise": random.rand(len(codes))})
    tree = C45Classifier(max_leaves=8).fit(frame, codes % 5)
    assert len(leaves(tree.model_)) == 5
    assert tree.score(frame, codes % 5) == 1


def test_auto_gives_its_table_and_keeps_to_its_choice():
    values, classes = noisy(3000)
    model = pickle.loads(pickle.dumps(c45py.fit(values, classes, max_leaves="auto")))
    table = pd.DataFrame(model.sizes)
    assert table["max_leaves"].tolist()[:7] == [1, 2, 3, 4, 6, 8, 12]
    assert table["error"][0] == pytest.approx(1 - np.bincount(classes).max() / 3000, abs=0.01)
    (chosen,) = [size for size in model.sizes if size.chosen]
    assert chosen.error < table["error"].min() + 0.02
    assert 6 < len(leaves(model)) <= chosen.max_leaves
    assert c45py.fit(values, classes, max_leaves=4).sizes == []


def test_a_depth_alone_chooses_the_size():
    model = c45py.fit(*noisy(3000), max_depth=3)
    assert model.sizes[-1].max_leaves == 8
    assert max(leaf.depth for leaf in leaves(model)) == 3


def test_auto_keeps_a_group_in_one_fold():
    """Each patient has a class by chance, and ten visits that are alike."""
    random = np.random.RandomState(5)
    patients = np.arange(150).repeat(10)
    values, classes = random.rand(150, 4)[patients], random.randint(2, size=150)[patients]
    flattered = c45py.fit(values, classes, max_leaves="auto")
    honest = c45py.fit(values, classes, max_leaves="auto", groups=patients)
    assert min(size.error for size in flattered.sizes) < 0.2
    assert min(size.error for size in honest.sizes) > 0.35
    with pytest.raises(OptionError, match="one group"):
        c45py.fit(values, classes, max_leaves="auto", groups=np.zeros(len(classes)))


def test_cross_validation_chooses_afresh_in_each_fold():
    result = c45py.cross_validate(SAMPLES / "credit-g", folds=5, max_leaves="auto")
    assert len({fold.size for fold in result.folds}) > 1
    assert result.error < 0.31


@pytest.mark.filterwarnings("ignore::c45py.C45Warning")
@pytest.mark.parametrize("most", [4, "auto"])
@pytest.mark.parametrize(
    ("values", "classes"),
    [([[1.0]], "a"), ([[1.0], [2.0]], "ab"), ([[1.0]] * 6, "ababab"), ([[np.nan]] * 6, "aaabbb")],
)
def test_cases_that_allow_no_test_give_one_leaf(values, classes, most):
    assert len(C45Classifier(max_leaves=most).fit(np.array(values), list(classes)).model_) == 1


@pytest.mark.parametrize("option", ["gain", "subsets", "credal", "all_cuts", "textbook", "midpoints"])
def test_an_option_that_means_nothing_here_warns_and_changes_nothing(option):
    with pytest.warns(C45Warning, match=f"{option}=True has no effect with max_leaves=9"):
        model = c45py.fit(SAMPLES / "glass", max_leaves=9, **{option: True})
    assert str(model) == str(c45py.fit(SAMPLES / "glass", max_leaves=9))


@pytest.mark.parametrize(
    "options",
    [{"max_leaves": 0}, {"max_leaves": "best"}, {"max_leaves": 2.5}, {"max_leaves": True}, {"max_depth": 0}],
)
def test_a_limit_that_is_no_count_is_refused(options):
    with pytest.raises(OptionError, match="whole number from 1"):
        c45py.fit(SAMPLES / "golf", **options)


def test_progress_rises_and_an_interruption_ends_the_search():
    table = c45py.read(*noisy(40_000))._table
    learner = tree_learner(table, Options(max_leaves=16), None, print)
    shares = []

    class Watcher(Observer):
        def progress(self, activity, fraction):
            if activity == "Searching":
                shares.append(fraction)
            if shares and fraction > 0.7:
                raise KeyboardInterrupt

    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        learner.grow(jobs=1, observer=Watcher())
    assert len(shares) > 10 and shares == sorted(shares)
    assert threading.active_count() <= threads


@pytest.mark.parametrize("limit", [{"max_depth": 2}, {"max_leaves": 12}, {"max_leaves": "auto"}])
def test_rules_decide_alike_under_a_cost_and_the_same_class_weight(limit):
    values, classes = noisy(400)
    with_cost = c45py.fit_rules(values, classes, costs={0: 7}, **limit)
    with_weight = c45py.fit_rules(values, classes, class_weight={0: 7}, **limit)
    assert list(with_weight.predict(values)) == list(with_cost.predict(values))


def test_rules_do_not_choose_a_size_by_copies_of_the_held_out_cases():
    random = np.random.RandomState(0)
    cases = pd.DataFrame(random.rand(300, 3), columns=list("abc")).assign(weight=6)
    noise = c45py.read(cases, random.randint(2, size=300), weights="weight")
    assert len(c45py.fit_rules(noise, max_leaves="auto")) <= len(leaves(c45py.fit(noise, max_leaves="auto")))


def test_the_confidence_keeps_its_effect_where_pruning_cannot_be_switched_off():
    with pytest.warns(C45Warning) as caught:
        c45py.fit(SAMPLES / "glass", max_leaves=9, confidence=10, prune=False)
    assert [str(each.message) for each in caught] == ["prune=False has no effect with max_leaves=9."]
