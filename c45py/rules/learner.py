"""From cases to rules in one step, for the library."""

from __future__ import annotations

from dataclasses import replace

from c45py.data.table import Table
from c45py.learn.learner import TreeLearner
from c45py.learn.options import Options
from c45py.notices import Notify
from c45py.rules.generator import make_rules
from c45py.rules.options import RuleOptions
from c45py.rules.rule_list import RuleList
from c45py.rules.weights import repeat_by_weight
from c45py.rules.workspace import Workspace


def learn_rules(
    cases: Table, tree_options: Options, options: RuleOptions, jobs: int | None, notify: Notify
) -> RuleList:
    """What ``c45`` and then ``c45rules`` would save."""
    cases = repeat_by_weight(cases)
    # Rules come from unpruned trees. Pruning matters only in that it reorders the cases for the next trial.
    growing = tree_options if tree_options.windowing else replace(tree_options, prune=False)
    trees = [trial.unpruned for trial in TreeLearner(cases, growing, None, notify).fit(jobs).trials]
    return make_rules(Workspace(cases, trees, options, jobs))
