"""A rule list as a text file."""

from __future__ import annotations

from c45py.data.value_text import exact_text
from c45py.formats import TEXT
from c45py.rules.rule_list import RuleList
from c45py.rules.text import list_text


def rules_as_text(rules: RuleList) -> str:
    return TEXT.writers["rules"].opening + list_text(rules, exact_text)
