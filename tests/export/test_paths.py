"""The paths of many cases at once say what the explanation of each case says."""

import re

import numpy as np
import pytest
from hand_made import model_with_an_unheld_value
from hypothesis import given, settings
from support.commands import SAMPLES
from support.library_cases import OPTIONS, SEEDS, awkward_task, staircase

import c45py
from c45py.api.cases import values_to_predict
from c45py.api.model import tree_of
from c45py.data.sparse import SparseValues
from c45py.export.paths import MOST_PATHS, path_texts
from c45py.wording import printable

REASON = re.compile(r" \((unknown|no branch holds its value|near the threshold)\)")


def paths_of(model, cases):
    values = values_to_predict(cases, model.schema, range(len(model.schema.attributes)))
    return path_texts(tree_of(model), values)


def expected_text(explanation):
    """Without the reasons for dividing. None if the case reaches more leaves than are spelled out."""
    trail, ends = [], []
    for step in explanation.steps:
        trail[step.node.depth :] = [str(step.node.condition)]
        if step.node.is_leaf:
            ends.append((-step.weight, step.node.index, " and ".join(trail[1:]), step.node.prediction))
    if len(ends) == 1:
        return ends[0][2] or "every case"
    texts = [f"{-weight:.1%}: {path} -> {printable(name)}" for weight, _, path, name in sorted(ends)]
    return "; ".join(texts) if len(ends) <= MOST_PATHS else None


@pytest.mark.filterwarnings("ignore::c45py.C45Warning")
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(SEEDS, OPTIONS)
def test_paths_agree_with_explanations(seed, options):
    training, classes, cases = awkward_task(seed)
    model = c45py.fit(training, classes, jobs=1, **options)
    for case, text in zip(cases[::2], paths_of(model, cases[::2]), strict=True):
        explanation = model.explain(case)
        if (expected := expected_text(explanation)) is None:
            more = sum(step.node.is_leaf for step in explanation.steps) - MOST_PATHS
            assert re.search(rf"%: {more} more paths?$", text)
        else:
            assert REASON.sub("", text) == expected


def test_a_path_says_why_a_case_was_divided():
    model = c45py.fit(SAMPLES / "golf", soft_thresholds=True)
    cases = [["sunny", 70, 60, "TRUE"], ["rainy", 70, 60, None], ["sunny", 70, 77, None]]
    humidity = "outlook = sunny and humidity {} 75 [70, 80.155045]".format
    assert paths_of(model, cases) == [
        humidity("<="),
        "60.0%: outlook = rainy and windy = FALSE (unknown) -> yes; "
        "40.0%: outlook = rainy and windy = TRUE (unknown) -> no",
        f"69.4%: {humidity('>')} (near the threshold) -> no; "
        f"30.6%: {humidity('<=')} (near the threshold) -> yes",
    ]


def test_a_value_that_no_group_holds():
    [text] = paths_of(model_with_an_unheld_value(), [{"x": "rare"}])
    reason = "(no branch holds its value)"
    assert text == f"66.7%: x in {{a, b}} {reason} -> p; 33.3%: x = c {reason} -> q"


def test_a_deep_tree_and_sparse_values():
    tree, values = tree_of(staircase(200)), np.float32([[0], [200], [np.nan]])
    texts = path_texts(tree, SparseValues.from_dense(values))
    assert texts[:2] == ["x <= 0", " and ".join(f"x > {at}" for at in range(200))]
    assert texts[2].endswith("; 97.5%: 196 more paths")
