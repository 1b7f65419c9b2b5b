"""Pessimistic pruning, with the raising of subtrees."""

import math
from copy import deepcopy

from reference.arithmetic import f, first_highest
from reference.trees import SUBSET

LEVELS = [f(level) for level in (0, 0.001, 0.005, 0.01, 0.05, 0.10, 0.20, 0.40, 1.00)]
DEVIATIONS = [f(z) for z in (4.0, 3.09, 2.58, 2.33, 1.65, 1.28, 0.84, 0.25, 0)]


def prune(root, cases, options):
    """A pruned copy of the tree."""
    root = deepcopy(root)
    cases.reset()
    Pruner(cases, options.confidence).update(root, cases.everything)
    _drop_impossible_values(root, {})
    return root


class Pruner:
    def __init__(self, cases, confidence):
        self.cases = cases
        self.cf = f(f(confidence) / 100)
        column = next(i for i, level in enumerate(LEVELS) if level >= self.cf)
        (p0, p1), (z0, z1) = LEVELS[column - 1 : column + 1], DEVIATIONS[column - 1 : column + 1]
        z = f(z0 + f(f(f(z1 - z0) * f(self.cf - p0)) / f(p1 - p0)))
        self.q = f(z * z)

    def extra(self, n, e):
        """The errors to expect on top of the `e` seen in `n` cases."""
        if e < 1e-6:
            return f(n * (1 - math.exp(math.log(self.cf) / n)))
        if e < 0.9999:
            none = self.extra(n, 0.0)
            return f(none + f(e * f(self.extra(n, 1.0) - none)))
        if e + 0.5 >= n:
            return f(0.67 * f(n - e))
        q = self.q
        p = f((e + 0.5 + q / 2 + math.sqrt(q * ((e + 0.5) * (1 - (e + 0.5) / n) + q / 4))) / f(n + q))
        return f(f(n * p) - e)

    def estimate(self, node, stretch):
        """The errors to expect of the subtree, as it stands, on these cases."""
        if node.test is None:
            return self._as_leaf(node, stretch)[-1]
        return self._as_tree(node, stretch, self.estimate)[0]

    def update(self, node, stretch):
        """Prunes the subtree in place, and gives its errors."""
        node.label, node.items, node.class_weights, as_leaf = self._as_leaf(node, stretch)
        if node.test is None:
            node.errors = as_leaf
            return node.errors
        as_tree, largest = self._as_tree(node, stretch, self.update)
        as_branch = self.estimate(largest, stretch)
        if as_leaf <= as_branch + 0.1 and as_leaf <= as_tree + 0.1:
            node.make_leaf()
            node.errors = as_leaf
        elif as_branch <= as_tree + 0.1:
            self.update(largest, stretch)
            vars(node).update(vars(largest))
        else:
            node.errors = as_tree
        return node.errors

    def _as_leaf(self, node, stretch):
        items = self.cases.weight(stretch)
        class_weights = self.cases.class_weights(stretch)
        label = (
            node.label if class_weights[node.label] == max(class_weights) else first_highest(class_weights)
        )
        wrong = f(items - class_weights[label])
        return label, items, class_weights, f(wrong + self.extra(items, wrong))

    def _as_tree(self, node, stretch, walk):
        """The sum of `walk` over the branches that have cases, and the largest of them."""
        cases = self.cases
        was_whole = cases.whole
        unknown, others = cases.gather_unknown(stretch, node.test.attribute)
        known_weight = cases.weight(others)
        cases.whole = was_whole and not unknown
        errors, largest, highest_share = 0.0, None, 0.0
        for branch, share, part in cases.descend(node.test, unknown, others, known_weight):
            if share >= highest_share:
                largest, highest_share = node.branches[branch], share
            errors = f(errors + walk(node.branches[branch], part))
        cases.whole = was_whole
        return errors, largest


def _drop_impossible_values(node, possible):
    """`possible` has, for each attribute, the values of the branch taken at the nearest subset test above."""
    test = node.test
    if test is None or test.kind != SUBSET:
        for branch in node.branches:
            _drop_impossible_values(branch, possible)
        return
    test.groups[-1] = test.groups[-1] & possible.get(test.attribute, test.groups[-1])
    if not test.groups[-1]:
        del test.groups[-1], node.branches[-1]
        test.width -= 1
    for branch, group in zip(node.branches, test.groups, strict=True):
        _drop_impossible_values(branch, {**possible, test.attribute: group})
