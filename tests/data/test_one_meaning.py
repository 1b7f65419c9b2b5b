"""The same cases, in any form and however respelled, give the same tree, predictions and warnings."""

import csv
import re
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st
from support.reading import write

import c45py
from c45py.data.cells import value_position, value_positions
from c45py.data.sparse import SparseValues, as_dense
from c45py.multilabel.files.load import read_datasets

NAMES = ["sky", "heat", "code", "wind", "play"]
CASE = st.tuples(
    st.sampled_from(["sunny", "light rain", "café", None]),
    st.sampled_from(["-3", "2.5", "70", "85", None]),
    st.sampled_from(["10001", "7", None]),
    st.sampled_from(["True", "False"]),
    st.sampled_from(["yes", "no", None]),
)
EVERY_VALUE = [
    ("sunny", "2.5", "7", "True", "yes"),
    ("light rain", "70", "10001", "False", "no"),
    ("café", "85", "7", "True", "no"),
]
RESPELLED = {
    "sunny": ["Sunny", "sunny.", "'sunny'"],
    "light rain": ["light  rain", "LIGHT RAIN"],
    "café": ["cafe\u0301"],
    "-3": ["\u22123", "-3.0"],
    "10001": ["10001.0", "1.0001e4"],
    "7": ["007"],
    "True": ["TRUE", "1", "yes"],
    "False": ["false", "0"],
}


def written(draw, cases, respell):
    """Spaces and the marks for unknown vary always. Other spellings vary only where values are known."""

    def cell(text):
        choices = ["?", ""] if text is None else [text, *RESPELLED.get(text, []) * respell]
        return draw.choice(["", " ", "\xa0"]) + draw.choice(choices) + draw.choice(["", " "])

    return [[cell(text) for text in case] for case in cases]


def forms(rows, names, path):
    with open(path, "w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([names, *rows])
    columns = dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))
    records = [dict(zip(names, row, strict=True)) for row in rows]
    array = np.rec.fromrecords(rows, names=names)
    return [path, pd.DataFrame(columns), pl.DataFrame(columns), pa.table(columns), array, columns, records]


def with_warnings(work, *arguments, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = work(*arguments, **options)
    return result, [re.sub(r"^(.*\.csv(:\d+)?|row \d+): ", "", str(each.message)) for each in caught]


@settings(max_examples=15, deadline=None)
@given(st.lists(CASE, min_size=5, max_size=25), st.randoms(use_true_random=True))
def test_every_form_means_the_same(tmp_path_factory, drawn, draw):
    path, cases = tmp_path_factory.mktemp("forms") / "t.csv", EVERY_VALUE + drawn
    clean = [dict(zip(NAMES, case, strict=True)) for case in cases]
    data, said = with_warnings(c45py.read, clean, discrete="code")
    model = c45py.fit(data, prune=False, min_cases=1)
    for form in forms(written(draw, cases, False), NAMES, path):
        other, other_said = with_warnings(c45py.read, form, discrete="code")
        assert (other.schema, other_said) == (data.schema, said)
        assert str(c45py.fit(other, prune=False, min_cases=1)) == str(model)

    new = [case[:4] for case in cases] + [("snow", "70", "8", "True")]
    expected = model.predict_proba([*clean, {"heat": 70, "wind": True}])
    sources = forms(written(draw, new, True), ["Sky", " heat", "code", "WIND"], path)
    results = [with_warnings(model.predict_proba, form) for form in sources]
    for probabilities, said in results:
        assert np.array_equal(probabilities, expected)
        assert said == results[0][1]
    # Only the attributes that the tree tests are read.
    tested = {node.attribute for node in model.walk()}
    unseen = [text for text in results[0][1] if "not declared or seen" in text]
    for name in ("sky", "code"):
        assert any(f"'{name}'" in text for text in unseen) == (name in tested)
    exported = {}
    exec(model.to_python(), exported)
    answers, heard = with_warnings(lambda: [exported["predict_proba"](case) for case in sources[-1]])
    assert np.allclose([list(answer.values()) for answer in answers], expected)
    assert any("snow" in text for text in heard) == ("sky" in tested)


@pytest.mark.parametrize(
    ("values", "cell", "meant"),
    [
        ((" ?", "a"), " ?", " ?"),
        ((" ?", "a"), "?", None),
        (("a", "a "), "a ", "a "),
        (("a", "a."), " a", "a"),
        (("ab", "Ab"), "AB", None),
        (("007", "7"), 7, "7"),
        (("007", "7"), "07", None),
        (("0", "1"), True, "1"),
        (("0", "1", "2"), "no", None),
        (("nan", "x"), float("nan"), None),
    ],
)
def test_a_value_that_is_held_exactly_wins_and_a_doubtful_cell_is_unknown(values, cell, meant):
    position = value_position(cell, value_positions(values))
    assert (None if np.isnan(position) else values[int(position)]) == meant


def test_estimators_warn_in_their_own_terms():
    X, y = pd.DataFrame({"hour": ["06", "17", "?"] * 4}), [" a", " b", " b"] * 4
    with pytest.warns(c45py.C45Warning, match="confirm with categorical_features="):
        estimator = c45py.C45Classifier().fit(X, y)
    with pytest.warns(c45py.C45Warning, match="'99' of 'hour'"):
        assert list(estimator.predict(pd.DataFrame({"hour": [6, 17, 99]}))) == y[:3]
    with pytest.warns(c45py.C45Warning, match="no column names"):
        estimator.predict(X.to_numpy())


@pytest.mark.parametrize("options", [{}, {"discrete": [0, 2]}, {"ignore": [1]}, {"target": 1}])
@pytest.mark.parametrize(("low", "kind"), [(0, float), (-1, np.int8), (0, bool)])
def test_a_sparse_matrix_holds_the_cases_of_its_dense_form(options, low, kind):
    dense = np.random.RandomState(0).randint(low, 3, (30, 4)).astype(kind)
    sparse, expected = (c45py.read(form, **options)._table for form in (scipy.sparse.csc_array(dense), dense))
    assert sparse.schema == expected.schema and np.array_equal(sparse.classes, expected.classes)
    assert np.array_equal(as_dense(sparse.values), expected.values)
    # Where a column's first value is -1, its zeros cannot be left out.
    assert isinstance(sparse.values, SparseValues) == (not (low and "discrete" in options))


def test_wide_sparse_data_is_never_made_dense(tmp_path):
    header = "".join(f"@attribute w{at} {{0,1}}\n" for at in range(50_000)) + "@attribute on {0,1}\n@data\n"
    rows = "".join(f"{{{at} 1,50000 {at % 2}}}\n" for at in range(50_000))
    for part in ("train", "test"):
        write(tmp_path / f"t-{part}.arff", header + rows)
    data = read_datasets([str(tmp_path / "t")], pytest.fail, labels=1)[0].data
    assert (data.values.shape, data.labels.sum()) == ((100_000, 50_000), 50_000)
    assert np.array_equal(data.values.columns, np.tile(np.arange(50_000), 2)) and data.values.cells.all()
