import numpy as np
import pandas as pd
import pytest
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.estimator_checks import check_class_weight_classifiers
from support.commands import SAMPLES

import c45py
from c45py import C45Classifier

CLAIMS = pd.read_csv(SAMPLES / "claims.csv")
X, Y = CLAIMS.drop(columns=["claim", "outcome"]), CLAIMS["outcome"]
IS_FRAUD = (Y == "fraud").to_numpy()


@pytest.mark.parametrize("class_weight", ["balanced", {"fraud": 5}, {"fraud": 1, "honest": 0.125}])
def test_class_weights_are_scikit_learns(class_weight):
    expected = str(c45py.fit(c45py.read(X, Y, weights=compute_sample_weight(class_weight, Y))))
    assert str(c45py.fit(X, Y, class_weight=class_weight)) == expected != str(c45py.fit(X, Y))
    assert str(C45Classifier(class_weight=class_weight).fit(X, Y).model_) == expected


@pytest.mark.parametrize("class_weight", ["balanced", {"fraud": 4}])
def test_starting_weights_count_as_cases(class_weight):
    counts = np.random.RandomState(0).randint(0, 4, len(Y)) * (1 + IS_FRAUD)
    known, rows = X.drop(columns="police_report"), np.repeat(np.arange(len(Y)), counts)
    weighted = c45py.fit(c45py.read(known, Y, weights=counts), class_weight=class_weight)
    repeated = c45py.fit(known.iloc[rows], Y.iloc[rows], class_weight=class_weight)
    assert weighted.root.class_weights == pytest.approx(repeated.root.class_weights, rel=1e-4)


def test_a_class_without_cases_takes_no_share():
    model = c45py.fit(SAMPLES / "glass", class_weight="balanced", all_cuts=True)
    assert sorted(model.root.class_weights.values()) == pytest.approx([0] + [214 / 6] * 6, rel=1e-5)


@pytest.mark.parametrize(
    ("y", "key"),
    [(IS_FRAUD, True), (IS_FRAUD, 1), (IS_FRAUD * 10, 10), (IS_FRAUD * 1.0, 1), (IS_FRAUD * 1, np.int64(1))],
)
def test_the_estimator_takes_keys_of_ys_type(y, key):
    weights = C45Classifier(class_weight={key: 3}).fit(X, y).model_.root.class_weights
    assert list(weights.values()) == [(~IS_FRAUD).sum(), 3 * IS_FRAUD.sum()]


def test_the_estimator_allows_a_class_that_a_fold_lacks():
    fitted = C45Classifier(class_weight={"fraud": 2, "honest": 1, "withdrawn": 9}).fit(X, Y)
    assert fitted.model_.root.class_weights["fraud"] == 2 * IS_FRAUD.sum()


@pytest.mark.parametrize(
    ("rare", "common", "key"), [(" >50K", " <=50K", " >50K"), ("fraud", "ok", "Fraud"), (True, False, 1)]
)
def test_a_key_is_read_as_a_cell_is(rare, common, key):
    model = c45py.fit([[0]] * 4, [rare] + [common] * 3, class_weight={key: 9})
    assert model.root.class_weights == {str(rare).strip(): 9, str(common).strip(): 3}


def test_scikit_learns_own_check():
    check_class_weight_classifiers("C45Classifier", C45Classifier())


@pytest.mark.parametrize(
    ("class_weight", "message"),
    [
        ({"fruad": 2}, "'fruad', which is not a class"),
        ({"fraud": -1}, "weight of class 'fraud' is -1"),
        ({"fraud": float("nan")}, "is nan"),
        ({"fraud": "2"}, "is '2'"),
        ("auto", "Give 'balanced'"),
        (np.array([1, 2]), "Give 'balanced'"),
        ({"fraud": 0, "honest": 0}, "weight is zero"),
        ({"fraud": 1e15}, "add up to"),
    ],
)
def test_wrong_class_weights_are_refused(class_weight, message):
    with pytest.raises(c45py.C45Error, match=message):
        c45py.fit(X, Y, class_weight=class_weight)
    with pytest.raises(c45py.C45Error, match=message):
        C45Classifier(class_weight=class_weight).fit(X, Y)
