"""What a cross-validation predicted for each case, by the model that did not learn from it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from c45py.data.table import Integers, Table
from c45py.learn.outcomes import Outcome
from c45py.learn.roc import Scores
from c45py.tree.probabilities import Doubles


class OutOfFold(NamedTuple):
    """One repeat's predictions. The arrays have an entry for each case that took part, in their order."""

    rows: Integers
    """Each case's position in the table."""
    numbers: Integers
    """Its position among the rows that were read, from 1. Those include any that had no class."""
    folds: Integers
    """From 0."""
    actual: Integers
    predicted: Integers
    scores: Scores | None
    """None if the models give no probabilities, or none were asked for."""

    def probabilities(self, class_count: int, start: int, stop: int) -> Doubles:
        """A row for each of the cases from `start` up to `stop`."""
        assert self.scores is not None
        cases, classes, probabilities = self.scores
        entries = slice(*cases.searchsorted([start, stop]))
        dense = np.zeros((min(stop, len(self.rows)) - start, class_count))
        dense[cases[entries] - start, classes[entries]] = probabilities[entries]
        return dense


def out_of_fold(table: Table, rows: Integers, fold_of: Integers, outcomes: Sequence[Outcome]) -> OutOfFold:
    """Put the folds' `outcomes` back in the order of these `rows` of the table."""
    by_fold = np.argsort(fold_of, kind="stable").astype(np.int32)
    actual, predicted = np.empty((2, len(rows)), np.int32)
    actual[by_fold] = np.concatenate([outcome.actual for outcome in outcomes])
    predicted[by_fold] = np.concatenate([outcome.predicted for outcome in outcomes])
    places = np.split(by_fold, np.bincount(fold_of).cumsum()[:-1])
    numbers = 1 + (rows if table.source_rows is None else table.source_rows[rows])
    return OutOfFold(rows, numbers, fold_of, actual, predicted, _scores_in_order(places, outcomes))


def _scores_in_order(places: Sequence[Integers], outcomes: Sequence[Outcome]) -> Scores | None:
    """`places` has, for each fold, where its cases are among all."""
    parts = [
        outcome.scores._replace(cases=its_places[outcome.scores.cases])
        for its_places, outcome in zip(places, outcomes, strict=True)
        if outcome.scores is not None
    ]
    if not parts:
        return None
    cases, classes, probabilities = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(cases, kind="stable")
    return Scores(cases[order], classes[order], probabilities[order])
