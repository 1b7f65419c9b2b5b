"""The search for small trees in plain Python, on the values themselves: no bins, histograms or threads.

A case is (values, label, weight). A test is (attribute, the set of known values that go left, ln T).
"""

import itertools
import math
from dataclasses import dataclass

from reference.pruning import Pruner

ENTROPY_PRICE = 0.25
TEST_PRICE = 0.5
TIE = 1e-7


@dataclass
class Task:
    is_discrete: list
    n_classes: int
    least_weight: float
    confidence: float = 25


@dataclass
class Node:
    cases: list
    test: tuple = None
    branches: tuple = ()

    def leaves(self):
        return [leaf for branch in self.branches for leaf in branch.leaves()] or [self]


def weight_of(cases):
    return sum(weight for _, _, weight in cases)


def class_weights(task, cases):
    return [weight_of([case for case in cases if case[1] == label]) for label in range(task.n_classes)]


def entropy(task, cases):
    total = weight_of(cases)
    return sum(weight * math.log(total / weight) for weight in class_weights(task, cases) if weight > 0)


def cost(task, node):
    if node.branches:
        own = TEST_PRICE * (math.log(len(task.is_discrete)) + node.test[2])
        return own + sum(cost(task, branch) for branch in node.branches)
    total = weight_of(node.cases)
    wrong = total - max(class_weights(task, node.cases))
    extra = Pruner(None, task.confidence).extra(total, wrong)
    return wrong + extra + ENTROPY_PRICE * entropy(task, node.cases)


def known_cases(cases, attribute):
    return [case for case in cases if not math.isnan(case[0][attribute])]


def divide(cases, test):
    attribute, left_values, _ = test
    known = known_cases(cases, attribute)
    left = [case for case in known if case[0][attribute] in left_values]
    right = [case for case in known if case[0][attribute] not in left_values]
    share = weight_of(left) / weight_of(known)
    for values, label, weight in cases:
        if math.isnan(values[attribute]):
            left.append((values, label, weight * share))
            right.append((values, label, weight * (1 - share)))
    return left, right


def log_tests(task, attribute, n_values):
    return math.log(2 ** (n_values - 1) - 1 if task.is_discrete[attribute] else n_values - 1)


def orders(task, cases, attribute):
    """The orders of an attribute's values whose prefixes are tried."""
    known = known_cases(cases, attribute)
    values = sorted({case[0][attribute] for case in known})
    if not task.is_discrete[attribute]:
        return [values]
    weights = class_weights(task, cases)

    def share(value, label):
        with_value = [case for case in known if case[0][attribute] == value]
        return round(class_weights(task, with_value)[label] / weight_of(with_value), 9)

    labels = sorted((label for label in range(task.n_classes) if weights[label]), key=lambda at: -weights[at])
    return [sorted(values, key=lambda value, label=label: share(value, label)) for label in labels]


def is_allowed(task, cases, test):
    return min(map(weight_of, divide(cases, test))) >= task.least_weight - TIE


def best_test(task, cases):
    """The test whose gain exceeds its ln T by most, with that worth, or None."""
    best, best_worth = None, 0
    for attribute in range(len(task.is_discrete)):
        known = known_cases(cases, attribute)
        for order in orders(task, cases, attribute):
            for count in range(1, len(order)):
                test = attribute, set(order[:count]), log_tests(task, attribute, len(order))
                gain = entropy(task, known) - sum(entropy(task, half) for half in divide(known, test))
                if gain - test[2] > best_worth + TIE and is_allowed(task, cases, test):
                    best, best_worth = test, gain - test[2]
    return best and (best_worth, best)


def grow(task, cases, leaves, depth):
    root = Node(cases)
    waiting = [(root, 0, best_test(task, cases))]
    for _ in range(leaves - 1):
        waiting = [entry for entry in waiting if entry[2] and entry[1] < depth]
        if not waiting:
            break
        most = max(entry[2][0] for entry in waiting)
        node, level, (_, test) = waiting.pop([entry[2][0] > most - TIE for entry in waiting].index(True))
        node.test = test
        node.branches = tuple(Node(half) for half in divide(node.cases, test))
        waiting += [(branch, level + 1, best_test(task, branch.cases)) for branch in node.branches]
    return root


def subtrees(node):
    """Every way to prune it."""
    yield Node(node.cases)
    if node.branches:
        for branches in itertools.product(*map(subtrees, node.branches)):
            yield Node(node.cases, node.test, branches)


def every_test(task, cases, attribute):
    """Each threshold, either way round, or each grouping."""
    values = sorted({case[0][attribute] for case in known_cases(cases, attribute)})
    for count in range(1, len(values)):
        lefts = [values[:count], values[count:]]
        if task.is_discrete[attribute]:
            lefts = itertools.combinations(values, count)
        for left in lefts:
            yield attribute, set(left), log_tests(task, attribute, len(values))


def loss_at(task, leaf_weights, label):
    """What one case costs at a leaf with these class weights."""
    probability = (leaf_weights[label] + 0.5) / (sum(leaf_weights) + 0.5 * task.n_classes)
    is_wrong = label != leaf_weights.index(max(leaf_weights))
    return (1 if is_wrong else 0) - ENTROPY_PRICE * math.log(probability)


def best_test_above(task, cases, left_weights, right_weights):
    """Of all tests, the one that suits two fixed leaves best."""

    def total_loss(test):
        halves = zip(divide(cases, test), (left_weights, right_weights), strict=True)
        losses = (weight * loss_at(task, leaf, label) for half, leaf in halves for _, label, weight in half)
        return sum(losses) + TEST_PRICE * test[2]

    tests = (test for at in range(len(task.is_discrete)) for test in every_test(task, cases, at))
    return min((test for test in tests if is_allowed(task, cases, test)), key=total_loss)


def widest_margin_above(task, cases, left_class, right_class):
    """The attribute and the gap whose cut makes the fewest errors at two leaves, and then is widest."""
    decisive = [case for case in cases if case[1] in (left_class, right_class)]
    offers = []
    for attribute, is_discrete in enumerate(task.is_discrete):
        if is_discrete or len(known_cases(decisive, attribute)) < len(decisive):
            continue
        total = weight_of(decisive)
        mean = sum(values[attribute] * weight for values, _, weight in decisive) / total
        variance = sum((values[attribute] - mean) ** 2 * weight for values, _, weight in decisive) / total
        for below, above in itertools.pairwise(sorted({case[0][attribute] for case in decisive})):
            wrong = [case for case in decisive if (case[0][attribute] <= below) != (case[1] == left_class)]
            errors = min(weight_of(wrong), total - weight_of(wrong))
            offers.append((round(errors, 6), (below - above) / math.sqrt(variance), attribute, below, above))
    return min(offers)[2:]
