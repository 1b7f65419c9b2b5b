"""The training cases of each class, which rules with costs are saved with.

They tell the segments which class was rarer. Other rules keep the files that earlier releases wrote.
"""

from __future__ import annotations

from typing import Any

from c45py.data.files.json_fields import list_field, require
from c45py.data.schema import Schema
from c45py.rules.rule_list import RuleList

_KEY = "training_counts"


def counts_to_json(rules: RuleList) -> dict[str, Any]:
    """The fields to add to a document."""
    return {_KEY: list(rules.training_counts)} if rules.schema.costs and rules.training_counts else {}


def counts_from_json(document: dict[str, Any], schema: Schema) -> tuple[int, ...]:
    """Empty if the document has none. Damaged ones raise `ValueError`."""
    if _KEY not in document:
        return ()
    counts = list_field(document, _KEY, int, length=len(schema.classes))
    require(all(0 <= count < 2**63 for count in counts), f'"{_KEY}" is out of range')
    return tuple(counts)
