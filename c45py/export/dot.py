"""A tree in Graphviz's DOT language: boxes with their case counts and class mix."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from c45py.export import dot_labels as labels
from c45py.export.sketch import Box, Sketcher
from c45py.tree.requirements import ANY_VALUE, Requirement, RoundedWording, branch_requirements
from c45py.tree.tree import Tree
from c45py.wording import count_of, weight_text

Layout = Literal["downwards", "stacked", "flat", "lines"]
"""All but the first go from left to right, each with boxes that are lower and wider than the one before."""

_MOST_ENDS_SIDE_BY_SIDE = 10
# The lines for lists of values, which the ends share. Each list may have three at least.
_LINES_OF_VALUES = 36
_LONGEST_CONDITION = 26
_SIDEWAYS_KEY = (
    "A box starts with the condition that leads to it.<br/>A percentage is the share of its class."
)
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
  node [margin="0.09,0.035", height=0, fontsize=11];
  edge [tailport=e, headport=w];
"""


class _Arrow(NamedTuple):
    """What leads from a test to one of the boxes below it. All but the attribute's name is markup."""

    attribute: str
    outcome: str
    """One side of a threshold, or some values."""
    is_threshold: bool
    soft_bounds: list[str]


def dot_text(tree: Tree, max_depth: int | None = None) -> str:
    """The tree down to `max_depth` tests. A dashed box stands for a subtree that is left out."""
    root = Sketcher(tree).to_depth(max_depth)
    return sketch_dot(tree, root, natural_layout(root), RoundedWording.of_tree(tree))


def natural_layout(root: Box) -> Layout:
    return "stacked" if _count_ends(root) > _MOST_ENDS_SIDE_BY_SIDE else "downwards"


def sketch_dot(tree: Tree, root: Box, layout: Layout, wording: RoundedWording) -> str:
    """The source of the picture of a sketch."""
    if layout == "downwards":
        return _DownwardsPicture(tree, root, layout, wording).source()
    return _SidewaysPicture(tree, root, layout, wording).source()


class _Picture(ABC):
    """What the pictures of both directions share."""

    def __init__(self, tree: Tree, root: Box, layout: Layout, wording: RoundedWording) -> None:
        self._tree = tree
        self._root = root
        self._layout = layout
        self._wording = wording
        self._class_order = {name: at for at, name in enumerate(tree.schema.classes)}
        self._colours = {name: labels.colour(at) for name, at in self._class_order.items()}
        self._most_lines = 1 if layout == "lines" else max(3, _LINES_OF_VALUES // _count_ends(root))

    def source(self) -> str:
        all_cases = self._root.cases or 1
        statements = []
        arrivals: dict[str, _Arrow] = {}
        for box in self._root.walk():
            label = self._box_label(box, arrivals.pop(_name(box), None))
            statements.append(f"  {_name(box)} [label=<{label}>{self._look(box)}];\n")
            for child, branch in zip(box.children, self._branches(box), strict=True):
                arrivals[_name(child)] = branch
                width = 1 + 4 * min(child.cases / all_cases, 1)
                look = f"penwidth={width:.1f}{self._edge_label(branch)}"
                statements.append(f"  {_name(box)} -> {_name(child)} [{look}];\n")
        return f"digraph tree {{\n{_STYLE}{self._heading()}{''.join(statements)}}}\n"

    @abstractmethod
    def _heading(self) -> str:
        """The statements that set this direction's style, and the legend."""

    @abstractmethod
    def _box_label(self, box: Box, arrival: _Arrow | None) -> str:
        """`arrival` leads to the box. The root has none."""

    @abstractmethod
    def _edge_label(self, branch: _Arrow) -> str:
        """What to add to an edge's attributes."""

    def _branches(self, box: Box) -> list[_Arrow]:
        """What leads from a box to each of its children."""
        if not box.children:
            return []
        index = box.nodes[0].index
        requirements = branch_requirements(self._tree, index)
        first = self._tree.nodes["first_branch"].item(index)
        soft_bounds = self._soft_bounds(box)
        branches = []
        for child in box.children:
            either = _either([requirements[node.index - first] for node in child.nodes])
            outcomes = [ANY_VALUE] if either is None else self._wording.branch(either)
            is_threshold = either is not None and either.values is None
            if is_threshold:
                outcome = labels.text(outcomes[0])
            else:
                outcome = labels.value_list(outcomes, self._most_lines)
            branches.append(_Arrow(box.nodes[0].attribute or "", outcome, is_threshold, soft_bounds))
        return branches

    def _soft_bounds(self, box: Box) -> list[str]:
        """A row for the bounds of an opened test, if its threshold is soft."""
        _, _, column, *_, lower, upper = self._tree.nodes.item(box.nodes[0].index)
        if not box.children or lower == upper:
            return []
        return [labels.small(labels.line(self._wording.soft_bounds(column, lower, upper)))]

    def _size(self, box: Box) -> str:
        return f"weight {weight_text(box.cases)}" if self._tree.weighted else count_of(box.cases, "case")

    def _weights(self, box: Box) -> dict[str, float]:
        """In the order of the classes. A sliver that would read as 0 is left out."""
        weights = box.class_weights
        names = sorted(weights, key=self._class_order.__getitem__)
        return {name: weights[name] for name in names if weights[name] >= 0.05}

    def _look(self, box: Box) -> str:
        if box.children:
            return ""
        prediction = box.prediction
        colour = "#888888" if prediction is None else self._colours[prediction]
        dashes = ', style="rounded,filled,dashed"' if box.hidden else ""
        return f', color="{colour}", fillcolor="{labels.tint(colour)}"{dashes}'


class _DownwardsPicture(_Picture):
    """A test's box names its attribute, and each edge has an outcome."""

    def _heading(self) -> str:
        legend = labels.legend(self._tree.schema.target, self._colours, columns=5, hint="")
        return f"{_DOWNWARDS}  label=<{legend}>;\n"

    def _box_label(self, box: Box, arrival: _Arrow | None) -> str:
        title = _title(box.nodes[0].attribute if box.children else box.prediction)
        rows = [title, labels.small(self._size(box))]
        weights = self._weights(box)
        if weights:
            rows.append(labels.bar(weights, self._colours, width=96, height=8))
        if len(weights) > 1:
            rows.append(labels.counts(weights, self._colours))
        rows += map(labels.small, _left_out(box))
        return labels.column(rows + self._soft_bounds(box), padding=1)

    def _edge_label(self, branch: _Arrow) -> str:
        return f", label=<{labels.column([branch.outcome], padding=3)}>"


class _SidewaysPicture(_Picture):
    """A box starts with the whole condition that leads to it, since labels on edges would double the width.

    It does not name the attribute that it tests in turn, which the threshold would seem to belong to.
    """

    def _heading(self) -> str:
        legend = labels.legend(self._tree.schema.target, self._colours, columns=7, hint=_SIDEWAYS_KEY)
        return f"{_SIDEWAYS}  label=<{legend}>;\n"

    def _box_label(self, box: Box, arrival: _Arrow | None) -> str:
        weights = self._weights(box)
        heading = ["start" if arrival is None else self._condition(arrival)]
        if not box.children:
            heading.append(labels.small("→ ") + _title(box.prediction))
        details = [self._facts(box, weights), *_left_out(box)]
        if self._layout == "stacked":
            rows = [*heading, *map(labels.small, details)]
        else:
            rows = [labels.small(" ").join(heading), labels.small(", ".join(details))]
        if self._layout == "lines":
            rows = ["  ".join(rows)]
        if box.children and weights:
            rows.append(labels.bar(weights, self._colours, width=72, height=5))
        if arrival is not None:
            rows += arrival.soft_bounds
        return labels.column(rows, padding=0)

    def _edge_label(self, branch: _Arrow) -> str:
        return ""

    def _condition(self, branch: _Arrow) -> str:
        name = labels.text(branch.attribute)
        if branch.is_threshold:
            return f"{name} {branch.outcome}"
        is_long = len(branch.attribute) + len(branch.outcome) > _LONGEST_CONDITION
        if is_long and self._layout == "stacked":
            return f"{name}{labels.small(':')}<br/>{branch.outcome}"
        return f"{name}{labels.small(': ')}{branch.outcome}"

    def _facts(self, box: Box, weights: dict[str, float]) -> str:
        """A box's size, and the share of its class if it is an end with other classes too."""
        prediction = box.prediction
        if box.children or prediction is None or len(weights) < 2:
            return self._size(box)
        return f"{self._size(box)}, {weights.get(prediction, 0) / sum(weights.values()):.0%}"


def _count_ends(root: Box) -> int:
    return sum(1 for box in root.walk() if not box.children)


def _name(box: Box) -> str:
    return f"n{box.nodes[0].index}"


def _title(name: str | None) -> str:
    return "<i>several classes</i>" if name is None else f"<b>{labels.text(name)}</b>"


def _left_out(box: Box) -> list[str]:
    return [f"<i>{count_of(box.hidden, 'more node')}</i>"] if box.hidden else []


def _either(requirements: list[Requirement]) -> Requirement | None:
    """What a case must meet to take any of these branches of one test. None for both sides of a threshold."""
    first = requirements[0]
    if first.values is None:
        return first if len(requirements) == 1 else None
    return first._replace(values=tuple(value for each in requirements for value in each.values or ()))
