"""The figures of ``--stats`` and the attributes' importance, as tables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from c45py.export.page.figures import Measurement, accuracy_interval
from c45py.export.page.markup import bar_style, name_html, percent
from c45py.learn.evaluation import Evaluation, class_totals, filled_cells
from c45py.report.statistics import figure_text
from c45py.wording import count_of, weight_text

_MOST_MATRIX_CLASSES = 8
_MOST_LISTED_ERRORS = 15
_IMPORTANCE_COLOUR = "#0072b2"


def statistics_html(measurement: Measurement) -> str:
    evaluation = measurement.evaluation
    right = weight_text(evaluation.cases - evaluation.errors)
    unit = "Weight" if measurement.weighted else "Cases"
    interval = f", with a 95% interval {accuracy_interval(evaluation)}" if measurement.held_out else ""
    overall = (
        f"Measured {escape(measurement.where)}. Accuracy is <b>{percent(evaluation.accuracy)}</b> "
        f"({right} of {weight_text(evaluation.cases)}){interval}. "
        f"Kappa is <b>{figure_text(evaluation.kappa)}</b>, "
        "where 1 is perfect and 0 is no better than chance."
    )
    if measurement.repeats > 1:
        overall += f" Each case is counted {measurement.repeats:,} times, once for each repeat."
    if len(evaluation.classes) <= _MOST_MATRIX_CLASSES:
        confusion = _confusion_matrix(evaluation, unit)
    else:
        confusion = _commonest_errors(evaluation, unit)
    return f'<p class="note">{overall}</p><div class="pair">{_class_table(evaluation, unit)}{confusion}</div>'


def importance_html(shares: Mapping[str, float], meaning: str) -> str:
    """`shares` has the tested attributes, by their names."""
    if not shares:
        return '<p class="note">The model tests no attribute.</p>'
    greatest = max(shares.values()) or 1
    rows = [
        f'<dt>{name_html(name)}</dt><dd class="bar" {bar_style(share / greatest, _IMPORTANCE_COLOUR)}>'
        f"{percent(share)}</dd>"
        for name, share in sorted(shares.items(), key=lambda entry: -entry[1])
    ]
    return f'<p class="note">{meaning}</p><dl class="importance">{"".join(rows)}</dl>'


def _class_table(evaluation: Evaluation, unit: str) -> str:
    columns = {
        unit: [weight_text(total.actual) for total in class_totals(evaluation).values()],
        "Precision": [percent(share) for share in evaluation.precision.values()],
        "Recall": [percent(share) for share in evaluation.recall.values()],
        "F1": [figure_text(score) for score in evaluation.f1.values()],
    }
    legend = (
        "Precision is how often a prediction of the class is right. "
        "Recall is how much of the class is found. F1 combines the two."
    )
    if (areas := evaluation.roc_area) is not None:
        columns["ROC area"] = [figure_text(area) for area in areas.values()]
        legend += " ROC area is how well the class is ranked above the others: 0.5 is chance."
    rows = [
        _row(name, (f"<td>{text}</td>" for text in texts))
        for name, *texts in zip(evaluation.classes, *columns.values(), strict=True)
    ]
    return _table("By class", ["Class", *columns], rows, legend)


def _confusion_matrix(evaluation: Evaluation, unit: str) -> str:
    counts = {(cell.actual, cell.predicted): cell.cases for cell in filled_cells(evaluation)}
    rows = []
    for actual, name in enumerate(evaluation.classes):
        cells = []
        for predicted in range(len(evaluation.classes)):
            start = '<td class="right">' if predicted == actual else "<td>"
            cells.append(f"{start}{weight_text(counts.get((actual, predicted), 0))}</td>")
        rows.append(_row(name, cells))
    headings = ["True class", *(f"<small>predicted</small> {name_html(name)}" for name in evaluation.classes)]
    return _table(f"{unit} by true and predicted class", headings, rows, "The right predictions are in bold.")


def _commonest_errors(evaluation: Evaluation, unit: str) -> str:
    """With many classes, a matrix would be too wide and nearly all zeros."""
    names = evaluation.classes
    errors = [cell for cell in filled_cells(evaluation) if cell.actual != cell.predicted]
    errors.sort(key=lambda cell: -cell.cases)
    rows = []
    for actual, predicted, cases in errors[:_MOST_LISTED_ERRORS]:
        cells = [f"<td>{name_html(names[predicted])}</td>", f"<td>{weight_text(cases)}</td>"]
        rows.append(_row(names[actual], cells))
    legend = "" if errors else "There are none."
    if rarer := errors[_MOST_LISTED_ERRORS:]:
        legend = f"This leaves out {count_of(len(rarer), 'rarer kind')} of error."
    return _table("The commonest errors", ["True class", "Predicted as", unit], rows, legend)


def _row(name: str, cells: Iterable[str]) -> str:
    return f'<tr><th scope="row">{name_html(name)}</th>{"".join(cells)}</tr>\n'


def _table(title: str, headings: Sequence[str], rows: Sequence[str], legend: str) -> str:
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    return (
        f'<div><h3>{title}</h3><div class="scrolls"><table><thead><tr>{head}</tr></thead>'
        f'<tbody>{"".join(rows)}</tbody></table></div><p class="note">{legend}</p></div>'
    )
