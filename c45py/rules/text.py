"""Conditions, rules and lists as Release 8 prints them."""

from __future__ import annotations

from c45py.data.cells import float32
from c45py.data.schema import Schema
from c45py.engine.layout import CONTINUOUS
from c45py.rules.rule_list import CodedCondition, CodedRule, RuleList
from c45py.wording import printable


def percent(fraction: float) -> float:
    """Release 8 multiplies in float32, which can change the last printed digit."""
    return float32(100 * float32(fraction))


def condition_text(condition: CodedCondition, schema: Schema) -> str:
    """A tab, the condition, and a line end."""
    attribute = schema.attributes[condition.attribute]
    if condition.kind == CONTINUOUS:
        outcome = f"{'>' if condition.branch else '<='} {condition.threshold:g}"
    else:
        names = [attribute.values[value] for value in condition.values]
        outcome = f"= {names[0]}" if len(names) == 1 else "in {" + ", ".join(names) + "}"
    return f"\t{printable(f'{attribute.name} {outcome}')}\n"


def rule_text(rule: CodedRule, schema: Schema) -> str:
    conditions = "".join("    " + condition_text(condition, schema) for condition in rule.conditions)
    conclusion = f"class {printable(schema.classes[rule.label])}  [{percent(1 - rule.error):.1f}%]"
    return f"\nRule {rule.number}:\n{conditions}\t->  {conclusion}\n"


def list_text(rules: RuleList) -> str:
    """It starts with an empty line."""
    default = printable(rules.schema.classes[rules.default])
    return "".join(rule_text(rule, rules.schema) for rule in rules.rules) + f"\nDefault class: {default}\n"
