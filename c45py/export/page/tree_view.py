"""What the page says about each node of a tree, for both the drawing and the outline."""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from c45py.export.page.markup import shown_schema
from c45py.learn.segments import rarer_class
from c45py.tree.counts import true_class_counts
from c45py.tree.importances import tested_attributes
from c45py.tree.requirements import Requirement, RoundedWording, branch_requirements, merged
from c45py.tree.segments import segment_classes, segment_numbers
from c45py.tree.tree import Tree

_MOST_CLASSES_TO_FOLLOW_ONE = 5


class Branch(NamedTuple):
    """The condition that leads to a node, in parts, since a drawing gives each its own line."""

    requirement: Requirement
    attribute: str
    outcomes: list[str]
    """A bound such as ``≤ 4.2``, or some values."""
    softness: str
    """The range of a soft threshold. Empty for any other test."""


class NodeView(NamedTuple):
    position: int
    """Its place in the tree's arrays."""
    depth: int
    branch: Branch | None
    """None for the root."""
    children: range
    cases: float
    label: int
    """The class that a leaf predicts, or the commonest at a test."""
    rate: float
    """The share of its cases that have the followed class, or else `label`. NaN without cases."""
    segment: int
    """0 for a test."""


class TreeView:
    """A tree's true counts and rounded conditions. Its names are as `shown`, and not yet escaped."""

    def __init__(self, tree: Tree, rated: int | None = None) -> None:
        """With two classes every rate is that of the class `rated`, which is by default the rarer."""
        self.tree = tree
        self.schema = shown_schema(tree.schema, tested_attributes(tree))
        self.wording = RoundedWording.of_tree(tree, self.schema)
        self.counts = true_class_counts(tree)
        if rated is None and len(self.schema.classes) == 2:
            rated = rarer_class(tree.training_counts, self.counts[0].tolist())
        self.rated = rated
        self.followed = _class_to_follow(tree, self.counts[0].tolist()) if rated is None else rated
        """The class whose rate every node gives. None if each gives that of its own class."""
        self.nodes = self._node_views()
        """Breadth first, as in the tree."""

    def depth_first(self) -> list[NodeView]:
        ordered = []
        waiting = [0]
        while waiting:
            node = self.nodes[waiting.pop()]
            ordered.append(node)
            waiting.extend(reversed(node.children))
        return ordered

    def sizes(self) -> list[int]:
        """For each node, the number of segments at or below it."""
        sizes = [1] * len(self.nodes)
        for node in reversed(self.nodes):
            if node.children:
                sizes[node.position] = sum(sizes[child] for child in node.children)
        return sizes

    def segment_conditions(self) -> list[list[str]]:
        """The merged conditions of each segment, in the order of their numbers."""
        worded = cache(self.wording.condition)
        conditions = []
        paths: dict[int, list[Requirement]] = {-1: []}
        for node in self.depth_first():
            step = [node.branch.requirement] if node.branch else []
            paths[node.depth] = merged([*paths[node.depth - 1], *step])
            if node.segment:
                conditions.append([worded(requirement) for requirement in paths[node.depth]])
        return conditions

    def rate_of(self, node: NodeView) -> int:
        """The class that the node's rate is about."""
        return node.label if self.followed is None else self.followed

    def rated_name(self, node: NodeView) -> str:
        return self.schema.classes[self.rate_of(node)]

    def _node_views(self) -> list[NodeView]:
        segments = segment_numbers(self.tree).tolist()
        leaf_labels = segment_classes(self.tree).tolist()
        commonest = np.argmax(self.counts, axis=1).tolist()
        totals = self.counts.sum(axis=1).tolist()
        spans = self.tree.nodes[["first_branch", "n_branches"]].tolist()
        # Breadth first, each test's branches join this list in the nodes' own order.
        arrivals: list[tuple[int, Branch | None]] = [(0, None)]
        views = []
        for position, (first, count) in enumerate(spans):
            depth, branch = arrivals[position]
            if count:
                arrivals += [(depth + 1, each) for each in self._branches(position)]
            segment = segments[position]
            label = leaf_labels[segment - 1] if segment else commonest[position]
            cases = totals[position]
            hits = float(self.counts[position, label if self.followed is None else self.followed])
            rate = hits / cases if cases else math.nan
            children = range(first, first + count)
            views.append(NodeView(position, depth, branch, children, cases, label, rate, segment))
        return views

    def _branches(self, position: int) -> list[Branch]:
        column, lower, upper = self.tree.nodes[["attribute", "lower", "upper"]][position].item()
        name = self.schema.attributes[column].name
        softness = "" if lower == upper else self.wording.soft_bounds(column, lower, upper)
        requirements = branch_requirements(self.tree, position)
        return [Branch(each, name, self.wording.branch(each), softness) for each in requirements]


def _class_to_follow(tree: Tree, counts: list[float]) -> int | None:
    """Of the classes that the tree predicts, the dearest to miss, or else the rarest.

    If it predicts many and none is dearest, there is none: any one would have a rate of 0 nearly everywhere.
    """
    costs = tree.schema.costs or [1] * len(counts)
    cases = tree.training_counts or counts
    predicted: set[int] = set(segment_classes(tree).tolist())
    chosen = max(predicted, key=lambda label: (costs[label], -cases[label], label))
    is_dearest = all(costs[label] < costs[chosen] for label in predicted - {chosen})
    return chosen if is_dearest or len(predicted) <= _MOST_CLASSES_TO_FOLLOW_ONE else None
