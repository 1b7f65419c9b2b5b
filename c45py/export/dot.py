"""A tree in Graphviz's DOT language: boxes with their case counts and class mix."""

from __future__ import annotations

from typing import Literal

from c45py.export import dot_labels as labels
from c45py.export.sketch import Box, Sketcher
from c45py.tree.tree import Tree
from c45py.wording import count_of

Layout = Literal["downwards", "stacked", "flat", "lines"]
"""All but the first go from left to right, each with boxes that are lower and wider than the one before."""

_MOST_ENDS_SIDE_BY_SIDE = 10
# The lines for lists of values, which the ends share. Each list may have three at least.
_LINES_OF_VALUES = 36
_SIDEWAYS_KEY = "A box starts with the branch that leads to it.<br/>A percentage is the share of its class."
_STYLE = """\
  graph [ordering=out, pad=0.15, bgcolor=white, fontname=Helvetica, fontsize=11];
  node [shape=box, style="rounded,filled", fillcolor=white, color="#888888", fontname=Helvetica];
  edge [color="#888888", arrowhead=none, fontname=Helvetica, fontsize=11];
"""
_DOWNWARDS = """\
  graph [nodesep=0.25, ranksep=0.35];
  node [margin="0.08,0.05", fontsize=12];
"""
_SIDEWAYS = """\
  graph [rankdir=LR, nodesep=0.05, ranksep=0.28];
  node [margin="0.06,0.035", height=0, fontsize=11];
  edge [tailport=e, headport=w];
"""


def dot_text(tree: Tree, max_depth: int | None = None) -> str:
    """The tree down to `max_depth` tests. A dashed box stands for a subtree that is left out."""
    root = Sketcher(tree).to_depth(max_depth)
    return sketch_dot(tree, root, natural_layout(root))


def natural_layout(root: Box) -> Layout:
    return "stacked" if _count_ends(root) > _MOST_ENDS_SIDE_BY_SIDE else "downwards"


def sketch_dot(tree: Tree, root: Box, layout: Layout) -> str:
    sideways = layout != "downwards"
    most_lines = 1 if layout == "lines" else max(3, _LINES_OF_VALUES // _count_ends(root))
    colours = {name: labels.colour(at) for at, name in enumerate(tree.schema.classes)}
    branches = {_name(root): ""}
    lines = []
    for box in root.walk():
        branch = branches.pop(_name(box))
        rows = _sideways_rows(box, branch, colours, layout) if sideways else _downwards_rows(box, colours)
        rows += _soft_bounds(tree, box)
        label = labels.table([f"<td>{row}</td>" for row in rows], padding=0 if sideways else 1)
        lines.append(f"  {_name(box)} [label=<{label}>{_look(box, colours)}];\n")
        for child in box.children:
            branch = branches[_name(child)] = _branch(child, most_lines)
            width = 1 + 4 * min(child.cases / (root.cases or 1), 1)
            label = "" if sideways else f", label=<{labels.table([f'<td>{branch}</td>'], padding=3)}>"
            lines.append(f"  {_name(box)} -> {_name(child)} [penwidth={width:.1f}{label}];\n")
    legend = labels.legend(tree.schema.target, colours, 7 if sideways else 5, _SIDEWAYS_KEY * sideways)
    style = _STYLE + (_SIDEWAYS if sideways else _DOWNWARDS)
    return f"digraph tree {{\n{style}  label=<{legend}>;\n{''.join(lines)}}}\n"


def _count_ends(root: Box) -> int:
    return sum(not box.children for box in root.walk())


def _name(box: Box) -> str:
    return f"n{box.nodes[0].index}"


def _downwards_rows(box: Box, colours: dict[str, str]) -> list[str]:
    weights = _weights(box)
    rows = [_title(box), labels.small(count_of(box.cases, "case"))]
    if weights:
        rows.append(labels.bar(weights, colours, width=96, height=8))
    if len(weights) > 1:
        rows.append(labels.counts(weights, colours))
    return [*rows, *map(labels.small, _left_out(box))]


def _sideways_rows(box: Box, branch: str, colours: dict[str, str], layout: Layout) -> list[str]:
    """The branch is in the box, since a label on each edge would double the width."""
    weights = _weights(box)
    facts = [count_of(box.cases, "case")]
    if not box.children and len(weights) > 1 and (prediction := box.prediction) is not None:
        facts.append(f"{weights.get(prediction, 0) / sum(weights.values()):.0%}")
    heading = [branch, _title(box)] if branch else [_title(box)]
    details = [", ".join(facts), *_left_out(box)]
    if layout != "stacked":
        heading, details = [labels.small(": ").join(heading)], [", ".join(details)]
    rows = [*heading, *map(labels.small, details)]
    if layout == "lines":
        rows = ["  ".join(rows)]
    if box.children and weights:
        rows.append(labels.bar(weights, colours, width=72, height=5))
    return rows


def _title(box: Box) -> str:
    name = box.nodes[0].attribute if box.children else box.prediction
    return "<i>several classes</i>" if name is None else f"<b>{labels.text(name)}</b>"


def _weights(box: Box) -> dict[str, float]:
    # A sliver that would read as 0 is left out.
    return {name: weight for name, weight in box.class_weights.items() if weight >= 0.05}


def _left_out(box: Box) -> list[str]:
    return [f"<i>{count_of(box.hidden, 'more node')}</i>"] if box.hidden else []


def _soft_bounds(tree: Tree, box: Box) -> list[str]:
    lower, upper = tree.nodes[["lower", "upper"]][box.nodes[0].index].item()
    return [labels.small(f"soft from {lower:g} to {upper:g}")] if box.children and lower != upper else []


def _look(box: Box, colours: dict[str, str]) -> str:
    if box.children:
        return ""
    prediction = box.prediction
    colour = "#888888" if prediction is None else colours[prediction]
    dashes = ', style="rounded,filled,dashed"' if box.hidden else ""
    return f', color="{colour}", fillcolor="{labels.tint(colour)}"{dashes}'


def _branch(box: Box, most_lines: int) -> str:
    """What leads to a box from the test above."""
    values: list[str] = []
    for condition in (node.condition for node in box.nodes if node.condition):
        if isinstance(condition.value, (str, tuple)):
            values += [condition.value] if isinstance(condition.value, str) else condition.value
        else:
            values.append(f"{'≤' if condition.operator == '<=' else '>'} {condition.value}")
    return labels.value_list(values or [""], most_lines)
