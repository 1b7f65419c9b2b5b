"""What a branch, a path or a rule asks of each attribute, and how that is worded.

The texts hold users' names as they are. Whoever shows them escapes them.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from c45py.data.schema import Attribute, Schema
from c45py.data.value_text import exact_text, rounded_text, upper_bound
from c45py.engine.layout import CONTINUOUS, DISCRETE, NO_BRANCH
from c45py.tree.tree import Tree

ANY_VALUE = "any known value"
ANY_OTHER_VALUE = "any other known value"
_MANY_VALUES = 10


class Requirement(NamedTuple):
    """Bounds on a continuous attribute, or the values that a discrete one may have."""

    column: int
    above: float | None = None
    at_most: float | None = None
    values: tuple[int, ...] | None = None
    """Positions among the attribute's values. None for a continuous attribute."""


def branch_requirements(tree: Tree, index: int) -> list[Requirement]:
    """The requirement of each branch of the test at node `index`."""
    kind, _, column, _, n_branches, subset, _, _, threshold, _, _ = tree.nodes.item(index)
    if kind == CONTINUOUS:
        return [Requirement(column, at_most=threshold), Requirement(column, above=threshold)]
    if kind == DISCRETE:
        return [Requirement(column, values=(value,)) for value in range(n_branches)]
    n_values = len(tree.schema.attributes[column].values)
    groups: list[list[int]] = [[] for _ in range(n_branches)]
    for value, branch in enumerate(tree.subsets[subset : subset + n_values].tolist()):
        if branch != NO_BRANCH:
            groups[branch].append(value)
    return [Requirement(column, values=tuple(group)) for group in groups]


def merged(requirements: Iterable[Requirement]) -> list[Requirement]:
    """One requirement for each attribute, which asks all that these do, in the order of first mention."""
    by_column: dict[int, Requirement] = {}
    for requirement in requirements:
        earlier = by_column.get(requirement.column)
        by_column[requirement.column] = requirement if earlier is None else _both(earlier, requirement)
    return list(by_column.values())


def _both(first: Requirement, second: Requirement) -> Requirement:
    if first.values is not None and second.values is not None:
        allowed = set(first.values)
        return Requirement(first.column, values=tuple(value for value in second.values if value in allowed))
    lower_bounds = [bound for bound in (first.above, second.above) if bound is not None]
    upper_bounds = [bound for bound in (first.at_most, second.at_most) if bound is not None]
    return Requirement(first.column, max(lower_bounds, default=None), min(upper_bounds, default=None))


def holds_most_values(attribute: Attribute, count: int) -> bool:
    """Whether a group of `count` values is too long to list, and better described by what it leaves out."""
    return len(attribute.values) >= _MANY_VALUES and 2 * count > len(attribute.values)


def group_text(names: Iterable[str]) -> str:
    """A group of values, in Release 8's braces."""
    return "{" + ", ".join(names) + "}"


def values_text(names: Sequence[str]) -> str:
    """What follows a discrete attribute's name: ``= a`` or ``in {a, b}``."""
    return f"= {names[0]}" if len(names) == 1 else f"in {group_text(names)}"


class ExactWording:
    """Words requirements in full, with exact thresholds."""

    _AT_MOST = "<="

    def __init__(self, schema: Schema) -> None:
        self._attributes = schema.attributes

    def number(self, column: int, number: float) -> str:
        return exact_text(self._attributes[column], number)

    def condition(self, requirement: Requirement) -> str:
        """As in ``14.5 < rate <= 22``, ``rate > 22`` and ``colour in {red, blue}``."""
        column, above, at_most, values = requirement
        attribute = self._attributes[column]
        if values is not None:
            return f"{attribute.name} {self._values(attribute, values)}"
        if at_most is None:
            assert above is not None
            return f"{attribute.name} > {self.number(column, above)}"
        start = "" if above is None else f"{self.number(column, above)} < "
        return f"{start}{attribute.name} {self._AT_MOST} {self.number(column, at_most)}"

    def conditions(self, requirements: Iterable[Requirement]) -> list[str]:
        """The conditions of a path or a rule, with those on one attribute merged."""
        return [self.condition(requirement) for requirement in merged(requirements)]

    def _values(self, attribute: Attribute, values: Sequence[int]) -> str:
        return values_text([attribute.values[value] for value in values])


class RoundedWording(ExactWording):
    """Words one model's requirements for a picture or a page: rounded, and with long groups cut short."""

    _AT_MOST = "≤"

    def __init__(self, schema: Schema, thresholds: Iterable[tuple[int, float]]) -> None:
        """`thresholds` has the column and the threshold of each continuous test, which must stay apart."""
        super().__init__(schema)
        self._texts: dict[tuple[int, float], str] = {}
        self._thresholds: dict[int, list[float]] = {}
        for column, threshold in sorted(set(thresholds)):
            self._thresholds.setdefault(column, []).append(threshold)

    @classmethod
    def of_tree(cls, tree: Tree, schema: Schema | None = None) -> RoundedWording:
        """`schema` may give other names than the tree's own."""
        tests = tree.nodes[np.flatnonzero(tree.nodes["kind"] == CONTINUOUS)]
        thresholds = zip(tests["attribute"].tolist(), tests["threshold"].tolist(), strict=True)
        return cls(schema or tree.schema, thresholds)

    def number(self, column: int, number: float) -> str:
        if (column, number) not in self._texts:  # Both branches, and every path below them, show it.
            others = self._thresholds.get(column, ())
            self._texts[column, number] = rounded_text(self._attributes[column], number, others)
        return self._texts[column, number]

    def branch(self, requirement: Requirement) -> list[str]:
        """What to list on a branch, beside its siblings: ``≤ 4.2``, some values, or `ANY_OTHER_VALUE`."""
        column, above, at_most, values = requirement
        if at_most is not None:
            return [f"≤ {self.number(column, at_most)}"]
        if above is not None:
            return [f"> {self.number(column, above)}"]
        assert values is not None
        attribute = self._attributes[column]
        if not holds_most_values(attribute, len(values)):
            return [attribute.values[value] for value in values]
        return [ANY_VALUE if len(values) == len(attribute.values) else ANY_OTHER_VALUE]

    def soft_bounds(self, column: int, lower: float, upper: float) -> str:
        """As in ``soft from 70 to 80``."""
        end = upper_bound(self._attributes[column], upper)
        return f"soft from {self.number(column, lower)} to {self.number(column, end)}"

    def _values(self, attribute: Attribute, values: Sequence[int]) -> str:
        held = set(values)
        others = [name for value, name in enumerate(attribute.values) if value not in held]
        if others and holds_most_values(attribute, len(held)):
            return f"is any known value but {group_text(others)}"
        return super()._values(attribute, values)
