"""The dialogue and its decisions, on trees and rules made for the purpose."""

from functools import partial

import numpy as np
import pytest

from c45py.consult.answers import Chances, Interval
from c45py.consult.by_rules import classify_by_rules
from c45py.consult.by_tree import classify_by_tree
from c45py.consult.interview import Console, Interview
from c45py.consult.rule_decision import rule_decision
from c45py.consult.tree_decision import tree_decision
from c45py.data.files.load import find_source, read_training
from c45py.data.schema import Attribute, Schema
from c45py.data.table import Table
from c45py.engine.layout import CONTINUOUS, DISCRETE, NODE, Arrays
from c45py.learn.fit import fit_tree
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet
from c45py.rules.rule_list import CodedCondition, CodedRule, RuleList
from c45py.tree.tree import Tree

NUMERIC = Schema((Attribute("x", "continuous"),), ("low", "high"))
WHAT_NEXT = "\nRetry, new case or quit [r,n,q]: "


def transcript(schema, decide, *replies):
    """What the interview writes, with each reply in angle brackets where it was given."""
    waiting, written = list(replies), []

    def ask(prompt, _):
        written.append(prompt)
        if not waiting:
            raise EOFError
        written.append(f"<{waiting[0]}>")
        return waiting.pop(0)

    Interview(schema, Console(ask, written.append, lambda notice: written.append(f"({notice})"))).run(decide)
    return "".join(written)


def consulted(tree, *replies, verbose=False):
    return transcript(tree.schema, partial(tree_decision, tree, verbose), *replies)


def staircase(depth):
    """The test at depth d is x <= d, and its first branch is a leaf. Only the deepest leaf is "high"."""
    nodes = np.zeros(2 * depth + 1, NODE)
    tests, steps = nodes[:-1:2], np.arange(depth)
    nodes["items"], nodes["label"][-1] = 1, 1
    tests["kind"], tests["n_branches"], tests["first_branch"] = CONTINUOUS, 2, 2 * steps + 1
    tests["items"] = depth + 1 - steps
    tests["threshold"] = tests["lower"] = tests["upper"] = steps
    weights = np.eye(2, dtype=np.float32)[nodes["label"]] * nodes["items"][:, None]
    return Tree(NUMERIC, Arrays(nodes, weights, np.zeros(0, np.int16)))


def tree_on_values(values, **options):
    """Only the last value is "high"."""
    schema = Schema((Attribute("v", "discrete", tuple(values), capacity=len(values)),), NUMERIC.classes)
    codes = np.repeat(np.arange(len(values)), 8)
    table = Table(schema, codes[:, None].astype(np.float32), (codes == len(values) - 1).astype(np.int32))
    return fit_tree(TrainingSet(table), Options(prune=False, **options)).tree


def test_a_retry_remembers_a_refusal_forgets_and_a_new_case_starts_afresh():
    between = f"\n{'-' * 43}\n\n"
    assert consulted(staircase(1), "-1 - 3", "r", "", "r", "2 - 1", "5", "?", "n") == (
        f"\nx: <-1 - 3>\nDecision:\n\thigh  CF = 0.75\n{WHAT_NEXT}<r>{between}"
        f"x [ -1 - 3 ]: <>\nDecision:\n\thigh  CF = 0.75\n{WHAT_NEXT}<r>{between}"
        "x [ -1 - 3 ]: <2 - 1>Must be a continuous value or range\n(note: a range starts with its lower end.)"
        f"x: <5>\nDecision:\n\thigh\n{WHAT_NEXT}<?>Please enter 'r', 'n' or 'q'{WHAT_NEXT}<n>{between}"
        "x: \n"
    )


def test_a_deep_tree_has_no_recursion_limit():
    text = consulted(staircase(3000), "5000", "q", verbose=True)
    assert text.count("(it is 5000)") == 3000
    assert "Decision:\n\thigh\n" in text


def test_a_range_wider_than_float32_is_divided_rightly():
    widest = Interval(float(np.float32(-1e38)), float(np.float32(3e38)))
    assert classify_by_tree(staircase(1), lambda *_: widest).certainties == pytest.approx([0.25, 0.75])
    rules = RuleList(NUMERIC, (CodedRule(1, (CodedCondition(CONTINUOUS, 0, 1, 2),), 1, 0.0),), 0)
    assert classify_by_rules(rules, lambda _: widest).chance == pytest.approx(0.75)


@pytest.mark.parametrize("subsets", [False, True])
def test_a_collected_value_past_the_127th(subsets):
    tree = tree_on_values([f"v{number}" for number in range(200)], subsets=subsets)
    assert "<v199>\nDecision:\n\thigh\n" in consulted(tree, "v199")
    assert "<v198>\nDecision:\n\tlow\n" in consulted(tree, "v198")


def test_a_value_that_looks_like_a_query_is_that_value():
    tree = tree_on_values(["a", "b", "?t"])
    assert "<?t>\nDecision:\n\thigh\n" in consulted(tree, "?t")
    assert "<?>\nDecision:\n\tlow  CF = 0.67\n" in consulted(tree, "?")


def test_names_stay_text():
    tree = tree_on_values(["a", "b\nc", "\x1b[2J"])
    text = consulted(tree, "x", "?t", "\\x1b[2J", "r", verbose=True)
    assert "\x1b" not in text and "b\nc" not in text
    assert "Decision:\n\thigh\n" in text and "v [ \\x1b[2J ]: " in text


def test_verbose_shows_the_path():
    assert (
        "\nx <= 0  (it is -1 - 3; 25.0% of the case)\n    -> low  (1 of 1 training case)\n"
        "x > 0  (it is -1 - 3; 75.0% of the case)\n    -> high  (1 of 1 training case)\n"
    ) in consulted(staircase(1), "-1 - 3", verbose=True)


def test_rules_ask_only_while_they_may_hold_and_verbose_shows_the_one_that_did():
    schema = Schema((Attribute("v", "discrete", ("a", "b")), *NUMERIC.attributes), NUMERIC.classes)
    conditions = (CodedCondition(DISCRETE, 0, 0, 2), CodedCondition(CONTINUOUS, 1, 0, 2, 3.0))
    rules = RuleList(schema, (CodedRule(1, conditions, 0, 0.25),), 1)
    decide = partial(rule_decision, rules, True)
    assert transcript(schema, decide, "?t", "a:0.4").startswith(
        "\nv: <?t>v: <a:0.4>\nNo rule is likely enough to hold.\n\nDecision:\n\thigh (default class)\n"
    )
    assert transcript(schema, decide, "a:0.8", "0-4").startswith(
        "\nv: <a:0.8>x: <0-4>\nRule 1:\n    \tv = a\n    \tx <= 3\n\t->  class low  [75.0%]\n"
        "The chance that its conditions hold is 60.0%.\n\nDecision:\n\tlow  CF = 0.45\n"
    )


def test_sure_answers_give_the_certainties_of_prediction(samples):
    cases = read_training(find_source(samples / "labor"), print)
    tree = fit_tree(TrainingSet(cases), Options(subsets=True, soft_thresholds=True, prune=False)).tree

    def answer_in(row, attribute, _):
        value, count = float(row[attribute]), len(cases.schema.attributes[attribute].values)
        if np.isnan(value):
            return None
        return Chances(tuple(float(at == value) for at in range(count))) if count else Interval(value, value)

    certainties = [classify_by_tree(tree, partial(answer_in, row)).certainties for row in cases.values]
    # The interview leaves out a branch that gets under 1% of the case.
    np.testing.assert_allclose(certainties, tree.class_sums(cases.values), atol=0.01)
