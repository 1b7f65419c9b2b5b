"""A cross-validation as text, in the manner of the classic evaluation."""

from __future__ import annotations

from c45py.learn.cross_validation import CrossValidation
from c45py.report.evaluation import confusion_text


def cross_validation_text(result: CrossValidation) -> str:
    noise, seed = result.noise, result.seed
    size = "Tree size" if result.kind == "tree" else "Number of rules"
    cases = sum(fold.cases for fold in result.folds)
    errors = sum(fold.errors for fold in result.folds)
    noisy = f", {noise:g}% class noise in training" if noise else ""
    lines = [
        f"\nCross-validation ({len(result.folds)} stratified folds, {cases} items, seed {seed}{noisy}):\n",
        "\tFold    Items     Size          Errors",
        "\t----    -----     ----    ------------",
    ]
    for number, fold in enumerate(result.folds, start=1):
        rate = 100 * fold.errors / fold.cases
        lines.append(f"\t{number:4d} {fold.cases:8d} {fold.size:8d} {fold.errors:7d}({rate:5.1f}%)")
    lines += [
        f"\n\tError rate {result.error:.1%} ({errors} of {cases}), standard deviation {result.error_sd:.1%}",
        f"\t{size} {result.size:.1f}, standard deviation {result.size_sd:.1f}",
    ]
    return "\n".join(lines) + "\n" + confusion_text(result.confusion, result.classes, widen=True)
