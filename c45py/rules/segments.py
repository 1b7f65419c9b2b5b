"""A rule list's segments: one for each rule, in the list's order, and a last for the default class."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from c45py.data.table import Table
from c45py.export.segments_csv import segments_csv
from c45py.learn.findings import Findings
from c45py.learn.segments import NO_RULE_FIRES, Segmentation, conditions_text
from c45py.rules.firing import Matcher, outcome_labels
from c45py.rules.rule import rule_requirements
from c45py.rules.rule_list import RuleList
from c45py.tree.requirements import ExactWording


def rules_segmentation(rules: RuleList, jobs: int | None = 1) -> Segmentation:
    """A case is in the segment of the first rule that fires on it."""
    matcher = Matcher(rules)

    def conditions() -> list[str]:
        wording = ExactWording(rules.schema)
        return [*(conditions_text(wording, rule_requirements(rule)) for rule in rules.rules), NO_RULE_FIRES]

    return Segmentation(
        rules.schema,
        outcome_labels(rules).tolist(),
        conditions,
        lambda values: matcher.first_firing(values, jobs) + 1,
        rules.training_counts,
    )


def rules_segments_csv(rules: RuleList, findings: Findings, jobs: int | None) -> str:
    return segments_csv(rules_segmentation(rules, jobs), findings)


def with_segment_counts(rules: RuleList, training: Table, jobs: int | None = 1) -> RuleList:
    """`rules`, which now remember how they divide their training cases, as a tree's leaves do."""
    segments = rules_segmentation(rules, jobs).locate(training.values)
    keys = segments.astype(np.int64) * len(rules.schema.classes) + training.classes
    if training.weights is not None:
        keys = keys[training.weights > 0]
    distinct, cases = np.unique(keys, return_counts=True)
    numbers, labels = np.divmod(distinct, len(rules.schema.classes))
    counts = zip(numbers.tolist(), labels.tolist(), cases.tolist(), strict=True)
    return replace(rules, segment_counts=tuple(counts))
