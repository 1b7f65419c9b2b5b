"""The tables of errors that close the classic report."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from c45py.data.table import Table
from c45py.learn.observer import Fit
from c45py.tree.counts import true_nodes
from c45py.tree.tree import Tree
from c45py.wording import printable

MOST_CLASSES_IN_MATRIX = 21


def evaluation_text(fit: Fit, cases: Table, jobs: int | None, with_matrix: bool = False) -> str:
    """Each trial's size and errors before and after pruning, under hard thresholds."""
    several = len(fit.trials) > 1
    lines = [
        "",
        ("Trial" if several else "") + "\t Before Pruning           After Pruning",
        ("-----" if several else "") + "\t----------------   ---------------------------",
        "\tSize      Errors   Size      Errors   Estimate",
        "",
    ]
    matrix = ""
    for number, trial in enumerate(fit.trials):
        before = trial.unpruned.classify(cases.values, jobs)
        after = before if trial.pruned is trial.unpruned else trial.pruned.classify(cases.values, jobs)
        root = true_nodes(trial.pruned).nodes[0]
        estimate = np.float32(100) * root["errors"] / root["items"]
        lines.append(
            (f"{number:4d}" if several else "")
            + f"\t{len(trial.unpruned):4d}  {_errors(before, cases)}"
            + f"   {len(trial.pruned):4d}  {_errors(after, cases)}    ({float(estimate):4.1f}%)"
            + ("   <<" if number == fit.best else "")
        )
        if with_matrix and number == fit.best:
            matrix = matrix_text(after, cases)
    return "\n".join(lines) + "\n" + matrix


def saved_evaluation_text(tree: Tree, cases: Table, jobs: int | None) -> str:
    """The same for a saved tree, whose form before pruning is not at hand."""
    predicted = tree.classify(cases.values, jobs)
    return (
        f"Evaluation on test data ({len(cases)} items):\n\n\tSize      Errors\n\t----------------\n"
        f"\t{len(tree):4d}  {_errors(predicted, cases)}\n{matrix_text(predicted, cases, widen=True)}"
    )


def _errors(predicted: Any, cases: Table) -> str:
    count = int(np.count_nonzero(predicted != cases.classes))
    return f"{count:3d}({100 * count / max(len(cases), 1):4.1f}%)"


def matrix_text(predicted: Any, cases: Table, widen: bool = False) -> str:
    names = cases.schema.classes
    if len(names) > MOST_CLASSES_IN_MATRIX:
        return ""
    counts = np.bincount(cases.classes * len(names) + predicted, minlength=len(names) ** 2)
    return confusion_text(counts.reshape(len(names), len(names)), names, widen)


def column_width(largest: int, usual: int) -> int:
    """The `usual` width of a column of counts, or more where a space would not be left before the largest."""
    return max(usual, len(str(largest)) + 1)


def confusion_text(matrix: Any, class_names: Sequence[str], widen: bool = False) -> str:
    """A row for each true class. Nothing for more classes than Release 8 shows.

    In Release 8's own reports large counts run together. Any other report should `widen` the columns.
    """
    if len(class_names) > MOST_CLASSES_IN_MATRIX:
        return ""
    width = column_width(int(matrix.max()), 5) if widen else 5
    letters = [f"({chr(ord('a') + index)})" for index in range(len(class_names))]
    text = "\n\n\t" + "".join(letter.rjust(width) for letter in letters) + "\t<-classified as\n"
    text += "\t" + (" " + "-" * (width - 1)) * len(letters) + "\n"
    for letter, name, row in zip(letters, class_names, matrix, strict=True):
        cells = "".join(f"{int(count) or '':>{width}}" for count in row)
        text += f"\t{cells}\t{letter}: class {printable(name)}\n"
    return text + "\n"
