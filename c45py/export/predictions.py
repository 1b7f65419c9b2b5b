"""A tree's predictions as CSV."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from c45py.data.table import Floats, Integers
from c45py.export.csv_output import csv_text
from c45py.tree.probabilities import probabilities
from c45py.tree.tree import Tree
from c45py.tree.winner import winning_class

_CELLS_PER_PIECE = 1 << 18


def predictions_header(tree: Tree) -> str:
    return csv_text([[tree.schema.target, *(f"P({name})" for name in tree.schema.classes)]])


def prediction_rows(tree: Tree, values: Floats, jobs: int | None) -> Iterator[tuple[str, Integers]]:
    """The lines for some cases at a time, with those cases' predicted classes."""
    names = tree.schema.classes
    step = _CELLS_PER_PIECE // len(names)
    for start in range(0, len(values), step):
        chances = probabilities(tree, values[start : start + step], jobs)
        classes = winning_class(chances).astype(np.int32)
        # The cases that reach one leaf have one line, which is worded once.
        as_bytes = chances.view(f"V{chances.itemsize * len(names)}").ravel()
        _, firsts, line_of = np.unique(as_bytes, return_index=True, return_inverse=True)
        lines = [
            csv_text([[names[classes[at]]]])[:-1] + "".join(f",{p:.6g}" for p in chances[at].tolist()) + "\n"
            for at in firsts
        ]
        yield "".join([lines[at] for at in line_of.tolist()]), classes
