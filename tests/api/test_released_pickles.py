"""Pickles from the first release must predict, clone and refit in every later one.

They were fitted on samples/contracts.csv. Never make them again: add new ones beside them.
"""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from support.commands import SAMPLES

STORED = Path(__file__).parent / "stored"
EXPECTED = json.loads((STORED / "pickles-1.json").read_text())
CONTRACTS = pd.read_csv(SAMPLES / "contracts.csv")
CASES, CLASSES = CONTRACTS.iloc[:, :-1], CONTRACTS.iloc[:, -1]
LABELS = np.column_stack(
    [CLASSES.eq(CLASSES[0]), CASES.iloc[:, 0].fillna(0) > 2, CASES.iloc[:, 1].fillna(0) > 4]
).astype(int)


def unpickled(name):
    return pickle.loads((STORED / f"{name}-1.pickle").read_bytes())


def assert_predicts_as_released(fitted, name):
    assert fitted.predict(CASES[::4]).tolist() == EXPECTED[name]["predict"]
    assert fitted.predict_proba(CASES[::4]).tolist() == EXPECTED[name]["predict_proba"]


@pytest.mark.parametrize("name", ["model", "classifier", "chains"])
def test_a_released_pickle_predicts_and_pickles_again(name):
    assert_predicts_as_released(unpickled(name), name)
    assert_predicts_as_released(pickle.loads(pickle.dumps(unpickled(name))), name)


@pytest.mark.parametrize(("name", "y"), [("classifier", CLASSES), ("chains", LABELS)])
def test_a_released_estimator_clones_and_refits(name, y):
    assert repr(clone(unpickled(name))) == repr(unpickled(name))
    assert_predicts_as_released(clone(unpickled(name)).fit(CASES, y), name)
    assert_predicts_as_released(unpickled(name).fit(CASES, y), name)
