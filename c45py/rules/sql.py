"""A rule list as one SQL query."""

from __future__ import annotations

from c45py.data.schema import Schema
from c45py.engine.layout import CONTINUOUS
from c45py.export.kinds import first_line
from c45py.export.sql.cases import GUIDE, ROW, cleaned_cell, reading_tables
from c45py.export.sql.syntax import highest_at_most, number_literal, text_literal
from c45py.rules.rule_list import CodedCondition, RuleList

_GUIDE = f"""\
-- It gives each row of the table cases a prediction: the class of the first rule that it meets.
{GUIDE}\
-- An unknown value meets no condition.
"""
# Each AND adds a level to an expression, and databases allow about 1,000 levels.
_MOST_IN_A_CHAIN = 50


def rules_sql(rules: RuleList) -> str:
    """A query that classifies as `rules` do. It has no closing semicolon."""
    schema = rules.schema
    clauses = [
        f"    -- Rule {rule.number}\n"
        f"    WHEN {_all_of([_condition(condition, schema) for condition in rule.conditions])}\n"
        f"      THEN {text_literal(schema.classes[rule.label])}\n"
        for rule in rules.rules
        if rule.can_fire
    ]
    default = text_literal(schema.classes[rules.default])
    prediction = f"CASE\n{''.join(clauses)}    ELSE {default}\n  END" if clauses else default
    tables = reading_tables(schema, rules.tested_attributes, lambda a, at: text_literal(a.values[at]))
    return (
        f"{first_line('sql', 'rule set')}{_GUIDE}WITH\n{tables},\n"
        f"predicted AS (\n  SELECT {ROW}, {prediction} AS prediction\n  FROM cleaned\n)\n"
        "SELECT predicted.prediction, numbered.*\n"
        f"FROM numbered JOIN predicted ON predicted.{ROW} = numbered.{ROW}\nORDER BY numbered.{ROW}\n"
    )


def _condition(condition: CodedCondition, schema: Schema) -> str:
    attribute = schema.attributes[condition.attribute]
    cell = cleaned_cell(attribute)
    if condition.kind == CONTINUOUS:
        bound = number_literal(highest_at_most(condition.threshold))
        return f"{cell} {'>' if condition.branch else '<='} {bound}"
    values = [text_literal(attribute.values[at]) for at in condition.values]
    if not values:
        return "1 = 0"
    return f"{cell} = {values[0]}" if len(values) == 1 else f"{cell} IN ({', '.join(values)})"


def _all_of(conditions: list[str]) -> str:
    joint = "\n      AND "
    while len(conditions) > _MOST_IN_A_CHAIN:
        starts = range(0, len(conditions), _MOST_IN_A_CHAIN)
        conditions = [f"({joint.join(conditions[at : at + _MOST_IN_A_CHAIN])})" for at in starts]
    return joint.join(conditions) or "1 = 1"
