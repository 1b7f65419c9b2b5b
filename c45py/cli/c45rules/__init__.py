"""The ``c45rules`` command. Its jobs import what they need, so that each starts quickly."""

from __future__ import annotations

from typing import TYPE_CHECKING

from c45py.cli.kit.process import run_command

if TYPE_CHECKING:
    from c45py.cli.kit.request import Request


def main() -> None:
    run_command("c45rules", _run)


def _run(words: list[str]) -> None:
    from c45py.cli.c45rules.options import COMMAND
    from c45py.cli.kit.serve import serve

    serve(COMMAND, words, _work)


def _work(request: Request) -> None:
    from functools import partial

    from c45py.cli.kit.destinations import Saver
    from c45py.cli.kit.predicting import check_export_destinations

    if exports := request.every("export"):
        from c45py.rules.export import check_suffix, export_rules

        for path in exports:
            check_suffix(path)
        check_export_destinations(request)
    with Saver(request) as saver:
        if request.has("predict", "model"):
            from c45py.cli.c45rules.saved import use_saved_rules

            rules = use_saved_rules(request)
        else:
            from c45py.cli.c45rules.make import make

            rules = make(request, saver)
        for path in exports:
            saver.attempt(partial(export_rules, rules, path))
