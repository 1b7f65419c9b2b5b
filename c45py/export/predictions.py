"""A model's predictions as CSV."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from c45py.data.schema import Schema
from c45py.data.sparse import Values
from c45py.data.table import Integers
from c45py.export.csv_output import csv_cell, csv_cells, csv_text
from c45py.export.paths import path_texts
from c45py.tree.probabilities import predictions_and_probabilities
from c45py.tree.tree import Tree

CELLS_PER_PIECE = 1 << 18
_MOST_EXPLAINED_AT_ONCE = 1 << 16
GIVEN = " (given)"


class Predictor(NamedTuple):
    """What a tree or a rule set has to say of some cases."""

    schema: Schema
    columns: Sequence[str]
    """The headings of the cells that follow the class."""
    answer: Callable[[Values], tuple[Integers, list[str]]]
    """Each case's class, and its line of CSV without the line end: the class's name, then `columns`."""
    explain: Callable[[Values], list[str]]
    """Why each case gets its class, as plain text."""
    locate: Callable[[Values], Integers] | None = None
    """Each case's segment, if that column is wanted."""


def tree_predictor(tree: Tree, jobs: int | None) -> Predictor:
    columns = probability_headings(tree.schema)
    return Predictor(tree.schema, columns, partial(_tree_answers, tree, jobs), partial(path_texts, tree))


def probability_headings(schema: Schema) -> list[str]:
    return [f"P({name})" for name in schema.classes]


def predictions_header(predictor: Predictor, kept: Sequence[str], explained: bool) -> str:
    """A kept column that has the name of one of the others, as the true class does, is marked "(given)"."""
    headings = [predictor.schema.target, *predictor.columns]
    if predictor.locate is not None:
        headings.append(unused_heading("segment", " (number)", headings))
    if explained:
        headings.append(unused_heading("path", " (explained)", headings))
    for at, name in enumerate(kept):
        headings.insert(at, unused_heading(name, GIVEN, headings))
    return csv_text([headings])


def prediction_rows(
    predictor: Predictor, values: Values, kept: Mapping[str, Sequence[str]], explained: bool
) -> Iterator[tuple[str, Integers]]:
    """The lines for some cases at a time, with their predicted classes. `kept` holds cells of CSV."""
    step = CELLS_PER_PIECE // len(predictor.schema.classes)
    step = min(step, _MOST_EXPLAINED_AT_ONCE) if explained else step
    for start in range(0, len(values), step):
        piece = slice(start, start + step)
        classes, lines = predictor.answer(values[piece])
        columns = [*(cells[piece] for cells in kept.values()), lines]
        if predictor.locate is not None:
            columns.append(list(map(str, predictor.locate(values[piece]).tolist())))
        if explained:
            columns.append(csv_cells(predictor.explain(values[piece])))
        if len(columns) > 1:
            lines = list(map(",".join, zip(*columns, strict=True)))
        yield "\n".join(lines) + "\n", classes


def unused_heading(name: str, mark: str, taken: Sequence[str]) -> str:
    while name in taken:
        name += mark
    return name


def _tree_answers(tree: Tree, jobs: int | None, values: Values) -> tuple[Integers, list[str]]:
    names = tree.schema.classes
    classes, chances = predictions_and_probabilities(tree, values, jobs)
    # The cases that reach one leaf have one line, which is worded once.
    as_bytes = chances.view(f"V{chances.itemsize * len(names)}").ravel()
    _, firsts, line_of = np.unique(as_bytes, return_index=True, return_inverse=True)
    lines = [
        (csv_cell(names[classes[at]]) or '""') + "".join(f",{p:.6g}" for p in chances[at].tolist())
        for at in firsts
    ]
    return classes, [lines[at] for at in line_of.tolist()]
