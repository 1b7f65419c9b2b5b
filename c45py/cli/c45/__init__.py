"""The ``c45`` command. Its jobs import what they need, so that each starts quickly."""

from __future__ import annotations

from typing import TYPE_CHECKING

from c45py.cli.kit.process import run_command, write_output

if TYPE_CHECKING:
    from c45py.cli.c45.options import Request
    from c45py.tree.tree import Tree


def main() -> None:
    run_command("c45", _run)


def _run(words: list[str]) -> None:
    from c45py.cli.c45.options import COMMAND, read_request
    from c45py.cli.kit.arguments import parse

    given = parse(COMMAND, words)
    names = dict(given)
    if "help" in names or "version" in names:
        from c45py.cli.kit.help import help_text, version_text

        write_output(help_text(COMMAND) if "help" in names else version_text(COMMAND))
        return

    _work(read_request(given))


def _work(request: Request) -> None:
    if request.has("write-names"):
        from c45py.cli.c45.input import write_names

        write_names(request)
    elif request.has("cv"):
        from c45py.cli.c45.cross_validation import report_cross_validation

        report_cross_validation(request)
    elif request.has("export"):
        from c45py.cli.c45.export import check_exports, write_exports

        check_exports(request)
        write_exports(request, _grow_or_load(request))
    else:
        _grow_or_load(request)


def _grow_or_load(request: Request) -> Tree:
    if request.has("predict") or request.has("model"):
        from c45py.cli.c45.saved import use_saved_tree

        return use_saved_tree(request)
    from c45py.cli.c45.grow import grow

    return grow(request).tree
