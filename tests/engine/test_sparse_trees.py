"""Sparse values give exactly the trees, and the predictions, of their dense form."""

from dataclasses import replace

import numpy as np
import pytest
from agreement import assert_agrees
from awkward_tables import KNOWN, WEIGHTS, Recipe, columns_of, one_of, recipes, settings_of_fit, tried
from hypothesis import given
from hypothesis import strategies as st

from c45py.data import limits
from c45py.data.schema import Attribute, Schema
from c45py.data.sparse import SparseValues
from c45py.data.table import Table
from c45py.engine.settings import Tuning
from c45py.errors import InputError
from c45py.learn.fit import fit_tree
from c45py.learn.observer import Observer
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet
from c45py.multilabel.chain import ChainLearner
from c45py.multilabel.data import UNKNOWN, MultiLabelData
from c45py.multilabel.draws import draw_plan

KINDS = one_of(
    *("flag", "flag", "flag", "negative flag", "tiny flag", "distinct", "distinct", "ties", "few", "huge"),
    *("sparse, both signs", "constant", "gaps of 1e-5", "tiny", 1, 2, 2, 2, 3, 5, 40, "copy", "ignored"),
)
RECIPES = recipes(
    cases=one_of(120, 400, 8, 30, 60, 900),
    classes=one_of(2, 2, 2, 3, 7),
    columns=columns_of(KINDS, 8) | columns_of(KINDS, 90, fewest=60),
    unknown=KNOWN,
    weights=one_of(None, None, "whole"),
)
ANY_OPTIONS = settings_of_fit(textbook=one_of(False, False, False, True), seed=st.integers(0, 9))


def thinned(table, seed):
    """The table with a share of each column set to 0, and its sparse form, which stores a few zeros."""
    random = np.random.default_rng(seed)
    shares = random.choice([0, 0.02, 0.1, 0.3, 0.3, 0.9, 1], table.values.shape[1])
    shares[-1] = shares[0]
    chance = random.random(table.values.shape)
    chance[:, -1] = chance[:, 0]  # If the last column is a copy of the first, they still tie.
    values = np.where(chance < shares, table.values, np.float32(0))
    rows, columns = np.nonzero((values != 0) | (random.random(values.shape) < 0.01))
    sparse = SparseValues.from_cells(rows, columns, values[rows, columns], values.shape)
    return replace(table, values=values), replace(table, values=sparse)


def bytes_of(*trees):
    return [part.tobytes() for tree in trees for part in tree.arrays]


def assert_same_fit(dense, sparse, options, tuning=None, **part):
    wanted = fit_tree(TrainingSet(dense), options, **part)
    got = fit_tree(TrainingSet(sparse, tuning=tuning or Tuning()), options, **part)
    assert bytes_of(got.unpruned, got.tree) == bytes_of(wanted.unpruned, wanted.tree)
    return got


@pytest.fixture
def never_dense(monkeypatch):
    monkeypatch.delattr(SparseValues, "dense")


@tried(40)
@given(RECIPES, ANY_OPTIONS, st.booleans(), st.booleans(), one_of(True, True, False))
def test_the_trees_are_those_of_the_dense_form(never_dense, recipe, options, partly, vectors, estimates):
    dense, sparse = thinned(recipe.table(), recipe.seed)
    random, (n, width) = np.random.default_rng(recipe.seed), dense.values.shape
    part = {
        "rows": np.append(random.integers(n, size=n), 0).astype(np.int32),
        "attributes": random.permutation(width)[: max(width - 2, 1)].astype(np.int32),
    }
    tuning = Tuning(vectors=vectors, estimates=estimates)
    assert_same_fit(dense, sparse, options, tuning, **(part if partly else {}))


@tried(3)
@given(recipes(columns=columns_of(KINDS, 6), unknown=KNOWN), settings_of_fit())
def test_the_reference_agrees_on_such_tables(recipe, options):
    assert_agrees(TrainingSet(thinned(recipe.table(), recipe.seed)[0]), options)


@tried(5)
@given(
    recipes(columns=columns_of(KINDS, 8), weights=one_of(None, *WEIGHTS)),
    settings_of_fit(trials=one_of(None, 2)),
)
def test_unknown_values_fractions_and_windowing(recipe, options):
    assert_same_fit(*thinned(recipe.table(), recipe.seed), options)


@tried(6)
@given(RECIPES, settings_of_fit(soft_thresholds=st.booleans()))
def test_classifying(never_dense, recipe, options):
    tree = fit_tree(TrainingSet(thinned(recipe.table(), recipe.seed)[1]), options).tree
    dense, sparse = thinned(replace(recipe, seed=recipe.seed + 1, unknown=0.1).table(), recipe.seed)
    assert np.array_equal(tree.classify(sparse.values), tree.classify(dense.values))
    assert np.array_equal(tree.class_sums(sparse.values), tree.class_sums(dense.values))


@tried(6)
@given(RECIPES, settings_of_fit(seed=st.integers(0, 9)), one_of("ecc", "cc", "br"), one_of(0, 0, 0.1))
def test_chains(recipe, options, method, unknown):
    dense, sparse = thinned(recipe.table(), recipe.seed)
    random = np.random.default_rng(recipe.seed)
    labels = ((dense.classes[:, None] % 2 == 1) ^ (random.random((len(dense), 4)) < 0.15)).astype(np.int8)
    labels[random.random(labels.shape) < unknown] = UNKNOWN
    plan = draw_plan(method, len(dense), 4, recipe.seed, 0)
    wanted, got = (
        ChainLearner(
            MultiLabelData(table.schema.attributes, tuple("pqrs"), table.values, labels, table.weights)
        ).fit_chain(plan, options)
        for table in (dense, sparse)
    )
    assert bytes_of(*got.trees) == bytes_of(*wanted.trees)
    assert np.array_equal(got.confidences(sparse.values), wanted.confidences(dense.values))


def test_an_empty_column_still_decides_which_gains_are_averaged():
    """Attributes with a value for every few cases are averaged only if there is no other kind."""
    table = Recipe(3, 40, 2, (13, 13, "flag")).table()
    table.values[:, 2] = 0
    labels = table.classes[:, None].astype(np.int8)
    plan, sizes = draw_plan("br", 40, 1, 0, 0), []
    for width in (2, 3):
        values = SparseValues.from_dense(table.values[:, :width])
        data = MultiLabelData(table.schema.attributes[:width], ("p",), values, labels)
        sizes.append(len(ChainLearner(data).fit_chain(plan, Options(prune=False)).trees[0]))
    assert sizes[0] > sizes[1] == 1


class Events(Observer):
    def __init__(self, level):
        self.level, self.heard = level, []

    def events(self, events, numbers):
        self.heard.append((events, numbers))


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_trace_is_the_same(level):
    dense, sparse = thinned(Recipe(2, 100, 2, ("flag", "ties", 3, 2, "distinct") * 2).table(), 2)
    wanted, got = Events(level), Events(level)
    fit_tree(TrainingSet(dense), Options(), observer=wanted)
    fit_tree(TrainingSet(sparse), Options(), observer=got)
    assert got.heard == wanted.heard != []


def wide_table(width, cells=1.0):
    """The last column gives the class."""
    classes = np.arange(2000, dtype=np.int32) % 2
    rows = np.flatnonzero(classes)
    values = SparseValues.from_cells(rows, np.full(1000, width - 1), np.full(1000, cells), (2000, width))
    return Table(Schema((Attribute("word", "continuous"),) * width, ("no", "yes")), values, classes)


def test_a_million_attributes(never_dense):
    table = wide_table(1_000_000)
    tree = fit_tree(TrainingSet(table), Options()).tree
    assert tree.nodes["attribute"].tolist() == [999_999, 0, 0]
    assert np.array_equal(tree.classify(table.values), table.classes)


@pytest.mark.parametrize(
    "cause, cells, options, weights",
    [
        ("unknown values", np.nan, Options(), None),
        ("windowing", 1, Options(trials=2), None),
        ("weights that are not small whole numbers", 1, Options(), np.full(2000, 1.5)),
    ],
)
def test_going_dense_is_refused_with_its_cause_and_amount(monkeypatch, cause, cells, options, weights):
    monkeypatch.setattr(limits, "memory_ceiling", lambda: 10**8)
    with pytest.raises(InputError, match=f"2,000 by 50,000 cells.*{cause}: about 400 MB"):
        fit_tree(TrainingSet(wide_table(50_000, cells)), options, weights=weights)


@pytest.mark.parametrize(
    "starts, columns, cells",
    [([0, 1, 3], [0, 1], [1, 1]), ([0, 3, 2], [0, 1], [1, 1]), ([0, 2, 2], [1, 0], [1, 1])]
    + [([0, 1, 2], [0, 2], [1, 1]), ([0, 1, 2], [0, 1], [1, 2]), ([0, 1, 2], [0, 1], [1, 0.5])],
)
def test_unsound_cells_are_refused(starts, columns, cells):
    values = SparseValues(np.array(starts, "i8"), np.array(columns, "i4"), np.array(cells, "f4"), 2)
    schema = Schema((Attribute("a", "continuous"), Attribute("b", "discrete", ("x", "y"))), ("no", "yes"))
    with pytest.raises(ValueError, match="rows|columns|values"):
        TrainingSet(Table(schema, values, np.zeros(2, np.int32)))
