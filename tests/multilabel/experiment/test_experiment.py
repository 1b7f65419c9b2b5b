import itertools
import statistics
from dataclasses import replace

import numpy as np
import pytest
from support.multilabel import as_dataset, blurred_data, evaluate, findings, numeric_data

from c45py.errors import C45Error
from c45py.learn.options import Options
from c45py.multilabel.draws import add_noise, draw_folds, draw_plan, draw_stratified_folds
from c45py.multilabel.experiment.design import Design, FoldTask
from c45py.multilabel.experiment.folds import Folds, run_task
from c45py.multilabel.tasks import local_threads, run_in_order

BOTH = (Options(), Options(credal=True))


def test_folds_are_even_and_shuffled():
    folds = draw_folds(23, 5, seed=0)
    assert np.bincount(folds).tolist() == [5, 5, 5, 4, 4]
    assert not np.array_equal(folds, draw_folds(23, 5, seed=1))


def test_each_chain_of_each_fold_has_its_own_order_and_bootstrap():
    plans = [draw_plan("ecc", 1000, 12, 0, chain, fold) for chain in range(3) for fold in range(3)]
    assert len({plan.order for plan in plans}) == len({plan.rows.tobytes() for plan in plans}) == 9
    for plan in plans:
        assert len(plan.rows) == 1000
        assert 590 < len(set(plan.rows.tolist())) < 675


def test_noise_flips_an_exact_share_of_each_label_on_its_own():
    labels = blurred_data(200).labels
    labels[:100, 2] = -1
    before = labels.copy()
    low, high = (add_noise(labels, percent, seed=0) != labels for percent in (5, 10))
    assert (low.sum(axis=0).tolist(), high.sum(axis=0).tolist()) == ([10, 10, 5], [20, 20, 10])
    assert high[low].all() and not high[:100, 2].any()
    assert not np.array_equal(high[:, 0], high[:, 1])
    assert np.array_equal(labels, before)


def test_shared_noise_flips_the_first_cases_of_one_queue_for_each_value():
    labels = np.zeros((200, 4), np.int8)
    labels[:45, 1] = labels[:45, 2] = 1
    labels[100:, 3] = -1
    low, high = (add_noise(labels, percent, 0, kind="shared") != labels for percent in (5, 10))
    # 4.5 of the 45 cases that are on, and 15.5 of the 155 that are off, both round up.
    assert high.sum(axis=0).tolist() == [20, 21, 21, 10] and high[:45, 1].sum() == 5
    assert np.array_equal(high[:, 1], high[:, 2])
    assert high.any(axis=1).sum() < 30
    assert high[low].all() and not high[100:, 3].any()


def test_stratified_folds_share_out_rare_labels():
    labels = (np.random.RandomState(0).rand(300, 12) < np.geomspace(0.02, 0.3, 12)).astype(np.int8)

    def unevenness(tested_by):
        return np.ptp([labels[tested_by == fold].sum(axis=0) for fold in range(5)], axis=0)

    stratified = draw_stratified_folds(labels, 5, seed=0)
    assert unevenness(stratified).max() <= 2 and unevenness(stratified)[labels.sum(axis=0).argmin()] <= 1
    assert unevenness(draw_folds(300, 5, seed=0)).max() > 5
    assert np.bincount(stratified).tolist() == [60] * 5
    assert not np.array_equal(stratified, draw_stratified_folds(labels, 5, seed=1))


@pytest.mark.parametrize("state", [1, 0, -1])
def test_stratifying_leaves_no_fold_empty(state):
    labels = np.full((7, 3), state, np.int8)
    labels[0] = 1
    assert sorted(draw_stratified_folds(labels, 7, seed=0)) == list(range(7))


def test_repeats_and_methods_are_the_runs_that_each_gives_alone():
    dataset = as_dataset(blurred_data())
    design = Design(methods=("br", "ecc"), chains=2, noise=(10,), stratify=True, seed=4, repeats=3)
    for result in evaluate([dataset], design, jobs=2):
        single = replace(design, methods=(result.method,), repeats=1)
        alone = [evaluate([dataset], replace(single, seed=seed))[0] for seed in (4, 5, 6)]
        assert findings(result.by_seed().values()) == findings(alone)
        means = [each.mean("f1") for each in alone]
        assert result.mean("f1") == pytest.approx(statistics.fmean(means))
        assert result.seed_spread("f1") == statistics.stdev(means) > 0


@pytest.mark.parametrize("method", ["ecc", "cc", "br"])
def test_test_labels_never_reach_predictions(method):
    data = blurred_data()
    data.labels[:, 1] = data.labels[:, 2] = data.labels[:, 0]  # So a chain would gain from a glimpse.
    tested_by = draw_folds(len(data), 3, seed=0)

    def predicted(flipped):
        changed = replace(data, labels=data.labels ^ flipped[:, None])
        return run_task(Folds(changed, {0: tested_by}, "shared"), FoldTask(0, 1, 10, method, Options()), 0)[0]

    expected = predicted(np.zeros(len(data), bool))
    assert np.array_equal(predicted(tested_by == 1), expected)
    assert not np.array_equal(predicted(tested_by == 2), expected)


@pytest.mark.parametrize("test_cases", [0, 40])
def test_noise_never_touches_test_labels(test_cases):
    """With every training label flipped, every prediction is wrong, unless the test labels flipped too."""
    values = list(itertools.product([0, 1], repeat=2)) * 40
    dataset = as_dataset(numeric_data(values, values), test_cases=test_cases)
    results = evaluate([dataset], Design(noise=(0, 100, 10)))
    assert [result.mean("hamming_loss") for result in results] == [0, 1, 0]
    assert np.array_equal(dataset.data.labels, values)


def test_a_result_does_not_depend_on_threads_or_on_its_company():
    first, second = as_dataset(blurred_data(seed=1)), as_dataset(blurred_data(seed=2))
    together = evaluate([first, second], Design(BOTH, chains=3, noise=(0, 10)), jobs=4)
    (alone,) = evaluate([second], Design(BOTH[1:], chains=3, noise=(10,)))
    assert (together[-1].dataset, together[-1].noise, together[-1].options) == (second, 10, BOTH[1])
    assert findings(together[-1:]) == findings([alone]) != findings(together[-2:-1])


def test_compared_learners_get_the_same_folds_noise_samples_and_orders():
    twins = (Options(), Options(keep_min_cases=True))
    first, second = evaluate([as_dataset(blurred_data())], Design(twins, chains=3, noise=(20,)))
    assert findings([first]) == findings([second])


def test_a_test_file_gives_one_evaluation_unless_folds_are_asked_for():
    dataset = as_dataset(blurred_data(), test_cases=30)
    assert len(evaluate([dataset], Design(chains=1))[0].folds) == 1
    (pooled,) = evaluate([dataset], Design(chains=1, folds=4))
    values = [fold.measures["f1"] for fold in pooled.folds]
    assert len(values) == 4
    assert (pooled.mean("f1"), pooled.spread("f1")) == (statistics.fmean(values), statistics.stdev(values))


def test_what_cannot_be_measured_is_refused():
    with pytest.raises(C45Error, match=r"too few cases \(4\) for 5 folds"):
        evaluate([as_dataset(blurred_data(4))], Design())
    data = blurred_data()
    data.labels[:, 0] = -1
    with pytest.raises(C45Error, match="no test case has all its labels known"):
        evaluate([as_dataset(data)], Design())


def test_tasks_are_drawn_only_as_results_are_taken():
    numbers = itertools.count()
    with local_threads(2) as workers:
        results = run_in_order(workers, pow, ((number, 2) for number in numbers))
        assert list(itertools.islice(results, 50)) == [number**2 for number in range(50)]
        assert next(numbers) < 50 + workers.window
