"""ecc45 without a model: run the experiment, and print its results in the form that was asked for."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager

from c45py.cli.ecc45.options import learners
from c45py.cli.kit.destinations import check_destination
from c45py.cli.kit.process import output_is_terminal, write_csv, write_output
from c45py.cli.kit.progress import ProgressBar
from c45py.cli.kit.reading import read_options
from c45py.cli.kit.request import Request
from c45py.learn.options import SLIP_NOTE
from c45py.multilabel.data import LoadedSet
from c45py.multilabel.draws import count_chains
from c45py.multilabel.experiment.run import Design, Result, run_experiment
from c45py.multilabel.files.load import read_datasets
from c45py.multilabel.measures import measurable
from c45py.multilabel.report.grid import Grid, latex_table, plain_text, rich_table
from c45py.multilabel.report.noise_plot import check_plot, save_plot
from c45py.multilabel.report.records import results_csv, results_json
from c45py.multilabel.report.tables import result_tables
from c45py.multilabel.report.text import as_text, dataset_lines, experiment_lines, outline_lines
from c45py.multilabel.tasks import Workers, local_threads
from c45py.notices import Notify, status, warning
from c45py.wording import count_of, printable


def report_experiment(request: Request, notify: Notify) -> None:
    method, plot = request.get("method", "ecc"), request.get("plot")
    design = Design(
        learners(request),
        method,
        count_chains(method, request.get("chains", 10)),
        request.get("folds"),
        request.get("noise", (0.0,)),
        request.get("seed", 0),
    )
    if plot:
        check_plot(plot)
        check_destination(plot, request.every("file"))
    datasets = read_datasets(request.every("file"), notify, read_options(request), request.get("labels"))
    for dataset in datasets:
        if unknown := int((~measurable(dataset.data.labels)).sum()):
            name, cases = printable(dataset.name), count_of(unknown, "case")
            notify(warning(f"{name}: the measures leave out {cases} with an unknown label."))
    with _workers(request) as workers, ProgressBar() as bar:
        results = run_experiment(datasets, design, workers, bar.show)
    if any(chain.slipped for result in results for fold in result.outlines for chain in fold):
        notify(SLIP_NOTE)
    _write(request, datasets, design, results, notify)
    if plot:
        save_plot(results, request.get("plot-measure", "hamming_loss"), plot)


def _workers(request: Request) -> AbstractContextManager[Workers]:
    if not request.has("scheduler"):
        return local_threads(request.get("jobs"))
    from c45py.multilabel.experiment.cluster import dask_workers

    return dask_workers(request.get("scheduler"))


def _write(
    request: Request, datasets: Sequence[LoadedSet], design: Design, results: Sequence[Result], notify: Notify
) -> None:
    form, verbose = request.get("format", "text"), request.has("verbose")
    if form == "json":
        write_output(results_json(results, design, verbose))
        return
    chains = list(outline_lines(results, design.method)) if verbose else []
    if form == "csv":
        for line in [line for dataset in datasets for line in dataset_lines(dataset)] + chains:
            notify(status(printable(line)))
        write_csv(results_csv(results, design))
        return
    lines = experiment_lines(datasets, design) + ([""] + chains if chains else [])
    tables = result_tables(results, design)
    if form == "latex":
        write_output("\n".join([as_text(f"% {line}".rstrip() for line in lines), *map(latex_table, tables)]))
    elif output_is_terminal():
        write_output("\n".join([as_text(lines), *map(_for_terminal, tables)]))
    else:
        write_output("\n".join([as_text(lines), *map(plain_text, tables)]))


def _for_terminal(grid: Grid) -> str:
    from rich.console import Console

    console = Console()
    if console.legacy_windows:  # It knows no escape codes.
        return plain_text(grid)
    with console.capture() as captured:
        console.print(rich_table(grid))
    return captured.get()
