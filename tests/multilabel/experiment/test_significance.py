import itertools
import math

import numpy as np
import pytest
from scipy.stats import rankdata
from support.multilabel import as_dataset, blurred_data

from c45py.learn.options import Options
from c45py.multilabel.experiment.design import Design
from c45py.multilabel.experiment.results import FoldResult, Result
from c45py.multilabel.experiment.significance import compare_learners, holm
from c45py.multilabel.measures import MEASURES

DESIGN = Design((Options(), Options(credal=True)))


def compared(gains):
    """Every measure is higher with the second learner by each data set's gain."""
    dataset = as_dataset(blurred_data(10))
    results = [
        Result(dataset, 0, "ecc", options, [FoldResult(0, 0, dict.fromkeys(MEASURES, mean), None, [])])
        for gain in gains
        for options, mean in zip(DESIGN.learners, (0.3, 0.3 + gain), strict=True)
    ]
    (comparison,) = compare_learners(results, DESIGN)
    return comparison


def test_holm_steps_down_and_never_falls():
    assert holm([0.04, 0.01, 0.03, 0.005, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.025, 0.6])
    assert holm([0.7, 0.9]) == [1, 1]


def test_a_clean_sweep_gets_the_lowest_p_that_there_is():
    comparison = compared([gain / 100 for gain in range(1, 10)])
    assert comparison.verdicts["f1"] == (1, 2 / 512, 16 * 2 / 512)
    assert comparison.verdicts["hamming_loss"].lead == -1
    assert comparison.lowest_holm_p == 0.0625


def test_the_p_is_exact_and_leaves_out_ties_and_missing_figures():
    # Of the 64 ways to sign six ranks, three have a negative sum of at most 2.
    verdict = compared([0.01, -0.02, 0.03, 0.04, 0.05, 0.06, 0, 1e-16, math.nan]).verdicts["f1"]
    assert verdict == (1, 2 * 3 / 64, 1)


def test_equal_learners_do_not_differ():
    assert set(compared([0, 0, 0]).verdicts.values()) == {(0, 1, 1)}


def test_the_p_is_exact_where_gains_tie():
    gains = [1, 1, -3, -4, *range(5, 15)]
    assert round(compared([gain / 100 for gain in gains]).verdicts["f1"].p, 4) == 0.0022


@pytest.mark.parametrize("seed", range(5))
def test_the_p_is_the_share_of_all_signings_that_are_as_uneven(seed):
    gains = np.random.default_rng(seed).choice([-3, -2, -1, 1, 2, 3, 4, 5], 10)
    ranks = rankdata(np.abs(gains))
    balances = np.array(list(itertools.product([-1, 1], repeat=10))) @ ranks
    expected = np.mean(np.abs(balances) >= abs(np.sign(gains) @ ranks))
    assert compared((gains / 100).tolist()).verdicts["f1"].p == pytest.approx(expected)
