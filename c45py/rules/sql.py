"""A rule list as SQL: the plain query of one dialect, or else the portable one."""

from __future__ import annotations

from c45py.data.schema import Schema
from c45py.export.sql.needs import warn_of_columns, warn_of_repeated_names
from c45py.export.sql.plain import literals
from c45py.export.sql.plain.columns import tested_columns, threshold_of
from c45py.export.sql.plain.dialects import SqlDialect, dialect_named
from c45py.export.sql.plain.expressions import Expression, Line, atom, joined
from c45py.export.sql.plain.frame import ADDED_COLUMNS, check_size, expectations, remark_on
from c45py.export.sql.portable.cases import ROW, cleaned_cell, reading_guide, reading_tables
from c45py.export.sql.syntax import chained, highest_at_most, number_literal, text_literal
from c45py.formats import SQL
from c45py.notices import Notify, warn
from c45py.phrases import parameter
from c45py.rules.rule import rule_requirements
from c45py.rules.rule_list import RuleList
from c45py.tree.requirements import Requirement, RoundedWording

_PORTABLE_PURPOSE = (
    "-- It gives each row of the table cases a prediction: the class of the first rule that it meets.\n"
)
_PLAIN_PURPOSE = """\
-- It gives each row of the table cases a prediction and a segment, by the first rule that it meets.
-- The segment is that rule's place in the list, and the default class follows the last rule.
"""
_UNKNOWN = "-- An unknown value meets no condition.\n"
_SMALLER = "Learn fewer rules, from a tree with a larger " + parameter("min_cases")


def rules_sql(rules: RuleList, dialect: str | None = None, notify: Notify = warn) -> str:
    """One query over a table ``cases``, which classifies as `rules` do. It has no closing semicolon."""
    if dialect is None:
        query = _portable_query(rules)
    else:
        query = _plain_query(rules, dialect_named(dialect))
        warn_of_repeated_names(rules.schema, ADDED_COLUMNS, notify)
    warn_of_columns(rules.schema, rules.tested_attributes, notify)
    return SQL.writers["rules"].opening + query


def _portable_query(rules: RuleList) -> str:
    schema = rules.schema
    clauses = []
    for rule in rules.rules:
        if rule.can_fire:
            conditions = [_portable_condition(each, schema) for each in rule_requirements(rule)]
            all_met = chained("\n      AND ", conditions) or "1 = 1"
            label = text_literal(schema.classes[rule.label])
            clauses.append(f"    -- Rule {rule.number}\n    WHEN {all_met}\n      THEN {label}\n")
    default = text_literal(schema.classes[rules.default])
    prediction = f"CASE\n{''.join(clauses)}    ELSE {default}\n  END" if clauses else default
    tables = reading_tables(schema, rules.tested_attributes, lambda a, at: text_literal(a.values[at]))
    return (
        f"{_PORTABLE_PURPOSE}{reading_guide(schema, rules.tested_attributes)}{_UNKNOWN}WITH\n{tables},\n"
        f"predicted AS (\n  SELECT {ROW}, {prediction} AS prediction\n  FROM cleaned\n)\n"
        "SELECT predicted.prediction, numbered.*\n"
        f"FROM numbered JOIN predicted ON predicted.{ROW} = numbered.{ROW}\nORDER BY numbered.{ROW}\n"
    )


def _portable_condition(requirement: Requirement, schema: Schema) -> str:
    attribute = schema.attributes[requirement.column]
    cell = cleaned_cell(attribute)
    if requirement.at_most is not None:
        return f"{cell} <= {number_literal(highest_at_most(requirement.at_most))}"
    if requirement.above is not None:
        return f"{cell} > {number_literal(highest_at_most(requirement.above))}"
    values = [text_literal(attribute.values[at]) for at in requirement.values or ()]
    if not values:
        return "1 = 0"
    return f"{cell} = {values[0]}" if len(values) == 1 else f"{cell} IN ({', '.join(values)})"


def _plain_query(rules: RuleList, dialect: SqlDialect) -> str:
    """The rules come twice. A subquery could not refer to its own ``segment``, if ``cases`` had one too."""
    schema = rules.schema
    firing = {place: rule for place, rule in enumerate(rules.rules, 1) if rule.can_fire}
    requirements = {place: rule_requirements(rule) for place, rule in firing.items()}
    everything = [each for of_a_rule in requirements.values() for each in of_a_rule]
    columns = tested_columns(schema, everything, dialect)
    wording = RoundedWording(
        schema, [(each.column, threshold_of(each)) for each in everything if each.values is None]
    )
    conditions = {}
    for place, of_a_rule in requirements.items():
        terms = [atom(columns[each.column].meets(each), remark_on(each, wording)) for each in of_a_rule]
        conditions[place] = joined("AND", terms or [atom("1 = 1")])
    classes = [literals.text(name, dialect) for name in schema.classes]
    prediction = _first_met(
        [(place, conditions[place], classes[rule.label]) for place, rule in firing.items()],
        classes[rules.default],
    )
    segment = _first_met([(place, conditions[place], str(place)) for place in firing], str(len(rules) + 1))
    query = (
        f"{_PLAIN_PURPOSE}{_UNKNOWN}{expectations(columns.values(), dialect)}SELECT\n"
        f"{prediction.text(1)} AS prediction,\n{segment.text(1)} AS segment,\n  cases.*\nFROM cases\n"
    )
    check_size(len(query.encode()), dialect, _SMALLER)
    return query


def _first_met(outcomes: list[tuple[int, Expression, str]], default: str) -> Expression:
    """A CASE, from each rule's place, conditions and result."""
    if not outcomes:
        return atom(default)
    lines = [Line(0, "CASE")]
    for place, conditions, result in outcomes:
        first, *others = conditions.between("WHEN ", "").lines
        lines += [first._replace(indent=1), *(line._replace(indent=line.indent + 2) for line in others)]
        lines.append(Line(2, f"THEN {result}", f"segment {place}"))
    return Expression([*lines, Line(1, f"ELSE {default}"), Line(0, "END")])
