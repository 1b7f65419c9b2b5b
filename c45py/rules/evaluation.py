"""What each rule of a list does on cases whose classes are known."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from c45py.data.table import Integers
from c45py.learn.costs import cost_weighted
from c45py.learn.evaluation import Counts
from c45py.rules.engine.layout import BitSets
from c45py.rules.engine.precedence import first_two
from c45py.rules.firing import outcome_labels
from c45py.rules.rule_list import RuleList


class Results(NamedTuple):
    """Rules are given by their places in the whole list, and the default by the place after the last."""

    deciding: Integers
    """For each case, the first rule that fires."""
    predicted: Integers
    used: Counts
    """For each rule, the cases that it decides."""
    wrong: Counts
    better: Counts
    """Those that it gets right and the next rule to fire would get wrong, each at its cost."""
    worse: Counts

    @property
    def errors(self) -> int:
        return int(self.wrong.sum())

    @property
    def first_harmful(self) -> int | None:
        """The first rule without which the list would do better."""
        harmful = np.flatnonzero(self.worse > self.better)
        return int(harmful[0]) if len(harmful) else None


class Tryout:
    """A list on some cases. Rules may be dropped from it between runs."""

    def __init__(self, rules: RuleList, firing_sets: BitSets, classes: Integers) -> None:
        self.rules = rules
        self._sets, self._classes = firing_sets, classes
        self._labels = outcome_labels(rules)
        self._places = np.arange(len(rules), dtype=np.int32)
        self._costs = cost_weighted(None, rules.schema.costs, classes)

    @property
    def remaining(self) -> RuleList:
        return replace(self.rules, rules=tuple(self.rules.rules[place] for place in self._places.tolist()))

    def drop(self, place: int) -> None:
        self._places = self._places[self._places != place]

    def run(self) -> Results:
        deciding, next_to_fire = first_two(self._sets, self._places, len(self._classes))
        predicted = self._labels.take(deciding)
        # For each rule, the cases by whether it is right and whether the next to fire would be.
        kinds = (
            4 * deciding
            + 2 * (predicted == self._classes)
            + (self._labels.take(next_to_fire) == self._classes)
        )
        counts = np.bincount(kinds, minlength=4 * len(self._labels)).reshape(-1, 2, 2)
        used, wrong = counts.sum(axis=(1, 2)), counts[:, 0].sum(axis=1)
        if self._costs is not None:
            counts = np.bincount(kinds, self._costs, counts.size).astype(np.int64).reshape(counts.shape)
        return Results(deciding, predicted, used, wrong, better=counts[:, 1, 0], worse=counts[:, 0, 1])
