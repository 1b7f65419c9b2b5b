"""ecc45 without a model: run the experiment, and print its results in the form that was asked for."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager

from c45py.atomic import write_atomically
from c45py.cli.ecc45.options import learners, methods
from c45py.cli.kit.destinations import Saver
from c45py.cli.kit.process import output_is_terminal, write_csv, write_output
from c45py.cli.kit.progress import ProgressBar
from c45py.cli.kit.reading import read_options
from c45py.cli.kit.request import Request
from c45py.errors import OptionError
from c45py.multilabel.data import LoadedSet
from c45py.multilabel.experiment.checkpoint import Checkpoint
from c45py.multilabel.experiment.design import Design
from c45py.multilabel.experiment.results import Result
from c45py.multilabel.experiment.run import run_experiment
from c45py.multilabel.experiment.significance import Comparison, compare_learners
from c45py.multilabel.files.load import read_datasets
from c45py.multilabel.report import experiment_notices
from c45py.multilabel.report.grid import Grid, plain_text, rich_table
from c45py.multilabel.report.latex import latex_tables
from c45py.multilabel.report.noise_plot import check_plot, save_plot
from c45py.multilabel.report.predictions import tested_cases_csv
from c45py.multilabel.report.records import results_csv, results_json
from c45py.multilabel.report.tables import result_tables, significance_table
from c45py.multilabel.report.text import as_text, dataset_lines, experiment_lines, outline_lines
from c45py.multilabel.tasks import TaskRunner, local_threads
from c45py.notices import Notify, status
from c45py.replacing import check_destination
from c45py.wording import printable

_SETTINGS = ("chains", "folds", "stratify", "noise", "noise-kind", "seed", "repeats", "threshold")


def report_experiment(request: Request, notify: Notify) -> None:
    given = {name.replace("-", "_"): request.get(name) for name in _SETTINGS if request.has(name)}
    design = Design(learners(request), methods(request), **given)
    plot, predictions = request.get("plot"), request.get("save-predictions")
    if plot:
        check_plot(plot)
    datasets = read_datasets(
        request.every("file"), notify, read_options(request), request.get("labels"), request.command.spell
    )
    if plot:
        check_destination(plot, os.path.splitext(plot)[1].lower())
    if predictions:
        check_destination(predictions, ".csv")
    if plot and predictions and os.path.realpath(plot) == os.path.realpath(predictions):
        raise OptionError("is named for the plot and for the predictions", "Give each its own file.", plot)
    for dataset in datasets:
        experiment_notices.warn_before_running(dataset, design, notify)
    tests_significance = design.compares and len(datasets) > 1

    folder = request.get("checkpoint")
    checkpoint = Checkpoint(folder, datasets, design, notify) if folder else None
    with _workers(request) as workers, ProgressBar() as bar:
        results = run_experiment(datasets, design, workers, bar.show, checkpoint, bool(predictions))
    comparisons = compare_learners(results, design) if tests_significance else []

    for notice in experiment_notices.after_running(results, design, comparisons):
        notify(notice)
    # The files come first, so that a reader of the report who stops early, as `head` does, costs neither.
    with Saver(request) as saver:
        if predictions:
            saver.attempt(
                predictions, lambda: write_atomically(predictions, tested_cases_csv(results, design))
            )
        if plot:
            saver.attempt(
                plot, lambda: save_plot(results, design, request.get("plot-measure", "hamming_loss"), plot)
            )
        _write(request, datasets, design, results, comparisons)


def _workers(request: Request) -> AbstractContextManager[TaskRunner]:
    if not request.has("scheduler"):
        return local_threads(request.get("jobs"))
    from c45py.multilabel.experiment.cluster import dask_workers

    return dask_workers(request.get("scheduler"), request.notify)


def _write(
    request: Request,
    datasets: Sequence[LoadedSet],
    design: Design,
    results: Sequence[Result],
    comparisons: Sequence[Comparison],
) -> None:
    form, verbose, per_label = request.get("format", "text"), request.has("verbose"), request.has("per-label")
    reading = read_options(request)
    if form == "json":
        write_output(
            results_json(results, design, reading, comparisons, per_label=per_label, verbose=verbose)
        )
        return
    chains = list(outline_lines(results, design)) if verbose else []
    if form == "csv":
        # What does not fit the rows goes to stderr.
        lines = [line for dataset in datasets for line in dataset_lines(dataset)] + chains
        for comparison in comparisons:
            title, *rows = plain_text(significance_table(comparison, design)).splitlines()
            lines += [f"{title}, method {comparison.method}", *rows]
        for line in lines:
            request.notify(status(printable(line)))
        write_csv(results_csv(results, design, reading, per_label))
        return
    lines = experiment_lines(datasets, design) + ([""] + chains if chains else [])
    tables = result_tables(results, design, comparisons, per_label)
    if form == "latex":
        write_output(as_text(f"% {line}".rstrip() for line in lines) + "\n" + latex_tables(tables))
    else:
        write_output(
            "\n".join([as_text(lines), *map(_for_terminal if output_is_terminal() else plain_text, tables)])
        )


def _for_terminal(grid: Grid) -> str:
    from rich.console import Console

    console = Console()
    if console.legacy_windows:  # It knows no escape codes.
        return plain_text(grid)
    with console.capture() as captured:
        console.print(rich_table(grid))
    return captured.get()
