"""``--predict`` and ``--model``: use a saved tree, without growing it again."""

from __future__ import annotations

from c45py.cli.kit.destinations import saved_stem
from c45py.cli.kit.predicting import check_saved_columns, print_predictions
from c45py.cli.kit.process import write_output
from c45py.cli.kit.reading import read_options, requested_source
from c45py.cli.kit.request import Request
from c45py.export.predictions import tree_predictor
from c45py.report.tree_text import write_tree
from c45py.tree.files.saved import load_tree, load_trees
from c45py.tree.tree import Tree


def use_saved_tree(request: Request) -> Tree:
    """Load the tree and predict with it. It is printed if nothing else is asked of it."""
    notify, reading = request.notify, read_options(request)
    if request.has("model"):
        tree = load_tree(request.get("model"), notify, reading)
    else:
        source = requested_source(request)
        tree = load_trees(source, saved_stem(request, source), ".tree", notify, reading)[0]
    check_saved_columns(request, tree.schema)
    if request.has("predict"):
        print_predictions(request, tree_predictor(tree, reading.jobs))
    elif not request.has("export", "test", "stats"):
        write_tree(tree, write_output)
    return tree
