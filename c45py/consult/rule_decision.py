"""A rule list's decision on one case, as text."""

from __future__ import annotations

from c45py.consult.by_rules import classify_by_rules
from c45py.consult.interview import Interview
from c45py.data.value_text import exact_text
from c45py.rules.rule_list import RuleList
from c45py.rules.text import rule_text
from c45py.wording import printable


def rule_decision(rules: RuleList, verbose: bool, interview: Interview) -> str:
    verdict = classify_by_rules(rules, interview.answer)
    classes = rules.schema.classes
    if verdict is None:
        reason = "\nNo rule is likely enough to hold.\n"
        decision = f"{printable(classes[rules.default])} (default class)"
    else:
        rule, chance, certainty = verdict
        reason = rule_text(rule, rules.schema, exact_text)
        reason += f"The chance that its conditions hold is {chance:.1%}.\n"
        decision = printable(classes[rule.label]) + (f"  CF = {certainty:.2f}" if certainty < 1 else "")
    return (reason if verbose else "") + f"\nDecision:\n\t{decision}\n"
