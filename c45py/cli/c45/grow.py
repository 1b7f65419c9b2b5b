"""The classic job: read, grow, prune, save and evaluate."""

from __future__ import annotations

import os

from c45py.atomic import write_atomically
from c45py.cli.c45.input import requested_cases, requested_source
from c45py.cli.c45.options import Request
from c45py.cli.kit.process import flush_output, notifier, write_output
from c45py.cli.kit.progress import ProgressBar
from c45py.data.files.load import Source, read_test
from c45py.data.table import Table
from c45py.learn.fit import Fit, fit_tree
from c45py.learn.training import TrainingSet
from c45py.report.classic import ClassicReport, heading_text
from c45py.threads import thread_count
from c45py.tree.files.tree_file import encode_trees

SLIP_NOTE = (
    "note: an attribute had no known value at some node, so -m fell to 1 from there on, as it does in "
    "Release 8 under -s. --keep-min-cases keeps it as given."
)


def grow(request: Request) -> Fit:
    notify, jobs = notifier("c45"), thread_count(request.get("jobs"))
    source = requested_source(request)
    cases = requested_cases(request, source)
    test_cases = read_test(source, cases.schema, notify, jobs) if request.get("unseen") else None
    write_output(heading_text(request.echoes(source.stem), cases, source.path))
    with ProgressBar() as bar:
        report = _ReportWithBar(cases, request, bar)
        fit = fit_tree(TrainingSet(cases), request.options, jobs=jobs, observer=report)
    if fit.slipped:
        notify(SLIP_NOTE)
    report.show_final_tree(fit)
    _save(fit, source)
    report.show_saved(fit)
    report.show_evaluation(fit, test_cases, jobs)
    return fit


def _save(fit: Fit, source: Source) -> None:
    tree_file = encode_trees([fit.tree])
    write_atomically(f"{source.stem}.unpruned", encode_trees([trial.unpruned for trial in fit.trials]))
    write_atomically(f"{source.stem}.tree", tree_file)
    if source.format != "c45":
        from c45py.tree.files.saved import save_schema

        save_schema(source.stem, fit.tree.schema, tree_file)
    elif os.path.exists(f"{source.stem}.schema.json"):
        from c45py.tree.files.saved import discard_schema

        discard_schema(source.stem)


class _ReportWithBar(ClassicReport):
    def __init__(self, cases: Table, request: Request, bar: ProgressBar) -> None:
        super().__init__(cases, request.options, request.get("verbose", 0), self._write_past_bar)
        self._bar = bar
        self._shares_screen = os.isatty(1)

    def progress(self, activity: str, fraction: float) -> None:
        self._bar.show(activity, fraction)

    def _write_past_bar(self, text: str | bytes) -> None:
        if self._shares_screen:
            self._bar.hide()
        write_output(text)
        if self._shares_screen:
            flush_output()
