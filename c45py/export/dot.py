"""A tree in Graphviz's DOT language: a box for each node, with its case count and class mix."""

from __future__ import annotations

import colorsys
import html
import textwrap

import numpy as np

from c45py.data.table import Integers
from c45py.tree.tree import Tree
from c45py.tree.walk import Condition, Node
from c45py.wording import count_of, printable, weight_text

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_PALETTE = ("#E69F00", "#0072B2", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#555555")
_BAR_WIDTH = 96
_LINE_LENGTH, _MOST_LINES = 24, 5
_MOST_COUNTS = 3
_LEGEND_COLUMNS, _MOST_IN_LEGEND = 5, 40
_STYLE = """\
  graph [ordering=out, nodesep=0.25, ranksep=0.35, pad=0.2, bgcolor=white, fontname=Helvetica, fontsize=11];
  node [shape=box, style="rounded,filled", fillcolor=white, color="#888888", margin="0.08,0.05",
        fontname=Helvetica, fontsize=12];
  edge [color="#888888", arrowhead=none, fontname=Helvetica, fontsize=11];
"""


def dot_text(tree: Tree, max_depth: int | None = None) -> str:
    """The tree down to `max_depth` tests. A dashed box stands for a subtree that is left out."""
    colours = {name: _colour(at) for at, name in enumerate(tree.schema.classes)}
    sizes = _subtree_sizes(tree)
    lower, upper = tree.nodes["lower"].tolist(), tree.nodes["upper"].tolist()
    lines = []
    path: list[int] = []
    for node in Node(tree).walk(max_depth):
        hidden = sizes[node.index] - 1 if node.depth == max_depth else 0
        bounds = () if lower[node.index] == upper[node.index] else (lower[node.index], upper[node.index])
        lines.append(f"  n{node.index} [{_box(node, colours, hidden, bounds)}];\n")
        del path[node.depth :]
        if node.condition is not None:
            width = 1 + 4 * min(node.cases / (float(tree.nodes["items"][0]) or 1), 1)
            label = _branch(node.condition)
            lines.append(f"  n{path[-1]} -> n{node.index} [penwidth={width:.1f}, label=<{label}>];\n")
        path.append(node.index)
    legend = _legend(tree.schema.target, colours)
    return f"digraph tree {{\n{_STYLE}  label=<{legend}>;\n{''.join(lines)}}}\n"


def node_depths(tree: Tree) -> Integers:
    """Each node's number of tests above it."""
    depths = np.zeros(len(tree), np.int32)
    for index, first, end in _tests(tree):
        depths[first:end] = depths[index] + 1
    return depths


def _subtree_sizes(tree: Tree) -> list[int]:
    sizes = [1] * len(tree)
    for index, first, end in reversed(_tests(tree)):
        sizes[index] += sum(sizes[first:end])
    return sizes


def _tests(tree: Tree) -> list[tuple[int, int, int]]:
    """Each test, before those below it, with the range of its branches."""
    branches = enumerate(tree.nodes[["first_branch", "n_branches"]].tolist())
    return [(index, first, first + count) for index, (first, count) in branches if count]


def _box(node: Node, colours: dict[str, str], hidden: int, bounds: tuple[float, ...]) -> str:
    # A sliver that would read as 0 is left out.
    weights = {name: weight for name, weight in node.class_weights.items() if weight >= 0.05}
    title = node.prediction if node.attribute is None else node.attribute
    rows = [f"<b>{_text(title)}</b>", _small(count_of(node.cases, "case"))]
    if weights:
        rows.append(_bar(weights, colours))
    if len(weights) > 1:
        rows.append(_counts(weights, colours))
    if bounds:
        rows.append(_small("soft from {:g} to {:g}".format(*bounds)))
    if hidden:
        rows.append(_small(f"<i>{count_of(hidden, 'more node')}</i>"))
    look = ', style="rounded,dashed"' if hidden else ""
    if node.is_leaf:
        colour = colours[node.prediction]
        look = f', color="{colour}", fillcolor="{_tint(colour)}"'
    return f"label=<{_table([f'<td>{row}</td>' for row in rows], padding=1)}>{look}"


def _bar(weights: dict[str, float], colours: dict[str, str]) -> str:
    total, reached, drawn, cells = sum(weights.values()), 0.0, 0, []
    for name, weight in weights.items():
        reached += weight
        if width := round(_BAR_WIDTH * reached / total) - drawn:
            cells.append(_swatch(colours[name], width, 8))
            drawn += width
    return _table(["".join(cells)], padding=0, size=f' fixedsize="true" width="{_BAR_WIDTH}" height="8"')


def _counts(weights: dict[str, float], colours: dict[str, str]) -> str:
    """The weights of the heaviest classes, in the bar's order."""
    heaviest = sorted(weights, key=weights.__getitem__, reverse=True)[:_MOST_COUNTS]
    counts = [
        f'<font color="{colours[name]}">■</font> {weight_text(weight)}'
        for name, weight in weights.items()
        if name in heaviest
    ]
    return _small("  ".join(counts + ["…"] * (len(weights) > _MOST_COUNTS)))


def _branch(condition: Condition) -> str:
    value = condition.value
    if isinstance(value, (str, tuple)):
        label = _text(value if isinstance(value, str) else ", ".join(value))
    else:
        label = f"{'≤' if condition.operator == '<=' else '&gt;'} {value}"
    return _table([f"<td>{label}</td>"], padding=3)


def _legend(target: str, colours: dict[str, str]) -> str:
    entries = [
        f'<font color="{colours[name]}">■</font> {_text(name)}' for name in list(colours)[:_MOST_IN_LEGEND]
    ]
    if len(colours) > _MOST_IN_LEGEND:
        entries.append(f"and {len(colours) - _MOST_IN_LEGEND:,} more")
    rows = []
    for start in range(0, len(entries), _LEGEND_COLUMNS):
        cells = [" " if start else f"<b>{_text(target)}</b>", *entries[start : start + _LEGEND_COLUMNS]]
        rows.append("".join(f'<td align="left">{cell}</td>' for cell in cells))
    return _table(['<td height="4"></td>', *rows], padding=4)


def _table(rows: list[str], padding: int, size: str = "") -> str:
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table border="0" cellspacing="0" cellpadding="{padding}"{size}>{body}</table>'


def _swatch(colour: str, width: int, height: int) -> str:
    return f'<td bgcolor="{colour}" fixedsize="true" width="{width}" height="{height}"></td>'


def _small(markup: str) -> str:
    return f'<font point-size="10" color="#444444">{markup}</font>'


def _text(name: str) -> str:
    """A user's name as label markup, wrapped, and cut if it is very long."""
    most = _LINE_LENGTH * _MOST_LINES
    start = printable(name if len(name) <= most else name[: most - 1] + "…")
    lines = textwrap.wrap(start, _LINE_LENGTH, max_lines=_MOST_LINES, placeholder="…", break_long_words=False)
    # Graphviz reads \N, \G and the like even in these labels, and refuses an empty one.
    return "<br/>".join(html.escape(line).replace("\\", "\\\\") for line in lines or ['""'])


def _colour(position: int) -> str:
    if position < len(_PALETTE):
        return _PALETTE[position]
    # Steps of the golden angle keep neighbouring classes' hues far apart.
    channels = colorsys.hls_to_rgb(position * 0.381966 % 1, (0.35, 0.5, 0.65)[position % 3], 0.6)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def _tint(colour: str) -> str:
    return "#" + bytes(255 - (255 - channel) // 7 for channel in bytes.fromhex(colour[1:])).hex()
