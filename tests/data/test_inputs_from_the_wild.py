"""Made-up files in the shapes of public ones, each with its right result."""

import gzip
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.io import arff
from support.notices import collect
from support.reading import DATA, NAMES, cases_of, read_cases, read_file, refusal, write

import c45py
from c45py.data.files.load import find_source, read_cases_and_texts, read_test, read_training
from c45py.data.read_options import ReadOptions

INPUTS = Path(__file__).parent / "inputs"
pytestmark = pytest.mark.filterwarnings("error")


def read(name, **options):
    notes = []
    table = read_training(find_source(INPUTS / name), collect(notes), ReadOptions(**options))
    return table, [note for note in notes if "inferred types" not in note]


def c45(*arguments, cwd, stdin=""):
    command = [sys.executable, "-c", "from c45py.cli.c45 import main; main()", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=cwd)


READ = [
    ("legacy-encoding/tea.csv", {}, 12, ["ÂÌ²è", "ÎÂË®", "ÊÇ"], "Windows-1252.*encoding="),
    ("legacy-encoding/tea.csv", {"encoding": "GBK"}, 12, ["绿茶", "温水", "是"], ""),
    ("arff-declared-unknown/eggs.arff", {}, 4, [50, "brown"], "skipped 2 cases with no class"),
    ("arff-doubled-comma/pumps.arff", {}, 4, [2, "y", "ok"], "pumps.arff:8: passed over the empty fields"),
    ("arff-wide-space/rooms.arff", {}, 4, ["和室\u3000大", "y"], ""),
    ("headerless-eaten/wells.csv", {"header": False}, 6, [41.5, np.float32(0.83), "3"], ""),
    ("headerless-refused/seeds.csv", {"header": False}, 4, [3, 3, 0.5, "oat"], ""),
    ("space-separated/walks.txt", {"separator": "space"}, 4, ["clear", "dry", "yes"], ""),
    ("single-quoted-csv/shops.csv", {}, 4, ["Bath, north", 3, "yes"], ""),
    ("padded-numbers/shifts.csv", {}, 24, ["06", "no"], "shifts.csv:2: 'hour' is .*continuous="),
    ("padded-numbers/shifts.csv", {"continuous": ["hour"]}, 24, [6, "no"], ""),
    ("padded-numbers/shifts.csv", {"discrete": ["hour"]}, 24, ["06", "no"], ""),
    ("count-with-plus/flats.csv", {}, 14, ["1", "yes"], r"discrete, because '4\+'"),
    ("dates/isodate.csv", {}, 100, [19783, "old"], ""),
    ("numeric-class/rents.arff", {}, 30, [1, "400.0"], "30 different numbers.*target="),
    ("data-without-names/bikes", {}, 4, [3, "steel", "no"], "note: .*is read as CSV"),
    ("names-bare-discrete/vans", {}, 4, ["east", 10, "keep"], ""),
    ("big-whole-numbers/yyyymmdd.csv", {}, 60, [20240300, "old"], "merges values of 'day'.*Subtract"),
]


@pytest.mark.parametrize(("name", "options", "count", "first", "said"), READ)
def test_what_is_read(name, options, count, first, said):
    table, notes = read(name, **options)
    assert (len(table), cases_of(table)[0]) == (count, first)
    assert [bool(re.search(said, note)) for note in notes] == [True] * bool(said), notes


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("headerless-eaten/wells.csv", "wells.csv:1: the first row looks like a case.*header=False"),
        ("headerless-refused/seeds.csv", "seeds.csv:1: the first row looks like a case.*header=False"),
        ("space-separated/walks.txt", "separator='space'"),
        ("data-header-respelled/hives", "hives.data:1: the row looks like a header, but has 'queen_age'"),
        ("names-config-block/ink", r"MLC\+\+'s dialect"),
        ("prose-as-c5/moss", "is prose"),
        ("wrong-suffix/lamp.c45-names", r"seems to be a C4.5 names file.*end in \.names"),
    ],
)
def test_what_is_refused(name, said):
    assert re.search(said, refusal(read, name), re.DOTALL)


def test_an_arff_file_under_another_name(tmp_path):
    content = (INPUTS / "record-array/nuts.arff").read_text()
    assert "end in .arff" in refusal(read_file, tmp_path / "nuts.txt", content)


def test_a_test_file_without_a_header_is_read_by_position(tmp_path):
    source = find_source(INPUTS / "csv-with-plain-test/fuel.csv")
    schema = read_training(source, print).schema
    assert cases_of(read_test(source, schema, pytest.fail)) == [[0, 0, "y"], [9, 7, "n"]]
    schema = read_file(tmp_path / "t.csv", "ok,a\ny,1\nn,8\n", target="ok")[0].schema
    write(tmp_path / "t.test", "n,9\n")
    table = read_test(find_source(tmp_path / "t.csv"), schema, pytest.fail, ReadOptions(target="ok"))
    assert cases_of(table) == [[9, "n"]]


def test_frames_with_spaces_are_read_as_their_files():
    pots, boats = INPUTS / "frame-unmatched/pots.csv", INPUTS / "frame-spaced-unknown/boats.csv"
    model = c45py.fit(pots)
    assert list(model.predict(pd.read_csv(pots))) == ["cracked"] * 3 + ["sound"] * 5
    assert c45py.read(pd.read_csv(boats)).schema == c45py.read(boats).schema


def test_a_record_array_has_named_columns():
    path = INPUTS / "record-array/nuts.arff"
    assert c45py.read(arff.loadarff(path)[0]).schema == c45py.read(path).schema


def test_labels_may_be_words():
    truths = np.array([[1, 0], [0, 0], [1, 0], [0, 1], [1, 1], [0, 1]] * 3)
    words = pd.DataFrame(
        {"warm": np.array(["FALSE", "TRUE"])[truths[:, 0]], "wet": np.array([" no", "Yes"])[truths[:, 1]]}
    )
    assert np.array_equal(
        c45py.ECCClassifier(method="br").fit(truths, words.astype("category")).predict(truths), truths
    )


@pytest.mark.parametrize(
    "day",
    [
        "2024-03-{}",
        "{}/3/2024",
        "3/{}/24",
        "{}.03.2024",
        "{}-Mar-24",
        "March {}, 2024",
        "2024-03-{}T10:00:00Z",
    ],
)
def test_spellings_of_dates(day):
    cases = {"day": [day.format(at) for at in (11, 12, 13)] * 4, "y": ["a", "a", "b"] * 4}
    assert "day <= 2024-03-12" in str(c45py.fit(cases))


@pytest.mark.parametrize(("step", "warns"), [(1, True), (3600, False)])
def test_seconds_that_float32_merges(tmp_path, step, warns):
    frame = pd.DataFrame({"t": 1_700_000_000 + step * np.arange(400), "y": ["a", "b"] * 200})
    frame.to_csv(tmp_path / "t.csv", index=False)
    for source in (frame, frame.to_numpy(), tmp_path / "t.csv"):
        if warns:
            with pytest.warns(c45py.C45Warning, match="merges values of .*400 different numbers become 4"):
                c45py.read(source)
        else:
            assert len(c45py.read(source)) == 400


def test_new_forms_of_arff(tmp_path):
    header = "@attribute a {x,y} {0.5}\n@attribute n real {2}\n@attribute e {}\n@attribute c {?,p,q}\n@data\n"
    table, _ = read_file(tmp_path / "t.arff", header + "y,NaN,?,p\n{1 2, 3 q}\n{1 5}\n")
    assert cases_of(table) == [["y", None, None, "p"], ["x", 2, None, "q"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
@pytest.mark.parametrize("values", [["≤5", "≥5"], ["ÀÉ", "ÈÙ"], ["€", "£"]])
def test_short_files_of_symbols_keep_their_encoding(tmp_path, values, encoding):
    content = "x,y\n" + "".join(f"{value},a\n" for value in values)
    table, notes = read_file(tmp_path / "t.csv", content.encode(encoding))
    assert (cases_of(table), notes) == ([[value, "a"] for value in values], [])


@pytest.mark.parametrize("end", [b"", b"\n"], ids=["one length", "the other"])
def test_legacy_bytes_are_never_taken_for_utf_16(tmp_path, end):
    japanese = "天気,答\n晴れ、暑い,はい\n雨,いいえ\n".encode("shift-jis") + end
    assert "encoding=" in refusal(read_file, tmp_path / "t.csv", japanese)
    assert cases_of(read_file(tmp_path / "t.csv", japanese, encoding="shift-jis")[0])[1] == ["雨", "いいえ"]
    joined = "größe,c\né,y\né,y\nü,n\nü,n\n".encode() + "é,y\n".encode("latin-1") + end
    table, notes = read_file(tmp_path / "t.csv", joined)
    assert len(table) == 5 and "read as Windows-1252" in notes[0]


def test_a_test_files_header_need_not_name_an_ignored_column(tmp_path):
    schema = c45py.read({"id": [7, 8], "heat": [1, 9], "y": ["a", "b"]}, ignore="id").schema
    table = read_cases(write(tmp_path / "t.test", ",heat,y\n0,9,b\n"), schema, print)
    assert (table.values[:, 1].tolist(), table.classes.tolist()) == ([9], [1])


def test_apostrophes_are_not_quotes(tmp_path):
    table, _ = read_file(tmp_path / "t.csv", "era,style,y\n'90s,rockin',a\n'80s,pop,b\n")
    assert cases_of(table)[0] == ["'90s", "rockin'", "a"]


@pytest.mark.parametrize("options", [{"separator": "ab"}, {"separator": '"'}, {"encoding": "klingon"}])
def test_a_wrong_option_is_named(tmp_path, options):
    assert f"{next(iter(options))}=" in refusal(read_file, tmp_path / "t.csv", "x,y\n1,a\n", **options)


def test_compressed_files(tmp_path):
    write(tmp_path / "t.names", NAMES)
    write(tmp_path / "t.data.gz", gzip.compress(DATA.encode()))
    write(tmp_path / "u.csv.gz", gzip.compress(f"sky,heat,wind,play\n{DATA}".encode()))
    for name in ("t", "t.data.gz", "u", "u.csv.gz"):
        assert find_source(tmp_path / name).stem == str(tmp_path / name[0])
        assert list(c45py.read(tmp_path / name).classes) == ["no", "yes", "yes", "no"]
    assert "cut off" in refusal(read_file, tmp_path / "v.csv.gz", gzip.compress(DATA.encode())[:-9])


def test_standard_input(tmp_path):
    for content in (
        "mm,kind\n" + "12,hazel\n30,walnut\n" * 2,
        (INPUTS / "record-array/nuts.arff").read_text(),
    ):
        assert "mm > 1" in c45("-f", "-", "--output", "m", cwd=tmp_path, stdin=content).stdout
    for content in ("note,mm\na|b,40\n", "40\n"):
        assert (
            "walnut"
            in c45("--model", "m.tree", "--predict", "-", cwd=tmp_path, stdin=content).stdout.split("\n")[1]
        )


def test_a_column_of_weights_is_neither_tested_nor_needed(tmp_path):
    path = write(tmp_path / "t.csv", "x,y,w\n1,a,2.5\n2,b,4\n3,,\n")
    for source in (path, pd.read_csv(path)):
        with pytest.warns(c45py.C45Warning, match="skipped 1 case"):
            model = c45py.fit(c45py.read(source, weights="w"))
        assert model.schema.attributes[1] == c45py.Attribute("w", "ignored")
        assert model.root.class_weights == {"a": 2.5, "b": 4}
        assert list(model.predict({"x": [1, 2]})) == ["a", "b"]
    assert "t.csv:3: the weight in 'w' is negative" in refusal(
        read_file, path, "w,x,y\n1,1,a\n-1,2,b\n", weights="w"
    )


def test_kept_columns_are_untouched(tmp_path):
    schema = read_file(tmp_path / "t.csv", "x,y\n1,a\n2,b\n")[0].schema
    path = str(write(tmp_path / "new.csv", 'ID,x\n007,1.50\n"a,b",\n?,NA\n'))
    table, texts = read_cases_and_texts(path, schema, ["id", "x"], pytest.fail)
    assert texts == {"ID": ["007", "a,b", "?"], "x": ["1.50", "", "NA"]}
    assert (
        cases_of(table)
        == cases_of(read_cases(path, schema, print))
        == [[1.5, None], [None, None], [None, None]]
    )


@pytest.mark.parametrize("rows", ["b,1\n", "1\n"])
def test_cases_without_a_header_may_lack_the_class(tmp_path, rows):
    schema = read_file(tmp_path / "t.csv", "a,1\nb,2\n", header=False, target="x0")[0].schema
    table = read_cases(write(tmp_path / "new.csv", rows), schema, pytest.fail, ReadOptions(header=False))
    assert table.values.tolist() == [[1]]
