"""Lines of text in columns, for the reports that Release 8 does not have."""

from __future__ import annotations

from collections.abc import Sequence

UNDEFINED = "n/a"
GAP = "  "


def aligned(headings: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> list[str]:
    """The headings, a rule and the rows. Figures are set to the right, and the last columns to the left."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    widths[-1] = len(headings[-1])
    n_figures = len(headings) - text_columns

    def line(cells: Sequence[str]) -> str:
        figures = map(str.rjust, cells[:n_figures], widths)
        texts = map(str.ljust, cells[n_figures:-1], widths[n_figures:])
        return GAP.join([*figures, *texts, cells[-1]])

    rule = ["-" * width for width in widths]
    return [line(cells) for cells in (headings, rule, *rows)]
