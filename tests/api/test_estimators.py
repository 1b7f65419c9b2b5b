"""The estimators among scikit-learn's tools."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse
from sklearn.base import clone
from sklearn.datasets import make_hastie_10_2, make_multilabel_classification
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import parametrize_with_checks
from support.commands import SAMPLES

import c45py
from c45py import C45Classifier, ECCClassifier


def expected_failures(estimator):
    if isinstance(estimator, C45Classifier):
        return {}
    sampled = "A bootstrap draws rows, so a weighted row and its repeats are sampled differently."
    return {
        "check_sample_weight_equivalence_on_dense_data": sampled,
        "check_sample_weight_equivalence_on_sparse_data": sampled,
        "check_classifiers_multilabel_output_format_predict_proba": "Pure leaves give exactly 0 or 1.",
    }


@parametrize_with_checks([C45Classifier(), ECCClassifier(chains=3)], expected_failed_checks=expected_failures)
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.fixture(scope="module")
def contracts():
    frame = pd.read_csv(SAMPLES / "contracts.csv")
    return frame.iloc[:, :-1], frame.iloc[:, -1]


@pytest.fixture(scope="module")
def labelled():
    return make_multilabel_classification(150, 8, n_classes=3, random_state=0)


def test_importing_the_package_loads_nothing_heavy():
    script = (
        "import sys, c45py\n"
        "assert 'numpy' not in sys.modules\n"
        "from c45py import *\n"
        "fit([[1], [2]], ['a', 'b']).predict([[1]])\n"
        "assert not {'sklearn', 'pandas', 'polars', 'scipy', 'rich'} & set(sys.modules)\n"
        "sys.modules['sklearn'] = None\n"
        "c45py.C45Classifier"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "ImportError: c45py's estimators need scikit-learn" in done.stderr


@pytest.mark.parametrize("options", [{}, {"credal": True}, {"subsets": True, "min_cases": 1}, {"trials": 2}])
def test_the_estimator_grows_the_cores_tree(contracts, options):
    estimator = C45Classifier(n_jobs=2, **options).fit(*contracts)
    assert str(estimator.model_) == str(c45py.fit(SAMPLES / "contracts.csv", **options))


def test_frames_are_matched_by_name(contracts):
    X, y = contracts
    estimator = pickle.loads(pickle.dumps(C45Classifier().fit(X, y)))
    assert list(estimator.feature_names_in_) == list(X.columns)
    expected = estimator.predict_proba(X)
    for other in (X.iloc[:, ::-1].assign(extra="?"), pl.read_csv(SAMPLES / "contracts.csv"), X.to_numpy()):
        assert np.array_equal(estimator.predict_proba(other), expected)
    with pytest.raises(ValueError, match="no column 'pension'"):
        estimator.predict(X.drop(columns="pension"))
    assert not hasattr(estimator.fit(X.to_numpy(), y), "feature_names_in_")


@pytest.mark.parametrize(
    "y",
    [
        np.array([True, False] * 4),
        np.array([10, 9] * 4, np.uint8),
        np.array([1.0, -1.0] * 4),
        np.array(["9", "10"] * 4),
        pd.Series(["z", "a"] * 4),
        pd.Series([7, 3] * 4, dtype="Int64"),
        pd.Categorical(["z", "a"] * 4, ["z", "unused", "a"]),
        pl.Series(["z", "a"] * 4),
    ],
)
def test_classes_keep_their_type_and_are_sorted(y):
    X = np.array([[0], [1]] * 4)
    estimator = C45Classifier().fit(X, y)
    assert estimator.classes_.tolist() == sorted(set(y))
    assert estimator.predict(X).tolist() == list(y)
    assert estimator.predict_proba(X[:2]).tolist() == [[0, 1], [1, 0]]
    assert not isinstance(y, np.ndarray) or estimator.predict(X).dtype == y.dtype


@pytest.mark.parametrize("choice", [[1], ["x1"], [False, True], np.array([-1])])
def test_categorical_features(choice):
    X = np.array([[0, 5], [0, 20], [0, 300], [0, np.nan]] * 5)
    estimator = C45Classifier(categorical_features=choice).fit(X, [0, 1, 0, 0] * 5)
    assert estimator.model_.schema.attributes[1].values == ("5", "20", "300")
    assert estimator.feature_importances_.tolist() == [0, 1]
    assert np.array_equal(estimator.predict_proba([[0, 21]]), estimator.predict_proba([[0, np.nan]]))


@pytest.mark.parametrize(
    "parameter",
    [
        {"min_cases": 0},
        {"confidence": "25"},
        {"credal": 1},
        {"n_jobs": 0},
        {"random_state": -1},
        {"categorical_features": [9]},
    ],
)
@pytest.mark.parametrize("kind", [C45Classifier, ECCClassifier])
def test_a_wrong_parameter_is_named(kind, parameter):
    with pytest.raises(c45py.OptionError, match=next(iter(parameter))):
        kind(**parameter).fit([[0], [1]], [0, 1])


def test_weights_count_as_cases():
    X, y = make_hastie_10_2(n_samples=300, random_state=0)
    weights = np.random.default_rng(0).integers(0, 4, len(y))
    tree = lambda *data: str(C45Classifier().fit(*data).model_)  # noqa: E731
    assert tree(X, y, weights) == tree(X.repeat(weights, axis=0), y.repeat(weights)) != tree(X, y)
    for small in (2.0**-8, 2.0**-200):
        assert tree(X, y, np.full(len(y), small)) == tree(X, y)


def test_boosting_and_bagging_beat_one_tree():
    X, y = make_hastie_10_2(n_samples=3000, random_state=0)
    score = lambda estimator: estimator.fit(X[:1000], y[:1000]).score(X[1000:], y[1000:])  # noqa: E731
    alone = score(C45Classifier())
    assert score(AdaBoostClassifier(C45Classifier(), n_estimators=15, random_state=0)) > alone + 0.05
    assert score(BaggingClassifier(C45Classifier(), n_estimators=15, random_state=0)) > alone + 0.03


def test_a_search_over_a_pipeline_on_text_and_gaps(contracts):
    pipeline = make_pipeline(FunctionTransformer(lambda X: X.drop(columns="pension")), C45Classifier())
    grid = {"c45classifier__credal": [False, True]}
    search = GridSearchCV(pipeline, grid, cv=3, scoring="roc_auc", error_score="raise").fit(*contracts)
    assert search.best_score_ > 0.7
    assert search.best_estimator_[-1].n_features_in_ == 15


def test_chains_learn_several_labels(labelled):
    X, Y = labelled
    estimator = ECCClassifier(chains=4, credal=True).fit(X, Y)
    chances = estimator.predict_proba(X)
    assert np.array_equal(estimator.predict(X), chances >= 0.5)
    assert (estimator.predict(X) == Y).mean() > 0.8
    assert estimator.feature_importances_.sum() == pytest.approx(1)
    for same in (
        clone(estimator).set_params(n_jobs=2).fit(scipy.sparse.csr_array(X), scipy.sparse.csr_array(Y)),
        clone(estimator).fit(X, pd.DataFrame(Y, columns=list("abc")).astype("boolean")),
        pickle.loads(pickle.dumps(estimator)),
    ):
        assert np.array_equal(same.predict_proba(X), chances)
    assert not np.array_equal(clone(estimator).set_params(random_state=1).fit(X, Y).predict_proba(X), chances)


def test_binary_relevance_is_a_tree_for_each_label_without_its_unknown_cases(labelled):
    X, Y = labelled
    gappy = Y.astype(float)
    gappy[:30, 1] = np.nan
    chances = ECCClassifier(method="br").fit(X, gappy).predict_proba(X)
    np.testing.assert_allclose(
        chances[:, 1], C45Classifier().fit(X[30:], Y[30:, 1]).predict_proba(X)[:, 1], atol=1e-6
    )


def test_chains_in_cross_validation(labelled):
    X, Y = labelled
    estimator = ECCClassifier(chains=2)
    assert cross_val_predict(estimator, X, Y, cv=2, method="predict_proba").shape == Y.shape
    assert cross_val_score(estimator, X, Y[:, :2], cv=2, scoring="roc_auc", error_score="raise").min() > 0.55


def test_chains_refuse_labels_that_are_not_on_or_off(labelled):
    X, Y = labelled
    with pytest.raises(c45py.InputError, match="label 0 is neither on nor off.* has '2'"):
        ECCClassifier().fit(X, 2 * Y)
    with pytest.raises(c45py.InputError, match="label 'b' is neither on nor off.* has 'maybe'"):
        ECCClassifier().fit(X, pd.DataFrame({"a": Y[:, 0], "b": "maybe"}))
    with pytest.raises(c45py.InputError, match="150 cases but 149 rows"):
        ECCClassifier().fit(X, Y[1:])


@pytest.mark.parametrize("estimator", [C45Classifier(min_cases=1), ECCClassifier()])
def test_classes_that_mix_booleans_and_numbers(estimator):
    X, y = [[0]] * 10 + [[1]] * 10, pd.Series([True] * 10 + [0] * 10)
    assert clone(estimator).fit(X, y).predict([[0], [1]]).tolist() == [1, 0]
