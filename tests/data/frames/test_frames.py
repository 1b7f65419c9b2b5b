"""Data frames and arrays as users have them."""

import datetime
import decimal
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
from support.commands import SAMPLES

import c45py
from c45py.tree.files.tree_file import encode_trees

pytestmark = pytest.mark.filterwarnings("error")
LABOR = SAMPLES / "contracts.csv"
AB = ["a", "b"] * 15


def stored(model):
    """The bytes of the model's tree file."""
    return encode_trees([model._tree])


def attribute(cells):
    """The attribute that a column of these cells is read as."""
    return c45py.read({"x": cells}, AB[: len(cells)]).schema.attributes[0]


def numbers(cells):
    """The numbers that a column of these cells becomes in the table."""
    return c45py.read({"x": cells}, AB[: len(cells)])._table.values[:, 0]


def text_columns(frame, dtype):
    """The frame with each column that is not numeric cast to `dtype`."""
    return frame.astype(dict.fromkeys(frame.select_dtypes(exclude="number"), dtype))


FORMS = {
    "pandas": lambda: pd.read_csv(LABOR),
    "nullable": lambda: pd.read_csv(LABOR).convert_dtypes(),
    "category": lambda: text_columns(pd.read_csv(LABOR), "category"),
    "objects": lambda: pd.read_csv(LABOR).astype(object),
    "all text": lambda: pd.read_csv(LABOR, dtype=str).fillna("?"),
    "shuffled index": lambda: pd.read_csv(LABOR).rename(index=lambda at: at * 7 % 5),
    "polars": lambda: pl.read_csv(LABOR),
    "polars categorical": lambda: pl.read_csv(LABOR).cast({pl.String: pl.Categorical}),
    "object array": lambda: pd.read_csv(LABOR).to_numpy(),
    "text array": lambda: pd.read_csv(LABOR).fillna(np.nan).astype(object).fillna("?").to_numpy(str),
    "rows": lambda: pd.read_csv(LABOR).to_numpy().tolist(),
    "records": lambda: pl.read_csv(LABOR).to_dicts(),
    "columns": lambda: pl.read_csv(LABOR).to_dict(as_series=False),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_frame_gives_the_tree_of_its_csv(form):
    options = {"subsets": True, "prune": False, "min_cases": 1}
    model, expected = c45py.fit(FORMS[form](), **options), c45py.fit(LABOR, **options)
    assert stored(model) == stored(expected)
    assert [a.values for a in model.schema.attributes] == [a.values for a in expected.schema.attributes]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (pd.Categorical(["lo", "hi", None], ["lo", "mid", "hi"]), ("lo", "mid", "hi")),
        (pl.Series(["lo", "hi", None], dtype=pl.Enum(["lo", "mid", "hi"])), ("lo", "mid", "hi")),
        (pd.Series([10, 9, None], dtype="category"), ("9", "10")),
        (pd.cut([1, 3, np.nan], [0, 2, 4]), ("(0, 2]", "(2, 4]")),
        (pd.Series(["b", " a", pd.NA], dtype="string"), ("a", "b")),
        (pd.Series(["b", "", None], dtype="category"), ("", "b")),
        (pd.Series([True, False, pd.NA], dtype="boolean"), ("False", "True")),
        (pl.Series([True, False, None]), ("False", "True")),
        (pd.Series([10, 9, None], dtype="Int64").astype("string"), ("9", "10")),
        (pl.Series(["10", "9", None]), ("9", "10")),
        (["00123", "x45", float("nan")], ("00123", "x45")),
        (["some", "None", pd.NaT], ("None", "some")),
        (["b", "a", ""], ("a", "b")),
        (pd.Categorical([" lo", "hi", " ?"], [" lo", " ?", "hi"]), ("lo", "hi")),
        (pa.array(["b", "a", None]), ("a", "b")),
        (
            pa.chunked_array(
                [pa.array(["b"]).dictionary_encode(), pa.array(["a", None]).dictionary_encode()]
            ),
            ("b", "a"),
        ),
    ],
)
def test_discrete_columns_need_no_encoding(cells, values):
    assert attribute(cells) == c45py.Attribute("x", "discrete", values)
    assert np.isnan(numbers(cells)).tolist() == [at == 2 for at in range(len(cells))]


@pytest.mark.parametrize(
    "cells",
    [
        pd.Series([1, 2, pd.NA], dtype="Int64"),
        pd.Series([1, 2, pd.NA], dtype="Float32"),
        pd.Series([1, 2, np.nan], dtype="Sparse[float]"),
        pl.Series([1, 2, None]),
        pd.Series(["1", "2", "?"]),
        pd.Series(["1.0", "2.0", None]),
        ["1", "2", None],
        [1, 2.0, pd.NA],
        [decimal.Decimal(1), decimal.Decimal(2), None],
        np.ma.masked_equal([1, 2, -999], -999),
        *(["1", " 2e0", gap] for gap in ("", "?", "NA", "NaN", "null", "N/A")),
    ],
)
def test_numbers_with_gaps_are_continuous(cells):
    assert attribute(cells).kind == "continuous"
    np.testing.assert_array_equal(numbers(cells), [1, 2, np.nan])


def test_numbers_sort_before_words_in_a_mixed_column():
    with pytest.warns(c45py.C45Warning, match="row 0: 'x' is read as discrete, because 'b'"):
        assert attribute(["b", "C", "?", "10", "9"]).values == ("9", "10", "C", "b")


def test_a_stray_word_among_numbers_is_named():
    cells = [*map(str, range(29)), "twelve"]
    with pytest.raises(c45py.InputError, match="row 29: 'twelve' is not a number, but 'age'"):
        c45py.read({"age": cells}, AB)


def outcome(source):
    """The attribute or the error that reading gives, and the warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            return c45py.read(source).schema.attributes[0], [str(found.message) for found in caught]
        except c45py.InputError as error:
            return None, [str(error)]


@pytest.mark.parametrize(
    ("cells", "kind", "named"),
    [
        (["0", "1", "2"] * 3 + ["3+"], "discrete", "'3+'"),
        (["0", "1", "2", "3", "many"] * 2, None, "'many'"),
        (["0", "1", "2", "3+"] * 3, "discrete", "'3+'"),
        (["1.5", "low", "high"] * 4, "discrete", "is not a plain number"),
        (["5%", "10%"] * 5, "continuous", None),
        (["$1,200", "$900"] * 5, "continuous", None),
        (["$5", "\u20ac6"] * 5, "discrete", "is not a plain number"),
        (["1,5", "2,25"] * 5, "continuous", None),
        (["Yes", "yes", "no"] * 4, "discrete", "'Yes' and 'yes'"),
        (list(range(12)), "continuous", "leave it out"),
        (["1", "a", "b", "c", "d", "e"] * 2, "discrete", None),
        (["007", "012", "none of them"] * 4, "discrete", None),
        (["\u22121.5", "2", "3.5"] * 4, "continuous", None),
        (["1.5", "NA", "null", "?", "2"] * 2, "continuous", None),
    ],
)
def test_a_frame_and_its_csv_file_are_typed_alike(tmp_path, cells, kind, named):
    frame = pd.DataFrame({"x": cells, "y": AB[: len(cells)]})
    frame.to_csv(tmp_path / "t.csv", index=False)
    results = [outcome(frame), outcome(tmp_path / "t.csv")]
    assert results[0][0] == results[1][0]
    for found, messages in results:
        assert (found and found.kind) == kind
        assert len(messages) == (1 if named else 0)
        assert all(named in message and "'x'" in message for message in messages)


def test_cases_without_a_class_are_skipped_and_counted():
    frame = pd.DataFrame({"x": ["p", "q", "only here", "p", "q", "p"], "y": ["a", "b", None, "a", "b", "?"]})
    with pytest.warns(c45py.C45Warning, match="skipped 2 cases with no class") as caught:
        data = c45py.read(frame, weights=[1, 2, 3, 4, 5, 6])
    assert len(caught) == 1
    assert data.schema.attributes[0].values == ("p", "q")
    assert list(data.classes) == ["a", "b", "a", "b"]
    assert c45py.fit(data).root.class_weights == {"a": 5, "b": 7}


def test_an_identifier_gets_a_warning_and_can_be_ignored():
    frame = pd.DataFrame({"id": [f"case {at}" for at in range(30)], "x": AB, "y": AB})
    with pytest.warns(c45py.C45Warning, match="its own value of 'id'.*leave it out"):
        c45py.read(frame)
    assert c45py.fit(c45py.read(frame, ignore="id")).predict({"x": "b"}) == ["b"]


def test_similar_column_names_are_distinct_and_equal_ones_an_error():
    model = c45py.fit(pd.DataFrame({"w (kg)": 1, "w-kg": [0, 1] * 15}), AB)
    assert model.importances == {"w (kg)": 0, "w-kg": 1}
    with pytest.raises(c45py.InputError, match="two columns are named 'w'"):
        c45py.fit(pd.DataFrame([[1, 2]], columns=["w", "w"]), ["a"])


def test_codes_match_whatever_their_type():
    big = 2**53
    model = c45py.fit(c45py.read({"code": [big, big + 1] * 15}, AB, discrete="code"))
    for gappy in ([big + 1, None], pl.Series([big + 1, None]), pd.Series([big + 1, None], dtype="Int64")):
        assert model.predict({"code": gappy})[0] == "b"
    for trained, given in [
        ([1, 2], 2.0),
        (["006", "007"], 7),
        (["FALSE", "TRUE"], True),
        ([0.5, 1.5], "1.5"),
    ]:
        model = c45py.fit(c45py.read({"code": trained * 15}, AB, discrete="code"))
        assert model.predict_proba({"code": given}).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        lambda x: x.astype(">f4"),
        lambda x: x.astype(np.int8),
        lambda x: np.repeat(x, 2, axis=1)[:, ::2],
        lambda x: np.where(x == 0, -1e-60, x),
        scipy.sparse.csr_matrix,
        scipy.sparse.coo_array,
        pd.DataFrame,
    ],
)
def test_any_layout_of_an_array_gives_one_tree(convert):
    values = np.random.default_rng(0).integers(-2, 3, (200, 4)).astype(float)
    classes = (values[:, 0] > 0) ^ (values[:, 1] > 0)
    model = c45py.fit(convert(values), classes)
    assert stored(model) == stored(c45py.fit(values, classes))
    assert list(model.predict(convert(values))) == list(model.predict(values))


def test_an_array_of_no_dimensions_is_named_as_a_cell_of_the_wrong_type():
    model = c45py.fit({"x": [1, 2, 8, 9]}, list("aabb"))
    with pytest.raises(c45py.OptionError, match="column 'x' holds ndarray values"):
        model.predict({"x": np.array(8.5)})


def test_many_rows_are_converted_in_blocks():
    values = np.random.default_rng(0).normal(size=(70_000, 4))
    for source in (values, pd.DataFrame(values)):
        assert np.array_equal(c45py.read(source, values[:, 0] > 0)._table.values, values.astype(np.float32))
    values[69_000, 2] = values[40_000, 3] = np.inf
    with pytest.raises(c45py.InputError, match="'x3' holds infinity.* row 40000"):
        c45py.read(values, values[:, 0] > 0)


@pytest.mark.parametrize(
    ("cases", "arguments", "message"),
    [
        ({"x": [1, 1e39]}, {}, "'x' holds infinity, or a number too large for float32, in row 1"),
        ({"x": [1, 10**400]}, {}, "row 1: .* in 'x' is too large for float32"),
        ({"x": ["1", "-inf"]}, {}, "row 1: '-inf' in 'x' is not a finite number"),
        ({"x": [1j, 2]}, {}, "'x' is complex"),
        ({"x": [datetime.timezone.utc] * 2}, {}, "'x' holds timezone values"),
        (pl.DataFrame({"x": [[1], [2]]}), {}, "'x' holds list values"),
        (object(), {}, "of the type object"),
        ({"x": [1, 2], "z": [1]}, {}, "'x' and 'z' differ in length"),
        ([[1, 2], [3]], {}, "not all of one length"),
        ([1, 2], {}, r"shape \(2,\)"),
        (np.zeros((3, 1)), {}, "3 cases but 2 classes"),
        (np.zeros((2, 0)), {}, "0 feature"),
        (scipy.sparse.coo_array((2, 1_000_001)), {}, "attributes.* the limit of 1,000,000"),
        ({"size": [1, 2]}, {"discrete": ["sise"]}, "discrete= names 'sise'.*did you mean 'size'"),
        ({"x": [1, 2]}, {"ignore": [3]}, "ignore= holds 3"),
        ({"x": [1, 2]}, {"target": "x"}, "both classes and target"),
        ({"x": [1, 2]}, {"weights": [1, -1]}, "weights is -1.0 in row 1"),
        ({"x": [1, 2]}, {"weights": [1, np.nan]}, "weights is nan in row 1"),
        ({"x": [1, 2]}, {"weights": [1, np.inf]}, "weights adds up to more than"),
        ({"x": [1, 2]}, {"weights": [0, 0]}, "zero for every case"),
        ({"x": [1, 2]}, {"weights": ["light", "heavy"]}, "not a list of 2 numbers"),
    ],
)
def test_bad_input_is_named(cases, arguments, message):
    with pytest.raises(c45py.C45Error, match=message) as caught:
        c45py.read(cases, ["a", "b"], **arguments)
    assert caught.value.remedy


def test_too_many_values_or_classes_are_refused():
    codes = np.arange(40_000)
    with pytest.raises(c45py.InputError, match="'x' has more distinct values than the limit of 32,767"):
        c45py.read({"x": codes}, codes % 2, discrete="x")
    with pytest.raises(c45py.InputError, match="'class' has more distinct values than the limit of 32,767"):
        c45py.read({"x": codes}, codes)
