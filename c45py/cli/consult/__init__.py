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
    from c45py.cli.kit.destinations import saved_stem
    from c45py.cli.kit.reading import read_options, requested_source
    from c45py.consult.interview import Interview
    from c45py.consult.tree_decision import tree_decision
    from c45py.report.title import title_text
    from c45py.report.tree_text import write_tree
    from c45py.tree.files.saved import load_tree, load_trees

    notify, reading = request.notify, read_options(request)
    if request.has("model"):
        tree = load_tree(request.get("model"), notify, reading)
    else:
        source = requested_source(request)
        tree = load_trees(source, saved_stem(request, source), ".tree", notify, reading)[0]
    write_output(title_text("decision tree interpreter"))
    if request.has("show"):
        write_tree(tree, write_output)
    Interview(tree.schema, open_console(notify)).run(partial(tree_decision, tree, request.has("verbose")))
