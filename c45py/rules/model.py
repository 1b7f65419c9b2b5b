"""A rule list as a model."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from c45py.data.schema import Schema
from c45py.data.sparse import Values
from c45py.data.table import Integers
from c45py.learn.model import FittedModel
from c45py.rules.firing import Matcher, outcome_labels
from c45py.rules.rule_list import RuleList
from c45py.tree.probabilities import Doubles

if TYPE_CHECKING:
    from c45py.learn.segments import Segmentation


class RulesModel(FittedModel):
    kind = "rules"

    def __init__(self, rules: RuleList, slipped: bool = False) -> None:
        self._rules = rules
        self.slipped = slipped

    @property
    def core(self) -> RuleList:
        return self._rules

    @property
    def schema(self) -> Schema:
        return self._rules.schema

    @property
    def size(self) -> int:
        return len(self._rules)

    @cached_property
    def tested_attributes(self) -> list[int]:
        return self._rules.tested_attributes

    def deciding_rules(self, values: Values, jobs: int | None = 1) -> Integers:
        """For each case the place of the first rule that fires, or the number of rules if none does."""
        return self._matcher.first_firing(values, jobs)

    def predict(self, values: Values, jobs: int | None = 1) -> Integers:
        return outcome_labels(self._rules)[self.deciding_rules(values, jobs)]

    def segmentation(self, jobs: int | None = 1) -> Segmentation:
        from c45py.rules.segments import rules_segmentation  # Few runs need it.

        return rules_segmentation(self._rules, jobs)

    def predict_with_importances(self, values: Values, jobs: int | None = 1) -> tuple[Integers, Doubles]:
        """An attribute's share of use: how many of these cases a rule that tests it decides."""
        deciding = self.deciding_rules(values, jobs)
        decided = np.bincount(deciding).tolist()
        return outcome_labels(self._rules)[deciding], self.shares_of_use(decided)

    def shares_of_use(self, decided: Sequence[float]) -> Doubles:
        """The importances, given how many cases each rule decides."""
        uses = np.zeros(len(self.schema.attributes))
        for rule, cases in zip(self._rules.rules, decided, strict=False):
            uses[list({condition.attribute for condition in rule.conditions})] += cases
        shares: Doubles = uses / (uses.sum() or 1)
        return shares

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._rules)
