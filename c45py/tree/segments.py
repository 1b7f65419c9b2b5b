"""Numbers a tree's leaves as segments, and finds the one segment of each case."""

from __future__ import annotations

import numpy as np

from c45py.data.sparse import Values
from c45py.data.table import Integers
from c45py.engine.layout import LEAF
from c45py.tree.tree import Tree
from c45py.tree.winner import winning_class


def segment_leaves(tree: Tree) -> list[int]:
    """The node of each segment, in the order of their numbers: the leaves, depth first."""
    first_branches = tree.nodes["first_branch"].tolist()
    branch_counts = tree.nodes["n_branches"].tolist()
    leaves = []
    waiting = [0]
    while waiting:
        index = waiting.pop()
        if branch_counts[index]:
            first = first_branches[index]
            waiting.extend(reversed(range(first, first + branch_counts[index])))
        else:
            leaves.append(index)
    return leaves


def segment_numbers(tree: Tree) -> Integers:
    """Each node's segment. Leaves count from 1, depth first, and a test has 0."""
    leaves = segment_leaves(tree)
    numbers = np.zeros(len(tree), np.int32)
    numbers[leaves] = np.arange(1, len(leaves) + 1)
    return numbers


def segment_classes(tree: Tree) -> Integers:
    """The class that each segment gives a case that reaches only its leaf."""
    leaves = segment_leaves(tree)
    nodes = tree.nodes[leaves]
    has_cases = nodes["items"] > 0
    classes: Integers = nodes["label"].copy()
    votes = tree.class_weights[leaves][has_cases] / nodes["items"][has_cases, None]
    classes[has_cases] = winning_class(votes)
    return classes


def heaviest_branches(tree: Tree) -> Integers:
    """For each test, the position of the branch that gets most of a case whose value is unknown.

    That is the branch with the most training weight, and the first on a tie. A leaf has 0.
    """
    nodes = tree.nodes
    is_test = nodes["kind"] != LEAF
    tests = nodes[is_test]
    # Breadth first, the nodes after the root are the tests' branches, in the tests' order.
    owners = np.repeat(np.arange(len(tests)), tests["n_branches"])
    heaviest_first = 1 + np.lexsort((-nodes["items"][1:], owners))
    branches = np.zeros(len(tree), np.int32)
    branches[is_test] = heaviest_first[tests["first_branch"] - 1] - tests["first_branch"]
    return branches


def segment_of(tree: Tree, values: Values, jobs: int | None = 1) -> Integers:
    """Each row's segment. A row that a test would divide takes the branch that gets most of it.

    At a soft threshold, that is the branch of the hard threshold.
    """
    segments: Integers = segment_numbers(tree)[tree.leaves(values, heaviest_branches(tree), jobs)]
    return segments
