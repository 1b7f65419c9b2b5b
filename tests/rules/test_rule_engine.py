"""The compiled rule generator against the plain one, and its short cuts against the long way round."""

import os
import random

import numpy as np
import pytest
from plain_rules import Rule, plain_rules, significance
from reference.trees import Question
from rule_tables import seeded_table, unpruned_trees

from c45py.data.schema import Attribute, Schema
from c45py.data.sparse import SparseValues
from c45py.data.table import Table
from c45py.engine.layout import CONTINUOUS, DISCRETE, SUBSET
from c45py.rules.candidates import candidates_of_tree
from c45py.rules.engine.choice import RuleSubset
from c45py.rules.engine.coverage import Coverage
from c45py.rules.engine.leaf_pruner import LeafPruner, leaves_in_order
from c45py.rules.firing import Matcher
from c45py.rules.generator import make_rules
from c45py.rules.options import RuleOptions
from c45py.rules.report import write_report
from c45py.rules.rule_list import CodedCondition, CodedRule, RuleList
from c45py.rules.trace import RuleTrace
from c45py.rules.workspace import Workspace

TABLES = int(os.environ.get("C45PY_RULE_TABLES", 24))
"""Set C45PY_RULE_TABLES=1000 after changing the rule generator."""


@pytest.mark.parametrize("seed", range(TABLES))
def test_the_rules_are_those_of_the_plain_generator(seed):
    pick = random.Random(seed).choice
    table = seeded_table(
        seed,
        pick([6, 40, 64, 90, 110, 130]),
        pick([2, 2, 3, 6]),
        pick([0, 0, 0.1, 0.3]),
        pick([0, 0.2, 0.6]),
    )
    trees = unpruned_trees(
        table, subsets=pick([False, True]), min_cases=pick([1, 2]), trials=pick([None, None, 3])
    )
    options = RuleOptions(
        pick([25, 25, 1, 60, 100]),
        pick([1, 1, 0.3, 30]),
        pick([None, None, 0, 5, 30]),
        pick([False, False, True]),
    )
    assert_same_as_plain(table, trees, options)


@pytest.mark.parametrize("significance", [None, 5])
def test_paths_with_many_thresholds_on_one_attribute_give_the_plain_rules(significance):
    positions = np.arange(120, dtype=np.float32)
    values = np.column_stack([positions, positions % 7])
    values[::17, 0] = np.nan
    stripes = (positions // 5 % 2).astype(np.int32)
    schema = Schema((Attribute("x", "continuous"), Attribute("y", "continuous")), ("a", "b"))
    table = Table(schema, values, stripes)
    trees = unpruned_trees(table, textbook=True)
    assert leaves_in_order(trees[0].nodes)[1] > 10
    assert_same_as_plain(table, trees, RuleOptions(significance=significance))


def assert_same_as_plain(table, trees, options):
    found = make_rules(Workspace(table, trees, options, jobs=1))
    rules, default = plain_rules(table, trees, options)
    assert found.default == default
    assert [
        (
            rule.number,
            rule.label,
            rule.error,
            [(c.kind, c.attribute, c.threshold, c.branch) for c in rule.conditions],
        )
        for rule in found.rules
    ] == [
        (
            rule.number,
            rule.label,
            rule.error,
            [(t.kind, t.attribute, t.threshold, at) for t, at in rule.conditions],
        )
        for rule in rules
    ]


def coverage_of(work, label):
    rules = [rule for rule in candidates_of_tree(work, 0, RuleTrace(work)) if rule.label == label]
    packed = work.branches.pack(rules)
    bits = work.condition_bits(packed.conditions)
    coverage = Coverage(work.index, work.logarithms, packed, bits, work.classes != label)
    coverage.find_cases(0, len(rules))
    coverage.invert()
    return coverage


def check_climb(coverage, start):
    """Each step must be the one that valuing every rule exactly would take. Returns the number of steps."""
    choice, members, valued = RuleSubset(coverage), frozenset(np.flatnonzero(start).tolist()), set()
    choice.start_from(start)
    while True:
        valued.add(members)
        choice.revalue()
        gains = [choice.gain(rule) for rule in range(coverage.n_rules)]
        best = gains.index(max(gains))
        members ^= {best}
        if gains[best] <= 0 or members in valued:
            assert choice.step() == -1
            return len(valued)
        assert choice.step() == best


@pytest.mark.parametrize(("classes", "noise", "unknown"), [(2, 0.3, 0), (2, 0.02, 0), (5, 0.3, 0.1)])
def test_estimates_never_rule_out_the_best_move(classes, noise, unknown):
    table = seeded_table(7, 6000, classes, unknown, noise)
    work = Workspace(table, unpruned_trees(table), RuleOptions(), jobs=1)
    steps = 0
    for label in (0, 1):
        coverage = coverage_of(work, label)
        draws = np.random.default_rng(label).random(coverage.n_rules)
        steps += sum(check_climb(coverage, draws < share) for share in (0, 0.3, 1))
    assert steps > 100


def test_a_climb_never_returns_to_a_set_that_it_has_valued():
    table = seeded_table(3, 400, 2)
    work = Workspace(table, unpruned_trees(table), RuleOptions(), jobs=1)
    choice = RuleSubset(coverage := coverage_of(work, 0))
    choice.start_from(np.zeros(coverage.n_rules, bool))
    choice.revalue()
    first = choice.step()
    # With the set put back, the same move looks best again, and now leads to a set that was valued.
    choice.flip(first)
    choice.revalue()
    assert first >= 0 and choice.gain(first) > 0
    assert choice.step() == -1


def test_the_significance_sum_may_stop_early():
    table = seeded_table(5, 1500, 2)
    work = Workspace(table, unpruned_trees(table, min_cases=15), RuleOptions(significance=5), jobs=1)
    leaves, deepest = leaves_in_order(work.trees[0].nodes)
    bars, rounds = np.ones(2, np.float32), {}
    pruner = LeafPruner(work.index, work.logarithms, work.branches, work.classes, bars, deepest, work.options)
    pruner.prune(leaves, rounds)
    pairs = [
        (found, significance(base[2], base[1], used, wrong))
        for leaf in rounds.values()
        for (base, *others), _ in leaf
        for _, wrong, used, _, found in others
    ]
    assert len({found for found, _ in pairs}) > 20
    assert [found for found, _ in pairs] == [wanted for _, wanted in pairs]


def report_of(table, trees, jobs, level=0, **options):
    parts = []
    rules = write_report(parts.append, table, trees, RuleOptions(**options), level=level, jobs=jobs)
    return "".join(parts), rules


def test_threads_and_verbosity_change_no_result():
    table = seeded_table(11, 4000, unknown=0.05)
    trees = unpruned_trees(table, subsets=True)
    text, rules = report_of(table, trees, jobs=1)
    assert len(rules) > 10
    assert report_of(table, trees, jobs=4) == (text, rules)
    assert make_rules(Workspace(table, trees, RuleOptions(), jobs=3)) == rules
    small = seeded_table(11, 1100)
    trees = unpruned_trees(small, min_cases=8)
    traced = report_of(small, trees, jobs=3, level=2)
    assert traced == report_of(small, trees, jobs=1, level=2)
    assert traced[1] == report_of(small, trees, jobs=1)[1]


def test_an_interruption_ends_every_thread():
    table = seeded_table(11, 3000)

    def interrupt(activity, fraction):
        if activity == "Selecting rules" and fraction > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make_rules(Workspace(table, unpruned_trees(table), RuleOptions(), 3, interrupt))


@pytest.mark.parametrize("redundancy", [1e-300, 1e-38, 1e-30])
def test_rules_too_dear_to_state_are_left_out(redundancy):
    table = seeded_table(2, 400)
    assert len(report_of(table, unpruned_trees(table), 1, redundancy=redundancy)[1]) == 0


@pytest.mark.parametrize("cases", [0, 1, 63, 64, 1024, 1025, 17_000])
def test_bit_sets_hold_the_cases_that_meet_a_rule(cases):
    rng = np.random.default_rng(cases)
    names = tuple(map(str, range(200)))
    schema = Schema((Attribute("x", "continuous"), Attribute("d", "discrete", names)), ("a", "b"))
    values = np.column_stack([rng.integers(-40, 40, cases) / 8, rng.integers(200, size=cases)]).astype(
        np.float32
    )
    values[rng.random(values.shape) < 0.1] = np.nan
    groups = tuple(rng.integers(-1, 3, 200).tolist())
    conditions = [
        *(CodedCondition(CONTINUOUS, 0, side, 2, cut) for cut in (-9, -5, 0, 0.1, 4.875) for side in (0, 1)),
        *(CodedCondition(DISCRETE, 1, value, 200) for value in (0, 128, 199)),
        *(CodedCondition(SUBSET, 1, branch, 3, groups=groups) for branch in range(3)),
    ]
    premises = [(conditions[at], conditions[-1 - at % 3]) for at in range(10)] + [
        (each,) for each in conditions
    ]
    rules = tuple(CodedRule(1, premise, 0, 0.8 if at == 3 else 0.1) for at, premise in enumerate(premises))
    matcher = Matcher(RuleList(schema, rules, 1))
    members = [{value for value in range(200) if groups[value] == branch} for branch in range(3)]
    rows = [[None if cell != cell else cell for cell in row] for row in values[-1500:].tolist()]
    wanted = np.zeros((len(rules) + 1, len(rows)), bool)
    for at, rule in enumerate(rules):
        tests = [
            (Question(c.kind, c.attribute, 0, c.threshold, groups=members), c.branch) for c in rule.conditions
        ]
        wanted[at] = list(map(Rule(tests, 0, rule.error).fires_on, rows))
    wanted[-1] = True
    found = np.unpackbits(matcher.firing_sets(values).view(np.uint8), axis=1, bitorder="little")
    assert not found[:, cases:].any()
    assert np.array_equal(found[:, cases - len(rows) : cases], wanted[:-1])
    for form in (values, SparseValues.from_dense(values)):
        assert np.array_equal(matcher.first_firing(form, jobs=2)[cases - len(rows) :], wanted.argmax(axis=0))


def test_sparse_cases_give_the_same_rules():
    table = seeded_table(4, 500, unknown=0.05)
    sparse, trees = (
        Table(table.schema, SparseValues.from_dense(table.values), table.classes),
        unpruned_trees(table),
    )
    assert report_of(sparse, trees, 1, level=3) == report_of(table, trees, 1, level=3)
