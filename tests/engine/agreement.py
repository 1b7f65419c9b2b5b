"""What it means for the engine to agree with the reference."""

from itertools import zip_longest

from reference.learning import learn
from reference.trees import linked, outline

from c45py.learn.fit import fit_tree


def _outline(trials, final):
    grown = [line for number, tree in enumerate(trials) for line in outline(tree, f"trial {number}")]
    return grown + outline(final, "final")


def fit_outline(fit):
    return _outline([linked(trial.unpruned) for trial in fit.trials], linked(fit.tree))


def assert_same(got, wanted):
    differences = [f"got    {a}\nwanted {b}" for a, b in zip_longest(got, wanted) if a != b]
    assert not differences, "\n".join(differences[:3])


def assert_agrees(training, options, jobs=1, **part):
    """Fits with both, and compares every field of both trees. `part` is rows, classes and attributes."""
    fit = fit_tree(training, options, jobs=jobs, **part)
    wanted = learn(training.table, options, guide=linked(fit.unpruned), **part)
    assert_same(fit_outline(fit), _outline(wanted.trials, wanted.tree))
    assert fit.slipped == wanted.slipped, "the slip"
    return fit
