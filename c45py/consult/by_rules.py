"""Classifies a case by the first rule that its answers make likely enough."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from c45py.consult.answers import Answer, Chances, Steps, total, without_overflow
from c45py.data.cells import float32
from c45py.rules.rule_list import CodedCondition, CodedRule, RuleList, true_error

_LEAST_CHANCE = 0.5
_LEAST_CERTAINTY = 0.3


class RuleVerdict(NamedTuple):
    rule: CodedRule
    chance: float
    """The probability that the case meets the rule's conditions."""
    certainty: float
    """That, times the rule's accuracy."""


def classify_by_rules(rules: RuleList, answer_for: Callable[[int], Answer | None]) -> RuleVerdict | None:
    """None stands for the default class. ``answer_for(attribute)`` is called only while a rule may hold."""
    for rule in rules.rules:
        chance = 1.0
        for condition in rule.conditions:
            chance = float32(chance * _chance_of(condition, answer_for(condition.attribute)))
            if chance < _LEAST_CHANCE:
                break
        else:
            # Under costs, the weighted error decides, as it does in predicting, and the true one is shown.
            if _certainty(rule.error, chance) > _LEAST_CERTAINTY:
                return RuleVerdict(rule, chance, _certainty(true_error(rule, rules.schema), chance))
    return None


def _certainty(error: float, chance: float) -> float:
    return float32(float32(1 - error) * chance)


def _chance_of(condition: CodedCondition, answer: Answer | None) -> float:
    if answer is None:
        return 0.0
    if isinstance(answer, Chances):
        return total(answer.of_value[value] for value in condition.values)
    wants_above = condition.branch == 1
    if isinstance(answer, Steps):
        below = answer.first_share(condition.threshold, condition.threshold, condition.threshold)
        return float32(1 - below) if wants_above else below
    low, high, threshold = without_overflow(*answer, condition.threshold)
    if high <= threshold or low > threshold:
        return 1.0 if (low > threshold) == wants_above else 0.0
    part = high - threshold if wants_above else threshold - low
    return float32(float32(part) / float32(high - low))
