"""A tree's page, and its picture for a notebook that has no Graphviz."""

from __future__ import annotations

from html import escape
from string import Template
from typing import Any

import numpy as np

from c45py.engine.layout import CONTINUOUS, SUBSET
from c45py.errors import OptionError
from c45py.export.page.document import Page, page_html
from c45py.export.page.drawing import Drawing, draw
from c45py.export.page.figures import measurements
from c45py.export.page.form import form_html
from c45py.export.page.kept_counts import KeptCounts
from c45py.export.page.markup import asset
from c45py.export.page.outline import TreeOutline
from c45py.export.page.segment_table import SegmentTable, rated_class, segments_of_run
from c45py.export.page.statistics import importance_html
from c45py.export.page.summary import purpose_html, tile, training_html
from c45py.export.page.tree_view import TreeView
from c45py.formats import HTML
from c45py.learn.findings import NO_FINDINGS, Findings
from c45py.learn.segments import tree_segmentation
from c45py.learn.tree_model import TreeModel
from c45py.phrases import parameter
from c45py.tree.counts import case_weights
from c45py.tree.importances import importances, tested_attributes
from c45py.tree.tree import Tree
from c45py.wording import count_of

MOST_NODES = 250_000
_SCREEN_HEIGHT = 720
_MOST_ENLARGEMENT = 1.25
_WIDEST_ON_A_PHONE = 400
_WIDEST_BESIDE_THE_FORM = 920
_IMPORTANCE = "Each attribute's share of the information that the tree's tests gain on the training cases."


def tree_page(tree: Tree, findings: Findings = NO_FINDINGS, jobs: int | None = None) -> str:
    if len(tree) > MOST_NODES:
        raise OptionError(
            f"the tree has {len(tree):,} nodes, and a page holds at most {MOST_NODES:,}",
            "Learn a smaller tree with " + parameter("max_leaves") + ".",
        )
    schema = tree.schema
    segments = segments_of_run(tree_segmentation(tree, jobs), findings)
    view = TreeView(tree, rated_class(schema.classes, segments))
    kept = _kept_counts(view)
    drawing = draw(view)
    shares = importances(tree).tolist()
    columns = sorted(tested_attributes(tree), key=lambda column: (-shares[column], column))
    table = SegmentTable(schema.classes, segments or kept.segments(view.rated), view.segment_conditions())
    page = Page(
        schema=schema,
        opening=HTML.writers["tree"].opening,
        noun="Decision tree",
        introduction=f"{purpose_html(schema, 'This tree', len(columns))} {_training_html(view)}",
        measurements=measurements(TreeModel(tree), findings, jobs) or [kept.measurement()],
        rated=view.rated,
        size_tile=_size_tile(view),
        model_section=_tree_section(view, drawing, form_html(view.schema, columns)),
        segments=table.html(),
        importance=importance_html({schema.attributes[at].name: shares[at] for at in columns}, _IMPORTANCE),
        scripts=("classify-tree.js", "outline.js", "rates.js", "tree.js"),
        model_data=_model_data(view),
        sheet=drawing.orientation if drawing else "flowing",
    )
    return page_html(page)


def notebook_tree(tree: Tree) -> str:
    """The page's tree alone, without scripts. A large one shows its heaviest branches."""
    view = TreeView(tree)
    if drawing := draw(view):
        return f'<div style="overflow-x: auto; background: #fff">{drawing.svg}</div>'
    outline = TreeOutline(view)
    html = f"<style>{asset('outline.css')}</style>{outline.opening_html()}"
    if outline.hidden:
        html += (
            f"<p>{outline.hidden:,} of the {len(tree):,} nodes are folded away. to_html() has them all.</p>"
        )
    return html


def _kept_counts(view: TreeView) -> KeptCounts:
    leaves = [node for node in view.depth_first() if node.segment]
    by_leaf = view.counts[[leaf.position for leaf in leaves]]
    counts = [
        (place + 1, label, float(by_leaf[place, label])) for place, label in np.argwhere(by_leaf).tolist()
    ]
    return KeptCounts(view.tree.schema, [leaf.label for leaf in leaves], counts, view.tree.weighted)


def _training_html(view: TreeView) -> str:
    tree = view.tree
    if tree.training_counts:
        return training_html(tree.schema, tree.training_counts, False, view.rated)
    return training_html(tree.schema, view.counts[0].tolist(), tree.weighted, view.rated)


def _size_tile(view: TreeView) -> str:
    depth = view.nodes[-1].depth
    note = f"each reached by at most {count_of(depth, 'question')}" if depth else "every case gets one answer"
    return tile("Segments", f"{view.sizes()[0]:,}", note)


def _tree_section(view: TreeView, drawing: Drawing | None, form: str) -> str:
    outline = TreeOutline(view)
    rows = outline.opening_html()
    if outline.hidden:
        # With scripts a browser skips what is in `noscript`, and the script reads it when it is needed.
        summary = f"<summary>All {len(view.nodes):,} nodes</summary>"
        rows += f"<noscript><details>{summary}{outline.whole_html()}</details></noscript>"
    return Template(asset("tree.html")).substitute(
        layout=_layout_classes(drawing),
        legend=_legend(view, outline),
        rate_choice=_rate_choice(view),
        drawing=_drawing_html(drawing) if drawing else "",
        outline=rows,
        form=form,
    )


def _drawing_html(drawing: Drawing) -> str:
    """A low drawing is enlarged a little, so long as it still fits a screen."""
    scale = min(max(_SCREEN_HEIGHT / drawing.height, 1), _MOST_ENLARGEMENT)
    return f'<div class="drawing" style="--width:{scale * drawing.width:.0f}px">{drawing.svg}</div>'


def _layout_classes(drawing: Drawing | None) -> str:
    """Tells the style sheet whether there is a drawing, and if it fits beside the form and on a phone."""
    if drawing is None:
        return "listed"
    if drawing.width <= _WIDEST_ON_A_PHONE:
        return "drawn beside narrow"
    return "drawn beside" if drawing.width <= _WIDEST_BESIDE_THE_FORM else "drawn"


def _legend(view: TreeView, outline: TreeOutline) -> str:
    counted = "the weight of the training cases" if view.tree.weighted else "the training cases"
    rated = "the class that is named there"
    if view.followed is not None:
        rated = f"the class “{escape(view.schema.classes[view.followed])}”"
    sentences = [
        "Start at the top, and follow the conditions that a case meets.",
        f"Each step counts {counted} that reach it,",
        f'and gives the rate of <span id="rated-class">{rated}</span>.',
    ]
    if not view.tree.weighted and (view.counts % 1 > 0.05).any():
        sentences.append("A case with an unknown value is divided among the branches.")
    if outline.hidden:
        sentences.append(f"The tree has {len(view.nodes):,} nodes, and opens at its heaviest branches.")
    return " ".join(sentences)


def _rate_choice(view: TreeView) -> str:
    """With more than two classes, the reader may choose the one to follow."""
    if len(view.schema.classes) <= 2:
        return ""
    options = '<option value="">its own class</option>'
    for label, name in enumerate(view.schema.classes):
        state = " selected" if label == view.followed else ""
        options += f'<option value="{label}"{state}>{escape(name)}</option>'
    return f'<label>Rate of <select id="rate-choice" autocomplete="off">{options}</select></label>'


def _model_data(view: TreeView) -> dict[str, Any]:
    """The numbers that `predict` uses, which under costs are not the true counts."""
    tree = view.tree
    return {
        "classes": view.schema.classes,
        "costs": tree.schema.costs,
        "caseWeights": case_weights(tree).tolist(),
        "soft": tree.is_soft,
        "nodes": [_node_data(view, position) for position in range(len(tree))],
    }


def _node_data(view: TreeView, position: int) -> dict[str, Any]:
    tree = view.tree
    kind, _, column, first, count, subset, items, _, threshold, lower, upper = tree.nodes[position].item()
    weights = tree.class_weights[position]
    present = np.flatnonzero(weights)
    node = view.nodes[position]
    data = {
        "items": items,
        "label": node.label,
        "weights": dict(zip(present.tolist(), weights[present].tolist(), strict=True)),
    }
    if not count:
        return data | {"segment": node.segment}
    data |= {"column": column, "first": first, "count": count}
    if kind == CONTINUOUS:
        data["bounds"] = [lower, threshold, upper]
    if kind == SUBSET:
        data["groups"] = tree.subsets[subset : subset + int(tree.arity[column])].tolist()
    return data
