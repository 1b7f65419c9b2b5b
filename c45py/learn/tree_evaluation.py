"""Evaluates trees. Like every prediction, this honours soft thresholds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from c45py.data.schema import Schema
from c45py.data.table import Integers, Table
from c45py.learn.evaluation import Evaluation, evaluate
from c45py.learn.roc import Scores, roc_areas, scores_of
from c45py.tree.importances import importances
from c45py.tree.probabilities import Doubles, predictions, probabilities
from c45py.tree.tree import Tree

_MOST_PROBABILITIES_AT_ONCE = 1 << 22


class Outcome(NamedTuple):
    """What one classifier made of some cases."""

    actual: Integers
    predicted: Integers
    scores: Sequence[Scores]
    """Empty if no ROC area is wanted."""
    importances: Doubles


def tree_outcome(tree: Tree, cases: Table, jobs: int | None = 1, with_roc: bool = True) -> Outcome:
    step = max(1, _MOST_PROBABILITIES_AT_ONCE // len(tree.schema.classes))
    parts = [slice(start, start + step) for start in range(0, len(cases), step)] if with_roc else []
    scores = [scores_of(probabilities(tree, cases.values[part], jobs), cases.classes[part]) for part in parts]
    return Outcome(cases.classes, predictions(tree, cases.values, jobs), scores, importances(tree))


def pooled(schema: Schema, outcomes: Sequence[Outcome]) -> Evaluation:
    """One evaluation of all the outcomes' cases."""
    actual = np.concatenate([outcome.actual for outcome in outcomes])
    predicted = np.concatenate([outcome.predicted for outcome in outcomes])
    scores = [part for outcome in outcomes for part in outcome.scores]
    shares = np.mean([outcome.importances for outcome in outcomes], axis=0).tolist()
    return evaluate(
        schema.classes,
        actual,
        predicted,
        {attribute.name: share for attribute, share in zip(schema.attributes, shares, strict=True)},
        roc_areas(scores, actual, len(schema.classes)) if scores else None,
    )


def evaluate_tree(tree: Tree, cases: Table, jobs: int | None = 1) -> Evaluation:
    """The cases' schema is the tree's, but may have further classes after the tree's own."""
    return pooled(cases.schema, [tree_outcome(tree, cases, jobs)])
