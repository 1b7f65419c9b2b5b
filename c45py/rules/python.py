"""A rule list as a Python module that needs only the standard library."""

from __future__ import annotations

from c45py.data.value_text import shortest
from c45py.engine.layout import CONTINUOUS
from c45py.export.python_reading import reading_source
from c45py.formats import PYTHON
from c45py.rules.rule import named_rule
from c45py.rules.rule_list import CodedCondition, RuleList

_GUIDE = '''
It needs only the standard library. Call predict(case), or rule_number(case) for the rule that decides.
A case maps attribute names to values, with None for unknown. It needs the attributes in ATTRIBUTES,
and may have others.
"""
'''
_FUNCTIONS = '''\
def predict(case: Mapping[str, Any]) -> str:
    """The class of the first rule that fires, or else the default class."""
    return decide(case)[1]


def rule_number(case: Mapping[str, Any]) -> int | None:
    """The number of the first rule that fires, or None if none does."""
    return decide(case)[0]


def decide(case: Mapping[str, Any]) -> tuple[int | None, str]:
    values = read_values(case)
    for number, prediction, conditions in RULES:
        if all(meets(values[attribute], operator, operand) for attribute, operator, operand in conditions):
            return number, prediction
    return None, DEFAULT_CLASS


def meets(value: float, operator: str, operand: Any) -> bool:
    """An unknown value is NaN, which meets no condition."""
    if operator == "in":
        return value in operand
    return bool(value <= float32(operand) if operator == "<=" else value > float32(operand))
'''


def rules_python(rules: RuleList) -> str:
    """The source of a module whose ``predict`` answers as `rules` do."""
    columns = {column: place for place, column in enumerate(rules.tested_attributes)}
    entries = []
    for rule in rules.rules:
        named = named_rule(rule, rules.schema)
        conditions = [(columns[each.attribute], *_comparison(each)) for each in rule.conditions]
        if rule.can_fire:
            entries.append(f"    # {named}\n    {(rule.number, named.prediction, conditions)!r},\n")
    reading = reading_source(rules.schema, columns)
    tables = (
        f"{reading.tables}"
        "# Each rule's number, class and conditions. Attributes and discrete values are given by position.\n"
        f"RULES: list[tuple[int, str, list[tuple[int, str, Any]]]] = [\n{''.join(entries)}]\n"
        f"DEFAULT_CLASS = {rules.schema.classes[rules.default]!r}\n"
    )
    head = f"{PYTHON.writers['rules'].opening}{_GUIDE}\n{reading.imports}"
    return "\n\n".join([head, _FUNCTIONS, tables, reading.functions])


def _comparison(condition: CodedCondition) -> tuple[str, object]:
    if condition.kind == CONTINUOUS:
        return ">" if condition.branch else "<=", shortest(condition.threshold)
    return "in", condition.values
