"""Dates, amounts and ordered levels mean the same in every source, in every spelling and in every export."""

import csv
import datetime
import sqlite3
from contextlib import closing

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.library_cases import run_module

import c45py
from c45py.consult.replies import Scale

pytestmark = pytest.mark.filterwarnings("error::c45py.C45Warning", "ignore:the database must hold")

GRADES = ["low", "mid", "it's high", "top"]
OPTIONS = {"ordered": {"grade": GRADES}, "unknown": ["n.a.", -999]}
START = datetime.datetime(2023, 1, 1)
CASE = st.fixed_dictionaries(
    {
        "day": st.none() | st.dates(datetime.date(1960, 1, 1), datetime.date(2024, 1, 1)),
        "at": st.none()
        | st.integers(0, 4 * 10**7).map(lambda count: START + datetime.timedelta(seconds=count)),
        "clock": st.none() | st.times().map(lambda time: time.replace(microsecond=0, fold=0)),
        "fee": st.none()
        | st.integers(-(10**6), 10**6).map(lambda cents: cents / 100).filter((-999.0).__ne__),
        "grade": st.none() | st.sampled_from(GRADES),
        "y": st.sampled_from(["no", "yes"]),
    }
)
# These settle which comes first, day or month, and what the decimal mark is. No drawn case is later.
ANCHORS = [
    dict(zip(["day", "at", "clock", "fee", "grade", "y"], cells, strict=True))
    for cells in [
        (
            datetime.date(2024, 1, 31),
            datetime.datetime(2024, 5, 30, 9),
            datetime.time(13),
            1250.4,
            "low",
            "no",
        ),
        (datetime.date(2000, 2, 29), datetime.datetime(2023, 1, 1, 1), datetime.time(23), -0.5, "top", "yes"),
    ]
]


def english(fee):
    return f"${fee:,.2f}" if fee >= 0 else f"(${-fee:,.2f})"


def continental(fee):
    return f"{fee:,.2f} €".translate(str.maketrans(",.", ".,"))


SPELLING = st.fixed_dictionaries(
    {
        "day": st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y"]),
        "at": st.sampled_from(["%Y-%m-%dT%H:%M:%SZ", "%d/%m/%Y %H:%M:%S", "%m/%d/%Y %I:%M:%S %p"]),
        "clock": st.sampled_from(["%H:%M:%S", "%I:%M:%S %p"]),
        "fee": st.sampled_from([english, continental, "{:.2f}%".format]),
        "unknown": st.sampled_from(["", "?", "N.A.", "-999"]),
    }
)


def spelled(case, spelling):
    def text(name, cell):
        if cell is None:
            return spelling["unknown"]
        if name == "fee":
            return spelling["fee"](cell)
        return cell.strftime(spelling[name]) if name in spelling else cell

    return {name: text(name, cell) for name, cell in case.items()}


def typed_forms(cases, folder):
    arrow = pa.Table.from_pylist(cases)
    pyarrow.parquet.write_table(arrow, folder / "t.parquet")
    frames = [pd.DataFrame(cases), pl.from_arrow(arrow), pl.from_arrow(arrow).lazy()]
    return [cases, arrow, folder / "t.parquet", duckdb.from_arrow(arrow), *frames]


def text_forms(cases, folder):
    for name, separator in (("t.csv", ","), ("semicolons.csv", ";")):
        with open(folder / name, "w", newline="", encoding="utf-8") as stream:
            csv.writer(stream, delimiter=separator).writerows([cases[0], *(case.values() for case in cases)])
    records = np.rec.fromrecords([list(case.values()) for case in cases], names=list(cases[0]))
    frames = [pd.DataFrame(cases), pl.DataFrame(cases), pa.Table.from_pylist(cases)]
    return [cases, folder / "t.csv", folder / "semicolons.csv", records, *frames]


def predictions_in_sqlite(model, cases):
    """The database holds dates and times as ISO text, and amounts as numbers."""
    with closing(sqlite3.connect(":memory:")) as database:
        pd.DataFrame(cases, dtype=object).map(stored_cell).to_sql("cases", database, index=False)
        return list(pd.read_sql(model.to_sql(), database)["prediction"])


def stored_cell(cell):
    return str(cell) if isinstance(cell, (datetime.date, datetime.time)) else cell


@settings(max_examples=8, deadline=None)
@given(st.lists(CASE, min_size=6, max_size=24), SPELLING)
def test_every_source_and_export_agrees(tmp_path_factory, drawn, spelling):
    folder = tmp_path_factory.mktemp("forms")
    cases = ANCHORS + [{name: case[name] for name in ANCHORS[0]} for case in drawn]
    texts = [spelled(case, spelling) for case in cases]
    sources = [*typed_forms(cases, folder), *text_forms(texts, folder)]
    datasets = [c45py.read(source, **OPTIONS) for source in sources]
    models = [c45py.fit(data, prune=False, min_cases=1) for data in datasets]
    for data, model in zip(datasets, models, strict=True):
        assert np.array_equal(data._table.values, datasets[0]._table.values, equal_nan=True)
        assert str(model) == str(models[0])

    # This model knows the spelling of the texts, and reads typed cells too.
    models[-1].save(folder / "t.json")
    model = c45py.load(folder / "t.json")
    expected = models[0].predict_proba(cases)
    for source in [*sources, datasets[0]]:
        assert np.array_equal(model.predict_proba(source), expected)
    exported = run_module(model.to_python())
    for case_list in (cases, texts):
        answers = [list(exported["predict_proba"](case).values()) for case in case_list]
        assert np.allclose(answers, expected)
    for attribute, numbers in zip(model.schema.attributes, datasets[0]._table.values.T, strict=True):
        for case, number in zip(texts, numbers, strict=True):
            if not np.isnan(number):
                assert tuple(Scale(attribute).read(case[attribute.name]))[:2] == (number, number)
    is_clear = abs(expected[:, 0] - 0.5) > 1e-4
    in_sql = np.array(predictions_in_sqlite(model, cases))
    assert list(in_sql[is_clear]) == list(model.predict(cases)[is_clear])

    rules = c45py.fit_rules(datasets[-1], min_cases=1)
    exported = run_module(rules.to_python())
    assert [exported["predict"](case) for case in texts] == list(rules.predict(cases))
    assert predictions_in_sqlite(rules, cases) == list(rules.predict(texts))
