"""Conditions, rules and lists in Release 8's layout.

Its own reports round a threshold to six digits. Every other use passes `exact_text` as the `style`.
"""

from __future__ import annotations

from c45py.data.cells import float32
from c45py.data.schema import Schema
from c45py.data.value_text import TextStyle, classic_text
from c45py.engine.layout import CONTINUOUS
from c45py.rules.rule_list import CodedCondition, CodedRule, RuleList, true_error
from c45py.tree.requirements import values_text
from c45py.wording import printable


def percent(fraction: float) -> float:
    """Release 8 multiplies in float32, which can change the last printed digit."""
    return float32(100 * float32(fraction))


def condition_text(condition: CodedCondition, schema: Schema, style: TextStyle = classic_text) -> str:
    """A tab, the condition, and a line end."""
    attribute = schema.attributes[condition.attribute]
    if condition.kind == CONTINUOUS:
        outcome = f"{'>' if condition.branch else '<='} {style(attribute, condition.threshold)}"
    else:
        outcome = values_text([attribute.values[value] for value in condition.values])
    return f"\t{printable(f'{attribute.name} {outcome}')}\n"


def rule_text(rule: CodedRule, schema: Schema, style: TextStyle = classic_text) -> str:
    conditions = "".join("    " + condition_text(condition, schema, style) for condition in rule.conditions)
    accuracy = percent(1 - true_error(rule, schema))
    conclusion = f"class {printable(schema.classes[rule.label])}  [{accuracy:.1f}%]"
    return f"\nRule {rule.number}:\n{conditions}\t->  {conclusion}\n"


def list_text(rules: RuleList, style: TextStyle = classic_text) -> str:
    """It starts with an empty line."""
    default = printable(rules.schema.classes[rules.default])
    texts = [rule_text(rule, rules.schema, style) for rule in rules.rules]
    return "".join(texts) + f"\nDefault class: {default}\n"
