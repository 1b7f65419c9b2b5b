"""Applies a rule list to cases."""

from __future__ import annotations

import numpy as np

from c45py.data.sparse import Values, as_dense, take_columns
from c45py.data.table import Integers
from c45py.rules.engine.case_index import CaseIndex
from c45py.rules.engine.layout import CONDITION, BitSets, PackedRules
from c45py.rules.engine.precedence import first_two
from c45py.rules.rule_list import RuleList
from c45py.threads import run_pieces, thread_count

_CASES_PER_PIECE = 1 << 14


def pack(rules: RuleList) -> PackedRules:
    records = []
    subsets: list[int] = []
    for rule in rules.rules:
        for kind, attribute, branch, _, threshold, groups in rule.conditions:
            records.append((kind, attribute, branch, len(subsets), len(groups), threshold))
            subsets += groups
    return PackedRules(
        np.array(records, CONDITION),
        np.array(subsets, np.int16),
        np.cumsum([0, *(len(rule.conditions) for rule in rules.rules)], dtype=np.int32),
        np.array([rule.can_fire for rule in rules.rules], bool),
    )


def outcome_labels(rules: RuleList) -> Integers:
    """Each rule's class, and then the default class."""
    return np.array([*(rule.label for rule in rules.rules), rules.default], np.int32)


class Matcher:
    """A list, ready for any number of new cases. It reads only the columns that the rules test."""

    def __init__(self, rules: RuleList) -> None:
        self._columns = np.array(rules.tested_attributes, np.int32)
        self._packed = pack(rules)
        attributes = self._packed.conditions["attribute"]
        attributes[:] = np.searchsorted(self._columns, attributes)
        self._places = np.arange(len(rules), dtype=np.int32)

    def firing_sets(self, values: Values) -> BitSets:
        tested = as_dense(take_columns(values, self._columns), "as applying rules needs")
        index = CaseIndex(np.ascontiguousarray(tested))
        for column in range(len(self._columns)):
            index.sort_column(column)
        return index.firing_sets(self._packed)

    def first_firing(self, values: Values, jobs: int | None = 1) -> Integers:
        """For each case the place of the first rule that fires, or the number of rules if none does."""
        deciding = np.empty(len(values), np.int32)
        parts = [slice(at, at + _CASES_PER_PIECE) for at in range(0, len(values), _CASES_PER_PIECE)]

        def decide(piece: int, _: int) -> None:
            some = values[parts[piece]]
            deciding[parts[piece]] = first_two(self.firing_sets(some), self._places, len(some))[0]

        run_pieces(decide, len(parts), thread_count(jobs))
        return deciding
