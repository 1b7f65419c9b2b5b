"""A tree's nodes with their names, for people and exports to walk."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from c45py.tree.descent import leaf_votes
from c45py.tree.records import node_record, node_test
from c45py.tree.tree import Tree
from c45py.tree.winner import winning_class
from c45py.wording import printable


@dataclass(frozen=True)
class Condition:
    """What a case must meet to take a branch."""

    attribute: str
    operator: Literal["<=", ">", "=", "in"]
    value: float | str | tuple[str, ...]
    """A threshold, a value, or for ``in`` a group of values."""
    soft_bounds: tuple[float, float] | None = None
    """The range round a soft threshold in which a case takes both branches."""

    def __str__(self) -> str:
        value = "{" + ", ".join(self.value) + "}" if isinstance(self.value, tuple) else self.value
        bounds = "" if self.soft_bounds is None else " [{}, {}]".format(*self.soft_bounds)
        return printable(f"{self.attribute} {self.operator} {value}{bounds}")


class Node:
    """A test or a leaf of a tree."""

    def __init__(
        self, tree: Tree, index: int = 0, depth: int = 0, condition: Condition | None = None
    ) -> None:
        self._tree = tree
        self._record = node_record(tree, index)
        self.index = index
        """Its position among the tree's nodes, breadth first."""
        self.depth = depth
        """The number of tests above it."""
        self.condition = condition
        """What leads here from the test above. The root has none."""

    def __repr__(self) -> str:
        does = f"predicts {self.prediction!r}" if self.is_leaf else f"tests {self.attribute!r}"
        return f"<Node {self.index}: {does}, {self.cases:g} cases>"

    @property
    def is_leaf(self) -> bool:
        return "test" not in self._record

    @property
    def attribute(self) -> str | None:
        """The name of the attribute that it tests. A leaf has none."""
        return None if self.is_leaf else self._tree.schema.attributes[self._record["attribute"]].name

    @property
    def cases(self) -> float:
        """The weight of the training cases that reached it."""
        return float(self._record["cases"])

    @property
    def class_weights(self) -> dict[str, float]:
        """That weight, class by class."""
        # A leaf that no case reached stores the weights of the test above it.
        weights = (float(weight) if self.cases else 0.0 for weight in self._record["class_weights"])
        return dict(zip(self._tree.schema.classes, weights, strict=True))

    @cached_property
    def prediction(self) -> str:
        """The class of a case that ends here: the heaviest, and the first on a tie."""
        position: int = winning_class(leaf_votes(self._record, 1.0))
        return self._tree.schema.classes[position]

    @property
    def children(self) -> tuple[Node, ...]:
        """The node at the end of each branch."""
        if self.is_leaf:
            return ()
        branches = zip(self._record["branches"], branch_conditions(self._tree, self.index), strict=True)
        return tuple(Node(self._tree, index, self.depth + 1, condition) for index, condition in branches)

    def walk(self, max_depth: int | None = None) -> Iterator[Node]:
        """This node and those below it, each before its children, down to the depth `max_depth`."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            if max_depth is None or node.depth < max_depth:
                waiting.extend(reversed(node.children))


def branch_conditions(tree: Tree, index: int) -> list[Condition]:
    """The condition of each branch of the test at node `index`."""
    record = node_test(tree, index)
    attribute = tree.schema.attributes[record["attribute"]]
    if record["test"] == "continuous":
        bounds = None if record["lower"] == record["upper"] else (record["lower"], record["upper"])
        return [Condition(attribute.name, sign, record["threshold"], bounds) for sign in ("<=", ">")]
    if record["test"] == "discrete":
        return [Condition(attribute.name, "=", value) for value in attribute.values]
    groups: list[list[str]] = [[] for _ in record["branches"]]
    for value, branch in zip(attribute.values, record["groups"], strict=True):
        if branch >= 0:
            groups[branch].append(value)
    return [
        Condition(attribute.name, "=", group[0])
        if len(group) == 1
        else Condition(attribute.name, "in", tuple(group))
        for group in groups
    ]
