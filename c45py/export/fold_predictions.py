"""A cross-validation's predictions as CSV, for ``--save-predictions``."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from c45py.data.schema import Schema
from c45py.export.csv_output import csv_cells, csv_text
from c45py.export.predictions import CELLS_PER_PIECE, GIVEN, probability_headings, unused_heading
from c45py.learn.out_of_fold import OutOfFold


def fold_predictions_csv(
    repeats: Sequence[OutOfFold], schema: Schema, kept: Mapping[str, Sequence[str]]
) -> Iterator[str]:
    """The text in pieces, with a line for each case in each repeat. `kept` has a cell for each table row.

    As under ``--predict``, the prediction has the name of the class column, and the true class is "(given)".
    """
    kept = {name: cells for name, cells in kept.items() if name != schema.target}
    yield csv_text([_headings(repeats, schema, list(kept))])
    names = csv_cells(schema.classes)
    step = max(1, CELLS_PER_PIECE // len(names))
    for number, repeat in enumerate(repeats, start=1):
        for start in range(0, len(repeat.rows), step):
            piece = slice(start, start + step)
            rows = repeat.rows[piece].tolist()
            columns = [[cells[row] for row in rows] for cells in kept.values()]
            columns.append([str(case) for case in repeat.numbers[piece].tolist()])
            if len(repeats) > 1:
                columns.append([str(number)] * len(rows))
            columns.append([str(fold + 1) for fold in repeat.folds[piece].tolist()])
            columns.append([names[label] for label in repeat.predicted[piece].tolist()])
            if repeat.scores is not None:
                chances = repeat.probabilities(len(names), piece.start, piece.stop).tolist()
                columns.append([",".join(f"{chance:.6g}" for chance in row) for row in chances])
            columns.append([names[label] for label in repeat.actual[piece].tolist()])
            yield "".join(",".join(line) + "\n" for line in zip(*columns, strict=True))


def _headings(repeats: Sequence[OutOfFold], schema: Schema, kept: Sequence[str]) -> list[str]:
    places = ["case", "repeat", "fold"] if len(repeats) > 1 else ["case", "fold"]
    headings = [*places, unused_heading(schema.target, " (predicted)", places)]
    if repeats[0].scores is not None:
        headings += probability_headings(schema)
    headings.append(unused_heading(schema.target, GIVEN, headings))
    for at, name in enumerate(kept):
        headings.insert(at, unused_heading(name, GIVEN, headings))
    return headings
