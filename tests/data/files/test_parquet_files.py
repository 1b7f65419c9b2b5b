"""A Parquet file stands wherever a CSV file may, and Arrow's streams wherever a frame may."""

import shutil
import subprocess
import sys

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.commands import command_line, run
from support.reading import refusal, write

import c45py
from c45py.data import limits
from c45py.data.files import parquet_file
from c45py.data.files.load import find_source, read_cases_and_texts, read_training
from c45py.data.read_options import ReadOptions

FRAME = pd.DataFrame(
    {
        "id": [f"{number:03}" for number in range(24)],
        "sky": ["sun", "rain", None, "sun"] * 6,
        "heat": [1.5, 2.5, 8.0, 9.0, None, 7.5] * 4,
        "play": ["no", "no", "yes", "yes", "no", "yes"] * 4,
    }
)


@pytest.fixture
def folders(tmp_path):
    """A folder with the table and its test file as CSV, and one with them as Parquet."""
    for kind in ("csv", "parquet"):
        (tmp_path / kind).mkdir()
        for stem in ("t", "t-test"):
            getattr(FRAME, f"to_{kind}")(tmp_path / kind / f"{stem}.{kind}", index=False)
    return {kind: tmp_path / kind for kind in ("csv", "parquet")}


def test_the_commands_give_what_they_give_for_csv(folders):
    commands = [
        "c45 -f t --ignore id -u",
        "c45rules -f t.{} --ignore id --test t-test.{}",
        "c45 --model t.tree --predict t-test.{} --keep id,sky",
        "c45xval t.{} 2 --ignore id --no-save",
        "c45 -f t.{} --ignore id --write-names",
    ]
    outputs = {}
    for kind, folder in folders.items():
        runs = [run(*command.replace("{}", kind).split(), cwd=folder) for command in commands]
        assert [done.returncode for done in runs] == [0] * len(commands), runs
        lines = "".join(done.stdout for done in runs).replace(f".{kind}", "").splitlines()
        outputs[kind] = [line for line in lines if "[release 8]" not in line], (folder / "t.data").read_text()
    assert outputs["parquet"] == outputs["csv"]


def test_standard_input_and_other_names(folders):
    folder = folders["parquet"]
    with open(folder / "t.parquet", "rb") as stream:
        command = [*command_line("c45"), "-f", "-", "--ignore", "id"]
        done = subprocess.run(command, stdin=stream, capture_output=True, text=True, cwd=folder)
    assert "Read 24 cases" in done.stdout
    assert len(c45py.read(shutil.copy(folder / "t.parquet", folder / "part.snappy"), ignore="id")) == 24


def test_several_labels(tmp_path):
    pd.DataFrame(
        {"x": [1, 2, 8, 9] * 3, "p": [0, 0, 1, 1] * 3, "q": [True, True, False, False] * 3}
    ).to_parquet(tmp_path / "m.parquet")
    assert run("ecc45", "-f", "m", "--labels", 2, "--save", "m.ecc", cwd=tmp_path).returncode == 0
    predicted = run("ecc45", "--model", "m.ecc", "--predict", "m.parquet", cwd=tmp_path).stdout
    assert predicted.splitlines()[1].startswith("0,1")


def test_the_library_reads_predicts_and_evaluates(folders):
    path = folders["parquet"] / "t.parquet"
    model = c45py.fit(c45py.read(path, ignore="id"))
    assert str(model) == str(c45py.fit(c45py.read(FRAME, ignore="id")))
    assert list(model.predict(path)) == list(model.predict(FRAME))
    assert str(model.evaluate(path)) == str(model.evaluate(FRAME))


def test_the_index_of_a_frame_is_never_the_class(tmp_path):
    FRAME.drop(columns="id").iloc[[5, 1, 2, 9]].to_parquet(tmp_path / "t.parquet")
    for source in (tmp_path / "t.parquet", pq.read_table(tmp_path / "t.parquet")):
        assert c45py.read(source).schema.target == "play"
    FRAME.set_index("id").to_parquet(tmp_path / "t.parquet")
    schema = c45py.read(tmp_path / "t.parquet").schema
    assert (schema.target, schema.attributes[0]) == ("play", c45py.Attribute("id", "ignored"))
    _, texts = read_cases_and_texts(str(tmp_path / "t.parquet"), schema, ["id"], pytest.fail)
    assert texts == {"id": list(FRAME["id"])}


def test_kept_cells_keep_their_digits(tmp_path):
    columns = {"x": pa.array([0.1, None], pa.float32()), "key": [2**60 + 1, None], "y": ["a", "b"]}
    pq.write_table(pa.table(columns), tmp_path / "t.parquet")
    schema = c45py.read(tmp_path / "t.parquet", ignore="key").schema
    _, texts = read_cases_and_texts(str(tmp_path / "t.parquet"), schema, ["x", "key"], pytest.fail)
    assert texts == {"x": ["0.1", ""], "key": [str(2**60 + 1), ""]}


def test_dictionary_columns_across_row_groups_with_progress(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet_file, "_FEWEST_ROWS_FOR_PROGRESS", 1)
    frame = FRAME.drop(columns="id").astype({"sky": pd.CategoricalDtype(["sun", "rain"])})
    frame.to_parquet(tmp_path / "t.parquet", row_group_size=6)
    shares = []
    table = read_training(find_source(tmp_path / "t.parquet"), print, ReadOptions(progress=shares.append))
    assert shares == [0, 0.25, 0.5, 0.75, 1]
    assert table.schema == c45py.read(frame).schema
    assert np.array_equal(table.values, c45py.read(frame)._table.values, equal_nan=True)


def test_messages_name_the_file(tmp_path, folders, monkeypatch):
    whole = folders["parquet"] / "t.parquet"
    for content in (whole.read_bytes()[:-20], b"x,y\n1,a\n", b""):
        assert "t.parquet: is not a Parquet file" in refusal(
            c45py.read, write(tmp_path / "t.parquet", content)
        )
    (tmp_path / "parts.parquet").mkdir()
    assert "parts.parquet: is a folder of Parquet files" in refusal(c45py.read, tmp_path / "parts.parquet")
    FRAME[:0].to_parquet(tmp_path / "t.parquet")
    assert "t.parquet: holds no cases" in refusal(c45py.read, tmp_path / "t.parquet")
    assert "t.parquet: ignore= names 'idd'" in refusal(c45py.read, whole, ignore="idd")
    FRAME.assign(sky="fog").to_parquet(tmp_path / "new.parquet")
    with pytest.warns(c45py.C45Warning, match="new.parquet: row 0: .*'fog'"):
        c45py.fit(c45py.read(whole, ignore=["id", "heat"]), prune=False).predict(tmp_path / "new.parquet")
    monkeypatch.setattr(limits, "MAX_CASES", 23)
    assert "t.parquet: 24 cases are more than the limit" in refusal(c45py.read, whole)


def test_without_a_pyarrow_that_is_new_enough(folders, monkeypatch):
    path = folders["parquet"] / "t.parquet"
    monkeypatch.setattr(pa, "__version__", "14.0.2")
    assert "pyarrow 15 or later, but 14.0.2 is installed" in refusal(c45py.read, path)
    coded = pa.table({"x": pa.array(["a", "b"]).dictionary_encode(), "y": ["p", "q"]})
    assert "pyarrow 15 or later" in refusal(c45py.read, coded)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "pip install 'pyarrow>=15'" in refusal(c45py.read, path)


class Stream:
    """A table that offers nothing but Arrow's stream interface."""

    def __init__(self, table):
        self.table = table

    def __arrow_c_stream__(self, requested_schema=None):
        return self.table.__arrow_c_stream__(requested_schema)


@pytest.mark.parametrize(
    "make",
    [
        lambda table: duckdb.from_arrow(table),
        lambda table: pl.from_arrow(table).lazy(),
        lambda table: table.to_reader(max_chunksize=5),
        Stream,
    ],
    ids=["DuckDB", "LazyFrame", "reader", "bare interface"],
)
def test_queries_and_streams(make):
    frame = FRAME.drop(columns="id")
    table = pa.Table.from_pandas(frame)
    model = c45py.fit(make(table))
    assert str(model) == str(c45py.fit(frame))
    assert list(model.predict(make(table))) == list(model.predict(frame))
    assert str(model.evaluate(make(table))) == str(model.evaluate(frame))
    assert str(model.explain(make(table.slice(0, 1)))) == str(model.explain(frame[:1]))
    attributes = table.drop_columns("play")
    estimator = c45py.C45Classifier().fit(make(attributes), frame["play"])
    assert list(estimator.predict(make(attributes))) == list(model.predict(frame))
    labels = pa.table({"hot": frame["heat"] > 5, "wet": frame["sky"] == "rain"})
    assert c45py.ECCClassifier(method="br").fit(make(attributes), make(labels)).predict(frame).shape == (
        24,
        2,
    )


def test_a_query_that_fails():
    query = pl.LazyFrame({"x": ["a"], "y": ["b"]}).with_columns(pl.col("x").cast(pl.Int8))
    assert "the LazyFrame cannot be collected" in refusal(c45py.read, query)


def test_duckdb_s_intervals_are_durations():
    rows = "(INTERVAL 2 HOUR, 'a'), (INTERVAL '1 day 3 hours', 'a'), (INTERVAL 2 DAY, 'b'), (NULL, 'b')"
    model = c45py.fit(duckdb.sql(f"SELECT t.* FROM (VALUES {rows}) AS t(wait, y), range(4)"))
    assert "wait <= 27:00:00 : a" in str(model)
    with pytest.raises(c45py.OptionError, match="'wait' holds intervals of months"):
        c45py.read(duckdb.sql("SELECT INTERVAL 1 MONTH AS wait, 'a' AS y"))
