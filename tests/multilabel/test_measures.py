import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn import metrics

from c45py.multilabel.measures import MEASURES, measure

TRUTH = np.array([[1, 0, 1, 0], [0, 1, 0, 0], [1, 1, 0, 0], [0, 0, 0, 0], [1, 1, 1, 0]], np.int8)
CONFIDENCES = np.array([[9, 6, 4, 1], [2, 5, 5, 0], [3, 3, 1, 0], [1, 2, 3, 4], [8, 7, 2, 2]]) / 10
EXPECTED = [0.2, 0.3, 0.5, 0.6, 0.633333, 0.593333, 0.666667, 0.583333, 0.616667]
EXPECTED += [0.666667, 0.5, 0.571429, 0.4, 1.4, 0.183333, 0.8125]


@st.composite
def predictions(draw):
    shape = draw(st.integers(1, 8)), draw(st.integers(2, 6))
    levels = st.sampled_from([0, 0.25, 0.5, 1]) | st.floats(0, 1)
    return (
        draw(arrays(np.int8, shape, elements=st.integers(0, 1), fill=st.nothing())),
        draw(arrays(np.float64, shape, elements=levels, fill=st.nothing())),
    )


def test_the_worked_example():
    found = measure(TRUTH, CONFIDENCES)
    assert list(found) == list(MEASURES)
    assert list(found.values()) == pytest.approx(EXPECTED, abs=1e-6)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(predictions())
def test_agreement_with_scikit_learn(case):
    truth, confidences = case
    predicted = (confidences >= 0.5).astype(np.int8)
    labelled = truth.any(axis=1)
    expected = {
        "subset_accuracy": metrics.accuracy_score(truth, predicted),
        "hamming_loss": metrics.hamming_loss(truth, predicted),
        "accuracy": metrics.jaccard_score(truth, predicted, average="samples", zero_division=1),
        "ranking_loss": metrics.label_ranking_loss(truth, confidences),
        "coverage": metrics.coverage_error(truth, confidences) - labelled.mean(),
        "one_error": np.mean([not t[f == f.max()].all() for t, f in zip(truth, confidences, strict=True)]),
    }
    if labelled.any():
        expected["average_precision"] = metrics.label_ranking_average_precision_score(
            truth[labelled], confidences[labelled]
        )
    for prefix, average, axis in (("", "samples", 1), ("macro_", "macro", 0), ("micro_", "micro", None)):
        scores = metrics.precision_recall_fscore_support(truth, predicted, average=average, zero_division=0)
        # The definitions part only where nothing is true and nothing is predicted: 1 here, 0 there.
        empty = np.mean(~(truth | predicted).any(axis=axis))
        expected |= {prefix + key: scores[at] + empty for at, key in enumerate(("precision", "recall", "f1"))}
    found = measure(truth, confidences)
    assert {key: found[key] for key in expected} == pytest.approx(expected)


def test_a_case_with_an_unknown_label_is_left_out():
    truth = np.vstack([TRUTH, [[1, -1, 0, 0]]]).astype(np.int8)
    assert measure(truth, np.vstack([CONFIDENCES, [[0, 1, 1, 1]]])) == measure(TRUTH, CONFIDENCES)


def test_a_measure_with_no_case_is_not_a_number():
    assert all(map(math.isnan, measure(np.array([[-1, 0]], np.int8), np.zeros((1, 2))).values()))
    found = measure(np.zeros((2, 1), np.int8), np.zeros((2, 1)))
    assert [key for key in found if math.isnan(found[key])] == ["average_precision"]


def test_the_losses_are_the_measures_that_perfect_confidences_lower():
    truth = TRUTH[TRUTH.any(axis=1)]
    best, worst = measure(truth, truth * 1.0), measure(truth, 1.0 - truth)
    assert {key: best[key] > worst[key] for key in MEASURES} == {
        key: m.higher_is_better for key, m in MEASURES.items()
    }
