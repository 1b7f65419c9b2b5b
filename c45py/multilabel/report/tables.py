"""An experiment's results as tables."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from typing import TypeVar

from c45py.learn.options import Options
from c45py.multilabel.experiment.run import Design, Result
from c45py.multilabel.measures import MEASURES
from c45py.multilabel.report.grid import Cell, Grid

DECIMALS = 4
"""Figures that agree to this many places are a tie, so the tables can be checked by eye."""
_OUTCOMES = {"Wins": 1, "Ties": 0, "Losses": -1}

T = TypeVar("T")
Rivals = Sequence[Result]
"""The results of one data set at one noise level: one learner's, or the two that are compared."""


def learner_name(options: Options) -> str:
    return "Credal C4.5" if options.credal else "C4.5"


def result_tables(results: Sequence[Result], design: Design) -> list[Grid]:
    """For one data set, a table for each noise level. For several, a table for each measure."""
    rivals = _runs(results, len(design.learners))
    by_dataset = _runs(rivals, len(design.noise))
    if len(by_dataset) == 1:
        return [_all_measures(level) for level in by_dataset[0]]
    tables = [_one_measure(key, by_dataset) for key in MEASURES]
    return [*tables, _scores(by_dataset)] if len(design.learners) > 1 else tables


def outcomes(key: str, means: Sequence[float]) -> list[int | None]:
    """For each of two rivals, 1 for a win, 0 for a tie and -1 for a loss. None where there is no contest."""
    if len(means) != 2 or any(map(math.isnan, means)):
        return [None] * len(means)
    first, second = (round(mean, DECIMALS) for mean in means)
    outcome = ((first > second) - (first < second)) * (1 if MEASURES[key].higher_is_better else -1)
    return [outcome, -outcome]


def _all_measures(rivals: Rivals) -> Grid:
    spread = len(rivals[0].folds) > 1
    headings = [("", "Measure"), ("", "Better")]
    for result in rivals:
        name = learner_name(result.options)
        headings += [(name, "Mean"), (name, "SD")] if spread else [("", name)]
    rows = []
    for key, measure in MEASURES.items():
        row = [Cell(measure.title), Cell(measure.better)]
        for cell, result in zip(_figures(key, _means(key, rivals)), rivals, strict=True):
            row += [cell, Cell(_figure(result.spread(key)))] if spread else [cell]
        rows.append(row)
    blocks = [rows]
    if len(rivals) > 1:
        contests = [outcomes(key, _means(key, rivals)) for key in MEASURES]
        blank = [Cell("")] * spread
        blocks.append(
            [
                [
                    Cell(name),
                    Cell(""),
                    *(cell for n in _tally(contests, wanted) for cell in (Cell(n), *blank)),
                ]
                for name, wanted in _OUTCOMES.items()
            ]
        )
    return Grid(f"{rivals[0].dataset.name}, {_noise(rivals)}", headings, blocks, text_columns=2)


def _one_measure(key: str, by_dataset: Sequence[Sequence[Rivals]]) -> Grid:
    headings = [("", "Data set")]
    for rivals in by_dataset[0]:
        headings += [(_noise(rivals), "Credal" if r.options.credal else "C4.5") for r in rivals]
    rows = [[Cell(levels[0][0].dataset.name)] for levels in by_dataset]
    overall = [Cell("Mean")]
    tallies = {name: [Cell(name)] for name in _OUTCOMES}
    for level in zip(*by_dataset, strict=True):
        means = [_means(key, rivals) for rivals in level]
        for row, pair in zip(rows, means, strict=True):
            row += _figures(key, pair)
        overall += _figures(key, [statistics.fmean(column) for column in zip(*means, strict=True)])
        for name, wanted in _OUTCOMES.items():
            tallies[name] += map(Cell, _tally([outcomes(key, pair) for pair in means], wanted))
    compared = len(by_dataset[0][0]) > 1
    title = f"{MEASURES[key].title} ({MEASURES[key].better} is better)"
    return Grid(title, headings, [rows, [overall, *(tallies.values() if compared else ())]])


def _scores(by_dataset: Sequence[Sequence[Rivals]]) -> Grid:
    """The second learner's record against the first."""
    levels = list(zip(*by_dataset, strict=True))

    def row(title: str, keys: Sequence[str]) -> list[Cell]:
        contests = (
            [outcomes(key, _means(key, rivals)) for rivals in level for key in keys] for level in levels
        )
        return [
            Cell(title),
            *(Cell(" / ".join(_tally(c, n)[1] for n in _OUTCOMES.values())) for c in contests),
        ]

    first, second = (learner_name(result.options) for result in levels[0][0])
    return Grid(
        f"{second} against {first}: wins / ties / losses",
        [("", "Measure"), *(("", _noise(level[0])) for level in levels)],
        [[row(measure.title, [key]) for key, measure in MEASURES.items()], [row("All", list(MEASURES))]],
    )


def _means(key: str, rivals: Rivals) -> list[float]:
    return [result.mean(key) for result in rivals]


def _figures(key: str, means: Sequence[float]) -> list[Cell]:
    return [Cell(_figure(mean), won == 1) for mean, won in zip(means, outcomes(key, means), strict=True)]


def _figure(value: float) -> str:
    return "n/a" if math.isnan(value) else f"{value:.{DECIMALS}f}"


def _tally(contests: Sequence[Sequence[int | None]], wanted: int) -> list[str]:
    """How often each rival had the outcome `wanted`."""
    return [str(column.count(wanted)) for column in zip(*contests, strict=True)]


def _noise(rivals: Rivals) -> str:
    return f"{rivals[0].noise:g}% noise"


def _runs(items: Sequence[T], length: int) -> list[Sequence[T]]:
    return [items[at : at + length] for at in range(0, len(items), length)]
