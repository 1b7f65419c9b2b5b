"""A cross-validation as text, in the manner of the classic evaluation."""

from __future__ import annotations

import statistics
from collections.abc import Sequence

from c45py.learn.cross_validation import CrossValidation, Fold
from c45py.report.evaluation import confusion_text
from c45py.report.statistics import cost_line, statistics_text


def cross_validation_text(result: CrossValidation) -> str:
    """A row for each fold or, if the folds were dealt several times, for each repeat."""
    table = _fold_lines(result.folds) if result.repeats == 1 else _repeat_lines(_by_repeat(result))
    lines = "".join(f"\t{line}\n" if line else "\n" for line in [*table, "", *_summary_lines(result)])
    matrix = confusion_text(result.confusion, result.classes, widen=True)
    return f"\nCross-validation ({_design(result)}):\n\n{lines}{matrix}"


def cross_validation_statistics(result: CrossValidation) -> str:
    """What ``--stats`` adds. The text before it has already given the mean cost."""
    assert result.evaluation is not None
    subject = f"the {len(result.folds)} folds of the cross-validation"
    if result.repeats > 1:
        subject += f", which test each case {result.repeats} times"
    return statistics_text(result.evaluation, subject, with_cost=False)


def _design(result: CrossValidation) -> str:
    first = _by_repeat(result)[0]
    repeats = f"{result.repeats} repeats of " if result.repeats > 1 else ""
    groups = f" in {result.groups} groups" if result.groups else ""
    noise = f", {result.noise:g}% class noise in training" if result.noise else ""
    return f"{repeats}{len(first)} stratified folds, {_cases(first)} items{groups}, seed {result.seed}{noise}"


def _fold_lines(folds: Sequence[Fold]) -> list[str]:
    lines = ["Fold    Items     Size          Errors", "----    -----     ----    ------------"]
    for number, fold in enumerate(folds, start=1):
        lines.append(f"{number:4d} {fold.cases:8d} {fold.size:8d} {_errors_cell([fold])}")
    return lines


def _repeat_lines(repeats: Sequence[Sequence[Fold]]) -> list[str]:
    lines = ["Repeat    Items  Mean size          Errors", "------    -----  ---------    ------------"]
    for number, folds in enumerate(repeats, start=1):
        size = statistics.fmean(fold.size for fold in folds)
        lines.append(f"{number:6d} {_cases(folds):8d} {size:10.1f} {_errors_cell(folds)}")
    return lines


def _summary_lines(result: CrossValidation) -> list[str]:
    share = f"{_errors(result.folds)} of {_cases(result.folds)}"
    error = f"Error rate {result.error:.1%} ({share}), standard deviation {result.error_sd:.1%}"
    if result.repeats > 1:
        rates = [_errors(folds) / _cases(folds) for folds in _by_repeat(result)]
        error += f" between folds and {statistics.stdev(rates):.1%} between repeats"
    size = "Tree size" if result.kind == "tree" else "Number of rules"
    lines = [error, f"{size} {result.size:.1f}, standard deviation {result.size_sd:.1f}"]
    if result.evaluation and result.evaluation.costs:
        lines.append(cost_line(result.evaluation))
    return lines


def _by_repeat(result: CrossValidation) -> list[tuple[Fold, ...]]:
    count = len(result.folds) // result.repeats
    return [result.folds[start : start + count] for start in range(0, len(result.folds), count)]


def _errors_cell(folds: Sequence[Fold]) -> str:
    return f"{_errors(folds):7d}({100 * _errors(folds) / _cases(folds):5.1f}%)"


def _cases(folds: Sequence[Fold]) -> int:
    return sum(fold.cases for fold in folds)


def _errors(folds: Sequence[Fold]) -> int:
    return sum(fold.errors for fold in folds)
