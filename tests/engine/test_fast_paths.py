"""Every method that the engine can choose gives the same tree, on any number of threads."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
from agreement import assert_agrees, assert_same, fit_outline
from awkward_tables import ANY_COLUMN, KNOWN, Recipe, columns_of, one_of, recipes, settings_of_fit, tried
from hypothesis import given
from hypothesis import strategies as st

from c45py.engine.settings import Tuning
from c45py.learn.fit import fit_tree
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet

CHOICES = {
    "ranked": (True, False),
    "estimates": (True, False),
    "vectors": (True, False),
    # At 1, threads share even the smallest node; at 150 they share the top, and then take whole subtrees.
    "shared_work": (1, 150),
}
TUNINGS = [Tuning(**dict(zip(CHOICES, values, strict=True))) for values in product(*CHOICES.values())]
PLAINEST = Tuning(ranked=False, estimates=False, vectors=False)
ANY_OPTIONS = settings_of_fit(textbook=one_of(False, False, False, True))


def test_every_field_of_tuning_is_tried():
    assert set(CHOICES) == set(Tuning._fields)


@tried(8)
@given(recipes(weights=one_of(None, None, None, "fractions")), ANY_OPTIONS)
def test_every_tuning(recipe, options):
    table = recipe.table()
    wanted = fit_outline(assert_agrees(TrainingSet(table, tuning=PLAINEST), options))
    for number, tuning in enumerate(TUNINGS):
        training = TrainingSet(table, reuse=(number + recipe.seed) % 3 == 0, tuning=tuning)
        assert_same(fit_outline(fit_tree(training, options, jobs=2)), wanted)


@tried(5)
@given(recipes(unknown=KNOWN), ANY_OPTIONS, one_of(1, 40, 150), st.booleans())
def test_any_number_of_threads(recipe, options, shared_work, reuse):
    training = TrainingSet(recipe.table(), reuse, Tuning(shared_work=shared_work))
    wanted = fit_outline(assert_agrees(training, options))
    for jobs in (2, 3, 8):
        assert_same(fit_outline(fit_tree(training, options, jobs=jobs)), wanted)


@tried(3)
@given(
    recipes(
        cases=one_of(1000, 2500, 6000),
        classes=one_of(2, 2, 3, 7, 20),
        columns=columns_of(ANY_COLUMN | one_of(30), 6, fewest=2),
        unknown=one_of(0.0, 0.0, 0.03),
    ),
    settings_of_fit(soft_thresholds=st.just(False)),
    st.booleans(),
)
def test_tables_too_large_for_the_reference(recipe, options, bootstrap):
    """Rounding grows with a node's size, and so does the risk that an estimate rules out the true winner."""
    table = recipe.table()
    rows = np.random.default_rng(recipe.seed).integers(len(table), size=len(table), dtype=np.int32)
    rows = rows if bootstrap else None
    wanted = fit_tree(TrainingSet(table, tuning=PLAINEST), options, rows=rows)
    got = fit_tree(TrainingSet(table, bootstrap, Tuning(shared_work=2000)), options, rows=rows, jobs=2)
    for tree, other in ((got.unpruned, wanted.unpruned), (got.tree, wanted.tree)):
        assert [part.tobytes() for part in tree.arrays] == [part.tobytes() for part in other.arrays]


def test_threads_may_fit_on_one_training_set():
    table = Recipe(1, 400, 3, ("distinct", "ties", "sparse", 4)).table()
    samples = np.random.default_rng(1).integers(400, size=(24, 400), dtype=np.int32)
    shared = TrainingSet(table, reuse=True)
    with ThreadPoolExecutor(4) as pool:
        fits = list(pool.map(lambda rows: fit_tree(shared, Options(), rows=rows), samples))
    for fit, rows in zip(fits, samples, strict=True):
        assert_same(fit_outline(fit), fit_outline(fit_tree(TrainingSet(table), Options(), rows=rows)))
