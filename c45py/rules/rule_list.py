"""An ordered list of rules, in numbers: attributes, values and classes are positions in its schema."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from c45py.data.cells import float32
from c45py.data.schema import Schema
from c45py.engine.layout import SUBSET

MAX_RULES = 32_767
"""The rules file stores their number as int16."""
_WORST_FIRING_ERROR = 0.7


class CodedCondition(NamedTuple):
    """One branch of one of a tree's tests. A case meets it if its value is known and takes that branch."""

    kind: int
    """`DISCRETE`, `CONTINUOUS` or `SUBSET`."""
    attribute: int
    branch: int
    """From 0. A continuous test's are ``<=`` and ``>``, and a discrete test's are the values."""
    n_branches: int
    threshold: float = 0.0
    """A float32 for a continuous test, else 0."""
    groups: tuple[int, ...] = ()
    """For a subset test, the branch of each of the attribute's values, or `NO_BRANCH`."""

    @property
    def values(self) -> tuple[int, ...]:
        """The values that meet a discrete or subset condition, in declared order."""
        if self.kind == SUBSET:
            return tuple(value for value, branch in enumerate(self.groups) if branch == self.branch)
        return (self.branch,)


class CodedRule(NamedTuple):
    number: int
    """What the report calls it. A rules file stores no numbers, so its rules count from 1."""
    conditions: tuple[CodedCondition, ...]
    label: int
    """Its class."""
    error: float
    """The pessimistic estimate of its error rate: a float32 fraction."""

    @property
    def can_fire(self) -> bool:
        return can_fire(self.error)


def can_fire(error: float) -> bool:
    """A very inaccurate rule may stay in a list, but it never classifies a case."""
    return error <= _WORST_FIRING_ERROR


@dataclass(frozen=True)
class RuleList:
    """A case gets the class of the first rule that fires on it, or else the default class."""

    schema: Schema
    rules: tuple[CodedRule, ...]
    default: int
    training_counts: tuple[int, ...] = field(default=(), repr=False, compare=False)
    """How many training cases each class had. Only the files of rules with costs record them."""
    segment_counts: tuple[tuple[int, int, int], ...] = field(default=(), repr=False, compare=False)
    """A segment's number, a class, and its training cases of that class. No file records these."""

    def __len__(self) -> int:
        return len(self.rules)

    @property
    def tested_attributes(self) -> list[int]:
        return sorted({condition.attribute for rule in self.rules for condition in rule.conditions})


def true_error(rule: CodedRule, schema: Schema) -> float:
    """The rule's estimated error among real cases. Under costs, its own `error` is a share of their weight.

    A rule does not record which classes its errors have. They are taken to have the cheapest, which makes
    them the most cases. That is exact wherever the other classes cost alike, as it is with two classes.
    """
    other_costs = [cost for label, cost in enumerate(schema.costs) if label != rule.label]
    if not other_costs:
        return rule.error
    wrong = rule.error / min(other_costs)
    right = (1 - rule.error) / schema.costs[rule.label]
    return float32(wrong / (wrong + right))
