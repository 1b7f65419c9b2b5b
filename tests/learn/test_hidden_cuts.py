"""The warning of cuts that Release 8's rules hide, and the trees that `all_cuts` then grows."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.notices import collect

from c45py.data.schema import Attribute, Schema
from c45py.data.sparse import SparseValues
from c45py.data.table import Table
from c45py.learn.fit import fit_tree
from c45py.learn.hidden_cuts import warn_of_hidden_cuts
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet

CLOSE, RARE = "lie within 0.00001", "too few cases"


def table_of(classes, **columns):
    attributes = tuple(Attribute(name, "continuous") for name in columns)
    values = np.column_stack(list(columns.values())).astype(np.float32)
    return Table(Schema(attributes, ("no", "yes")), values, np.asarray(classes, np.int32))


def warnings_for(table, **options):
    """The same for both forms of the values."""
    dense, sparse = [], []
    for values, lines in ((table.values, dense), (SparseValues.from_dense(table.values), sparse)):
        warn_of_hidden_cuts(table.schema.attributes, values, 2, Options(**options), collect(lines))
    assert dense == sparse
    return dense


def error_rate(table, **options):
    tree = fit_tree(TrainingSet(table), Options(**options)).tree
    return np.mean(tree.classify(table.values) != table.classes)


def test_daily_returns():
    returns = np.random.RandomState(0).normal(0, 0.01, 100_000)
    table = table_of(returns > 0, change=returns)
    [text] = warnings_for(table)
    assert CLOSE in text and "'change'" in text and "all_cuts=True" in text and RARE not in text
    assert error_rate(table) > 0.01
    assert error_rate(table, all_cuts=True) == 0


def test_a_rare_flag():
    fraud = np.arange(1000) % 50 == 0
    table = table_of(fraud, amount=np.arange(1000) % 7, flag=fraud)
    [text] = warnings_for(table)
    assert RARE in text and "'flag'" in text and "amount" not in text and CLOSE not in text
    assert error_rate(table) == 0.02
    assert error_rate(table, all_cuts=True) == 0


def test_both_causes_share_one_warning_which_the_option_silences():
    table = table_of(np.zeros(1000), tiny=np.arange(1000) * 1e-7, flag=np.arange(1000) < 20)
    [text] = warnings_for(table)
    assert text.index("'tiny'") < text.index(CLOSE) < text.index("'flag'") < text.index(RARE)
    assert warnings_for(table, all_cuts=True) == warnings_for(table, textbook=True) == []


def test_only_continuous_columns_count():
    table = table_of(np.zeros(1000), flag=np.arange(1000) < 20)
    for attribute in (Attribute("flag", "discrete", ("0", "1")), Attribute("flag", "ignored")):
        assert warnings_for(Table(Schema((attribute,), ("no", "yes")), table.values, table.classes)) == []


def expected_causes(column, minimum):
    known = np.sort(column[~np.isnan(column)]).astype(np.float64)
    runs = np.split(known, np.flatnonzero(known[:-1] < known[1:] - 1e-5) + 1)
    close = any(len(set(run)) > 1 and 100 * len(run) > len(known) and len(run) >= 2 * minimum for run in runs)
    places = np.flatnonzero(known[:-1] != known[1:]) + 1
    best_side = np.minimum(places, len(known) - places).max(initial=0)
    least = max(minimum, min(len(known) / 20, 25))
    return {cause for cause, holds in ((CLOSE, close), (RARE, minimum <= best_side < least)) if holds}


@pytest.mark.parametrize("minimum", [1, 2, 6])
@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    st.dictionaries(
        st.sampled_from([0, 1e-6, -8e-6, 1.05e-5, 1, 1.000002, -3, 7, np.nan]),
        st.sampled_from([1, 2, 3, 5, 6, 10, 24, 25, 200, 495, 900]),
        min_size=1,
        max_size=4,
    )
)
def test_each_cause_is_found_exactly(minimum, counts):
    column = np.repeat(np.array(list(counts), np.float32), list(counts.values()))
    text = "".join(warnings_for(table_of(np.zeros(len(column)), x=column), min_cases=minimum))
    assert {cause for cause in (CLOSE, RARE) if cause in text} == expected_causes(column, minimum)
