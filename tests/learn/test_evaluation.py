import dataclasses
import math
import pickle
import warnings

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn import metrics
from support.commands import SAMPLES

import c45py
from c45py.learn import outcomes
from c45py.learn.folds import deal_folds

pytestmark = pytest.mark.filterwarnings("ignore::c45py.C45Warning")


def random_cases(random, count, class_count):
    """Noisy cases with unknowns, whose last classes are rare enough to be missing at times."""
    values = random.randint(0, 6, (count, 3)).astype(float)
    classes = np.minimum(random.geometric(0.55, count) - 1 + (values[:, 0] > 3), class_count - 1)
    values[random.rand(count, 3) < 0.1] = np.nan
    return values, np.array([f"c{number}" for number in classes], object)


def area_within_folds(has_the_class, scores, fold_of):
    """The mean of the folds' ROC areas, each weighted by its pairs of a member and another case."""
    folds = [fold_of == fold for fold in set(fold_of)]
    pairs = [has_the_class[fold].sum() * (~has_the_class[fold]).sum() for fold in folds]
    areas = [
        metrics.roc_auc_score(has_the_class[fold], scores[fold]) if count else 0
        for fold, count in zip(folds, pairs, strict=True)
    ]
    return np.average(areas, weights=pairs) if any(pairs) else math.nan


def assert_agrees_with_scikit_learn(evaluation, actual, predicted, probabilities, fold_of=None):
    """`probabilities` has a column for each of the first classes. The others have none."""
    labels = list(evaluation.classes)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(
            actual, predicted, labels=labels, zero_division=np.nan
        )
        kappa = metrics.cohen_kappa_score(actual, predicted)
        confusion = metrics.confusion_matrix(actual, predicted, labels=labels)
    scores = np.pad(probabilities, [(0, 0), (0, len(labels) - probabilities.shape[1])])
    fold_of = np.zeros(len(actual)) if fold_of is None else fold_of
    areas = [
        area_within_folds(actual == name, column, fold_of)
        for name, column in zip(labels, scores.T, strict=True)
    ]
    assert evaluation.cases == len(actual)
    assert evaluation.confusion.tolist() == confusion.tolist()
    assert evaluation.accuracy == pytest.approx(metrics.accuracy_score(actual, predicted))
    assert evaluation.kappa == pytest.approx(kappa, nan_ok=True)
    for ours, theirs in zip(
        (evaluation.precision, evaluation.recall, evaluation.f1, evaluation.roc_area),
        (precision, recall, f1, areas),
        strict=True,
    ):
        assert ours == pytest.approx(dict(zip(labels, theirs, strict=True)), nan_ok=True)


@pytest.mark.parametrize("seed", range(60))
def test_a_model_is_evaluated_as_scikit_learn_would(seed):
    random = np.random.RandomState(seed)
    class_count = random.randint(1, 8)
    model = c45py.fit(
        *random_cases(random, random.randint(5, 150), class_count),
        soft_thresholds=seed % 3 == 0,
        prune=seed % 2 == 0,
    )
    values, classes = random_cases(random, random.randint(1, 80), class_count)
    evaluation = model.evaluate(values, classes)
    assert_agrees_with_scikit_learn(evaluation, classes, model.predict(values), model.predict_proba(values))
    assert evaluation.importances == model.importances


@pytest.mark.parametrize("class_weight", [None, "balanced", {"c0": 0, "c1": 2.5}])
def test_cross_validation_pools_the_folds_and_weights_each_by_itself(class_weight):
    values, classes = random_cases(np.random.RandomState(0), 200, 3)
    result = c45py.cross_validate(values, classes, folds=3, seed=4, class_weight=class_weight)
    fold_of = deal_folds(np.unique(classes, return_inverse=True)[1], None, 3, 4)
    predicted, probabilities, shares = classes.copy(), np.zeros((200, 3)), []
    for held_out in (fold_of == fold for fold in range(3)):
        model = c45py.fit(values[~held_out], classes[~held_out], class_weight=class_weight)
        predicted[held_out] = model.predict(values[held_out])
        probabilities[held_out] = model.predict_proba(values[held_out])
        shares.append(list(model.importances.values()))
    assert_agrees_with_scikit_learn(result.evaluation, classes, predicted, probabilities, fold_of)
    assert list(result.evaluation.importances.values()) == pytest.approx(np.mean(shares, axis=0))
    assert result.error == pytest.approx(1 - result.evaluation.accuracy)


def test_the_cases_may_come_in_any_form_and_any_number_of_parts(monkeypatch):
    data = c45py.read(SAMPLES / "contracts.csv")
    model = c45py.fit(data)
    expected = model.evaluate(data)
    monkeypatch.setattr(outcomes, "_MOST_PROBABILITIES_AT_ONCE", 10)
    weighted = c45py.read(SAMPLES / "contracts.csv", weights=np.arange(57))
    for cases in (SAMPLES / "contracts.csv", weighted):
        evaluation = model.evaluate(cases)
        assert (evaluation.cases, evaluation.kappa, evaluation.roc_area) == (
            57,
            expected.kappa,
            expected.roc_area,
        )


def test_sparse_cases_give_the_same_figures():
    values, classes = random_cases(np.random.RandomState(1), 200, 3)
    values = np.nan_to_num(values)
    dense, sparse = (
        c45py.cross_validate(form, classes, folds=3, class_weight={"c1": 2}).evaluation
        for form in (values, csr_array(values))
    )
    assert (sparse.kappa, sparse.roc_area) == (dense.kappa, dense.roc_area)


def test_a_class_that_training_never_saw_counts_as_an_error():
    model = c45py.fit({"x": [1, 1, 2, 2]}, ["a", "a", "b", "b"])
    with pytest.warns(c45py.C45Warning, match="'new'"):
        evaluation = model.evaluate({"x": [1, 2, 2]}, ["a", "b", "new"])
    assert (evaluation.cases, evaluation.errors, evaluation.classes) == (3, 1, ("a", "b", "new"))
    assert evaluation.recall["new"] == 0


def test_an_evaluation_never_changes_and_pickles():
    evaluation = c45py.fit(SAMPLES / "golf").evaluate(SAMPLES / "golf.data")
    evaluation.confusion[:] = 0
    evaluation.recall.clear()
    with pytest.raises(dataclasses.FrozenInstanceError):
        evaluation.classes = ()
    copy = pickle.loads(pickle.dumps(evaluation))
    assert (copy.confusion.trace(), copy.recall) == (14, {"yes": 1, "no": 1})
    assert repr(copy) == "<Evaluation: 14 cases, accuracy 1.000, kappa 1.000>"


def test_the_released_constructors_and_seeded_figures_hold():
    folds = (c45py.Fold(4, 1, 3, False), c45py.Fold(4, 0, 5, False))
    assert c45py.CrossValidation(folds, ("a", "b"), np.array([[4, 0], [1, 3]])).error == 0.125
    result = c45py.cross_validate(SAMPLES / "vote", folds=5, noise=20)
    assert result.confusion.tolist() == [[254, 13], [15, 153]]
