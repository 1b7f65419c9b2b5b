"""``--predict`` and ``--model``: use a saved tree, without growing it again."""

from __future__ import annotations

from c45py.cli.kit.predicting import check_saved_columns, print_predictions
from c45py.cli.kit.process import write_output
from c45py.cli.kit.request import Request
from c45py.cli.kit.saved_models import requested_tree
from c45py.export.predictions import tree_predictor
from c45py.report.tree_text import write_tree
from c45py.tree.tree import Tree


def use_saved_tree(request: Request) -> Tree:
    """Load the tree and predict with it. It is printed if nothing else is asked of it."""
    tree = requested_tree(request)
    check_saved_columns(request, tree.schema)
    if request.has("predict"):
        print_predictions(request, tree_predictor(tree, request.get("jobs")))
    elif not request.has("export", "test", "stats"):
        write_tree(tree, write_output)
    return tree
