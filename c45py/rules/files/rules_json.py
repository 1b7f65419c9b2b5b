"""A rule list with its schema, as versioned JSON. docs/api.md describes the format."""

from __future__ import annotations

import os
from typing import Any

from c45py.data.cells import float32
from c45py.data.files.json_fields import field, list_field, position_field, require
from c45py.data.files.json_file import decode_document, encode_document
from c45py.data.files.schema_json import LATEST_VERSION, schema_from_json, schema_to_json, schema_version
from c45py.data.schema import Schema
from c45py.data.value_text import shortest
from c45py.engine.layout import CONTINUOUS, SUBSET
from c45py.errors import InputError
from c45py.rules.files.soundness import check_sound
from c45py.rules.files.training_counts import counts_from_json, counts_to_json
from c45py.rules.rule_list import CodedCondition, CodedRule, RuleList
from c45py.tree.records import TESTS

RULES_FORMAT = "c45py rules"
_KINDS = {name: kind for kind, name in TESTS.items()}


def encode_json(rules: RuleList) -> bytes:
    records = [
        {
            "number": rule.number,
            "class": rule.label,
            "error": shortest(rule.error),
            "conditions": [_condition_record(condition) for condition in rule.conditions],
        }
        for rule in rules.rules
    ]
    fields = {"schema": schema_to_json(rules.schema), "default": rules.default, "rules": records}
    return encode_document(RULES_FORMAT, schema_version(rules.schema), fields | counts_to_json(rules))


def decode_json(content: bytes, path: str | os.PathLike[str]) -> RuleList:
    """The list that `encode_json` wrote. Anything else raises an `InputError` that names `path`."""
    document = decode_document(content, RULES_FORMAT, LATEST_VERSION, path)
    schema = schema_from_json(document.get("schema"), path)
    try:
        rules = tuple(_rule(record, schema) for record in field(document, "rules", list))
        counts = counts_from_json(document, schema)
        return check_sound(RuleList(schema, rules, field(document, "default", int), counts))
    except ValueError as fault:
        raise InputError(f"the rules are damaged: {fault}", "Save them again.", path) from None


def _condition_record(condition: CodedCondition) -> dict[str, Any]:
    record = {"test": TESTS[condition.kind], "attribute": condition.attribute, "branch": condition.branch}
    if condition.kind == CONTINUOUS:
        return {**record, "threshold": shortest(condition.threshold)}
    return {**record, "groups": list(condition.groups)} if condition.kind == SUBSET else record


def _rule(record: object, schema: Schema) -> CodedRule:
    conditions = tuple(_condition(each, schema) for each in field(record, "conditions", list))
    error = float32(field(record, "error", int, float))
    return CodedRule(field(record, "number", int), conditions, field(record, "class", int), error)


def _condition(record: object, schema: Schema) -> CodedCondition:
    kind = _KINDS.get(field(record, "test", str))
    if kind is None:
        raise InputError("a condition has no such test")
    attribute = position_field(record, "attribute", len(schema.attributes))
    branch = field(record, "branch", int)
    if kind == CONTINUOUS:
        return CodedCondition(kind, attribute, branch, 2, float32(field(record, "threshold", int, float)))
    if kind != SUBSET:
        return CodedCondition(kind, attribute, branch, len(schema.attributes[attribute].values))
    groups = tuple(list_field(record, "groups", int))
    require(groups, '"groups" is empty')
    return CodedCondition(kind, attribute, branch, max(groups) + 1, groups=groups)
