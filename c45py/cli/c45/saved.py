"""``--predict`` and ``--model``: use a saved tree, without growing it again."""

from __future__ import annotations

from c45py.cli.kit.destinations import saved_stem
from c45py.cli.kit.process import flush_output, output_is_terminal, write_csv, write_output
from c45py.cli.kit.progress import ProgressBar
from c45py.cli.kit.reading import read_options, requested_source
from c45py.cli.kit.request import Request
from c45py.data.files.load import read_cases
from c45py.data.files.plans import NameFinder
from c45py.data.read_options import ReadOptions
from c45py.data.schema import Schema
from c45py.data.table import NO_CLASS
from c45py.errors import OptionError
from c45py.export.predictions import prediction_rows, predictions_header
from c45py.notices import Notify, note
from c45py.report.tree_text import write_tree
from c45py.tree.files.saved import load_tree, load_trees
from c45py.tree.tree import Tree
from c45py.wording import count_of, quoted


def use_saved_tree(request: Request) -> Tree:
    notify, reading = request.notify, read_options(request)
    if request.has("model"):
        tree = load_tree(request.get("model"), notify, reading)
    else:
        source = requested_source(request)
        tree = load_trees(source, saved_stem(request, source), ".tree", notify, reading)[0]
    _check_columns(request, tree.schema)
    if request.has("predict"):
        _predict(tree, request.get("predict"), reading, notify)
    elif not request.has("export"):
        write_tree(tree, write_output)
    return tree


def _check_columns(request: Request, schema: Schema) -> None:
    """The options that grew the tree may be given again, but they cannot change it."""
    roles = {a.name: {"ignored": "ignore"}.get(a.kind, a.kind) for a in schema.attributes}
    names = [*roles, schema.target]
    finder = NameFinder(names)
    wanted = [(option, name) for option in ("ignore", "discrete") for name in request.joined(option)]
    for option, name in wanted + [("target", request.get("target"))] * request.has("target"):
        position = finder.find(name)
        role = None if position is None else roles.get(names[position], "target")
        if role != option and not (option == "discrete" and role in ("target", "ignore")):
            raise OptionError(
                f"the saved tree was not grown with --{option} {quoted(name)}",
                "Leave the option out, or grow the tree again with it first.",
            )


def _predict(tree: Tree, path: str, reading: ReadOptions, notify: Notify) -> None:
    cases = read_cases(path, tree.schema, notify, reading)
    write_csv(predictions_header(tree))
    done = right = 0
    with ProgressBar() as bar:
        for text, classes in prediction_rows(tree, cases.values, reading.jobs):
            if output_is_terminal():
                bar.hide()
            write_csv(text)
            flush_output()
            right += int((classes == cases.classes[done : done + len(classes)]).sum())
            done += len(classes)
            bar.show("Predicting", done / len(cases))
    if known := int((cases.classes != NO_CLASS).sum()):
        wrong = known - right
        notify(
            note(
                f"{count_of(wrong, 'error')} ({wrong / known:.1%}) in {count_of(known, 'case')} with a class."
            )
        )
