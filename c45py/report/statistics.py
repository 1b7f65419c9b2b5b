"""An `Evaluation` as text, for ``--stats``."""

from __future__ import annotations

import math
from collections.abc import Sequence

from c45py.learn.evaluation import (
    Cell,
    Evaluation,
    class_stakes,
    class_totals,
    filled_cells,
    is_cross_validated,
)
from c45py.report.columns import GAP, UNDEFINED, aligned
from c45py.wording import printable

_MOST_MATRIX_WIDTH = 100


def statistics_text(
    evaluation: Evaluation, subject: str = "", held_out: bool = True, with_cost: bool = True
) -> str:
    """`subject` says which cases were evaluated, as "test data" does. Only `held_out` cases get an interval.

    Names end their lines, so that long ones and wide characters cannot disturb a column.
    """
    if not subject:
        subject = "the folds of the cross-validation" if is_cross_validated(evaluation) else "the given data"
    right = evaluation.cases - evaluation.errors
    overall = [
        f"Accuracy  {figure_text(evaluation.accuracy)}  ({right} of {evaluation.cases})",
        f"Kappa     {figure_text(evaluation.kappa)}",
    ]
    if math.isnan(evaluation.kappa):
        overall[1] += "    (undefined: all cases and predictions are of one class)"
    if held_out:
        overall.append(_interval_line(evaluation))
    if evaluation.costs and with_cost:
        overall.append(cost_line(evaluation))
    sections = [
        overall,
        _class_lines(evaluation),
        _confusion_lines(evaluation),
        _importance_lines(evaluation),
    ]
    body = "\n".join("".join(f"\t{line}\n" for line in section) for section in sections)
    return f"\nStatistics on {subject} ({evaluation.cases} items):\n\n{body}"


def _interval_line(evaluation: Evaluation) -> str:
    low, high = map(figure_text, evaluation.error_interval)
    error = evaluation.errors / evaluation.cases if evaluation.cases else math.nan
    return f"Error     {figure_text(error)}  (95% interval {low} to {high})"


def cost_line(evaluation: Evaluation) -> str:
    """The mean cost, beside that of the best constant guess."""
    stakes = class_stakes(evaluation)
    guess = printable(max(stakes, key=stakes.__getitem__))
    return (
        f"Mean cost {cost_text(evaluation.mean_cost)}, against {cost_text(evaluation.constant_cost)}"
        f" for the best constant guess (always {guess})"
    )


def cost_text(cost: float) -> str:
    """Costs come in any unit, so a small one keeps three digits."""
    return f"{cost:.3g}" if 0 < cost < 0.01 else figure_text(cost)


def _class_lines(evaluation: Evaluation) -> list[str]:
    columns = {"Precision": evaluation.precision, "Recall": evaluation.recall, "F1": evaluation.f1}
    if (areas := evaluation.roc_area) is not None:
        columns["ROC area"] = areas
    rows = [
        [str(total.actual), *(figure_text(column[name]) for column in columns.values()), printable(name)]
        for name, total in class_totals(evaluation).items()
    ]
    lines = aligned(["Cases", *columns, "Class"], rows)
    if any(UNDEFINED in row[:-1] for row in rows):
        reasons = "no case has the class, or none was given it" + (", or all have it" if areas else "")
        lines.append(f"{UNDEFINED} is undefined: {reasons}.")
    if is_cross_validated(evaluation) and any(map(math.isnan, (areas or {}).values())):
        lines.append(
            f"A ROC area is {UNDEFINED} where no fold has both a case of the class and one of another."
        )
        lines.append(
            "Cases are compared within a fold. Give fewer folds, or pool those of --save-predictions."
        )
    return lines


def _confusion_lines(evaluation: Evaluation) -> list[str]:
    """A matrix of the classes that occur or, if that would be too wide, a list of its cells."""
    cells, names = filled_cells(evaluation), [printable(name) for name in evaluation.classes]
    occurring = sorted({cell.actual for cell in cells} | {cell.predicted for cell in cells})
    widths = {position: len(_label(position)) for position in occurring}
    for cell in cells:
        widths[cell.predicted] = max(widths[cell.predicted], len(str(cell.cases)))
    if sum(width + len(GAP) for width in widths.values()) > _MOST_MATRIX_WIDTH:
        return _cell_lines(cells, names)
    counts = {(cell.actual, cell.predicted): str(cell.cases) for cell in cells}
    rows = [
        [
            *(counts.get((actual, given), "0") for given in occurring),
            f"{_label(actual)}: class {names[actual]}",
        ]
        for actual in occurring
    ]
    heading, rule, *body = aligned([*map(_label, occurring), "<-classified as"], rows)
    rule_under_counts = rule.rpartition(GAP)[0]
    return [heading, rule_under_counts, *body]


def _cell_lines(cells: Sequence[Cell], names: Sequence[str]) -> list[str]:
    ordered = sorted(cells, key=lambda cell: (cell.actual, -cell.cases))
    rows = [
        [
            str(cell.cases),
            f"{names[cell.actual]} -> {names[cell.predicted]}"
            + ("" if cell.actual == cell.predicted else "  (wrong)"),
        ]
        for cell in ordered
    ]
    return aligned(["Cases", "Class -> classified as"], rows)


def _label(position: int) -> str:
    """(a) to (z) as in Release 8's matrix, then (aa) and so on."""
    letters = ""
    while position >= 0:
        letters, position = chr(ord("a") + position % 26) + letters, position // 26 - 1
    return f"({letters})"


def _importance_lines(evaluation: Evaluation) -> list[str]:
    ranked = sorted(evaluation.importances.items(), key=lambda entry: -entry[1])
    rows = [[figure_text(share), printable(name)] for name, share in ranked if share > 0]
    if unused := len(ranked) - len(rows):
        rows.append([figure_text(0), f"({'the other' if rows else 'all'} {unused})"])
    return aligned(["Importance", "Attribute"], rows)


def figure_text(number: float) -> str:
    return UNDEFINED if math.isnan(number) else f"{number:.3f}".replace("-0.000", "0.000")
