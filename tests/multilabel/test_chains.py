import itertools
import pickle
from dataclasses import replace

import numpy as np
import pytest
from support.multilabel import blurred_data, numeric_data

from c45py.data.schema import Attribute, Schema
from c45py.data.table import Table
from c45py.engine.layout import LEAF
from c45py.errors import C45Error, InputError
from c45py.learn.fit import fit_tree
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet
from c45py.multilabel.draws import draw_plan
from c45py.multilabel.ensemble import fit_ensemble
from c45py.multilabel.limits import check_size


def columns_tested(tree):
    return set(tree.nodes["attribute"][tree.nodes["kind"] != LEAF].tolist())


def plain_chain(data, order, rows, options, new_values):
    """The method as the manual words it: a fresh table for each tree."""
    attributes, seen, new = list(data.attributes), data.values[rows], new_values
    confidences = np.zeros((len(new), len(order)))
    for label in order:
        truth = data.labels[rows, label]
        table = Table(
            Schema(tuple(attributes), ("0", "1")), seen[truth >= 0], truth[truth >= 0].astype(np.int32)
        )
        sums = fit_tree(TrainingSet(table), options).tree.class_sums(new).astype(np.float64)
        confidences[:, label] = sums[:, 1] / sums.sum(axis=1)
        attributes.append(Attribute(f"label {label}", "discrete", ("0", "1")))
        seen = np.column_stack([seen, np.where(truth < 0, np.nan, truth)]).astype(np.float32)
        new = np.column_stack([new, confidences[:, label] >= 0.5]).astype(np.float32)
    return confidences


@pytest.mark.parametrize("options", [Options(), Options(credal=True), Options(gain=True, min_cases=5)])
@pytest.mark.parametrize("holes", [False, True])
def test_an_ensemble_is_the_mean_of_plainly_built_chains(options, holes):
    data, new = blurred_data(), blurred_data(40, seed=1).values
    data.labels[:, 2] = data.labels[:, 0] & data.labels[:, 1]
    if holes:
        data.labels[::7, 1] = -1
        data.values[::5, 0] = new[::4, 0] = np.nan
    plans = [draw_plan("ecc", len(data), 3, 7, chain) for chain in range(4)]
    expected = np.mean([plain_chain(data, plan.order, plan.rows, options, new) for plan in plans], axis=0)
    found = fit_ensemble(data, options, chains=4, seed=7).confidences(new)
    np.testing.assert_allclose(found, expected, atol=1e-6)


def test_a_chain_learns_a_label_that_depends_only_on_other_labels():
    random = np.random.RandomState(3)
    values = random.rand(1300, 6)
    first, second = values[:, :3].sum(axis=1) > 1.4, values[:, 3:].sum(axis=1) > 1.4
    data = numeric_data(values, np.column_stack([first, second, first & ~second]))
    training, new = data.take(np.arange(300)), data.values[300:]
    chain, alone = (fit_ensemble(training, Options(), method=method) for method in ("cc", "br"))
    assert columns_tested(chain.chains[0].trees[2]) == {6, 7}
    assert max(columns_tested(alone.chains[0].trees[2])) < 6
    for ensemble, follows_the_rule in ((chain, True), (alone, False)):
        on = ensemble.confidences(new) >= 0.5
        assert np.array_equal(on[:, 2], on[:, 0] & ~on[:, 1]) == follows_the_rule


def test_results_are_in_the_files_order_whatever_the_chains_orders():
    values = list(itertools.product([0, 1], repeat=4)) * 10
    data = numeric_data(values, values)
    ensemble = fit_ensemble(data, Options())
    assert len({chain.order for chain in ensemble.chains}) > 5
    assert np.array_equal(ensemble.confidences(data.values), data.labels)


def test_constant_and_unknown_labels_give_leaves():
    data = blurred_data()
    data.labels[:] = [1, 0, -1]
    ensemble = fit_ensemble(data, Options(), chains=2)
    assert {len(tree) for chain in ensemble.chains for tree in chain.trees} == {1}
    assert ensemble.confidences(data.values[:1]).tolist() == [[1, 0, 0]]


def test_weights_count_as_cases():
    data = numeric_data([[0]] * 3, [[1], [0], [0]], np.array([3, 1, 0], np.float32))
    assert fit_ensemble(data, Options(), method="br").confidences(data.values[:1]).tolist() == [[0.75]]


def test_the_seed_alone_fixes_an_ensemble():
    data, many = blurred_data(), blurred_data(5000, seed=2).values
    expected = fit_ensemble(data, Options(), seed=1, jobs=1).confidences(many, jobs=1)
    again = pickle.loads(pickle.dumps(fit_ensemble(data, Options(), seed=1, jobs=4)))
    assert np.array_equal(again.confidences(many, jobs=3), expected)
    assert not np.array_equal(fit_ensemble(data, Options(), seed=2).confidences(many), expected)


@pytest.mark.parametrize(
    "setting", [{"method": "rakel"}, {"chains": 0}, {"chains": 1001}, {"chains": 2.5}, {"seed": -1}]
)
def test_a_wrong_setting_is_named(setting):
    with pytest.raises(C45Error, match=next(iter(setting))):
        fit_ensemble(blurred_data(), Options(), **setting)


@pytest.mark.parametrize(
    ("attributes", "labels", "chains", "message"),
    [
        (1, 10_001, 1, "10,001 labels"),
        (1, 201, 1000, "201,000 trees"),
    ],
)
def test_limits(attributes, labels, chains, message):
    with pytest.raises(InputError, match=message):
        fit_ensemble(numeric_data(np.zeros((2, attributes)), np.zeros((2, labels))), Options(), chains=chains)


def test_too_many_attributes_are_refused():
    with pytest.raises(InputError, match="1,000,001 attributes"):
        check_size(2, 1_000_001, 1)


def test_wrong_shapes_are_refused():
    data = blurred_data()
    with pytest.raises(InputError, match="4 values"):
        fit_ensemble(data, Options(), chains=1).confidences(data.values[:, :3])
    with pytest.raises(InputError, match="no cases"):
        fit_ensemble(replace(data, values=data.values[:0]), Options())
