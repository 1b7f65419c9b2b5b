"""Predictions as CSV: an ensemble's for new cases, and an experiment's for its test cases."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from c45py.data.sparse import Values
from c45py.data.table import Integers
from c45py.export.csv_output import csv_text
from c45py.multilabel.data import UNKNOWN
from c45py.multilabel.ensemble import Ensemble
from c45py.multilabel.experiment.design import Design
from c45py.multilabel.experiment.results import Result
from c45py.multilabel.report.records import csv_value, identity

_CELLS_PER_BATCH = 1 << 18
_STEPS = 10**6
"""A confidence is printed in millionths."""


def predictions_csv(ensemble: Ensemble, values: Values, jobs: int | None) -> Iterator[tuple[str, float]]:
    """The CSV text in pieces, each with the share of the cases that is then done."""
    names, cases = ensemble.label_names, len(values)
    yield csv_text([[*names, *(f"confidence({name})" for name in names)]]), 0
    batch = max(1, _CELLS_PER_BATCH // len(names))
    lowest_on = math.ceil(round(ensemble.threshold * _STEPS, 6))
    row = ",".join(["%d"] * len(names) + ["%.6f"] * len(names)) + "\n"
    for start in range(0, cases, batch):
        confidences = ensemble.confidences(values[start : start + batch], jobs)
        on = confidences >= ensemble.threshold
        # Rounding must not carry a confidence across the threshold.
        raised, lowered = (
            confidences.clip(min=lowest_on / _STEPS),
            confidences.clip(max=(lowest_on - 1) / _STEPS),
        )
        text = "".join(row % tuple(case) for case in np.hstack([on, np.where(on, raised, lowered)]).tolist())
        yield text, (start + len(on)) / cases


def tested_cases_csv(results: Sequence[Result], design: Design) -> bytes:
    """A row for each test case of each result and seed. The confidences have every digit.

    The results must have kept their predictions. Each data set fills the columns of its own labels.
    """
    names = list(dict.fromkeys(name for result in results for name in result.dataset.data.label_names))
    heading = [*identity(results[0]), "noise_kind", "seed", "case", "fold"]
    pieces = [csv_text([heading + [f"{kind}({name})" for kind in ("true", "confidence") for name in names]])]
    place = {name: at for at, name in enumerate(names)}
    for result in results:
        places = np.array([place[name] for name in result.dataset.data.label_names], np.int32)
        for seed, repeat in result.by_seed().items():
            start = [*map(csv_value, identity(result).values()), design.noise_kind, seed]
            pieces.append(csv_text(start + row for row in sorted(_tested_cases(repeat, places, len(names)))))
    return "".join(pieces).encode("utf-8", "surrogateescape")


def _tested_cases(repeat: Result, places: Integers, width: int) -> Iterator[list[object]]:
    for fold in repeat.folds:
        assert fold.predictions is not None
        rows, confidences = fold.predictions
        labels = repeat.dataset.data.labels[rows]
        cells = np.full((len(rows), 2 * width), None, object)
        cells[:, places] = np.where(labels == UNKNOWN, "", labels.astype(str))
        cells[:, width + places] = confidences
        for case, row in zip(rows.tolist(), cells.tolist(), strict=True):
            yield [case + 1, fold.fold + 1, *row]
