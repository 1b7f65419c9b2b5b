"""A tree's nodes with their names, for people and exports to walk."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal
from weakref import WeakKeyDictionary

from c45py.data.schema import Attribute
from c45py.data.value_text import PlainValue, plain_text, plain_value, shortest, upper_bound
from c45py.engine.layout import LEAF, Arrays
from c45py.tree.counts import true_nodes
from c45py.tree.records import held_classes
from c45py.tree.requirements import Requirement, branch_requirements, group_text
from c45py.tree.tree import Tree
from c45py.tree.winner import winning_class
from c45py.wording import printable

# Taking the costs out is work on the whole tree, so all of its nodes share the result.
_TRUE_ARRAYS: WeakKeyDictionary[Tree, Arrays] = WeakKeyDictionary()


@dataclass(frozen=True)
class Condition:
    """What a case must meet to take a branch."""

    attribute: str
    operator: Literal["<=", ">", "=", "in"]
    value: PlainValue | tuple[str, ...]
    """A threshold, a value, or for ``in`` a group of values.

    A threshold is a number, a date, a datetime, a time, a timedelta, or the name of an ordered level.
    """
    soft_bounds: tuple[PlainValue, PlainValue] | None = None
    """The range round a soft threshold in which a case takes both branches."""

    def __str__(self) -> str:
        value = group_text(self.value) if isinstance(self.value, tuple) else plain_text(self.value)
        text = f"{self.attribute} {self.operator} {value}"
        if self.soft_bounds is not None:
            lower, upper = map(plain_text, self.soft_bounds)
            text += f" [{lower}, {upper}]"
        return printable(text)


class Node:
    """A test or a leaf of a tree."""

    def __init__(
        self, tree: Tree, index: int = 0, depth: int = 0, condition: Condition | None = None
    ) -> None:
        self._tree = tree
        self.index = index
        """Its position among the tree's nodes, breadth first."""
        self.depth = depth
        """The number of tests above it."""
        self.condition = condition
        """What leads here from the test above. The root has none."""

    def __repr__(self) -> str:
        does = f"predicts {self.prediction!r}" if self.is_leaf else f"tests {self.attribute!r}"
        size = f"weight {self.cases:g}" if self._tree.weighted else f"{self.cases:g} cases"
        return f"<Node {self.index}: {does}, {size}>"

    @property
    def is_leaf(self) -> bool:
        return self._field("kind") == LEAF

    @property
    def attribute(self) -> str | None:
        """The name of the attribute that it tests. A leaf has none."""
        return None if self.is_leaf else self._tree.schema.attributes[self._field("attribute")].name

    @cached_property
    def cases(self) -> float:
        """The weight of the training cases that reached it. Costs are no part of that weight."""
        return float(shortest(_true_arrays(self._tree).nodes["items"].item(self.index)))

    @property
    def class_weights(self) -> dict[str, float]:
        """That weight, class by class."""
        return dict.fromkeys(self._tree.schema.classes, 0.0) | present_classes(self)

    @cached_property
    def prediction(self) -> str:
        """The class of a case that ends here: the heaviest or the dearest to miss, and the first on a tie."""
        weight = self._tree.nodes["items"][self.index]
        if not weight:
            return self._tree.schema.classes[self._field("label")]
        # Dividing in float32, as the engine does, can make a tie.
        position: int = winning_class(self._tree.class_weights[self.index] / weight)
        return self._tree.schema.classes[position]

    @property
    def children(self) -> tuple[Node, ...]:
        """The node at the end of each branch."""
        if self.is_leaf:
            return ()
        branches = enumerate(branch_conditions(self._tree, self.index), self._field("first_branch"))
        return tuple(Node(self._tree, index, self.depth + 1, condition) for index, condition in branches)

    def walk(self, max_depth: int | None = None) -> Iterator[Node]:
        """This node and those below it, each before its children, down to the depth `max_depth`."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            if max_depth is None or node.depth < max_depth:
                waiting.extend(reversed(node.children))

    def _field(self, name: str) -> int:
        value: int = self._tree.nodes[name].item(self.index)
        return value


def present_classes(node: Node) -> dict[str, float]:
    """`Node.class_weights`, without the classes that have none."""
    if not node.cases:
        return {}  # A leaf that no case reached stores the weights of the test above it.
    classes = node._tree.schema.classes
    weights = held_classes(_true_arrays(node._tree).class_weights[node.index])
    return {classes[position]: float(weight) for position, weight in weights.items()}


def counts_weight(node: Node) -> bool:
    """Whether `Node.cases` is known to be a weight, which no text may call a number of cases."""
    return node._tree.weighted


def branch_conditions(tree: Tree, index: int) -> list[Condition]:
    """The condition of each branch of the test at node `index`."""
    _, _, column, *_, lower, upper = tree.nodes.item(index)
    attribute = tree.schema.attributes[column]
    conditions = [named_condition(attribute, each) for each in branch_requirements(tree, index)]
    if lower == upper:
        return conditions
    bounds = plain_value(attribute, lower), plain_value(attribute, upper_bound(attribute, upper))
    return [replace(condition, soft_bounds=bounds) for condition in conditions]


def named_condition(attribute: Attribute, requirement: Requirement) -> Condition:
    """The condition for the requirement of one branch, which has at most one bound."""
    if requirement.at_most is not None:
        return Condition(attribute.name, "<=", plain_value(attribute, requirement.at_most))
    if requirement.above is not None:
        return Condition(attribute.name, ">", plain_value(attribute, requirement.above))
    names = tuple(attribute.values[value] for value in requirement.values or ())
    if len(names) == 1:
        return Condition(attribute.name, "=", names[0])
    return Condition(attribute.name, "in", names)


def _true_arrays(tree: Tree) -> Arrays:
    if not tree.schema.costs:
        return tree.arrays
    if tree not in _TRUE_ARRAYS:
        _TRUE_ARRAYS[tree] = true_nodes(tree)
    return _TRUE_ARRAYS[tree]
