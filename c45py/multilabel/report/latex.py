"""Tables as LaTeX floats that need no package, and that fit the page of the standard classes.

LaTeX cannot shrink or break a table without a package, so the sizes are estimated here. A table that is
too wide or too long becomes several.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from c45py.multilabel.report.grid import Grid, GridCell
from c45py.wording import printable

# Widths are in ems of \small, the size of the tables. They suit an article at 10, 11 or 12 points.
_PAGE_WIDTH = 35.5
_COLUMN_GAP = 0.7
_WIDEST_NAME = 9.0
_LETTERS = {" ijlt.,:;'!|()[]": 0.39, "-/fr": 0.5, "mw%&@#+=<>": 0.86, "MW": 1.06}
_MOST_LINES = 34
# LaTeX stops if too many floats wait for a page.
_FLOATS_BETWEEN_CLEARS = 16
_ESCAPES = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    # After a row's end, these would be read as its arguments.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
} | {special: "\\" + special for special in "{}$&#%_"}


def latex_tables(grids: Sequence[Grid]) -> str:
    floats, uses = [], Counter[str]()
    for grid in grids:
        parts = [page for part in _by_columns(grid) for page in _by_rows(part)]
        for number, part in enumerate(parts, start=1):
            label = "-".join(re.findall("[a-z0-9]+", grid.key.lower()))
            uses[label] += 1
            title = grid.title + (f" (part {number} of {len(parts)})" if len(parts) > 1 else "")
            floats.append(_float(part, title, label + (f":{uses[label]}" if uses[label] > 1 else "")))
    for at in range(_FLOATS_BETWEEN_CLEARS, len(floats), _FLOATS_BETWEEN_CLEARS):
        floats[at] = "\\clearpage\n" + floats[at]
    return "\n".join(floats)


def latex_text(text: str) -> str:
    escaped = "".join(_ESCAPES.get(character, character) for character in printable(text))
    return re.sub(r"([-,])(?=\1)", r"\1{}", escaped)  # Two of these would join into one other sign.


def _float(grid: Grid, title: str, label: str) -> str:
    wraps = _column_width(grid, 0) > _WIDEST_NAME
    columns = ("l" * grid.text_columns).ljust(len(grid.headings), "r")
    lines = [
        r"\begin{table}[htbp]",
        r"\centering",
        rf"\caption{{{_breakable(f'{title}. {grid.context}'.strip())}}}",
        rf"\label{{tab:{label}}}",
        rf"\smallskip\small\setlength{{\tabcolsep}}{{{_COLUMN_GAP / 2:g}em}}",
        rf"\begin{{tabular}}{{{f'p{{{_WIDEST_NAME:g}em}}' + columns[1:] if wraps else columns}}}",
        r"\hline",
    ]
    if any(grid.groups):
        runs = ((group, len(list(run))) for group, run in groupby(group for group, _ in grid.headings))
        lines.append(_row([rf"\multicolumn{{{n}}}{{c}}{{{latex_text(group)}}}" for group, n in runs]))
    for block in ([[GridCell(own) for _, own in grid.headings]], *grid.blocks):
        for name, *others in block:
            first = rf"\raggedright {_breakable(name.text)}" if wraps else latex_text(name.text)
            texts = ((latex_text(cell.text), cell.best) for cell in others)
            lines.append(_row([first, *(rf"\textbf{{{text}}}" if best else text for text, best in texts)]))
        lines.append(r"\hline")
    return "\n".join([*lines, r"\end{tabular}", r"\end{table}", ""])


def _row(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \\"


def _breakable(text: str) -> str:
    """Escaped, and with places to break any word that is too long for its column."""
    return " ".join(
        r"\hfil\penalty0\hfilneg{}".join(map(latex_text, re.findall(r"[^-_/]{0,7}.", word, re.DOTALL)))
        if _width(word) > _WIDEST_NAME
        else latex_text(word)
        for word in text.split(" ")
    )


def _by_columns(grid: Grid) -> Iterator[Grid]:
    """Each part repeats the columns of words. Columns under one heading stay together."""
    words = list(range(grid.text_columns))
    room = _PAGE_WIDTH - sum(min(_column_width(grid, at), _WIDEST_NAME) + _COLUMN_GAP for at in words)
    parts: list[list[int]] = []
    left = 0.0
    for _, run in groupby(range(len(words), len(grid.headings)), lambda at: grid.headings[at][0] or at):
        columns = list(run)
        shared = _width(grid.headings[columns[0]][0]) + _COLUMN_GAP
        width = max(shared, sum(_column_width(grid, at) + _COLUMN_GAP for at in columns))
        if width > left:
            parts.append(list(words))
            left = room
        parts[-1] += columns
        left -= width
    for part in parts:
        blocks = [[[row[at] for at in part] for row in block] for block in grid.blocks]
        yield replace(grid, headings=[grid.headings[at] for at in part], blocks=blocks)


def _by_rows(grid: Grid) -> Iterator[Grid]:
    pages: list[list[list[Sequence[GridCell]]]] = []
    left = 0
    for block in grid.blocks:
        for at, row in enumerate(block):
            # A name that wraps leaves the ends of its lines empty.
            width = _width(row[0].text) / _WIDEST_NAME
            lines = 1 if width <= 1 else math.ceil(1.25 * width)
            if lines > left:
                pages.append([])
                left = _MOST_LINES
            if at == 0 or not pages[-1]:
                pages[-1].append([])
            pages[-1][-1].append(row)
            left -= lines
    return (replace(grid, blocks=blocks) for blocks in pages)


def _column_width(grid: Grid, at: int) -> float:
    return max(map(_width, [grid.headings[at][1], *(row[at].text for block in grid.blocks for row in block)]))


def _width(text: str) -> float:
    return sum(map(_letter_width, printable(text)))


def _letter_width(letter: str) -> float:
    """A little more than Computer Modern's. Digits are as wide as bold ones."""
    usual = 0.8 if letter.isupper() or not letter.isascii() else 0.59 if letter.isdigit() else 0.55
    return next((width for letters, width in _LETTERS.items() if letter in letters), usual)
