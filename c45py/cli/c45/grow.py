"""The classic job: read, grow, prune, save and evaluate."""

from __future__ import annotations

from c45py.cli.c45.options import tree_options
from c45py.cli.kit.destinations import Saver
from c45py.cli.kit.process import flush_output, output_is_terminal, write_output
from c45py.cli.kit.progress import ProgressBar
from c45py.cli.kit.reading import read_options, requested_source
from c45py.cli.kit.request import Request
from c45py.data.files.load import read_test, read_training
from c45py.data.table import Table
from c45py.learn.fit import Fit, fit_tree
from c45py.learn.options import SLIP_NOTE, Options
from c45py.learn.training import TrainingSet
from c45py.report.classic import ClassicReport, heading_text
from c45py.threads import thread_count
from c45py.tree.files.saved import save_trees


def grow(request: Request, saver: Saver) -> Fit:
    options, jobs = tree_options(request), thread_count(request.get("jobs"))
    source, reading = requested_source(request), read_options(request)
    cases = read_training(source, request.notify, reading)
    test_cases = read_test(source, cases.schema, request.notify, reading) if request.has("unseen") else None
    write_output(heading_text(request.echoes(source.stem, options), cases, source.path))
    with ProgressBar() as bar:
        report = _ReportWithBar(cases, options, request.get("verbose", 0), bar)
        fit = fit_tree(TrainingSet(cases), options, jobs=jobs, observer=report)
    if fit.slipped:
        request.notify(SLIP_NOTE)
    report.show_final_tree(fit)
    unpruned = [trial.unpruned for trial in fit.trials]
    if saver.save(source, lambda stem: save_trees(source, stem, unpruned, fit.tree)):
        report.show_saved(fit)
    report.show_evaluation(fit, test_cases, jobs)
    return fit


class _ReportWithBar(ClassicReport):
    def __init__(self, cases: Table, options: Options, level: int, bar: ProgressBar) -> None:
        super().__init__(cases, options, level, self._write_past_bar)
        self._bar = bar
        self._shares_screen = output_is_terminal()

    def progress(self, activity: str, fraction: float) -> None:
        self._bar.show(activity, fraction)

    def _write_past_bar(self, text: str | bytes) -> None:
        if self._shares_screen:
            self._bar.hide()
        write_output(text)
        if self._shares_screen:
            flush_output()
