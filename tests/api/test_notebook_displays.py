"""A notebook shows each result as the text that a command prints."""

import html
import re
from types import SimpleNamespace

import pytest

import c45py
from c45py.report.statistics import statistics_text

CASES = {
    "<img src=x>": ["<b>", "a&amp;b"] * 10,
    "class": ["</pre><script>", "$1 or $2"] * 10,
}
CASE = {"<img src=x>": "<b>"}


def results():
    model, rules = c45py.fit(CASES), c45py.fit_rules(CASES)
    return {
        "evaluation": (model.evaluate(CASES), "Accuracy  1.000  (20 of 20)"),
        "cross-validation": (c45py.cross_validate(CASES, folds=2, seed=7), "20 items, seed 7"),
        "rules": (rules, "Default class: "),
        "explanation": (model.explain(CASE), "Prediction: </pre><script> (100.0%)"),
        "rule's explanation": (rules.explain(CASE), "    <img src=x> = <b>\n"),
        "segments": (model.segments(CASES), "Segments on training data (20 items):"),
    }


@pytest.mark.parametrize("name", results())
def test_a_result_displays_as_text_with_names_escaped(name):
    result, expected = results()[name]
    (escaped,) = re.fullmatch(r"<pre[^<>]*>([^<>]*)</pre>", result._repr_html_()).groups()
    pieces = []
    vars(type(result))["_repr_pretty_"](result, SimpleNamespace(text=pieces.append), False)
    assert pieces == [html.unescape(escaped)]
    assert expected in pieces[0]
    assert "</pre><script>" in pieces[0]


def test_an_evaluation_displays_all_the_statistics():
    evaluation = c45py.fit(CASES).evaluate(CASES)
    assert html.escape(statistics_text(evaluation).strip("\n")) in evaluation._repr_html_()
