"""The figures that a model's own counts give, for a page that has no cases at hand."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, cast

from c45py.data.schema import Schema
from c45py.export.page.figures import Measurement
from c45py.export.page.markup import amount_text
from c45py.export.page.segment_table import SegmentFigures
from c45py.learn.evaluation import Cell, Evaluation
from c45py.learn.segments import Segment, in_table_order
from c45py.wording import count_of


class KeptCounts(NamedTuple):
    """What a model remembers of its training cases. In a tree, a case with unknown values counts in parts."""

    schema: Schema
    labels: Sequence[int]
    """The class that each segment predicts, in the order of their numbers."""
    counts: Sequence[tuple[int, int, float]]
    """A segment's number, a class, and how many of its cases had that class. Zeros are left out."""
    weighted: bool = False

    def measurement(self) -> Measurement:
        confusion: dict[tuple[int, int], float] = defaultdict(float)
        for segment, actual, cases in self.counts:
            confusion[actual, self.labels[segment - 1]] += cases
        cells = tuple(Cell(*pair, _as_count(cases)) for pair, cases in sorted(confusion.items()))
        evaluation = Evaluation(self.schema.classes, cells, None, (), self.schema.costs)
        return Measurement(evaluation, f"on {self._description()}", held_out=False, weighted=self.weighted)

    def segments(self, rated: int | None) -> SegmentFigures:
        """Every rate is that of the class `rated`, or else of the segment's own."""
        names = self.schema.classes
        by_segment: list[dict[int, float]] = [{} for _ in self.labels]
        by_class = [0.0] * len(names)
        for segment, actual, cases in self.counts:
            by_segment[segment - 1][actual] = cases
            by_class[actual] += cases
        total = sum(by_class) or math.nan
        rows = []
        for place, label in enumerate(self.labels):
            rate_of = label if rated is None else rated
            size = sum(by_segment[place].values())
            rate = by_segment[place].get(rate_of, 0) / (size or math.nan)
            row = Segment(
                segment=place + 1,
                conditions="",
                cases=_as_count(size),
                share=size / total,
                prediction=names[label],
                rate_of=names[rate_of],
                rate=rate,
                rate_low=math.nan,
                rate_high=math.nan,
                lift=rate * total / (by_class[rate_of] or math.nan),
            )
            rows.append(row)
        return SegmentFigures(in_table_order(rows, len(names)), self._description(), weighted=self.weighted)

    def _description(self) -> str:
        total = sum(cases for _, _, cases in self.counts)
        if self.weighted:
            return f"the weighted training cases (total {amount_text(total, weighted=True)})"
        return f"the {count_of(total, 'training case')}"


def _as_count(amount: float) -> int:
    """Parts of cases stand where whole ones usually do. Every figure is a sum or a ratio of them."""
    return cast(int, amount)
