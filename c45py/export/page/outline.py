"""Lists a tree of any size with a row for each node, opened at its heaviest branches.

The rows are not nested, since browsers limit how deep elements may go.
"""

from __future__ import annotations

import heapq
from html import escape

from c45py.export.page.colours import class_chip, rate_colour
from c45py.export.page.markup import bar_style, short_percent
from c45py.export.page.text_width import text_width
from c45py.export.page.tree_view import NodeView, TreeView
from c45py.wording import weight_text

_MOST_ROWS_SHOWN_WHOLE = 120
_OPENING_ROWS = 22
_OPENING_BRANCHES = 12
_CHIP_FONT = 13
_ROOM_BESIDE_A_NAME = 64
_WIDEST_VERDICT = 240


class TreeOutline:
    def __init__(self, view: TreeView) -> None:
        self._view = view
        self._sizes = view.sizes()
        self._opening = _heaviest_nodes(view.nodes)
        self.hidden = len(view.nodes) - len(self._opening)
        """How many nodes are folded away at first."""

    def opening_html(self) -> str:
        """The rows that are shown at first."""
        return self._list(self._rows(self._opening), 'role="tree" aria-label="The decision tree"')

    def whole_html(self) -> str:
        """Every row."""
        everything = set(range(len(self._view.nodes)))
        return self._list(self._rows(everything), 'role="tree" aria-label="The whole decision tree"')

    def _list(self, rows: list[str], attributes: str) -> str:
        view = self._view
        rate = (
            "Rate of its class"
            if view.followed is None
            else f"Rate of “{view.schema.classes[view.followed]}”"
        )
        head = (
            '<div class="head" aria-hidden="true"><span>Condition</span><span>Predicts</span>'
            f'<span class="rate-heading">{escape(rate)}</span>'
            f"<span>{'Weight' if view.tree.weighted else 'Cases'}</span></div>"
        )
        widest_name = max(text_width(name, _CHIP_FONT) for name in view.schema.classes)
        style = f"--verdict-width:{min(widest_name + _ROOM_BESIDE_A_NAME, _WIDEST_VERDICT):.0f}px"
        return (
            f'<div class="c45-outline" style="{style}">{head}<div {attributes}>\n{"".join(rows)}</div></div>'
        )

    def _rows(self, shown: set[int]) -> list[str]:
        rows = []
        # A text on the stack is the row that stands for a test's hidden branches.
        waiting: list[int | str] = [0]
        while waiting:
            item = waiting.pop()
            if isinstance(item, str):
                rows.append(item)
                continue
            node = self._view.nodes[item]
            children = [child for child in node.children if child in shown]
            rows.append(self._row(node, is_open=bool(children)))
            if 0 < len(children) < len(node.children):
                waiting.append(_more_row(node, len(node.children) - len(children)))
            waiting.extend(reversed(children))
        return rows

    def _row(self, node: NodeView, is_open: bool) -> str:
        view = self._view
        state = f' aria-expanded="{str(is_open).lower()}"' if node.children else ""
        condition = self._condition(node)
        if node.segment:
            chip = class_chip(view.schema.classes[node.label], node.label, view.rated)
            verdict = f"{chip} <small>#{node.segment}</small>"
        else:
            commonest = escape(view.schema.classes[node.label])
            verdict = (
                f"<small>{commonest} leads</small>"
                if view.rated is None
                else f"<small>mostly {commonest}</small>"
            )
            condition += f'<small class="size">{self._sizes[node.position]:,} segments</small>'
        style = bar_style(node.rate, rate_colour(view.rate_of(node), view.rated))
        rate = (
            f'<span class="rate bar" {style}>{short_percent(node.rate)}</span>' if node.cases else "<i></i>"
        )
        return (
            f'<div role="treeitem" aria-level="{node.depth + 1}"{state} data-node="{node.position}" '
            f'style="--depth:{node.depth}"><span class="condition">{condition}</span> '
            f'<span class="verdict">{verdict}</span> {rate} <span>{weight_text(node.cases)}</span></div>\n'
        )

    def _condition(self, node: NodeView) -> str:
        if node.branch is None:
            return "<b>All cases</b>"
        requirement, attribute, _, softness = node.branch
        # The wording of a whole condition names what "any other known value" leaves out.
        outcome = self._view.wording.condition(requirement).removeprefix(f"{attribute} ")
        note = f" <small>{escape(softness)}</small>" if softness else ""
        return f"{escape(attribute)} <b>{escape(outcome)}</b>{note}"


def _more_row(test: NodeView, count: int) -> str:
    return (
        f'<div role="treeitem" class="more" aria-level="{test.depth + 2}" style="--depth:{test.depth + 1}">'
        f'<span class="condition">{count:,} more</span></div>\n'
    )


def _heaviest_nodes(nodes: list[NodeView]) -> set[int]:
    """All the nodes if they are few. Otherwise the branches of the tests that most cases reach."""
    if len(nodes) <= _MOST_ROWS_SHOWN_WHOLE:
        return set(range(len(nodes)))
    shown = {0}
    folded = [(0.0, 0)]
    while folded and len(shown) < _OPENING_ROWS:
        _, position = heapq.heappop(folded)
        branches = nodes[position].children
        for child in heapq.nlargest(_OPENING_BRANCHES, branches, key=lambda child: nodes[child].cases):
            shown.add(child)
            heapq.heappush(folded, (-nodes[child].cases, child))
    return shown
