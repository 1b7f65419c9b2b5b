"""The head of the page: what is predicted, from how many cases, how well, and measured on what."""

from __future__ import annotations

import math
from collections.abc import Sequence
from html import escape

from c45py.data.schema import Schema
from c45py.export.page.figures import Measurement, accuracy_interval
from c45py.export.page.markup import amount_text, name_html, percent, quoted_html, short_percent, shown
from c45py.learn.evaluation import Evaluation, class_stakes, class_totals
from c45py.report.statistics import cost_text
from c45py.wording import count_of

_MOST_NAMED_CLASSES = 4
_UNNAMED_TARGET = "class"


def title_text(schema: Schema) -> str:
    """A names file calls every class column "class", which says less than the classes themselves."""
    if schema.target != _UNNAMED_TARGET:
        return f"Predicting {shown(schema.target)}"
    if 1 < len(schema.classes) <= _MOST_NAMED_CLASSES:
        return "Predicting " + _either([f"“{shown(name)}”" for name in schema.classes])
    return f"Predicting one of {len(schema.classes):,} classes" if schema.classes[1:] else "Predicting class"


def purpose_html(schema: Schema, subject: str, n_tested: int) -> str:
    """What is predicted, and from what. `subject` is the start, such as "This tree"."""
    if len(schema.classes) <= _MOST_NAMED_CLASSES:
        classes = _either([f"<b>{name_html(name)}</b>" for name in schema.classes])
    else:
        classes = f"one of {len(schema.classes):,} classes"
    source = f"from {count_of(n_tested, 'attribute')}" if n_tested else "without testing any attribute"
    target = "a case's class" if schema.target == _UNNAMED_TARGET else f"<b>{name_html(schema.target)}</b>"
    return f"{subject} predicts {target} ({classes}) {source}."


def training_html(schema: Schema, counts: Sequence[float], weighted: bool, rated: int | None) -> str:
    """How many cases the model learned from, given the `counts` of its classes."""
    total = sum(counts)
    if not total:
        return "Its file does not record how many cases it was learned from."
    if weighted:
        start = f"It was learned from weighted cases, with a total <b>{amount_text(total, True)}</b>"
    else:
        start = f"It was learned from <b>{amount_text(total, False)}</b>"
    if rated is None:
        return f"{start}."
    share = short_percent(counts[rated] / total)
    return f"{start}, of which {share} were {quoted_html(schema.classes[rated])}."


def costs_html(schema: Schema) -> str:
    """Why a class may be predicted where it is not the likeliest. Empty without costs."""
    if not schema.costs:
        return ""
    costs = list(zip(schema.classes, schema.costs, strict=True))
    prices = [f"missing a case of {quoted_html(name)} costs {cost:g}" for name, cost in costs if cost != 1]
    if len(prices) < len(costs):
        prices.append("any other error costs 1" if prices else "every error costs 1")
    return f"It aims at the least cost, where {_either(prices, 'and')}. Counts and rates are the true ones."


def tile(label: str, figure: str, note: str) -> str:
    """One headline figure. All three parts are HTML."""
    return f'<div><dt>{label}</dt><dd class="figure">{figure}</dd><dd>{note}</dd></div>'


def measurement_tiles(measurement: Measurement, rated: int | None) -> list[str]:
    """A model with costs gives up accuracy on purpose, so its cost comes first."""
    evaluation = measurement.evaluation
    accuracy = tile("Predicted correctly", percent(evaluation.accuracy), _accuracy_note(measurement))
    found = [] if rated is None else [_found_tile(evaluation, evaluation.classes[rated])]
    if evaluation.costs:
        return [_cost_tile(evaluation), *found, accuracy]
    return [accuracy, _guess_tile(evaluation), *found]


def basis_html(measurement: Measurement | None) -> str:
    """The line under the figures, which says how far to trust them."""
    if measurement is None:
        return (
            '<p class="basis caution">No cases were at hand to measure the model on. '
            "Each rule's confidence is an estimate from the training cases.</p>"
        )
    if not measurement.held_out:
        return (
            '<p class="basis caution">These figures are from the training cases, so they flatter the model. '
            "Expect it to do less well on new cases.</p>"
        )
    return f'<p class="basis">These figures were measured {escape(measurement.where)}.</p>'


def _accuracy_note(measurement: Measurement) -> str:
    if not measurement.held_out:
        return escape(measurement.where)
    return f"with a 95% interval {accuracy_interval(measurement.evaluation)}"


def _guess_tile(evaluation: Evaluation) -> str:
    totals = class_totals(evaluation)
    commonest = max(totals, key=lambda name: totals[name].actual)
    share = totals[commonest].actual / (evaluation.cases or math.nan)
    return tile("Without a model", percent(share), f"by always answering {quoted_html(commonest)}")


def _cost_tile(evaluation: Evaluation) -> str:
    stakes = class_stakes(evaluation)
    dearest = quoted_html(max(stakes, key=stakes.__getitem__))
    note = f"against {cost_text(evaluation.constant_cost)} by always answering {dearest}"
    return tile("Mean cost of a case", cost_text(evaluation.mean_cost), note)


def _found_tile(evaluation: Evaluation, name: str) -> str:
    precision = evaluation.precision[name]
    if math.isnan(precision):
        note = f"no case was predicted as {quoted_html(name)}"
    else:
        note = f"a prediction of {quoted_html(name)} is right {short_percent(precision)} of the time"
    return tile(f"Cases of {quoted_html(name)} found", percent(evaluation.recall[name]), note)


def _either(texts: list[str], word: str = "or") -> str:
    *others, last = texts
    return f"{', '.join(others)} {word} {last}" if others else last
