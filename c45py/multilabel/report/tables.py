"""An experiment's results as tables."""

from __future__ import annotations

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from c45py.multilabel.experiment.design import Design
from c45py.multilabel.experiment.results import Result
from c45py.multilabel.experiment.significance import Comparison
from c45py.multilabel.measures import LABEL_MEASURES, MEASURES
from c45py.multilabel.report.contests import (
    DECIMALS,
    OUTCOMES,
    Rivals,
    contest,
    figure,
    marked_figures,
    score,
    tally,
)
from c45py.multilabel.report.grid import Grid, GridCell
from c45py.multilabel.report.names import learner_name, method_name, noise_name, rival_name, seeds_name

T = TypeVar("T")
_ByDataset = Sequence[Sequence[Rivals]]
"""For each data set, the rivals at each level of noise."""


def result_tables(
    results: Sequence[Result], design: Design, comparisons: Sequence[Comparison] = (), per_label: bool = False
) -> list[Grid]:
    """Methods stand side by side, unless learners do. Each method then has tables of its own."""
    tables = []
    for methods in [(method,) for method in design.methods] if design.compares else [design.methods]:
        part = replace(design, methods=methods)
        chosen = [result for result in results if result.method in methods]
        found = list(_measure_tables(chosen, part))
        found += [significance_table(each, design) for each in comparisons if each.method in methods]
        found += [_labels(result, part) for result in chosen if per_label]
        heading = f"{method_name(methods[0], design.chains)}: " if methods != design.methods else ""
        for grid in found:
            key = " ".join([*methods, design.noise_kind, grid.key])
            tables.append(replace(grid, title=heading + grid.title, key=key, context=_context(part)))
    return tables


def significance_table(comparison: Comparison, design: Design) -> Grid:
    ahead = {-1: learner_name(design.learners[0]), 0: "neither", 1: learner_name(design.learners[1])}
    rows = [
        [
            GridCell(MEASURES[key].title),
            GridCell(ahead[verdict.lead]),
            *map(_p_value, (verdict.p, verdict.holm_p)),
        ]
        for key, verdict in comparison.verdicts.items()
    ]
    return Grid(
        f"Wilcoxon signed-rank test over {comparison.datasets:,} data sets, {noise_name(comparison.noise)}",
        [("", heading) for heading in ("Measure", "Ranks favour", "p", "Holm p")],
        [rows],
        text_columns=2,
        key=f"wilcoxon {comparison.noise:g}",
    )


def _measure_tables(results: Sequence[Result], design: Design) -> Iterator[Grid]:
    """For one data set, a table for each noise level. For several, a table for each measure."""
    by_dataset = _runs(_runs(results, len(design.methods) * len(design.learners)), len(design.noise))
    if len(by_dataset) == 1:
        yield from (_all_measures(rivals, design) for rivals in by_dataset[0])
    else:
        yield from (_one_measure(key, by_dataset, design) for key in MEASURES)
    if design.compares and (len(by_dataset) > 1 or design.repeats > 1):
        yield _scores(by_dataset, design)


def _all_measures(rivals: Rivals, design: Design) -> Grid:
    has_spread = len(rivals[0].folds) > 1
    spread, spread_name = (Result.seed_spread, "Seed SD") if design.repeats > 1 else (Result.spread, "SD")
    headings = [("", "Measure"), ("", "Better")]
    for result in rivals:
        name = rival_name(result, design)
        headings += [(name, "Mean"), (name, spread_name)] if has_spread else [("", name)]
    rows = []
    for key, measure in MEASURES.items():
        row = [GridCell(measure.title), GridCell(measure.better)]
        for cell, result in zip(marked_figures(key, _means(key, rivals)), rivals, strict=True):
            row += [cell, GridCell(figure(spread(result, key)))] if has_spread else [cell]
        rows.append(row)
    contests, blank = [contest(key, rivals) for key in MEASURES], [GridCell("")] * has_spread
    tallies = [
        [
            GridCell(name),
            GridCell(""),
            *(cell for n in tally(contests, wanted) for cell in (GridCell(str(n)), *blank)),
        ]
        for name, wanted in OUTCOMES.items()
    ]
    name, noise = rivals[0].dataset.name, rivals[0].noise
    blocks = [rows, tallies] if len(rivals) > 1 else [rows]
    return Grid(f"{name}, {noise_name(noise)}", headings, blocks, text_columns=2, key=f"{name} {noise:g}")


def _one_measure(key: str, by_dataset: _ByDataset, design: Design) -> Grid:
    headings = [("", "Data set")]
    for rivals in by_dataset[0]:
        headings += [(noise_name(result.noise), _short_name(result, design)) for result in rivals]
    rows = [[GridCell(levels[0][0].dataset.name)] for levels in by_dataset]
    overall = [GridCell("Mean")]
    tallies = {name: [GridCell(name)] for name in OUTCOMES}
    for level in zip(*by_dataset, strict=True):
        means = [_means(key, rivals) for rivals in level]
        for row, rival_means in zip(rows, means, strict=True):
            row += marked_figures(key, rival_means)
        overall += marked_figures(key, [statistics.fmean(column) for column in zip(*means, strict=True)])
        for name, wanted in OUTCOMES.items():
            tallies[name] += (GridCell(str(n)) for n in tally([contest(key, each) for each in level], wanted))
    blocks = [rows, [overall, *(tallies.values() if len(by_dataset[0][0]) > 1 else ())]]
    if design.repeats > 1:
        blocks.append([_seed_spreads(key, levels) for levels in by_dataset])
    return Grid(f"{MEASURES[key].title} ({MEASURES[key].better} is better)", headings, blocks, key=key)


def _seed_spreads(key: str, levels: Sequence[Rivals]) -> list[GridCell]:
    spreads = (result.seed_spread(key) for rivals in levels for result in rivals)
    return [
        GridCell(f"Seed SD, {levels[0][0].dataset.name}"),
        *(GridCell(figure(spread)) for spread in spreads),
    ]


def _scores(by_dataset: _ByDataset, design: Design) -> Grid:
    """The second learner's record against the first: on the means, then on each seed alone."""
    levels = list(zip(*by_dataset, strict=True))
    blocks = [
        [
            [GridCell(each.title), *(GridCell(score(at, [key])) for at in levels)]
            for key, each in MEASURES.items()
        ],
        [[GridCell("All"), *(GridCell(score(level)) for level in levels)]],
    ]
    if design.repeats > 1:
        repeats = [[[result.by_seed() for result in pair] for pair in level] for level in levels]
        blocks.append(
            [
                [
                    GridCell(f"All, seed {seed}"),
                    *(GridCell(score((a[seed], b[seed]) for a, b in at)) for at in repeats),
                ]
                for seed in design.seeds
            ]
        )
    first, second = map(learner_name, design.learners)
    return Grid(
        f"{second} against {first}: wins / ties / losses",
        [("", "Measure"), *(("", noise_name(noise)) for noise in design.noise)],
        blocks if len(by_dataset) > 1 else blocks[1:],
        key="wins",
    )


def _labels(result: Result, design: Design) -> Grid:
    rows = [
        [
            GridCell(name),
            GridCell(f"{found['cases']:,}"),
            *(GridCell(figure(found[key])) for key in LABEL_MEASURES),
        ]
        + [GridCell(f"{found['idle_folds']:,}")]
        for name, found in result.by_label().items()
    ]
    headings = [
        "Label",
        "Cases",
        *(MEASURES[key].title.removesuffix(" loss") for key in LABEL_MEASURES),
        "Idle",
    ]
    title = f"{result.dataset.name}, {noise_name(result.noise)}, {rival_name(result, design)}, by label"
    return Grid(title, [("", heading) for heading in headings], [rows], key=title)


def _context(design: Design) -> str:
    methods = ", ".join(method_name(method, design.chains) for method in design.methods)
    return f"{methods}; {design.noise_kind} label noise; {seeds_name(design)}."


def _short_name(result: Result, design: Design) -> str:
    return result.method if len(design.methods) > 1 else "Credal" if result.options.credal else "C4.5"


def _means(key: str, rivals: Rivals) -> list[float]:
    return [result.mean(key) for result in rivals]


def _p_value(p: float) -> GridCell:
    return GridCell(figure(p) if p >= 10**-DECIMALS else f"{p:.1e}")


def _runs(items: Sequence[T], length: int) -> list[Sequence[T]]:
    return [items[at : at + length] for at in range(0, len(items), length)]
