"""A tree as SVG, PNG or PDF, by default as much of it as reads on one screen."""

from __future__ import annotations

from bisect import bisect_left
from functools import cache

from c45py.errors import C45Error, OptionError
from c45py.export.dot import Layout, natural_layout, sketch_dot
from c45py.export.graphviz import TOO_BIG_REMEDY, draw, measure
from c45py.export.sketch import Box, Sketcher
from c45py.notices import Notify, warn, warning
from c45py.phrases import parameter
from c45py.tree.requirements import RoundedWording
from c45py.tree.tree import Tree

MOST_BOXES = 5_000
_SCREEN_PIXELS = 1920, 1080
# At the first, the smallest text is 12 pixels high. A picture that leaves room is drawn finer.
_LEAST_DOTS_PER_INCH, _MOST_DOTS_PER_INCH = 88, 144
_MARGIN_INCHES = 0.35  # What Graphviz adds round the size that it reports, and a little more.
_MOST_TESTS_ON_A_SCREEN = 63
_FEW_BOXES, _MOST_BOXES_ON_A_SCREEN = 20, 200


def picture(tree: Tree, max_depth: int | None, path: str, notify: Notify) -> bytes:
    """The content of `path`, which ends in .svg, .png or .pdf. Without a depth, it fits a screen."""
    kind = path.rpartition(".")[2].lower()
    screen = _Screen(tree)
    if max_depth is None:
        root, layout = screen.fill()
    else:
        root = Sketcher(tree).to_depth(max_depth)
        layout = natural_layout(root)
    boxes = list(root.walk())
    if len(boxes) > MOST_BOXES:
        cause = f"the picture would have {len(boxes):,} nodes, and the limit is {MOST_BOXES:,}"
        raise OptionError(cause, TOO_BIG_REMEDY)
    if max_depth is None and (hidden := sum(box.hidden for box in boxes)):
        notify(
            warning(
                f"{path} leaves out {hidden:,} of the tree's {len(tree):,} nodes, to fit on a screen. "
                "Draw every node down to some depth with " + parameter("max_depth") + "."
            )
        )
    options = [f"-T{kind}"]
    if kind == "png":
        fitting = screen.dots_per_inch(root, layout)
        options.append(f"-Gdpi={min(max(fitting, _LEAST_DOTS_PER_INCH), _MOST_DOTS_PER_INCH)}")
    return draw(screen.source(root, layout), options, notify)


def notebook_html(tree: Tree) -> str:
    """A readable picture of the tree, or the page's where Graphviz cannot draw one."""
    screen = _Screen(tree)
    try:
        svg = draw(screen.source(*screen.fill()), ["-Tsvg"], warn).decode()
    except C45Error:
        # Imported here, since few who load a model need the page.
        from c45py.export.page.tree_page import notebook_tree

        return notebook_tree(tree)
    return f'<div style="overflow-x: auto">{svg[svg.index("<svg") :]}</div>'


class _Screen:
    """Finds what fits by Graphviz's own measure, since that depends on the fonts which it has."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._sketcher = Sketcher(tree)
        self._wording = RoundedWording.of_tree(tree)
        self._most_tests = min(int((tree.nodes["n_branches"] > 0).sum()), _MOST_TESTS_ON_A_SCREEN)
        self._measure = cache(measure)

    def fill(self) -> tuple[Box, Layout]:
        """The sketch and layout to draw. The root's test is opened even if it does not fit."""
        whole = self._sketcher.heaviest(self._most_tests)
        if natural_layout(whole) == "downwards" and self._fits(whole, "downwards"):
            return whole, "downwards"
        root = self._fullest("stacked")
        if not self._fits(root, "stacked"):
            return self._fullest("lines"), "lines"
        if _cases_in_stubs(root) > root.cases / 3:
            # A bushy tree fills the screen's height long before its width. If few boxes fit, then one
            # test has very many branches.
            lower: Layout = "lines" if _count_boxes(root) < _FEW_BOXES else "flat"
            if _count_boxes(other := self._fullest(lower)) > _count_boxes(root):
                return other, lower
        return root, "stacked"

    def source(self, root: Box, layout: Layout) -> str:
        return sketch_dot(self._tree, root, layout, self._wording)

    def dots_per_inch(self, root: Box, layout: Layout) -> int:
        """The finest resolution at which the sketch fits."""
        if _count_boxes(root) > _MOST_BOXES_ON_A_SCREEN:
            return 0  # Not worth measuring.
        sizes = zip(_SCREEN_PIXELS, self._measure(self.source(root, layout)), strict=True)
        return int(min(pixels / (inches + _MARGIN_INCHES) for pixels, inches in sizes))

    def _fits(self, root: Box, layout: Layout) -> bool:
        return self.dots_per_inch(root, layout) >= _LEAST_DOTS_PER_INCH

    def _fullest(self, layout: Layout) -> Box:
        count = self._most_that_fit(1, None, layout)
        # A long path may have filled the screen one way, and left room the other way for lighter tests.
        depth = max(box.depth for box in self._sketcher.heaviest(count).walk())
        return self._sketcher.heaviest(self._most_that_fit(count, depth, layout), depth)

    def _most_that_fit(self, least: int, max_depth: int | None, layout: Layout) -> int:
        """How many of the heaviest tests can be opened."""

        def one_more_overflows(count: int) -> bool:
            return not self._fits(self._sketcher.heaviest(count + 1, max_depth), layout)

        if least >= self._most_tests or not one_more_overflows(self._most_tests - 1):
            return self._most_tests
        if one_more_overflows(least):
            return least
        return bisect_left(range(self._most_tests), True, least, key=one_more_overflows)


def _count_boxes(root: Box) -> int:
    return sum(1 for _ in root.walk())


def _cases_in_stubs(root: Box) -> float:
    return sum(box.cases for box in root.walk() if box.hidden)
