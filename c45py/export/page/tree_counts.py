"""The figures that a tree's own counts give, for a page that has no cases at hand."""

from __future__ import annotations

import math
from typing import cast

import numpy as np

from c45py.export.page.figures import Measurement
from c45py.export.page.markup import amount_text
from c45py.export.page.segment_table import SegmentFigures
from c45py.export.page.tree_view import NodeView, TreeView
from c45py.learn.evaluation import Cell, Evaluation
from c45py.learn.segments import Segment, in_table_order
from c45py.wording import count_of


def measurement_by_leaves(view: TreeView) -> Measurement:
    """Each leaf's training cases get the leaf's class. A case with unknown values counts in parts."""
    schema = view.tree.schema
    leaves = _leaves(view)
    by_prediction = np.zeros((len(schema.classes),) * 2)
    np.add.at(by_prediction, [leaf.label for leaf in leaves], view.counts[[leaf.position for leaf in leaves]])
    cells = tuple(
        Cell(actual, predicted, _as_count(by_prediction[predicted, actual]))
        for actual, predicted in np.argwhere(by_prediction.T).tolist()
    )
    evaluation = Evaluation(schema.classes, cells, None, (), schema.costs)
    return Measurement(evaluation, f"on {_training_text(view)}", held_out=False, weighted=view.tree.weighted)


def segments_by_leaves(view: TreeView) -> SegmentFigures:
    names = view.tree.schema.classes
    total = view.nodes[0].cases or math.nan
    rows = []
    for leaf in _leaves(view):
        rated = leaf.label if view.rated is None else view.rated
        overall_rate = float(view.counts[0, rated]) / total
        row = Segment(
            segment=leaf.segment,
            conditions="",
            cases=_as_count(leaf.cases),
            share=leaf.cases / total,
            prediction=names[leaf.label],
            rate_of=names[rated],
            rate=leaf.rate,
            rate_low=math.nan,
            rate_high=math.nan,
            lift=leaf.rate / (overall_rate or math.nan),
        )
        rows.append(row)
    return SegmentFigures(in_table_order(rows, len(names)), _training_text(view), weighted=view.tree.weighted)


def _leaves(view: TreeView) -> list[NodeView]:
    return [node for node in view.depth_first() if node.segment]


def _training_text(view: TreeView) -> str:
    total = view.nodes[0].cases
    if view.tree.weighted:
        return f"the weighted training cases (total {amount_text(total, weighted=True)})"
    return f"the {count_of(total, 'training case')}"


def _as_count(amount: float) -> int:
    """Parts of cases stand where whole ones usually do. Every figure is a sum or a ratio of them."""
    return cast(int, float(amount))
