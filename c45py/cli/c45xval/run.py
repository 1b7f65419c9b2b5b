"""Runs the folds on threads, and saves and prints their results in order."""

from __future__ import annotations

from functools import partial

from c45py.cli.c45.options import warn_of_cancelled_windowing
from c45py.cli.c45xval.files import check_reports_replaceable, read_pool, save_reports
from c45py.cli.c45xval.fold import FoldReports, run_fold
from c45py.cli.c45xval.options import operands
from c45py.cli.c45xval.summary import summary
from c45py.cli.kit.class_numbers import with_requested_costs
from c45py.cli.kit.destinations import Saver, check_output_folder, saved_stem
from c45py.cli.kit.process import write_output
from c45py.cli.kit.progress import ProgressBar
from c45py.cli.kit.reading import read_options
from c45py.cli.kit.request import Request
from c45py.data.files.source import find_source
from c45py.data.survey import MOST_NAMED
from c45py.data.table import Table
from c45py.learn.folds import check_fold_count, rows_taking_part
from c45py.learn.xval import dealt_order, fold_cases
from c45py.notices import Notice, Notify, warning
from c45py.phrases import Parameter, Phrase
from c45py.rules.weights import check_whole_costs, check_whole_weights
from c45py.threads import run_pieces, thread_count
from c45py.wording import quoted_list


def cross_validate(request: Request) -> None:
    data, folds, suffix = operands(request)
    check_output_folder(request)
    warn_of_cancelled_windowing(request)
    source, notify = find_source(data), _without_repeats(request.notify)
    cases = with_requested_costs(request, read_pool(source, notify, read_options(request)))
    check_whole_costs(cases.schema)
    check_whole_weights(cases)  # While a case still has its place in the file.
    cases = cases.take(rows_taking_part(cases))
    check_fold_count(folds, cases)
    saver = Saver(request)
    if saver.will_save(source):
        check_reports_replaceable(saved_stem(request, source), folds, suffix)
    results = _run_folds(request, cases, folds, notify)
    reports = {f"to{fold}": result.tree for fold, result in enumerate(results)}
    reports |= {f"ro{fold}": result.rules for fold, result in enumerate(results)}
    reports["tres"] = summary(result.tree for result in results)
    reports["rres"] = summary(result.rules for result in results)
    with saver:
        saver.save(source, f".tres{suffix}", partial(save_reports, reports, suffix))
        write_output(reports["tres"] + reports["rres"])


def _run_folds(request: Request, cases: Table, folds: int, notify: Notify) -> list[FoldReports]:
    order, threads = dealt_order(cases.classes, folds), thread_count(request.get("jobs"))
    done: dict[int, FoldReports] = {}
    unseen: set[str] = set()

    def run(fold: int, _: int) -> None:
        its_cases = fold_cases(cases, order, folds, fold)
        unseen.update(its_cases.unseen)
        done[fold] = run_fold(request, its_cases, max(1, threads // folds), show_progress)
        show_progress()

    def show_progress(*_: object) -> None:
        bar.show("Cross-validating", len(done) / folds)

    with ProgressBar() as bar:
        run_pieces(run, folds, threads)
    results = [done[fold] for fold in range(folds)]
    _notify_once_for_all(results, notify)
    if unseen:
        notify(
            warning(
                f"some values of {quoted_list(sorted(unseen), MOST_NAMED)}"
                " are in a fold's test cases but not in its"
                " training cases, so they count as unknown there."
            )
        )
    return results


def _notify_once_for_all(results: list[FoldReports], notify: Notify) -> None:
    """Notices that offer the same parameters are about the same matter, though their details may differ."""
    first: dict[object, Notice] = {}
    for result in results:
        for notice in result.notices:
            parts = notice.text.parts if isinstance(notice.text, Phrase) else ()
            offered = tuple(part for part in parts if isinstance(part, Parameter))
            first.setdefault(offered or str(notice), notice)
    for notice in first.values():
        notify(notice)


def _without_repeats(notify: Notify) -> Notify:
    """The names file is read for each of the two files of cases, and may have something said of it."""
    said: set[str] = set()

    def notify_if_new(notice: Notice) -> None:
        if str(notice) not in said:
            said.add(str(notice))
            notify(notice)

    return notify_if_new
