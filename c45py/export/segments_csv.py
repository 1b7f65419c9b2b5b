"""The table of segments as CSV."""

from __future__ import annotations

import math
from collections.abc import Sequence

from c45py.export.csv_output import csv_text
from c45py.learn.segments import Segment


def segments_csv(rows: Sequence[Segment]) -> str:
    """A column for each field of a row. A figure that is undefined is an empty cell."""
    return csv_text([Segment._fields, *([_cell(field) for field in row] for row in rows)])


def _cell(field: object) -> object:
    if not isinstance(field, float):
        return field
    return None if math.isnan(field) else f"{field:.6g}"
