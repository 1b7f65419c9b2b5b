"""Draws a small tree from the top down, as SVG that needs no style sheet."""

from __future__ import annotations

from html import escape
from typing import Literal, NamedTuple

from c45py.export.page.colours import INK, class_colours, rate_colour
from c45py.export.page.layout import centres
from c45py.export.page.markup import amount_text, short_percent
from c45py.export.page.text_width import clipped, text_width, wrapped
from c45py.export.page.tree_view import Branch, NodeView, TreeView

Orientation = Literal["landscape", "portrait"]

_MOST_NODES = 63
# The pixels that an A4 or Letter sheet has left under the page's summary.
_ROOM_ON_A_SHEET: dict[Orientation, tuple[int, int]] = {"landscape": (960, 520), "portrait": (700, 750)}
# Shrunk further, the text would be too small to read.
_LEAST_SCALE = 0.45

_MUTED = "#566372"
_BORDER = "#b9c3cd"
_TRACK = "#e6eaee"
_FONT = 13
_SMALL_FONT = 11.5
_LINE = 15
_MARGIN = 8
_FEW_NODES = 15
_WIDE_GAP = 36
_NARROW_GAP = 12
_PADDING = 7
_LEAST_BOX_WIDTH = 92
_MOST_BOX_WIDTH = 190
_LABEL_WIDTH = 140
_MOST_LABEL_LINES = 8
_FIGURES_HEIGHT = 49
_HEADING_HEIGHT = 22
_FOOT_HEIGHT = 13
_LEAF_HEIGHT = _HEADING_HEIGHT + _FIGURES_HEIGHT + _FOOT_HEIGHT
_BEND_HEIGHT = 22
_STEM_HEIGHT = 7


class Drawing(NamedTuple):
    svg: str
    width: float
    height: float
    orientation: Orientation
    """The way of turning a sheet that prints it larger."""


class _Line(NamedTuple):
    """One line of a branch's label."""

    text: str
    is_outcome: bool


def draw(view: TreeView) -> Drawing | None:
    """The drawing, or None if the tree is too large to read that way."""
    if len(view.nodes) > _MOST_NODES:
        return None
    canvas = _Canvas(view)
    scales = {
        orientation: min(width / canvas.width, height / canvas.height)
        for orientation, (width, height) in _ROOM_ON_A_SHEET.items()
    }
    best = max(scales, key=scales.__getitem__)
    return Drawing(canvas.svg(), canvas.width, canvas.height, best) if scales[best] >= _LEAST_SCALE else None


class _Canvas:
    """Knows where each box and label of one tree lies."""

    def __init__(self, view: TreeView) -> None:
        self._view = view
        self._box_width = _box_width(view)
        self._labels = [_label_lines(node.branch) if node.branch else [] for node in view.nodes]
        widths = [max(self._box_width, _label_width(label)) for label in self._labels]
        gap = _WIDE_GAP if len(view.nodes) <= _FEW_NODES else _NARROW_GAP
        self._centres = [_MARGIN + x for x in centres([node.children for node in view.nodes], widths, gap)]
        self._tops = self._level_tops()
        self.width = _MARGIN + max(x + width / 2 for x, width in zip(self._centres, widths, strict=True))
        self.height = self._tops[-1] + _LEAF_HEIGHT + _MARGIN

    def svg(self) -> str:
        nodes = self._view.nodes
        edges = [self._edge(node, nodes[child]) for node in nodes for child in node.children]
        gaps = [self._gap(node) for node in nodes if node.branch]
        boxes = [self._node(node) for node in self._view.depth_first()]
        description = escape(f"The decision tree for {self._view.schema.target}, drawn from the top down")
        return (
            f'<svg viewBox="0 0 {self.width:.0f} {self.height:.0f}" width="{self.width:.0f}" '
            f'height="{self.height:.0f}" role="group" aria-label="{description}" text-anchor="middle" '
            f'font-family="Arial, Helvetica, sans-serif" font-size="{_FONT}" fill="{INK}">\n'
            f'<g class="edges" fill="none" stroke="#c9d2db">{"".join(edges)}</g>\n'
            f'<g fill="#fff">{"".join(gaps)}</g>\n{"".join(boxes)}</svg>'
        )

    def _level_tops(self) -> list[float]:
        """Where the boxes of each depth start. Each level leaves room for its tallest label."""
        nodes = self._view.nodes
        tops: list[float] = [_MARGIN]
        for depth in range(1, nodes[-1].depth + 1):
            above = self._level_height(depth - 1)
            lines = max(len(self._labels[node.position]) for node in nodes if node.depth == depth)
            tops.append(tops[-1] + above + _BEND_HEIGHT + lines * _LINE + 2 * _STEM_HEIGHT)
        return tops

    def _level_height(self, depth: int) -> int:
        has_leaf = any(node.segment for node in self._view.nodes if node.depth == depth)
        return _LEAF_HEIGHT if has_leaf else _FIGURES_HEIGHT

    def _edge(self, test: NodeView, child: NodeView) -> str:
        """The more cases take a branch, the thicker it is."""
        start_x = self._centres[test.position]
        start_y = self._tops[test.depth] + _FIGURES_HEIGHT
        end_x = self._centres[child.position]
        # A branch may pass under a neighbouring leaf, so it turns below the level's tallest box.
        bend_y = self._tops[test.depth] + self._level_height(test.depth) + _BEND_HEIGHT / 2
        radius = max(-8.0, min(8.0, (end_x - start_x) / 2))
        thickness = 1.5 + 6 * child.cases / (self._view.nodes[0].cases or 1)
        path = (
            f"M{start_x:.1f} {start_y}V{bend_y - abs(radius):.1f}"
            f"Q{start_x:.1f} {bend_y} {start_x + radius:.1f} {bend_y}H{end_x - radius:.1f}"
            f"Q{end_x:.1f} {bend_y} {end_x:.1f} {bend_y + abs(radius):.1f}V{self._tops[child.depth]}"
        )
        return f'<path data-node="{child.position}" stroke-width="{thickness:.1f}" d="{path}"/>'

    def _gap(self, node: NodeView) -> str:
        """What hides the branch behind its label."""
        height = _label_height(self._labels[node.position])
        left = self._centres[node.position] - 5
        top = self._tops[node.depth] - _STEM_HEIGHT - height
        return f'<rect x="{left:.1f}" y="{top}" width="10" height="{height}"/>'

    def _node(self, node: NodeView) -> str:
        """A box with its label above it. Their origin is the middle of the box's top."""
        heading_height = _HEADING_HEIGHT if node.segment else 0
        parts = [
            f"<title>{escape(self._tooltip(node))}</title>",
            _label(self._labels[node.position]),
            self._frame(heading_height + _FIGURES_HEIGHT, 'fill="#fff"'),
            self._leaf_parts(node) if node.segment else "",
            self._figures(node, heading_height),
            self._frame(heading_height + _FIGURES_HEIGHT, f'class="frame" fill="none" stroke="{_BORDER}"'),
        ]
        place = f"translate({self._centres[node.position]:.1f} {self._tops[node.depth]})"
        return f'<g class="node" data-node="{node.position}" transform="{place}">{"".join(parts)}</g>\n'

    def _tooltip(self, node: NodeView) -> str:
        """What the box and its label may have had to cut short."""
        condition = self._view.wording.condition(node.branch.requirement) if node.branch else "All cases"
        return f"{condition}: {self._view.schema.classes[node.label]}" if node.segment else condition

    def _frame(self, height: float, paint: str) -> str:
        width = self._box_width
        return f'<rect x="{-width / 2}" width="{width}" height="{height}" rx="6" {paint}/>'

    def _leaf_parts(self, leaf: NodeView) -> str:
        """The class at the head of the box, and the segment's number under it."""
        colours = class_colours(leaf.label, self._view.rated)
        name = clipped(self._view.schema.classes[leaf.label], _FONT, self._box_width - _PADDING)
        side = _HEADING_HEIGHT - 6
        top = self._box_width - 12
        band = f"M{-self._box_width / 2} {_HEADING_HEIGHT}v-{side}q0-6 6-6h{top}q6 0 6 6v{side}z"
        foot = _LEAF_HEIGHT - 1
        return (
            f'<path d="{band}" fill="{colours.ground}"/>'
            f'<text y="15.5" font-weight="bold" fill="{colours.ink}">{escape(name)}</text>'
            f'<text y="{foot}" font-size="10.5" fill="{_MUTED}">segment {leaf.segment}</text>'
        )

    def _figures(self, node: NodeView, top: float) -> str:
        """The rate, its bar, and the number of cases."""
        if not node.cases:
            return f'<text y="{top + 28}" font-size="{_SMALL_FONT}" fill="{_MUTED}">no cases</text>'
        length = self._box_width - 2 * _PADDING
        rate = short_percent(node.rate)
        name = clipped(self._view.rated_name(node), _SMALL_FONT, length - text_width(rate, _FONT))
        bar = f'x="{-length / 2}" y="{top + 23}" height="5" rx="2.5"'
        colour = rate_colour(self._view.rate_of(node), self._view.rated)
        cases = amount_text(node.cases, self._view.tree.weighted)
        return (
            f'<text y="{top + 17}"><tspan class="rate" font-weight="bold">{rate}</tspan> '
            f'<tspan class="rated" font-size="{_SMALL_FONT}">{escape(name)}</tspan></text>'
            f'<rect {bar} width="{length}" fill="{_TRACK}"/>'
            f'<rect class="filled" {bar} width="{length * node.rate:.1f}" fill="{colour}"/>'
            f'<text y="{top + 42}" font-size="{_SMALL_FONT}" fill="{_MUTED}">{cases}</text>'
        )


def _box_width(view: TreeView) -> int:
    """One width for all the boxes, which fits their texts if it can."""
    needs: list[float] = [_LEAST_BOX_WIDTH]
    for node in view.nodes:
        rate = text_width("100% ", _FONT) + text_width(view.rated_name(node), _SMALL_FONT)
        name = text_width(view.schema.classes[node.label], _FONT)
        cases = text_width(amount_text(node.cases, view.tree.weighted), _SMALL_FONT)
        needs.append(max(rate, name, cases) + 2 * _PADDING)
    return round(min(max(needs), _MOST_BOX_WIDTH))


def _label_lines(branch: Branch) -> list[_Line]:
    outcome = ", ".join(branch.outcomes)
    lines = [_Line(text, False) for text in wrapped(branch.attribute, _SMALL_FONT, _LABEL_WIDTH, 3)]
    lines += [_Line(text, True) for text in wrapped(outcome, _FONT, _LABEL_WIDTH, _MOST_LABEL_LINES)]
    if branch.softness:
        lines += [_Line(text, False) for text in wrapped(branch.softness, _SMALL_FONT, _LABEL_WIDTH, 3)]
    return lines


def _label_width(lines: list[_Line]) -> float:
    widths = [text_width(line.text, _FONT if line.is_outcome else _SMALL_FONT) for line in lines]
    return max(widths, default=0)


def _label_height(lines: list[_Line]) -> int:
    return len(lines) * _LINE + 3


def _label(lines: list[_Line]) -> str:
    """The condition, which interrupts its branch just above the box."""
    top = -_STEM_HEIGHT - _label_height(lines)
    parts = []
    for number, line in enumerate(lines, 1):
        style = 'font-weight="bold"' if line.is_outcome else f'font-size="{_SMALL_FONT}" fill="{_MUTED}"'
        parts.append(f'<text y="{top + number * _LINE - 2}" {style}>{escape(line.text)}</text> ')
    return "".join(parts)
