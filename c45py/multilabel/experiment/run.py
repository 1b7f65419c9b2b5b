"""Evaluates learners on data sets at levels of label noise, all on the same folds, samples and orders."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from c45py.multilabel.chain import ChainOutline
from c45py.multilabel.data import Confidences, LoadedSet
from c45py.multilabel.experiment.checkpoint import Checkpoint
from c45py.multilabel.experiment.design import Design, FoldTask, divide
from c45py.multilabel.experiment.folds import Divisions, Folds, rows_where, run_task
from c45py.multilabel.experiment.results import FoldResult, Result, Vote
from c45py.multilabel.measures import measure, measure_labels
from c45py.multilabel.tasks import Progress, TaskRunner, run_in_order

_Outcomes = Iterator[tuple[Confidences, ChainOutline]]


def run_experiment(
    datasets: Sequence[LoadedSet],
    design: Design,
    workers: TaskRunner,
    progress: Progress | None = None,
    checkpoint: Checkpoint | None = None,
    keep_predictions: bool = False,
) -> list[Result]:
    """A result for each data set, noise level, method and learner, nested in that order."""
    divisions = [{seed: divide(dataset, design, seed) for seed in design.seeds} for dataset in datasets]
    waiting = [
        [trial for trial in design.trials(dataset) if not (checkpoint and checkpoint.has(number, trial))]
        for number, dataset in enumerate(datasets)
    ]
    outcomes = run_in_order(workers, run_task, _tasks(datasets, divisions, waiting, design, workers))
    if progress:
        outcomes = _with_progress(outcomes, waiting, design, progress)
    results: list[Result] = []
    for number, dataset in enumerate(datasets):
        settings = itertools.product(design.noise, design.methods, design.learners)
        found = {setting: Result(dataset, *setting) for setting in settings}
        for trial in design.trials(dataset):
            if checkpoint and checkpoint.has(number, trial):
                vote = checkpoint.load(number, trial)
            else:
                vote = _vote(outcomes, design.count_chains(trial.method))
                if checkpoint:
                    checkpoint.save(number, trial, vote)
            fold = _measured(dataset, divisions[number], trial, vote, design.threshold)
            kept = fold if keep_predictions else fold._replace(predictions=None)
            found[trial.noise, trial.method, trial.options].folds.append(kept)
        results += found.values()
    return results


def _tasks(
    datasets: Sequence[LoadedSet],
    divisions: Sequence[Divisions],
    waiting: Sequence[Sequence[FoldTask]],
    design: Design,
    workers: TaskRunner,
) -> Iterator[tuple[object, FoldTask, int]]:
    for dataset, division, trials in zip(datasets, divisions, waiting, strict=True):
        shared = workers.share(Folds(dataset.data, division, design.noise_kind)) if trials else None
        for trial in trials:
            for chain in range(design.count_chains(trial.method)):
                yield shared, trial, chain


def _vote(outcomes: _Outcomes, chains: int) -> Vote:
    """The mean of the next few chains. Adding in their order makes it the same wherever they ran."""
    total, outline = next(outcomes)
    outlines = [outline]
    for confidences, outline in itertools.islice(outcomes, chains - 1):
        total = total + confidences
        outlines.append(outline)
    return Vote(total / chains, outlines)


def _measured(
    dataset: LoadedSet, divisions: Divisions, trial: FoldTask, vote: Vote, threshold: float
) -> FoldResult:
    rows = rows_where(divisions[trial.seed] == trial.fold)
    labels = dataset.data.labels[rows]
    return FoldResult(
        trial.seed,
        trial.fold,
        measure(labels, vote.confidences, threshold),
        measure_labels(labels, vote.confidences, threshold),
        vote.outlines,
        (rows, vote.confidences),
    )


def _with_progress(
    outcomes: _Outcomes, waiting: Sequence[Sequence[FoldTask]], design: Design, progress: Progress
) -> _Outcomes:
    for number, trials in enumerate(waiting, start=1):
        activity = f"Data set {number} of {len(waiting)}" if len(waiting) > 1 else "Growing chains"
        count = sum(design.count_chains(trial.method) for trial in trials)
        for done, outcome in enumerate(itertools.islice(outcomes, count), start=1):
            progress(activity, done / count)
            yield outcome
