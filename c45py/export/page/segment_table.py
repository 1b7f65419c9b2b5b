"""The sortable table of segments."""

from __future__ import annotations

import math
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from c45py.export.page.colours import class_chip, rate_colour
from c45py.export.page.markup import bar_style, percent, quoted_html, shown
from c45py.learn.findings import Findings
from c45py.learn.segments import Segment, Segmentation, segment_rows
from c45py.report.columns import UNDEFINED
from c45py.wording import count_of, weight_text

_MOST_ROWS_SHOWN_WHOLE = 32
_OPENING_ROWS = 20
_LONGEST_CONDITION = 300


class SegmentFigures(NamedTuple):
    rows: list[Segment]
    """In the order in which they are shown at first."""
    where: str
    """Which cases they count, as in "the 400 test cases"."""
    held_out: bool = False
    weighted: bool = False


def segments_of_run(segmentation: Segmentation, findings: Findings) -> SegmentFigures | None:
    """The figures of ``--segments``, or None if the run has no cases."""
    if findings.cases is None:
        return None
    held_out = findings.test is not None
    # The page words the conditions itself, so their exact texts need not be made.
    unworded = segmentation._replace(conditions=lambda: [""] * len(segmentation.classes))
    rows = segment_rows(unworded, findings.cases, held_out)
    noun = "test case" if held_out else "training case"
    return SegmentFigures(rows, f"the {count_of(len(findings.cases), noun)}", held_out)


def rated_class(classes: Sequence[str], figures: SegmentFigures | None) -> int | None:
    """The class whose rate every row gives, if there is one."""
    if figures is None or len(classes) != 2:
        return None
    return classes.index(figures.rows[0].rate_of)


def conditions_html(conditions: Sequence[str]) -> str:
    return (
        " <i>and</i> ".join(f"<span>{escape(condition)}</span>" for condition in conditions) or "every case"
    )


class SegmentTable:
    def __init__(
        self,
        classes: Sequence[str],
        figures: SegmentFigures,
        conditions: list[list[str]],
        membership: str = "meet the same conditions",
    ) -> None:
        """`conditions` has those of each segment, in order. `membership` says what its cases share."""
        self._membership = membership
        self._figures = figures
        self._conditions = conditions
        self._labels = {name: label for label, name in enumerate(classes)}
        self._rated = rated_class(classes, figures)

    def html(self) -> str:
        rows = self._figures.rows
        if len(rows) <= _MOST_ROWS_SHOWN_WHOLE:
            return self._legend() + self._table(rows, "number" if self._rated is None else "rated")
        # A table in order of rate would open with segments of a case or two.
        largest = sorted(rows, key=lambda row: -row.cases)
        # With scripts a browser skips what is in `noscript`, and the script reads it when it is needed.
        return (
            f"{self._legend()}{self._table(largest[:_OPENING_ROWS], 'cases')}"
            f'<p class="note"><span class="extent">These are the {_OPENING_ROWS} largest of {len(rows):,} '
            'segments.</span> <button type="button" class="more scripted">Show more</button></p>'
            "<noscript><details><summary>All the segments</summary>"
            f"{self._table(largest, 'cases')}</details></noscript>"
        )

    def _legend(self) -> str:
        figures = self._figures
        name = "its class" if self._rated is None else f"the class {quoted_html(figures.rows[0].rate_of)}"
        unit = "weight that has" if figures.weighted else "cases that have"
        trust = (
            "The true rate is likely to lie in the interval."
            if figures.held_out
            else "Rates on training cases flatter the model."
        )
        return (
            f'<p class="note">A segment is a group of cases that {self._membership}. '
            f"The table counts <b>{figures.where}</b>. The rate is the share of a segment's {unit} {name}, "
            f"and the lift is how many times the overall rate that is. {trust}</p>"
        )

    def _table(self, rows: list[Segment], sorted_by: str) -> str:
        figures = self._figures
        headings = {
            "number": "Segment",
            "conditions": "Conditions",
            "predicts": "Predicts",
            "cases": "Weight" if figures.weighted else "Cases",
            "share": "Share",
            "rated": "Rate" if self._rated is None else f"Rate of {quoted_html(rows[0].rate_of)}",
            "interval": "95% interval",
            "lift": "Lift",
        }
        if not figures.held_out:
            del headings["interval"]
        head = "".join(_heading(key, text, key == sorted_by) for key, text in headings.items())
        body = "".join(map(self._row, rows))
        kind = "segments weighted" if figures.weighted else "segments"
        return f'<table class="{kind}"><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table>'

    def _row(self, row: Segment) -> str:
        label = self._labels[row.prediction]
        style = bar_style(row.rate, rate_colour(label, self._rated))
        conditions = self._conditions[row.segment - 1]
        cells = [
            _cell("number", str(row.segment), row.segment),
            _cell("conditions", conditions_html([_shortened(each) for each in conditions])),
            _cell("predicts", class_chip(shown(row.prediction), label, self._rated)),
            _cell("cases", weight_text(row.cases), row.cases),
            _cell("share", percent(row.share), row.share),
            _cell("rated", f'<span class="bar" {style}>{percent(row.rate)}</span>', row.rate),
        ]
        if self._figures.held_out:
            interval = f"{percent(row.rate_low)} – {percent(row.rate_high)}" if row.cases else UNDEFINED
            cells.append(_cell("interval", interval, row.rate_low))
        cells.append(_cell("lift", UNDEFINED if math.isnan(row.lift) else f"{row.lift:.2f}", row.lift))
        return f"<tr>{''.join(cells)}</tr>\n"


def _shortened(condition: str) -> str:
    """A group of very many values would fill every segment below it. The tree or the rule lists them all."""
    return condition if len(condition) <= _LONGEST_CONDITION else condition[:_LONGEST_CONDITION] + "…"


def _heading(key: str, text: str, is_sorted: bool) -> str:
    direction = "ascending" if key == "number" else "descending"
    order = f' aria-sort="{direction}"' if is_sorted else ""
    return f'<th scope="col" class="{key}"{order}>{text}</th>'


def _cell(key: str, content: str, number: float | None = None) -> str:
    """A cell with a `number` is sorted by it, and any other by its text."""
    order = "" if number is None else f' data-number="{number:.9g}"'
    return f'<td class="{key}"{order}>{content}</td>'
