"""The ``consult`` command. ``consultr`` shares this folder's options and console."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from c45py.cli.kit.process import run_command, write_output

if TYPE_CHECKING:
    from c45py.cli.kit.request import Request


def main() -> None:
    run_command("consult", _run)


def _run(words: list[str]) -> None:
    from c45py.cli.consult.options import CONSULT
    from c45py.cli.kit.serve import serve

    serve(CONSULT, words, _work)


def _work(request: Request) -> None:
    from c45py.cli.consult.console import open_console
    from c45py.cli.kit.saved_models import requested_tree
    from c45py.consult.interview import Interview
    from c45py.consult.tree_decision import tree_decision
    from c45py.report.title import title_text
    from c45py.report.tree_text import write_tree

    tree = requested_tree(request)
    write_output(title_text("decision tree interpreter"))
    if request.has("show"):
        write_tree(tree, write_output)
    interview = Interview(tree.schema, open_console(request.notify))
    interview.run(partial(tree_decision, tree, request.has("verbose")))
