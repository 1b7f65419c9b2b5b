"""The ``c45`` command. Its jobs import what they need, so that each starts quickly."""

from __future__ import annotations

from typing import TYPE_CHECKING

from c45py.cli.kit.process import run_command
from c45py.errors import OptionError

if TYPE_CHECKING:
    from c45py.cli.kit.request import Request


def main() -> None:
    run_command("c45", _run)


def _run(words: list[str]) -> None:
    from c45py.cli.c45.options import COMMAND
    from c45py.cli.kit.serve import serve

    serve(COMMAND, words, _work)


def _work(request: Request) -> None:
    from c45py.cli.c45.options import warn_of_cancelled_windowing

    warn_of_cancelled_windowing(request)
    if request.has("write-names"):
        from c45py.cli.c45.convert import write_names

        write_names(request)
    elif request.has("cv"):
        from c45py.cli.c45.cross_validation import report_cross_validation

        report_cross_validation(request)
    else:
        _use_one_tree(request)


def _use_one_tree(request: Request) -> None:
    from c45py.cli.kit.destinations import Saver

    if request.has("model") and request.has("stats") and not request.has("test"):
        raise OptionError("--stats needs cases, and a saved tree holds none", "Add --test FILE.")
    if request.has("export"):
        from c45py.cli.kit.exporting import check_requested_exports, write_exports
        from c45py.learn.findings import NO_FINDINGS
        from c45py.learn.tree_model import TreeModel

        check_requested_exports(request, "tree")
    with Saver(request) as saver:
        if request.has("predict", "model"):
            from c45py.cli.c45.saved import use_saved_tree

            tree = use_saved_tree(request)
            if request.has("test"):
                from c45py.cli.c45.testing import judge_saved_tree

                judge_saved_tree(request, tree)
        else:
            from c45py.cli.c45.grow import grow

            tree = grow(request, saver).tree
        if request.has("export"):
            write_exports(request, TreeModel(tree), NO_FINDINGS, saver)
