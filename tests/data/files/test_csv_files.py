"""CSV files as users really have them, and the types that are inferred."""

import csv
import io
import re

import pytest
from support.notices import collect
from support.reading import CASES, DATA, cases_of, read_cases, read_file, refusal, write

from c45py.data.files.load import find_source, read_test, read_training
from c45py.data.read_options import ReadOptions
from c45py.data.schema import Attribute, Schema
from c45py.export.csv_output import csv_text

CSV = "sky,heat,wind,play\n" + DATA
SCHEMA = Schema(
    (
        Attribute("sky", "discrete", ("café", "light rain", "sunny")),
        Attribute("heat", "continuous"),
        Attribute("wind", "discrete", ("false", "true")),
    ),
    ("no", "yes"),
    "play",
)


@pytest.fixture
def read(tmp_path):
    return lambda content, **options: read_file(tmp_path / "t.csv", content, **options)


def column(cells, separator=","):
    """A CSV file with these cells in its column x, and the classes a and b by turns in y."""
    return f"x{separator}y\n" + "".join(f"{cell}{separator}{'ab'[k % 2]}\n" for k, cell in enumerate(cells))


FORMS = {
    "clean": (CSV, ""),
    "tabs": (CSV.replace(",", "\t"), ""),
    "bars": (CSV.replace(",", "|"), ""),
    "semicolons": (CSV.replace(",", ";"), ""),
    "decimal commas": (CSV.replace(",", ";").replace(".", ","), "t.csv:3: the comma .* '70,5'"),
    "quoted decimal commas": (CSV.replace("70.5", '"70,5"'), "the comma"),
    "sep line": ("sep=;\n" + CSV.replace(",", ";"), ""),
    "unicode text": (CSV.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"), ""),
    "title": ("Weather\n\n" + CSV, "t.csv:3: this is the header; skipped 1 line"),
    "padded titles": ("Weather,,,\nMay,2020,,\n,,,\n" + CSV, "t.csv:4: this is the header; skipped 2 lines"),
    "title over semicolons": ("Weather, by day\n" + CSV.replace(",", ";"), "skipped 1 line"),
    "empty rows": (CSV.replace("\n", '\n\n,,,\n"","","",""\n'), ""),
    "empty columns": (CSV.replace("\n", ",,\n"), ""),
    "spaces": (CSV.replace(",", " , "), ""),
    "quotes": (re.sub(r"[^,\n]+", r'"\g<0>"', CSV), ""),
    "empty cells": (CSV.replace("?", ""), ""),
    "joined files": (CSV.replace("café", "\ufeffsky,heat,wind,play\ncafé"), "skipped 1 row repeating"),
    "no class": (CSV + "fog,1,true,\nfootnote,,,?\n", "skipped 2 cases with no class"),
}


@pytest.mark.parametrize(("content", "note"), FORMS.values(), ids=FORMS)
def test_forms_read_as_the_clean_file(read, content, note):
    table, notes = read(content)
    assert (table.schema, cases_of(table)) == (SCHEMA, CASES)
    assert len(notes) == (1 if note else 0), notes
    assert all(re.search(note, found) for found in notes), notes


def test_one_note_gives_the_types_and_the_order(tmp_path):
    notes = []
    read_training(find_source(write(tmp_path / "t.csv", CSV)), collect(notes), ReadOptions(ignore=("wind",)))
    assert len(notes) == 1
    assert (
        "continuous 'heat'; discrete 'sky'; ignored 'wind'; class 'play'" in notes[0] and "sorted" in notes[0]
    )


def test_quoted_text_is_read_as_the_csv_module_wrote_it(read):
    texts = ["a,b", "two\nlines", 'say "x"', "a\\b", "it's", "a|b.", "=1+1", "x;y", '"', '5" nail']
    stream = io.StringIO()
    csv.writer(stream).writerows([["w, (kg)", "w-kg", "y\nz"], *([text, 1, text] for text in texts * 2)])
    table, _ = read(stream.getvalue())
    assert [attribute.name for attribute in table.schema.attributes] == ["w, (kg)", "w-kg"]
    assert cases_of(table) == [[text, 1, text] for text in texts * 2]


@pytest.mark.parametrize("missing", ["", "?", "NA", "NaN", "null", "N/A", "#N/A", '""', "None"])
def test_missing_numbers_are_unknown(read, missing):
    table, notes = read(column([1, missing, 2.5]))
    assert (cases_of(table), notes) == ([[1, "a"], [None, "b"], [2.5, "a"]], [])


@pytest.mark.parametrize(
    ("cells", "values", "warning"),
    [
        (["00123", "456", "00123"], ("00123", "456"), "continuous="),
        (["007", "7"], ("007", "7"), "continuous="),
        (["00.5", "01", "0"], (), ""),
        (["None", "some"], ("None", "some"), ""),
        (["NA", "EU"], ("EU", "NA"), "'NA' of 'x' is read as a value"),
        (
            ["2", "10", "more", "more"],
            ("2", "10", "more"),
            "t.csv:4: 'x' is read as discrete, because 'more'",
        ),
        (["$5x", '"$1,200"', "$6x"], ("$1,200", "$5x", "$6x"), "read as discrete, because '$5x'"),
        (["\uff52ed", "red"], ("red", "\uff52ed"), "differ only in letter case or spelling"),
        (["Red", "red"], ("Red", "red"), "'Red' and 'red' of 'x'"),
        ([f"k{n:02}" for n in range(30)], tuple(f"k{n:02}" for n in range(30)), "ignore="),
        (['"big', "small"], ('"big', "small"), "t.csv:2: '\"big' is read as one value"),
        (['"big', 'small"'], ("big,a\nsmall",), "Check that its quote closes"),
        (range(1, 31), (), "ignore="),
    ],
)
def test_types_and_their_warnings(read, cells, values, warning):
    table, notes = read(column(cells))
    assert table.schema.attributes == (Attribute("x", "discrete" if values else "continuous", values),)
    assert len(notes) == (1 if warning else 0), notes
    assert all(warning in note for note in notes), notes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (column([*range(20), "n.a.", 3]), r"t.csv:22: 'n.a.' is not a number, but 'x'(.|\n)*discrete="),
        (column(["inf", "inf", 1]), "'inf' in 'x' is not a finite number"),
        (column(["1e50"]), "too large for float32"),
        (column(['"1,200"', 900]), "t.csv:2: '1,200' in 'x' is ambiguous"),
        (column(["1,5", "1.200"], ";"), "'1,5' in 'x' is ambiguous"),
        ("a;b;y\n1,5;1.200;u\n", "'1.200' in 'b' is ambiguous"),
        ("x,x,y\n1,2,a\n", "t.csv:1: columns 1 and 2 have the same name, 'x'"),
        (CSV + "sunny,1,no\n", "t.csv:6: the row has 3 values where 4"),
        (CSV + "sunny,1,5,true,no\n", "t.csv:6: the row has 5 values where 4"),
        ("x;y;z\n" + "1,5;2;a\n" * 5 + "1,5;a\n" * 3, "t.csv:7: the row has 2 values where 3"),
        ("x,y\n1,2,3,a\n4,5,6,b\n7,8,9,b\n", "t.csv:2: the row has 4 values where 2"),
        ("5.1,3.5,setosa\n4.9,3.0,setosa\n", "t.csv:1: the first row looks like a case"),
        ("x y\n1 a\n", "has only one column"),
        ("x,y\n", "holds no cases"),
        ("x,y\n1,\n", "no case has a known value of 'y'"),
        ("", "is empty"),
        (b"PK\x03\x04\x14\x00", "is a workbook"),
    ],
)
def test_what_is_ambiguous_is_refused(read, content, cause):
    assert re.search(cause, refusal(read, content))


def test_a_point_between_semicolons_that_may_mark_thousands_is_warned_of(read):
    table, (message,) = read("x;y\n7.125;a\n900;b\n")
    assert cases_of(table) == [[7.125, "a"], [900, "b"]]
    assert re.match(r"warning: .*t.csv:2: .*'7.125'.* If it marks thousands", message)


def test_columns_may_be_named_by_numbers(read):
    assert cases_of(read("0,1,2\n5,6,2\n")[0]) == [[5, 6, "2"]]
    assert cases_of(read("2019,2020,kind\n5,6,a\n")[0]) == [[5, 6, "a"]]


def test_names_that_are_also_values_get_a_warning_at_most(read):
    assert read("colour,y\nred,y\nblue,n\n")[1] == []
    assert "t.csv:1: the first row looks like a case" in read("red,y\nred,n\nblue,y\n")[1][0]


def test_an_unnamed_index_is_ignored(read):
    table, _ = read(",x,y\n0,5,a\n1,6,b\n")
    assert table.schema.attributes[0] == Attribute("unnamed 1", "ignored")
    assert cases_of(table) == [[5, "a"], [6, "b"]]


def test_options_name_columns(read):
    table, _ = read(
        "id,grade,code,size\nx,10,3,1.5\ny,9,20,2\n", target="Grade", ignore=["id"], discrete=["code"]
    )
    kinds = [(attribute.kind, attribute.values) for attribute in table.schema.attributes]
    assert kinds == [("ignored", ()), ("discrete", ("3", "20")), ("continuous", ())]
    assert (table.schema.target, table.schema.classes) == ("grade", ("9", "10"))
    assert cases_of(table) == [["3", 1.5, "10"], ["20", 2, "9"]]
    assert "target= names 'ply', which is not a column; did you mean 'play'?" in refusal(
        read, CSV, target="ply"
    )
    assert "'play' is the class" in refusal(read, CSV, ignore=["play"])


@pytest.mark.parametrize("name", ["new.csv", "new.txt"])
def test_columns_to_predict_are_matched_by_name(tmp_path, name):
    schema = Schema((*SCHEMA.attributes, Attribute("id", "ignored")), SCHEMA.classes, "play")
    path = write(tmp_path / name, "extra,wind,heat,sky\nq,true,NA,fog\nr,false,3,sunny\n")
    notes = []
    cases = cases_of(read_cases(path, schema, collect(notes)))
    assert cases == [[None, None, "true", None], ["sunny", 3, "false", None]]
    assert len(notes) == 1 and "'fog' of 'sky'" in notes[0]
    path = tmp_path / "new.csv"
    assert cases_of(read_cases(write(path, CSV.replace("wind", "WIND")), schema, print)) == CASES
    assert "have no column 'heat'" in refusal(
        read_cases, write(path, "sky,wind\nsunny,true\n"), schema, print
    )
    assert "'heat' is continuous" in refusal(
        read_cases, write(path, CSV + "sunny,hot,true,no\n"), schema, print
    )


@pytest.mark.parametrize(("training", "test"), [("t.csv", "t-test.csv"), ("a_train.tsv", "a_test.tsv")])
def test_the_test_file_is_found_and_needs_classes(tmp_path, training, test):
    source = find_source(write(tmp_path / training, CSV))
    write(tmp_path / test, CSV)
    assert cases_of(read_test(source, SCHEMA, print)) == CASES
    write(tmp_path / test, "sky,heat,wind\nsunny,1,true\n")
    assert "Model.predict" in refusal(read_test, source, SCHEMA, print)


def test_values_are_sorted_with_numbers_first_by_size(read):
    table, _ = read(column(["b", "10", "B", "9", "-1.5", "b", "09"]), discrete=["x"])
    assert table.schema.attributes[0].values == ("-1.5", "09", "9", "10", "B", "b")


def test_written_text_stays_text():
    row = ["=1+1", "@x", "-a", "+1+1", " =1", "\tx", "-1.5", "+", "a,b", 'say "x"', "two\nlines", 0.5, None]
    written = ["'=1+1", "'@x", "'-a", "'+1+1", "' =1", "'\tx", *row[6:11], "0.5", ""]
    assert list(csv.reader(io.StringIO(csv_text([row, [""]])))) == [written, [""]]
