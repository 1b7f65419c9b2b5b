"""Holds each compiled step of the search to the plain implementation, on seeded tables."""

import os

import numpy as np
import pytest
from reference import small_trees as plain

from c45py.data.sparse import SparseValues
from c45py.small.binning import bin_table
from c45py.small.dividing import recounted
from c45py.small.growing import best_stumps, grown
from c45py.small.margins import with_widest_margin
from c45py.small.objective import Objective
from c45py.small.parts import Parts
from c45py.small.pruning import Prunings
from c45py.small.refining import with_better_test

SEEDS = range(int(os.environ.get("C45PY_CASES", 24)))


def seeded(seed, least_weight=None):
    """One table in both forms. Some have unknown values, some have weights, and some are held sparsely."""
    random = np.random.RandomState(seed)
    count, n_classes = random.randint(60, 140), random.randint(2, 5)
    arity = np.array([0, random.randint(2, 7), 0, random.randint(3, 6)], np.int32)
    values = np.column_stack([random.randint(size or 12, size=count) for size in arity]).astype(np.float32)
    values[:, 2] -= 4
    signal = values[:, 0] // 4 + values[:, 1] % 2 * (values[:, 2] > 1) + (values[:, 3] == 1)
    is_noise = random.rand(count) < 0.15
    labels = np.where(is_noise, random.randint(n_classes, size=count), signal % n_classes).astype(np.int32)
    if seed % 2:
        values[random.rand(*values.shape) < 0.1] = np.nan
    weights = (random.uniform(0.5, 3, count) if seed % 4 else np.ones(count)).astype(np.float32)
    task = plain.Task((arity > 0).tolist(), n_classes, least_weight or random.randint(1, 6))
    rows = np.arange(count, dtype=np.int32)
    held = SparseValues.from_dense(values) if seed % 3 == 0 else values
    objective = Objective(bin_table(held, rows, weights, arity, n_classes, 1), task.least_weight, 25, 1, 0)
    cases = list(zip(values.tolist(), labels.tolist(), weights.tolist(), strict=True))
    return objective, Parts.of(rows, labels, weights), task, cases


def leaves_of(draft):
    if draft.leaves == 1:
        return [draft.root_class_weights.tolist()]
    return [leaf for branch in draft.branches() for leaf in leaves_of(branch)]


def assert_same_leaves(draft, task, lists_of_cases):
    expected = [plain.class_weights(task, cases) for cases in lists_of_cases]
    found, expected = (sorted(np.round(leaves, 6).tolist()) for leaves in (leaves_of(draft), expected))
    np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("seed", SEEDS)
def test_growing_gives_the_plain_tree_and_pruning_the_cheapest_of_all_its_subtrees(seed):
    objective, parts, task, cases = seeded(seed)
    depth = 3 + seed % 5
    draft, expected = grown(objective, parts, 9, depth), plain.grow(task, cases, 9, depth)
    assert draft.leaves > 1
    assert_same_leaves(draft, task, [leaf.cases for leaf in expected.leaves()])
    assert_same_leaves(recounted(draft, parts), task, [leaf.cases for leaf in expected.leaves()])

    costs = [(len(tree.leaves()), plain.cost(task, tree)) for tree in plain.subtrees(expected)]
    for leaves in range(1, draft.leaves + 1):
        prunings = Prunings(draft, leaves)
        at_most, exactly = prunings.cheapest(leaves), prunings.with_exactly(leaves)
        assert at_most.leaves <= exactly.leaves == leaves
        assert at_most.cost == pytest.approx(min(cost for size, cost in costs if size <= leaves), rel=1e-5)
        assert exactly.cost == pytest.approx(min(cost for size, cost in costs if size == leaves), rel=1e-5)


@pytest.mark.parametrize("seed", [seed for seed in SEEDS if seed % 4])
def test_refining_finds_the_best_of_all_tests_for_two_leaves(seed):
    objective, parts, task, cases = seeded(seed, least_weight=1e-3)
    stump = recounted(best_stumps(objective, parts, 4)[-1], parts)
    refined = recounted(with_better_test(stump, parts, 1e-9) or stump, parts)
    best = plain.best_test_above(task, cases, *leaves_of(stump))
    assert_same_leaves(refined, task, plain.divide(cases, best))


@pytest.mark.parametrize("seed", SEEDS)
def test_widening_finds_the_widest_gap_among_those_of_fewest_errors(seed):
    """Every column separates two classes, or nearly. A third class lies in the gaps, and decides nothing."""
    random = np.random.RandomState(seed)
    labels = np.repeat(np.int32([0, 1, 2]), [14, 14, 2])
    centres = np.array([0, 6, 3])[labels, None]
    scales = random.choice([-100, -1, 0.01, 1], size=5)
    values = ((centres + random.standard_normal((30, 5))) * scales).astype(np.float32)
    values[random.randint(30), 4] = np.nan
    weights = (random.uniform(1, 2, 30) if seed % 2 else np.ones(30)).astype(np.float32)
    rows = np.arange(30, dtype=np.int32)
    held = SparseValues.from_dense(values) if seed % 3 == 0 else values
    objective = Objective(bin_table(held, rows, weights, np.zeros(5, np.int32), 3, 1), 1, 25, 1, 0)
    parts = Parts.of(rows, labels, weights)
    stump = recounted(best_stumps(objective, parts, 4)[-1], parts)

    widened = with_widest_margin(stump, parts)

    cases = list(zip(values.tolist(), labels.tolist(), weights.tolist(), strict=True))
    attribute, below, above = plain.widest_margin_above(plain.Task([False] * 5, 3, 1), cases, 0, 1)
    column = values[:, attribute]
    assert widened.root_column == attribute
    assert widened.root_threshold == column[column <= (below + above) / 2].max()
    lower_branch, _ = widened.branches()
    assert lower_branch.root_class_weights.argmax() == (0 if scales[attribute] > 0 else 1)
