"""The table of segments as CSV."""

from __future__ import annotations

import math

from c45py.export.csv_output import csv_text
from c45py.learn.findings import Findings
from c45py.learn.segments import Segment, Segmentation, segment_rows, tree_segmentation
from c45py.tree.tree import Tree


def tree_segments_csv(tree: Tree, findings: Findings, jobs: int | None) -> str:
    return segments_csv(tree_segmentation(tree, jobs), findings)


def segments_csv(segmentation: Segmentation, findings: Findings) -> str:
    """A column for each field of a `Segment`. A figure that is undefined is an empty cell."""
    assert findings.cases is not None
    rows = segment_rows(segmentation, findings.cases, held_out=findings.test is not None)
    return csv_text([Segment._fields, *([_cell(field) for field in row] for row in rows)])


def _cell(field: object) -> object:
    if not isinstance(field, float):
        return field
    return None if math.isnan(field) else f"{field:.6g}"
