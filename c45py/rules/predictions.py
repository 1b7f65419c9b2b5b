"""What ``--predict`` prints for a rule list."""

from __future__ import annotations

from c45py.data.sparse import Values
from c45py.data.table import Integers
from c45py.export.csv_output import csv_text
from c45py.export.predictions import Predictor
from c45py.rules.firing import Matcher, outcome_labels
from c45py.rules.rule import named_rule, premise_text
from c45py.rules.rule_list import RuleList


def rules_predictor(rules: RuleList, jobs: int | None) -> Predictor:
    """Each rule's line is worded once. The default class has no confidence."""
    matcher, labels = Matcher(rules), outcome_labels(rules)
    named = [named_rule(rule, rules.schema) for rule in rules.rules]
    rows = [[rule.prediction, str(rule.number), f"{1 - rule.error:.6g}"] for rule in named]
    lines = [csv_text([row])[:-1] for row in [*rows, [rules.schema.classes[rules.default], "default", ""]]]
    reasons = [*map(premise_text, named), "no rule fires"]

    def answer(values: Values) -> tuple[Integers, list[str]]:
        deciding = matcher.first_firing(values, jobs)
        return labels[deciding], [lines[place] for place in deciding.tolist()]

    def explain(values: Values) -> list[str]:
        return [reasons[place] for place in matcher.first_firing(values, jobs).tolist()]

    return Predictor(rules.schema, ["rule", "confidence"], answer, explain)
