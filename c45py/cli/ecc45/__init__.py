"""The ecc45 command. Its heavy imports wait until Ctrl-C is handled and the options are known."""

from __future__ import annotations

from c45py.cli.kit.process import notifier, run_command, write_output


def main() -> None:
    run_command("ecc45", _run)


def _run(words: list[str]) -> None:
    from c45py.cli.ecc45.options import COMMAND
    from c45py.cli.ecc45.request import read_request
    from c45py.cli.kit.help import help_text, version_text

    request = read_request(words)
    if request.has("help", "version"):
        write_output(help_text(COMMAND) if request.has("help") else version_text(COMMAND))
        return
    notify = notifier(COMMAND.name)
    if request.has("chains") and request.last("method", "ecc") != "ecc":
        notify("note: --chains is not used, since only --method ecc has several chains.")
    if request.has("download"):
        from c45py.multilabel.files.download import download_set
        from c45py.multilabel.files.mulan_sets import REPOSITORY

        for name in dict.fromkeys(name for names in request.every("download") for name in names):
            download_set(name, request.last("mirror", REPOSITORY), "", notify)
    if request.uses_one_ensemble:
        from c45py.cli.ecc45.model import use_ensemble

        use_ensemble(request, notify)
    elif request.has("file"):
        from c45py.cli.ecc45.experiment import report_experiment

        report_experiment(request, notify)
