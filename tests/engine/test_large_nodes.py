"""Rounding errors grow with a node, so the shortcuts are also held to the engine's plain method at size.

The plain method scores every cut and every pair. The other tests here hold it to the reference.
"""

import numpy as np
import pytest
from awkward_tables import CASES

from c45py.data.schema import Attribute, Schema
from c45py.data.table import Table
from c45py.engine.settings import Tuning
from c45py.learn.fit import fit_tree
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet

PLAIN = Tuning(ranked=False, estimates=False, vectors=False)
ROUNDS = range(max(CASES // 100, 1))


def table_of(columns, arities, scores, random, unknown):
    values = np.column_stack(columns).astype(np.float32)
    values[random.random(values.shape) < unknown] = np.nan
    attributes = tuple(
        Attribute(f"a{index}", "discrete" if arity else "continuous", tuple(map(str, range(arity))))
        for index, arity in enumerate(arities)
    )
    classes = (scores + random.gumbel(size=scores.shape)).argmax(axis=1).astype(np.int32)
    return Table(Schema(attributes, tuple(map(str, range(scores.shape[1])))), values + np.float32(0), classes)


def assert_shortcuts_change_nothing(table, options):
    plain = fit_tree(TrainingSet(table, tuning=PLAIN), options)
    fast = fit_tree(TrainingSet(table, tuning=Tuning(shared_work=5_000)), options, jobs=3)
    assert len(plain.unpruned) > 1
    for ours, theirs in zip(fast.trials[0][:2], plain.trials[0][:2], strict=True):
        assert [part.tobytes() for part in ours.arrays] == [part.tobytes() for part in theirs.arrays]


def random_options(random, **fixed):
    credal, gain = random.random() < 0.5, random.random() < 0.3
    return Options(credal=credal, credal_s=random.choice([1, 1, 0.3, 5]), gain=gain, **fixed)


@pytest.mark.parametrize("seed", ROUNDS)
def test_many_cases_with_a_weak_signal(seed):
    random = np.random.default_rng(seed)
    cases, n_classes = 20_000, random.choice([2, 3, 7])
    columns = [random.standard_normal(cases).round(random.integers(2, 7)) for _ in range(3)]
    scores = np.column_stack(columns) @ random.standard_normal((3, n_classes)) * random.choice([0.3, 2])
    table = table_of(columns, [0] * 3, scores, random, unknown=0.1 * (seed % 2))
    assert_shortcuts_change_nothing(table, random_options(random, min_cases=int(random.choice([2, 40]))))


@pytest.mark.parametrize("seed", ROUNDS)
def test_subsets_of_many_values(seed):
    random = np.random.default_rng(seed)
    cases, arity = random.choice([300, 3_000]), int(random.integers(20, 60))
    columns = [random.integers(arity, size=cases), random.integers(6, size=cases)]
    scores = 2 * random.standard_normal((arity, random.integers(2, 6)))[columns[0]]
    table = table_of(columns, [arity, 6], scores, random, unknown=0.1 * (seed % 2))
    assert_shortcuts_change_nothing(table, random_options(random, subsets=True))


@pytest.mark.parametrize("seed", ROUNDS)
def test_sparse_two_valued_attributes(seed):
    random = np.random.default_rng(seed)
    shares = random.choice([0.005, 0.03, 0.2, 0.97], 150)
    values = random.random((800, 150)) < shares
    scores = values @ random.standard_normal((150, 2 + seed % 2)) * 2
    table = table_of(list(values.T), [2] * 150, scores - scores.mean(axis=0), random, unknown=0)
    assert_shortcuts_change_nothing(table, random_options(random))
