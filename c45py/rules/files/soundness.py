"""What a stored rule list must satisfy, whichever format it came in."""

from __future__ import annotations

import math

from c45py.data.schema import Schema
from c45py.engine.layout import CONTINUOUS, DISCRETE, NO_BRANCH, SUBSET
from c45py.rules.rule_list import CodedCondition, RuleList


def check_sound(rules: RuleList) -> RuleList:
    """`rules`, or a ValueError that says how they fail to fit their schema."""
    n_classes = len(rules.schema.classes)
    if not 0 <= rules.default < n_classes:
        raise ValueError("there is no such default class")
    for place, rule in enumerate(rules.rules, start=1):
        if not 0 <= rule.label < n_classes:
            raise ValueError(f"rule {place} has no such class")
        if not 0 <= rule.error <= 1:
            raise ValueError(f"the error of rule {place} is not from 0 to 1")
        if not rule.conditions:
            raise ValueError(f"rule {place} has no condition")
        if not all(_fits(condition, rules.schema) for condition in rule.conditions):
            raise ValueError(f"a condition of rule {place} does not fit its attribute")
    return rules


def _fits(condition: CodedCondition, schema: Schema) -> bool:
    kind, position, branch, n_branches, threshold, groups = condition
    if not (0 <= position < len(schema.attributes) and 0 <= branch < n_branches):
        return False
    attribute = schema.attributes[position]
    if kind == CONTINUOUS:
        return attribute.kind == "continuous" and n_branches == 2 and math.isfinite(threshold)
    if attribute.kind != "discrete" or threshold != 0:
        return False
    if kind == DISCRETE:
        return n_branches == len(attribute.values)
    return (
        kind == SUBSET
        and n_branches <= len(groups) == len(attribute.values)
        and branch in groups
        and all(NO_BRANCH <= group < n_branches for group in groups)
    )
