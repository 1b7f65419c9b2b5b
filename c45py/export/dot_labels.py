"""Pieces of the labels in a picture, in Graphviz's HTML-like markup."""

from __future__ import annotations

import colorsys
import html
import textwrap
from collections.abc import Sequence
from functools import cache

from c45py.wording import printable, weight_text

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_PALETTE = ("#E69F00", "#0072B2", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#555555")
_LINE_LENGTH = 28
_MOST_LINES = 5
_LIST_LINE_LENGTH = 24
_MOST_COUNTS = 3
_MOST_IN_LEGEND = 40


def text(name: str) -> str:
    """A user's name, wrapped, and cut if it is very long."""
    if 0 < len(name) <= _LINE_LENGTH and name.isprintable() and name == name.strip():
        return line(name)  # Wrapping is slow, and a huge tree has a text for every threshold.
    most = _LINE_LENGTH * _MOST_LINES
    start = printable(name if len(name) <= most else name[: most - 1] + "…")
    lines = textwrap.wrap(start, _LINE_LENGTH, max_lines=_MOST_LINES, placeholder="…", break_long_words=False)
    return "<br/>".join(map(line, lines or ['""']))  # Graphviz refuses an empty label.


def line(words: str) -> str:
    """Text that stays on one line."""
    # Graphviz reads \N, \G and the like even in these labels.
    return html.escape(printable(words)).replace("\\", "\\\\")


def value_list(values: Sequence[str], most_lines: int) -> str:
    """As many of the values as fit on `most_lines` lines, and how many more there are."""
    lines: list[list[str]] = []
    length = _LIST_LINE_LENGTH * (2 if most_lines == 1 else 1)
    used = length  # So the first value starts a line.
    for name in values:
        value = f'"{name}"' if "," in name and len(values) > 1 else name  # Else it would read as two.
        used += len(value) + 2
        if used > length:
            lines.append([])
            used = len(value)
        lines[-1].append(value)
    rest = ""
    if len(lines) > most_lines:
        del lines[max(most_lines - 1, 1) :]
        rest = f"{'<br/>' if most_lines > 1 else ' '}<i>and {len(values) - sum(map(len, lines)):,} more</i>"
    return ",<br/>".join(", ".join(map(text, names)) for names in lines) + rest


def small(markup: str) -> str:
    return f'<font point-size="10" color="#444444">{markup}</font>'


def table(rows: Sequence[str], padding: int, size: str = "") -> str:
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table border="0" cellspacing="0" cellpadding="{padding}"{size}>{body}</table>'


def column(rows: Sequence[str], padding: int) -> str:
    """A table with one cell in each row."""
    return table([f"<td>{row}</td>" for row in rows], padding)


def bar(weights: dict[str, float], colours: dict[str, str], width: int, height: int) -> str:
    """A stripe for each class, as wide as its share."""
    total = sum(weights.values())
    reached = 0.0
    drawn = 0
    cells = []
    for name, weight in weights.items():
        reached += weight
        if stripe := round(width * reached / total) - drawn:
            cells.append(f'<td bgcolor="{colours[name]}"{_fixed(stripe, height)}></td>')
            drawn += stripe
    return table(["".join(cells)], padding=0, size=_fixed(width, height))


def counts(weights: dict[str, float], colours: dict[str, str]) -> str:
    """The weights of the heaviest classes, in the bar's order."""
    heaviest = sorted(weights, key=weights.__getitem__, reverse=True)[:_MOST_COUNTS]
    entries = [f"{_key(colours[name])} {weight_text(weights[name])}" for name in weights if name in heaviest]
    if len(weights) > _MOST_COUNTS:
        entries.append("…")
    return small("  ".join(entries))


def legend(target: str, colours: dict[str, str], columns: int, hint: str) -> str:
    entries = [f"{_key(colours[name])} {text(name)}" for name in list(colours)[:_MOST_IN_LEGEND]]
    if len(colours) > _MOST_IN_LEGEND:
        entries.append(f"and {len(colours) - _MOST_IN_LEGEND:,} more")
    rows = []
    for start in range(0, len(entries), columns):
        cells = [" " if start else f"<b>{text(target)}</b>", *entries[start : start + columns]]
        rows.append("".join(f'<td align="left">{cell} </td>' for cell in cells))
    beside = f'<td width="20"></td><td>{small(hint)}</td>' if hint else ""
    return table(['<td height="4"></td>', f"<td>{table(rows, padding=2)}</td>{beside}"], padding=1)


def colour(position: int) -> str:
    if position < len(_PALETTE):
        return _PALETTE[position]
    # Steps of the golden angle keep neighbouring classes' hues far apart.
    channels = colorsys.hls_to_rgb(position * 0.381966 % 1, (0.35, 0.5, 0.65)[position % 3], 0.6)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


@cache
def tint(shade: str) -> str:
    return "#" + bytes(255 - (255 - channel) // 7 for channel in bytes.fromhex(shade[1:])).hex()


def _key(shade: str) -> str:
    return f'<font color="{shade}">■</font>'


def _fixed(width: int, height: int) -> str:
    return f' fixedsize="true" width="{width}" height="{height}"'
