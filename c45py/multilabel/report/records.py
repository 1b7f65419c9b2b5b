"""An experiment's results and an ensemble's predictions, for other programs to read."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from c45py.data.table import Floats
from c45py.export.csv_output import csv_text
from c45py.multilabel.data import THRESHOLD
from c45py.multilabel.ensemble import Ensemble
from c45py.multilabel.experiment.run import Design, Result
from c45py.multilabel.measures import MEASURES
from c45py.version import VERSION

JSON_VERSION = 1
_CELLS_PER_BATCH = 1 << 18


def results_json(results: Sequence[Result], design: Design, verbose: bool) -> str:
    document = {
        "format_version": JSON_VERSION,
        "c45py_version": VERSION,
        "better": {key: measure.better for key, measure in MEASURES.items()},
        "results": [_record(result, design) | (_chains(result) if verbose else {}) for result in results],
    }
    return json.dumps(document, indent=2, allow_nan=False) + "\n"


def results_csv(results: Sequence[Result], design: Design) -> str:
    heading = ["data", "method", "credal", "noise", "folds", *MEASURES, *(f"{key}_sd" for key in MEASURES)]
    rows: list[Sequence[Any]] = [heading]
    for result in results:
        figures = [*result.means().values(), *map(result.spread, MEASURES)]
        rows.append(
            [result.dataset.name, design.method, str(result.options.credal).lower(), _level(result.noise)]
            + [len(result.folds), *("" if math.isnan(figure) else figure for figure in figures)]
        )
    return csv_text(rows)


def predictions_csv(ensemble: Ensemble, values: Floats, jobs: int | None) -> Iterator[tuple[str, float]]:
    """The CSV text in pieces, each with the share of the cases that is then done."""
    names = ensemble.label_names
    yield csv_text([[*names, *(f"confidence({name})" for name in names)]]), 0
    batch = max(1, _CELLS_PER_BATCH // len(names))
    for start in range(0, len(values), batch):
        confidences = ensemble.confidences(values[start : start + batch], jobs)
        on = confidences >= THRESHOLD
        # Rounding must not carry a confidence across the threshold.
        shown = np.where(on, confidences, np.minimum(confidences, THRESHOLD - 1e-6))
        row = ",".join(["%d"] * len(names) + ["%.6f"] * len(names)) + "\n"
        text = "".join(row % tuple(case) for case in np.hstack([on, shown]).tolist())
        yield text, (start + len(on)) / len(values)


def _record(result: Result, design: Design) -> dict[str, Any]:
    dataset, options = result.dataset, result.options
    return {
        "data": dataset.name,
        "method": design.method,
        "credal": options.credal,
        "noise": _level(result.noise),
        "measures": _figures(result.means()),
        "spread": _figures({key: result.spread(key) for key in MEASURES}),
        "folds": [_figures(fold) for fold in result.folds],
        "settings": {
            "files": dataset.files,
            "cases": len(dataset.data),
            "labels": dataset.data.label_names,
            "labels_from": dataset.label_source,
            "ignored": [a.name for a in dataset.data.attributes if a.kind == "ignored"],
            "discrete": dataset.made_discrete,
            "folds": len(result.folds),
            "chains": design.chains,
            "seed": design.seed,
            "gain": options.gain,
            "subsets": options.subsets,
            "min_cases": options.min_cases_or_default,
            "keep_min_cases": options.keep_min_cases,
            "confidence": options.confidence,
            "credal_s": options.credal_s,
        },
    }


def _chains(result: Result) -> dict[str, Any]:
    names = result.dataset.data.label_names
    return {
        "chains": [
            [{"order": [names[label] for label in chain.order], "nodes": chain.sizes} for chain in fold]
            for fold in result.outlines
        ]
    }


def _figures(figures: dict[str, float]) -> dict[str, float | None]:
    return {key: None if math.isnan(figure) else figure for key, figure in figures.items()}


def _level(noise: float) -> float:
    return int(noise) if noise == int(noise) else noise
