"""Rules about cuts that random tables seldom bring to bear on a tree."""

import numpy as np
import pytest
from agreement import assert_agrees
from awkward_tables import LARGEST, Recipe

from c45py.data.schema import Attribute, Schema
from c45py.data.table import Table
from c45py.engine.settings import Tuning
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet

pytestmark = pytest.mark.parametrize("tuning", [Tuning(), Tuning(ranked=False)], ids=["ranked", "sorted"])


def first_threshold(values, classes, options, tuning):
    schema = Schema((Attribute("x", "continuous"),), ("a", "b"))
    table = Table(schema, np.array(values, np.float32).reshape(-1, 1), np.array(classes, np.int32))
    return assert_agrees(TrainingSet(table, tuning=tuning), options).unpruned.nodes["threshold"][0]


@pytest.mark.parametrize(("cases", "least"), [(30, 2), (200, 10), (490, 25), (700, 25)])
def test_each_side_keeps_a_twentieth_of_two_classes_up_to_25(cases, least, tuning):
    order = np.arange(cases)
    assert first_threshold(order, order < least * 0.8, Options(), tuning) == least - 1


def test_a_minimum_above_25_lowers_the_threshold_cost(tuning):
    """It leaves fewer cuts to pay for, which decides whether a weak split is made."""
    options = Options(min_cases=40, prune=False)
    tables = [Recipe(seed, 100, 2, ("distinct",), noise=0.7).table() for seed in range(40)]
    sizes = {len(assert_agrees(TrainingSet(table, tuning=tuning), options).tree) for table in tables}
    assert sizes == {1, 3}


@pytest.mark.parametrize("options", [Options(), Options(midpoints=True), Options(textbook=True)])
@pytest.mark.parametrize(
    ("a", "b"),
    [(-LARGEST, -LARGEST / 2), (LARGEST / 2, LARGEST), (2**24 + 2, 2**24 + 4)],
    ids=["overflows down", "overflows up", "rounds up"],
)
def test_without_a_midpoint_the_lower_value_is_the_threshold(a, b, options, tuning):
    assert first_threshold([a, b] * 3, [0, 1] * 3, options, tuning) == a
