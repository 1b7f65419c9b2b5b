"""An ordered list of rules, in numbers: attributes, values and classes are positions in its schema."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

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

    def __len__(self) -> int:
        return len(self.rules)

    @property
    def tested_attributes(self) -> list[int]:
        return sorted({condition.attribute for rule in self.rules for condition in rule.conditions})
