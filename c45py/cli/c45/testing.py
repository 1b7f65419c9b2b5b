"""``--test`` with a saved tree, and ``--stats`` with any one tree."""

from __future__ import annotations

from functools import partial

from c45py.cli.kit.judging import requested_test_cases, show_statistics
from c45py.cli.kit.process import write_output
from c45py.cli.kit.request import Request
from c45py.data.files.load import find_source
from c45py.data.table import Table
from c45py.notices import note
from c45py.report.evaluation import saved_evaluation_text
from c45py.tree.tree import Tree


def judge_saved_tree(request: Request, tree: Tree) -> None:
    cases = requested_test_cases(request, find_source(request.get("test")), tree.schema)
    assert cases is not None
    write_output(saved_evaluation_text(tree, cases, request.get("jobs")))
    show_tree_statistics(request, tree, None, cases)


def show_tree_statistics(request: Request, tree: Tree, training: Table | None, test: Table | None) -> None:
    if request.has("stats"):
        from c45py.learn.outcomes import evaluate_model
        from c45py.learn.tree_model import TreeModel

        if (tree.nodes["lower"] != tree.nodes["upper"]).any():
            request.notify(
                note("the statistics honour the soft thresholds, and the table of errors does not.")
            )
        show_statistics(
            request, partial(evaluate_model, TreeModel(tree), jobs=request.get("jobs")), training, test
        )
