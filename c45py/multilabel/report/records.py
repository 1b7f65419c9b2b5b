"""An experiment's results as JSON and CSV, for other programs to read."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.export.csv_output import csv_text
from c45py.learn.options import chain_options
from c45py.multilabel.experiment.design import Design
from c45py.multilabel.experiment.results import Result
from c45py.multilabel.experiment.significance import Comparison
from c45py.multilabel.measures import MEASURES
from c45py.version import VERSION

JSON_VERSION = 1
_LEADS = {-1: "c45", 0: None, 1: "credal"}


def results_json(
    results: Sequence[Result],
    design: Design,
    reading: ReadOptions = DEFAULT_READING,
    comparisons: Sequence[Comparison] = (),
    *,
    per_label: bool = False,
    verbose: bool = False,
) -> str:
    document: dict[str, Any] = {
        "format_version": JSON_VERSION,
        "c45py_version": VERSION,
        "better": {key: measure.better for key, measure in MEASURES.items()},
        "results": [_record(result, design, reading, per_label, verbose) for result in results],
    }
    if comparisons:
        document["comparisons"] = [_comparison(comparison, design) for comparison in comparisons]
    return json.dumps(document, indent=2, allow_nan=False) + "\n"


def results_csv(
    results: Sequence[Result], design: Design, reading: ReadOptions = DEFAULT_READING, per_label: bool = False
) -> str:
    """A label's row has its figures in columns of their own, and leaves those of the 16 measures empty."""
    rows = []
    for result in results:
        settings = _settings(result, design, reading)
        names = identity(result) | {"folds": settings.pop("folds")}
        spreads = {f"{key}_sd": result.spread(key) for key in MEASURES}
        figures, settings = result.means() | spreads, settings | {"c45py_version": VERSION}
        seed_spreads = {f"{key}_seed_sd": result.seed_spread(key) for key in MEASURES if design.repeats > 1}
        rows.append(names | figures | settings | seed_spreads)
        for label, found in result.by_label().items() if per_label else ():
            rows.append(names | settings | {"label": label} | {f"label_{key}": found[key] for key in found})
    heading = list(dict.fromkeys(key for row in rows for key in row))
    return csv_text([heading, *([csv_value(row.get(key)) for key in heading] for row in rows)])


def identity(result: Result) -> dict[str, Any]:
    """What tells one result of an experiment from the others."""
    name, credal = result.dataset.name, result.options.credal
    return {"data": name, "method": result.method, "credal": credal, "noise": _level(result.noise)}


def csv_value(value: object) -> object:
    """A list of names is written as the command line takes it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (list, tuple)):
        return _name_list(value)
    return None if isinstance(value, float) and math.isnan(value) else value


def _name_list(names: Iterable[str]) -> str:
    quoted = ['"' + name.replace('"', '""') + '"' if {",", '"'} & set(name) else name for name in names]
    # A lone number would be taken for a count of columns.
    return ",".join(quoted) + ("," if len(quoted) == 1 and quoted[0].lstrip("+-").isdecimal() else "")


def _record(
    result: Result, design: Design, reading: ReadOptions, per_label: bool, verbose: bool
) -> dict[str, Any]:
    record = identity(result) | {
        "measures": _figures(result.means()),
        "spread": _figures({key: result.spread(key) for key in MEASURES}),
        "folds": [_figures(fold.measures) for fold in result.folds],
        "settings": _settings(result, design, reading),
        "noise_kind": design.noise_kind,
    }
    if design.repeats > 1:
        record["seed_spread"] = _figures({key: result.seed_spread(key) for key in MEASURES})
        record["seeds"] = [
            {"seed": seed, "measures": _figures(repeat.means())} for seed, repeat in result.by_seed().items()
        ]
    if per_label:
        record["per_label"] = {label: _figures(found) for label, found in result.by_label().items()}
    if verbose:
        names = result.dataset.data.label_names
        record["chains"] = [
            [{"order": [names[at] for at in chain.order], "nodes": chain.sizes} for chain in fold.outlines]
            for fold in result.folds
        ]
    return record


def _settings(result: Result, design: Design, reading: ReadOptions) -> dict[str, Any]:
    dataset, options = result.dataset, result.options
    # `identity` says which learner it is, and the seed is the design's.
    learning = {name: getattr(options, name) for name in chain_options() if name not in ("credal", "seed")}
    return {
        "files": dataset.files,
        "cases": len(dataset.data),
        "labels": dataset.data.label_names,
        "labels_from": dataset.label_source,
        "ignored": [a.name for a in dataset.data.attributes if a.kind == "ignored"],
        "discrete": dataset.made_discrete,
        "folds": design.count_folds(dataset),
        "chains": design.count_chains(result.method),
        "seed": design.seed,
        **learning,
        "min_cases": options.min_cases_or_default,
        "noise_kind": design.noise_kind,
        "repeats": design.repeats,
        "stratify": design.stratify,
        "threshold": design.threshold,
        "continuous": reading.continuous,
        "header": reading.header,
        "separator": reading.separator,
        "encoding": reading.encoding,
        **_cell_settings(reading),
    }


def _cell_settings(reading: ReadOptions) -> dict[str, Any]:
    """The options on how cells are written that were given, as the command line takes them."""
    levels_of = reading.ordered if isinstance(reading.ordered, Mapping) else dict.fromkeys(reading.ordered)
    settings = {
        "ordered": [f"{name}={_name_list(levels)}" if levels else name for name, levels in levels_of.items()],
        "date_format": reading.date_format,
        "decimal_mark": reading.decimal_mark,
        "unknown": reading.unknown,
    }
    return {name: value for name, value in settings.items() if value}


def _comparison(comparison: Comparison, design: Design) -> dict[str, Any]:
    return {
        "method": comparison.method,
        "noise": _level(comparison.noise),
        "noise_kind": design.noise_kind,
        "data_sets": comparison.datasets,
        "wilcoxon": {
            key: {"favours": _LEADS[verdict.lead], "p": verdict.p, "holm_p": verdict.holm_p}
            for key, verdict in comparison.verdicts.items()
        },
    }


def _figures(figures: Mapping[str, float]) -> dict[str, float | None]:
    return {key: None if math.isnan(figure) else figure for key, figure in figures.items()}


def _level(noise: float) -> float:
    return int(noise) if noise == int(noise) else noise
