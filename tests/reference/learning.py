"""One whole fit: grow, prune, pick the best trial, soften."""

from copy import deepcopy
from typing import NamedTuple

from reference.cases import CaseList, training_cases
from reference.growing import Grower
from reference.pruning import prune
from reference.softening import soften
from reference.trees import Node
from reference.windowing import trial_trees


class Learned(NamedTuple):
    tree: Node
    trials: list
    """Each trial's tree before pruning."""
    slipped: bool


def learn(table, options, *, rows=None, classes=None, attributes=None, guide=None):
    """What `c45py.learn.fit.fit_tree` must give. `guide` is a tree that settles textbook ties."""
    cases = CaseList(training_cases(table, rows, classes), len(table.schema.classes))
    grower = Grower(table.schema, cases, options, attributes)
    grown = trial_trees(grower, options) if options.windowing else [grower.grow(cases.everything, guide)]
    pruning = options.prune and not options.textbook
    trials = [(prune(tree, cases, options) if pruning else deepcopy(tree), tree) for tree in grown]
    tree, _ = min(trials, key=lambda trial: trial[0].errors)
    if options.soft_thresholds:
        soften(tree, cases.cases)
    return Learned(tree, [trial[1] for trial in trials], grower.slipped)
