"""A rule with its names, for people and exports to read."""

from __future__ import annotations

from dataclasses import dataclass

from c45py.data.schema import Schema
from c45py.data.value_text import PlainValue, plain_text, plain_value, shortest
from c45py.engine.layout import CONTINUOUS
from c45py.notebook import DisplayedAsText
from c45py.rules.rule_list import CodedCondition, CodedRule, true_error
from c45py.tree.requirements import Requirement
from c45py.tree.walk import Condition, named_condition
from c45py.wording import printable


@dataclass(frozen=True)
class Rule:
    """If a case meets every condition, the rule predicts its class. An unknown value meets none."""

    number: int
    """What the printed list calls it."""
    conditions: tuple[Condition, ...]
    prediction: str
    error: float
    """A pessimistic estimate of the share of its cases that it gets wrong. Without costs, a rule whose
    error is above 0.7 never fires."""

    def __str__(self) -> str:
        return f"Rule {self.number}: if {premise_text(self)} then {printable(self.prediction)}"


@dataclass(frozen=True)
class RuleExplanation(DisplayedAsText):
    """Why a rule set gives one case its class. `str` gives it as text."""

    prediction: str
    rule: Rule | None
    """The first rule that fires. None if none does, so that the case has the default class."""
    values: tuple[PlainValue, ...]
    """The case's value for each of that rule's conditions."""

    def __str__(self) -> str:
        if self.rule is None:
            return f"No rule fires.\nPrediction: {printable(self.prediction)} (the default class)"
        lines = []
        for condition, value in zip(self.rule.conditions, self.values, strict=True):
            remark = "" if condition.operator == "=" else f"  (it is {printable(plain_text(value))})"
            lines.append(f"    {condition}{remark}")
        conclusion = f"Prediction: {printable(self.prediction)} ({1 - self.rule.error:.1%})"
        return "\n".join([f"Rule {self.rule.number}:", *lines, conclusion])


def premise_text(rule: Rule) -> str:
    return " and ".join(map(str, rule.conditions))


def named_rule(rule: CodedRule, schema: Schema) -> Rule:
    conditions = tuple(
        named_condition(schema.attributes[each.column], each) for each in rule_requirements(rule)
    )
    error = float(shortest(true_error(rule, schema)))
    return Rule(rule.number, conditions, schema.classes[rule.label], error)


def rule_requirements(rule: CodedRule) -> list[Requirement]:
    """What each of the rule's conditions asks."""
    return [_requirement(condition) for condition in rule.conditions]


def _requirement(condition: CodedCondition) -> Requirement:
    if condition.kind != CONTINUOUS:
        return Requirement(condition.attribute, values=tuple(condition.values))
    if condition.branch:
        return Requirement(condition.attribute, above=condition.threshold)
    return Requirement(condition.attribute, at_most=condition.threshold)


def explain_by_rule(rule: CodedRule, schema: Schema, row: list[float]) -> RuleExplanation:
    """`row` holds the values of a case on which `rule` fires."""
    columns = [condition.attribute for condition in rule.conditions]
    values = tuple(plain_value(schema.attributes[column], row[column]) for column in columns)
    return RuleExplanation(schema.classes[rule.label], named_rule(rule, schema), values)
