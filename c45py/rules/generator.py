"""Makes a rule list from each unpruned tree and, from several, their composite."""

from __future__ import annotations

from collections.abc import Sequence

from c45py.engine.ordered.shuffle import Shuffler
from c45py.rules.branches import Candidate
from c45py.rules.candidates import Pool, candidates_of_tree
from c45py.rules.evaluation import Tryout
from c45py.rules.firing import Matcher, pack
from c45py.rules.ordering import order_rules
from c45py.rules.rule_list import RuleList
from c45py.rules.selection import select_rules
from c45py.rules.trace import RuleTrace
from c45py.rules.workspace import Workspace


def generate_lists(work: Workspace, trace: RuleTrace) -> list[RuleList]:
    """The lists before any rule is dropped. The last is the one to keep."""
    stream = Shuffler()  # One stream of random numbers serves the whole run.
    lists: list[RuleList] = []

    def select_and_order(candidates: Sequence[Candidate]) -> list[Candidate]:
        selected = select_rules(work, candidates, lambda: stream.draw() / 2**31, trace)
        ordered, default = order_rules(work, selected, trace)
        lists.append(RuleList(work.schema, tuple(map(work.branches.rule, ordered)), default))
        return ordered

    finalists: list[Candidate] = []
    for number in range(len(work.trees)):
        trace.tree_started(number)
        finalists += select_and_order(candidates_of_tree(work, number, trace))
        trace.tree_ended(number, lists[-1])
    if len(work.trees) > 1:
        pool = Pool(work, trace)
        for rule in finalists:
            pool.add(rule.conditions, rule.label, rule.error)
        select_and_order(pool.rules)
        trace.composite_ended(lists[-1])
    return lists


def training_tryout(work: Workspace, rules: RuleList) -> Tryout:
    if work.schema.costs:  # The workspace has repeated the cases, and a report counts each once.
        cases = work.real_cases
        return Tryout(rules, Matcher(rules).firing_sets(cases.values), cases.classes)
    return Tryout(rules, work.index.firing_sets(pack(rules)), work.classes)


def make_rules(work: Workspace) -> RuleList:
    """What the report would end with, in silence."""
    tryout = training_tryout(work, generate_lists(work, RuleTrace(work))[-1])
    while (place := tryout.run().first_harmful) is not None:
        tryout.drop(place)
    return tryout.remaining
