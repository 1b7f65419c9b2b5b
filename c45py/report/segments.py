"""The table of segments as text, for ``--segments`` and for notebooks."""

from __future__ import annotations

import math
from collections.abc import Iterable

from c45py.learn.segments import NO_RULE_FIRES, Segment
from c45py.notebook import DisplayedAsText
from c45py.report.columns import UNDEFINED, aligned
from c45py.wording import printable


class Segments(DisplayedAsText, list[Segment]):
    """A list with a row for each segment. `pandas.DataFrame` takes it as it is, and `str` gives the table."""

    def __init__(self, rows: Iterable[Segment] = (), held_out: bool = False) -> None:
        super().__init__(rows)
        self.held_out = held_out
        """Whether the rows count test cases, and not training cases."""

    def __str__(self) -> str:
        return segments_text(self, self.held_out).strip("\n")


def segments_text(rows: list[Segment], held_out: bool) -> str:
    """It starts with an empty line."""
    columns = {
        "Segment": [str(row.segment) for row in rows],
        "Cases": [str(row.cases) for row in rows],
        "Share": [_percent(row.share) for row in rows],
        "Rate": [_percent(row.rate) for row in rows],
        "95% interval": [_interval(row) for row in rows],
        "Lift": [UNDEFINED if math.isnan(row.lift) else f"{row.lift:.2f}" for row in rows],
        "Class": [printable(row.prediction) for row in rows],
        "Conditions": [printable(row.conditions) for row in rows],
    }
    if not held_out:
        del columns["95% interval"]
    lines = aligned(list(columns), list(zip(*columns.values(), strict=True)), text_columns=2)
    table = "".join(f"\t{line}\n" for line in lines)
    legend = "".join(f"\t{line}\n" for line in _legend(rows, held_out))
    subject = "test data" if held_out else "training data"
    return f"\nSegments on {subject} ({sum(row.cases for row in rows)} items):\n\n{table}\n{legend}"


def _legend(rows: list[Segment], held_out: bool) -> list[str]:
    rated = {row.rate_of for row in rows}
    which = f"class {printable(rated.pop())}" if len(rated) == 1 else "its class"
    lines = [
        f"Rate is the share of a segment's cases that have {which}.",
        "Lift is how many times as common that class is in the segment as in all the cases.",
    ]
    if any(row.conditions == NO_RULE_FIRES for row in rows):
        lines.append(
            "A segment's number is its rule's place in the list. A case goes to the first that fires."
        )
    if not held_out:
        lines.append("Rates on training data flatter the model. Test cases give fair ones, with intervals.")
    return lines


def _percent(share: float) -> str:
    return UNDEFINED if math.isnan(share) else f"{share:.1%}"


def _interval(row: Segment) -> str:
    return UNDEFINED if math.isnan(row.rate_low) else f"{row.rate_low:.1%} - {row.rate_high:6.1%}"
