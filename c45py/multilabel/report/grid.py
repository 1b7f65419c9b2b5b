"""A table of finished text, and its forms for a pipe and for a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from c45py.wording import printable

if TYPE_CHECKING:
    from rich.table import Table

MARK = "*"
_GAP = "  "


class GridCell(NamedTuple):
    text: str
    best: bool = False


@dataclass(frozen=True)
class Grid:
    title: str
    headings: Sequence[tuple[str, str]]
    """For each column, the heading that it shares with its neighbours (or nothing), and its own."""
    blocks: Sequence[Sequence[Sequence[GridCell]]]
    """Runs of rows, with a rule between them."""
    text_columns: int = 1
    """The first few columns hold words, and the others figures."""
    key: str = ""
    """Words that tell it from the other tables, for references to it."""
    context: str = ""
    """The settings that a caption must state, since a paper shows the table without the report's heading."""

    @property
    def groups(self) -> list[str]:
        """The shared headings, each above the first of its columns."""
        shared = [group for group, _ in self.headings]
        return [
            group if group != before else "" for before, group in zip(["", *shared], shared, strict=False)
        ]


def plain_text(grid: Grid) -> str:
    headings = [[GridCell(group) for group in grid.groups]] if any(grid.groups) else []
    headings.append([GridCell(own) for _, own in grid.headings])
    blocks = [[_marked(grid, row) for row in block] for block in (headings, *grid.blocks)]
    widths = [
        max(map(len, column)) for column in zip(*(row for block in blocks for row in block), strict=True)
    ]
    lines = [printable(grid.title)]
    for block in blocks:
        lines.append(_GAP.join("-" * width for width in widths))
        for row in block:
            cells = (
                text.ljust(width) if at < grid.text_columns else text.rjust(width)
                for at, (text, width) in enumerate(zip(row, widths, strict=True))
            )
            lines.append(_GAP.join(cells).rstrip())
    return "\n".join(lines) + "\n"


def rich_table(grid: Grid) -> Table:
    """Every string goes in as `Text`, which rich never reads as markup."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    table = Table(
        title=Text(printable(grid.title), "bold"),
        title_justify="left",
        box=box.HORIZONTALS,
        header_style="italic",
        padding=0,
    )
    shared, own = (
        _marked(grid, list(map(GridCell, row))) for row in (grid.groups, [h for _, h in grid.headings])
    )
    for at, heading in enumerate(own):
        table.add_column(
            Text(f"{shared[at]}\n{heading}" if any(grid.groups) else heading),
            justify="left" if at < grid.text_columns else "right",
            overflow="fold",
        )
    for block in grid.blocks:
        for row in block:
            texts = zip(_marked(grid, row), row, strict=True)
            table.add_row(*(Text(text, "bold" if cell.best else "") for text, cell in texts))
        table.add_section()
    return table


def _marked(grid: Grid, row: Sequence[GridCell]) -> list[str]:
    """Figures leave room for the mark, so that their digits line up."""
    return [
        printable(cell.text) + ("" if at < grid.text_columns else MARK if cell.best else " ")
        for at, cell in enumerate(row)
    ]
