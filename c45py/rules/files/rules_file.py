"""Release 8's ``.rules`` file. ``man c45-files`` gives the layout."""

from __future__ import annotations

import struct

import numpy as np

from c45py.data.schema import Schema
from c45py.engine.layout import SUBSET
from c45py.errors import InputError
from c45py.rules.files.soundness import check_sound
from c45py.rules.rule_list import CodedCondition, CodedRule, RuleList
from c45py.tree.files.binary import BinaryReader, encode_collected_values, fault_text


def encode_rules(rules: RuleList) -> bytes:
    parts = [struct.pack("<hh", len(rules), rules.default)]
    for rule in rules.rules:
        parts.append(struct.pack("<h", len(rule.conditions)))
        parts.extend(map(_encode_condition, rule.conditions))
        parts.append(struct.pack("<hf", rule.label, rule.error))
    return b"".join(parts) + encode_collected_values(rules.schema.attributes)


def decode_rules(content: bytes, schema: Schema, path: str) -> RuleList:
    """The list's schema gains the values that ``discrete n`` collected."""
    try:
        return check_sound(_RulesReader(content, schema).rule_list())
    except (struct.error, ValueError) as fault:
        raise InputError(
            f"is damaged, or is not a rule list for these attributes and classes ({fault_text(fault)})",
            "Use the names file that it was made with, or make it again with c45rules.",
            path,
        ) from None


def _encode_condition(condition: CodedCondition) -> bytes:
    test = struct.pack(
        "<hhhf", condition.kind, condition.attribute, condition.n_branches, condition.threshold
    )
    if condition.kind == SUBSET:
        # Bit 0 of each branch's set would be the unknown value.
        members = np.array([-1, *condition.groups]) == np.arange(condition.n_branches)[:, None]
        test += np.packbits(members, axis=1, bitorder="little").tobytes()
    return test + struct.pack("<h", condition.branch + 1)


class _RulesReader(BinaryReader):
    def rule_list(self) -> RuleList:
        count, default = self.unpack("<hh")
        rules = tuple(self._rule(number) for number in range(1, count + 1))
        self.skip_collected_values()
        if count < 0 or self.at < len(self.content):
            raise ValueError("it goes on after its last rule")
        return RuleList(self.schema, rules, default)

    def _rule(self, number: int) -> CodedRule:
        conditions = tuple(self._condition() for _ in range(self.unpack("<h")[0]))
        return CodedRule(number, conditions, *self.unpack("<hf"))

    def _condition(self) -> CodedCondition:
        kind, attribute, n_branches, threshold = self.unpack("<hhhf")
        if not 0 <= attribute < len(self.schema.attributes) or n_branches < 1:
            raise ValueError("a test has no such attribute, or no branch")
        arity = len(self.schema.attributes[attribute].values)
        groups = tuple(self.subset(arity, n_branches).tolist()) if kind == SUBSET else ()
        return CodedCondition(kind, attribute, self.unpack("<h")[0] - 1, n_branches, threshold, groups)
