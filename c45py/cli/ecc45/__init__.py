"""The ecc45 command. Its heavy imports wait until Ctrl-C is handled and the options are known."""

from __future__ import annotations

from typing import TYPE_CHECKING

from c45py.cli.kit.process import run_command
from c45py.notices import note

if TYPE_CHECKING:
    from c45py.cli.kit.request import Request


def main() -> None:
    run_command("ecc45", _run)


def _run(words: list[str]) -> None:
    from c45py.cli.ecc45.options import COMMAND
    from c45py.cli.kit.serve import serve

    serve(COMMAND, words, _work)


def _work(request: Request) -> None:
    from c45py.cli.ecc45.fetching import fetch_benchmarks
    from c45py.cli.ecc45.options import MODELS, check_work, methods
    from c45py.cli.kit.command import names_of

    check_work(request)
    notify = request.notify
    if request.has("chains") and "ecc" not in methods(request):
        notify(note("--chains is not used, since only --method ecc has several chains."))
    if len(set(request.every("method"))) > 1:
        notify(note("only the last --method counts. Give several with commas between them: ecc,br."))
    request = fetch_benchmarks(request)
    if request.has(*names_of(MODELS)):
        from c45py.cli.ecc45.model import use_ensemble

        use_ensemble(request, notify)
    elif request.has("file"):
        from c45py.cli.ecc45.experiment import report_experiment

        report_experiment(request, notify)
