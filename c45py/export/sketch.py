"""Chooses the boxes of a tree's picture: which tests are opened, and which branches share a box."""

from __future__ import annotations

import heapq
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from c45py.tree.requirements import holds_most_values
from c45py.tree.tree import Tree
from c45py.tree.walk import Node, present_classes

_MOST_BRANCHES = 12
"""On a screen, a test's lighter branches share a box for each class."""
_MOST_BOXES = 28
"""With so many classes that this is not enough, the lightest of those boxes become one."""


@dataclass
class Box:
    """An opened test, or an end: sibling leaves of one class, or a stub for subtrees that are left out."""

    nodes: list[Node]
    hidden: int = 0
    """How many nodes are left out: those below these, and these too if they differ in class."""
    children: list[Box] = field(default_factory=list)
    cases: float = field(init=False)
    prediction: str | None = field(init=False)
    """The class of all its nodes, or None if they differ."""

    def __post_init__(self) -> None:
        self.cases = sum(node.cases for node in self.nodes)
        first, *others = {node.prediction for node in self.nodes}
        self.prediction = None if others else first

    @property
    def depth(self) -> int:
        return self.nodes[0].depth

    @property
    def class_weights(self) -> dict[str, float]:
        """The weight of each class that it has."""
        weights = present_classes(self.nodes[0])
        for node in self.nodes[1:]:
            for name, weight in present_classes(node).items():
                weights[name] = weights.get(name, 0) + weight
        return weights

    def walk(self) -> Iterator[Box]:
        """This box and those below it, each before its children."""
        waiting = [self]
        while waiting:
            box = waiting.pop()
            yield box
            waiting.extend(reversed(box.children))


class Sketcher:
    """Makes sketches of one tree. As a rule, branches that no training case took are left out."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._sizes = _subtree_sizes(tree)
        self._root = Node(tree)
        self._screen_groups = cache(_screen_groups)

    def to_depth(self, max_depth: int | None) -> Box:
        """Every test down to `max_depth`."""
        root = self._end([self._root])
        for box in root.walk():
            if box.hidden and (max_depth is None or box.depth < max_depth):
                self._open(box, _groups(box.nodes[0]))
        return root

    def heaviest(self, count: int, max_depth: int | None = None) -> Box:
        """The `count` tests that most cases reach, so that the stubs hide as few cases as they can."""
        root = self._end([self._root])
        stubs = [(0.0, 0, root)] if root.hidden else []
        while stubs and count:
            *_, box = heapq.heappop(stubs)
            self._open(box, self._screen_groups(box.nodes[0]))
            count -= 1
            for child in box.children:
                if child.hidden and len(child.nodes) == 1 and child.depth != max_depth:
                    heapq.heappush(stubs, (-child.cases, child.nodes[0].index, child))
        return root

    def _open(self, box: Box, groups: list[list[Node]]) -> None:
        test = box.nodes[0]
        attribute = self._tree.schema.attributes[self._tree.nodes["attribute"][test.index]]
        if attribute.values and any(holds_most_values(attribute, _count_values(group)) for group in groups):
            # That group reads "any other known value". So it comes last, and all the others must be shown.
            groups = _with_empty_leaves(groups, test)
            groups.sort(key=lambda group: holds_most_values(attribute, _count_values(group)))
        box.hidden = 0
        box.children = [self._end(group) for group in groups]

    def _end(self, nodes: list[Node]) -> Box:
        box = Box(nodes, hidden=sum(self._sizes[node.index] for node in nodes))
        if box.prediction is not None:
            box.hidden -= len(nodes)
        return box


def _groups(test: Node) -> list[list[Node]]:
    """The nodes of each box below a test."""
    branches = [node for node in test.children if node.cases] or test.children
    if len(branches) == 2:
        # A small tree's leaves may differ only in their rates. In one box they would be no test at all.
        return [[node] for node in branches]
    return _by_class(branches, apart={node.index for node in branches if not node.is_leaf})


def _screen_groups(test: Node) -> list[list[Node]]:
    groups = _groups(test)
    if len(groups) > _MOST_BRANCHES:
        tests = [group[0].index for group in _heaviest_first(groups) if not group[0].is_leaf]
        groups = _by_class(_in_order(groups), apart=tests[: _MOST_BRANCHES // 2])
    if len(groups) > _MOST_BOXES:
        ranked = _heaviest_first(groups)
        kept = sorted(ranked[: _MOST_BOXES - 1], key=lambda group: group[0].index)
        groups = [*kept, _in_order(ranked[_MOST_BOXES - 1 :])]
    return groups


def _count_values(group: list[Node]) -> int:
    """How many of the tested attribute's values lead to these nodes."""
    values = [node.condition.value for node in group if node.condition]
    return sum(len(value) if isinstance(value, tuple) else 1 for value in values)


def _with_empty_leaves(groups: list[list[Node]], test: Node) -> list[list[Node]]:
    """The groups, and the test's branches that no case took, each among the leaves of its class."""
    groups = [list(group) for group in groups]
    shown = {node.index for group in groups for node in group}
    empty = [node for node in test.children if node.index not in shown]
    for leaves in _by_class(empty, apart=()):
        alike = (group for group in groups if _are_leaves_of(group, leaves[0].prediction))
        home = next(alike, None)
        if home is None:
            groups.append(leaves)
        else:
            home.extend(leaves)
    return groups


def _are_leaves_of(nodes: list[Node], prediction: str) -> bool:
    return all(node.is_leaf and node.prediction == prediction for node in nodes)


def _in_order(groups: list[list[Node]]) -> list[Node]:
    return sorted((node for group in groups for node in group), key=lambda node: node.index)


def _by_class(branches: Iterable[Node], apart: Collection[int]) -> list[list[Node]]:
    """The leaves in groups of one class, and the tests likewise, but for those whose index is in `apart`."""
    groups: dict[object, list[Node]] = {}
    for node in branches:
        key = node.index if node.index in apart else (node.prediction, node.is_leaf)
        groups.setdefault(key, []).append(node)
    return list(groups.values())


def _heaviest_first(groups: list[list[Node]]) -> list[list[Node]]:
    return sorted(groups, key=lambda group: -sum(node.cases for node in group))


def _subtree_sizes(tree: Tree) -> list[int]:
    sizes = [1] * len(tree)
    # A test comes before the nodes below it, so backwards its branches are counted first.
    for index in np.flatnonzero(tree.nodes["n_branches"])[::-1].tolist():
        first, count = tree.nodes[["first_branch", "n_branches"]][index].item()
        sizes[index] += sum(sizes[first : first + count])
    return sizes
