"""`fit_tree` gives the reference's trees, bit for bit."""

from dataclasses import replace

import numpy as np
import pytest
from agreement import assert_agrees, fit_outline
from awkward_tables import (
    HOLES,
    KNOWN,
    NUMERIC,
    WEIGHTS,
    Recipe,
    columns_of,
    one_of,
    recipes,
    settings_of_fit,
    tried,
)
from hypothesis import given
from hypothesis import strategies as st
from reference.cases import plain_values
from reference.trees import class_sums, classify, linked

from c45py.learn.fit import fit_tree
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet

ANY_WEIGHTS = one_of(*WEIGHTS)


@tried(12)
@given(recipes(unknown=KNOWN), settings_of_fit(), st.booleans())
def test_known_values(recipe, options, reuse):
    assert_agrees(TrainingSet(recipe.table(), reuse), options)


@tried(12)
@given(recipes(unknown=HOLES), settings_of_fit(), st.booleans())
def test_unknown_values(recipe, options, reuse):
    assert_agrees(TrainingSet(recipe.table(), reuse), options)


@tried(8)
@given(recipes(columns=columns_of(NUMERIC, 2)), settings_of_fit(min_cases=st.just(1)))
def test_awkward_numbers(recipe, options):
    assert_agrees(TrainingSet(recipe.table()), options)


@tried(4)
@given(
    recipes(cases=one_of(1, 2, 3, 4, 5), classes=one_of(2, 1, 3), unknown=one_of(0.0, 0.5, 1.0)),
    settings_of_fit(),
    st.booleans(),
)
def test_next_to_nothing(recipe, options, reuse):
    assert_agrees(TrainingSet(recipe.table(), reuse), options)


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("keep", [False, True])
def test_the_slip(keep, jobs):
    options = Options(subsets=True, min_cases=4, keep_min_cases=keep)
    tables = [Recipe(seed, 90, 3, ("ties", 4, 3, 5), unknown=0.3).table() for seed in range(12)]
    slipped = {assert_agrees(TrainingSet(table), options, jobs).slipped for table in tables}
    assert slipped == ({False} if keep else {False, True})


@tried(2)
@given(
    recipes(columns=columns_of(one_of(3, 7, 16, 24), 3), classes=one_of(2, 3, 6)),
    settings_of_fit(subsets=st.just(True)),
)
def test_subsets_of_many_values(recipe, options):
    assert_agrees(TrainingSet(recipe.table()), options)


@tried(2)
@given(
    recipes(columns=columns_of(one_of(40, 255, 256, 300, "ties"), 3), classes=one_of(2, 3)),
    settings_of_fit(subsets=st.just(False)),
)
def test_attributes_with_a_value_for_every_few_cases(recipe, options):
    assert_agrees(TrainingSet(recipe.table()), options)


@tried(1)
@given(
    recipes(cases=one_of(40, 120), classes=one_of(64, 257), columns=columns_of(one_of("ties", "few", 4), 2)),
    settings_of_fit(credal=st.just(False)),
)
def test_many_classes(recipe, options):
    assert_agrees(TrainingSet(recipe.table()), options)


@tried(2)
@given(
    recipes(cases=one_of(300, 520, 700), classes=one_of(2, 3), noise=one_of(0.0, 0.1)),
    settings_of_fit(min_cases=one_of(26, 8, 25, 40, 100)),
    st.booleans(),
)
def test_large_minimums_and_nodes(recipe, options, reuse):
    """The least weight on each side of a cut grows with the node up to 25, unless the minimum is higher."""
    assert_agrees(TrainingSet(recipe.table(), reuse), options)


@tried(3)
@given(
    recipes(cases=one_of(30, 1, 5, 14, 60), classes=one_of(2, 3, 7), weights=one_of(None, None, "fractions")),
    settings_of_fit(trials=one_of(1, 2, 3), window=one_of(None, 1, 6, 20, 500), increment=one_of(None, 1, 9)),
)
def test_windowing(recipe, options):
    assert_agrees(TrainingSet(recipe.table()), options)


@tried(10)
@given(recipes(weights=st.none() | ANY_WEIGHTS), settings_of_fit(), st.booleans(), st.data())
def test_part_of_a_table(recipe, options, reuse, data):
    random = np.random.default_rng(recipe.seed + 1)
    n, width = recipe.cases, len(recipe.columns)
    part = {
        # Case 0 always has some weight.
        "rows": np.append(random.integers(n, size=random.integers(n + 5)), 0).astype(np.int32),
        "classes": np.roll(recipe.table().classes, 1),
        "attributes": random.permutation(width)[: random.integers(1, width + 1)].astype(np.int32),
    }
    chosen = data.draw(one_of(["rows"], ["attributes"], ["rows", "attributes"], list(part)))
    assert_agrees(TrainingSet(recipe.table(), reuse), options, **{name: part[name] for name in chosen})


@tried(9)
@given(recipes(weights=ANY_WEIGHTS), settings_of_fit(), st.booleans())
def test_starting_weights(recipe, options, reuse):
    assert_agrees(TrainingSet(recipe.table(), reuse), options)


@tried(5)
@given(recipes(weights=st.just("whole"), unknown=KNOWN), settings_of_fit())
def test_whole_weights_are_repeated_cases(recipe, options):
    table = recipe.table()
    rows = np.repeat(np.arange(len(table), dtype=np.int32), table.weights.astype(int))
    repeated = replace(table, values=table.values[rows], classes=table.classes[rows], weights=None)
    wanted = fit_outline(fit_tree(TrainingSet(repeated), options))
    assert fit_outline(fit_tree(TrainingSet(table), options)) == wanted
    assert fit_outline(fit_tree(TrainingSet(replace(table, weights=None)), options, rows=rows)) == wanted


@tried(1)
@given(recipes(cases=st.just(30), unknown=KNOWN), settings_of_fit(min_cases=one_of(2, 9000)))
def test_weights_too_heavy_to_repeat_are_repeated_cases_too(recipe, options):
    table = recipe.table()
    weights = np.random.default_rng(recipe.seed).integers(3500, 6000, len(table))
    rows = np.repeat(np.arange(len(table), dtype=np.int32), weights)
    weighted = fit_tree(TrainingSet(replace(table, weights=weights.astype(np.float32))), options)
    assert fit_outline(weighted) == fit_outline(fit_tree(TrainingSet(table), options, rows=rows))


@tried(8)
@given(
    recipes(cases=one_of(20, 2, 5, 9, 40, 70), weights=one_of(None, None, None, "whole", "fractions")),
    settings_of_fit(textbook=st.just(True), seed=st.integers(0, 99)),
    st.booleans(),
)
def test_textbook(recipe, options, reuse):
    """The reference follows the engine's choice of attribute only where that is one of the ties."""
    assert_agrees(TrainingSet(recipe.table(), reuse), options)


def test_the_seed_settles_textbook_ties():
    training = TrainingSet(Recipe(1, 40, 2, ("ties", "copy", "copy")).table())

    def roots():
        fits = [fit_tree(training, Options(textbook=True, seed=seed)) for seed in range(30)]
        return [linked(fit.tree).test.attribute for fit in fits]

    first = roots()
    assert set(first) == {0, 1, 2}
    assert roots() == first


@tried(5)
@given(recipes(), settings_of_fit(soft_thresholds=st.booleans()))
def test_classifying(recipe, options):
    tree = fit_tree(TrainingSet(recipe.table()), options).tree
    root = linked(tree)
    unseen = replace(recipe, seed=recipe.seed + 1, cases=25, unknown=0.15).table().values
    rows = [plain_values(row) for row in unseen]
    assert tree.classify(unseen).tolist() == [classify(root, row) for row in rows]
    assert tree.class_sums(unseen, soft=False).tolist() == [class_sums(root, row) for row in rows]
    soft = np.array([class_sums(root, row, soft=True) for row in rows])
    assert tree.class_sums(unseen) == pytest.approx(soft, abs=1e-5)
