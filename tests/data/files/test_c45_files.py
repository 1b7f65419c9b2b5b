"""Names, data and test files as users really have them."""

import codecs
import re

import pytest
from support.commands import SAMPLES
from support.notices import collect
from support.reading import CASES, DATA, NAMES, cases_of, read_c45, read_cases, read_columns, refusal, write

from c45py.data.files.load import find_source, read_schema, read_test, read_training
from c45py.data.schema import Attribute, Schema

SCHEMA = Schema(
    (
        Attribute("sky", "discrete", ("sunny", "light rain", "café")),
        Attribute("heat", "continuous"),
        Attribute("wind", "discrete", ("true", "false")),
    ),
    ("yes", "no"),
)


def quoted(text):
    """The text with double quotes round every field."""
    return re.sub(r"[^,\n]+", r'"\g<0>"', text)


SAVED = {
    "clean": str,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "cr cr lf": lambda text: text.replace("\n", "\r\r\n"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "latin-1": lambda text: text.encode("latin-1"),
    "no final newline": str.rstrip,
    "empty lines": lambda text: "\n \n" + text.replace("\n", "\n\n\t\n"),
    "ctrl-z": lambda text: text + "\x1a",
    "ctrl-z on the last line": lambda text: text.rstrip() + "\x1a",
    "comment first": lambda text: "|1x3 Cross validator\n" + text,
    "comment last": lambda text: text + "| the end, at last\\",
    "comment on each line": lambda text: text.replace("\n", "|3575\n"),
    "spaces": lambda text: text.replace(",", " , ").replace(":", " : ").replace("t r", "t  \tr"),
    "other spaces": lambda text: text.replace(" ", "\xa0").replace(",", ",\u2003"),
    "quotes round every field": quoted,
    "bare commas": lambda text: text.replace("\n", '\n,,,\n"","",\n' if ":" not in text else "\n,,,\n"),
    "padded with commas": lambda text: text.replace("\n", ",,\n"),
    "marks of joined files": lambda text: text.replace("\n", "\n\x1a\ufeff").replace(",", "\u200b,"),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_saved_forms_read_as_the_clean_files(tmp_path, save):
    for names, data in ((save(NAMES), DATA), (NAMES, save(DATA)), (save(NAMES), save(DATA))):
        table, notes = read_c45(tmp_path, names, data)
        assert (table.schema, cases_of(table)) == (SCHEMA, CASES)
        encoded_files = [content for content in (names, data) if isinstance(content, bytes)]
        assert len(notes) == (len(encoded_files) if save is SAVED["latin-1"] else 0)
        assert all("read as Windows-1252" in note for note in notes)


@pytest.mark.parametrize(
    "data",
    [
        DATA.replace(",", ", ").replace("\n", ".\n"),
        DATA.replace("\n", ".|3575\n"),
        DATA.replace("\n", " . | a comment\n"),
        DATA.replace("\n", ".,\n"),
        DATA.replace("sunny,85,", "sunny.,85.,"),
        DATA.replace(",", ",\n"),
        "sep=;\n" + DATA.replace(",", ";"),
        DATA.replace(",false", ", | more below\n\n  false"),
        quoted(DATA).replace("\n", ".\n"),
        quoted(DATA.replace("\n", ".\n")),
        DATA.replace("sunny", "'sunny'").replace("é", "e\u0301").replace("-3", "\u22123"),
        DATA.replace("light rain", "light\\ r\\ain"),
        DATA.replace("70.5", "70.5."),
    ],
)
def test_forms_of_rows(tmp_path, data):
    table, notes = read_c45(tmp_path, data=data)
    assert (cases_of(table), notes) == (CASES, [])


@pytest.mark.parametrize(
    "names",
    [
        NAMES.replace("no.", "no"),
        NAMES.replace(".", ""),
        NAMES.replace("\n", " "),
        NAMES.replace("continuous", "Continuous"),
        NAMES.replace(", ", ",\n  ").replace(": ", ":\n"),
    ],
)
def test_forms_of_names_files(tmp_path, names):
    assert read_c45(tmp_path, names)[0].schema == SCHEMA


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("- 50000, 50000+", ("- 50000", "50000+")),
        ("+, -", ("+", "-")),
        ("<=50K, >50K", ("<=50K", ">50K")),
        ("#;([!, $&<'", ("#;([!", "$&<'")),
        ("007, 7", ("007", "7")),
        ("NA, None", ("NA", "None")),
        ("1.5, a.b", ("1.5", "a.b")),
        ("12:30, 1:2", ("12:30", "1:2")),
        ("a, A", ("a", "A")),
        ('"a", b"', ('"a"', 'b"')),
        (r"a\,b, St\. Paul\|x\\", ("a,b", "St. Paul|x\\")),
        (r"\?, etc\.", ("?", "etc.")),
    ],
)
def test_names_are_plain_text(tmp_path, typed, meant):
    data = "".join(f"{value}, {value}.\n" for value in typed.split(", "))
    table, notes = read_c45(tmp_path, f"{typed}.\nx#1 : {typed}.\n", data)
    assert table.schema == Schema((Attribute("x#1", "discrete", meant),), meant)
    assert (cases_of(table), notes) == ([[value, value] for value in meant], [])


def test_a_declared_question_mark_is_unknown_as_a_value_but_not_as_a_class(tmp_path):
    table, _ = read_c45(tmp_path, "a, ?.\nx: u, ?.\n", "?,?\nu,a\n")
    assert cases_of(table) == [[None, "?"], ["u", "a"]]


@pytest.mark.parametrize(
    ("data", "note"),
    [
        (DATA.replace("?", ""), r"warning: .*t.data:3: 2 empty fields read as unknown"),
        ("sky,heat,wind,play\n" + DATA, r"note: .*skipped 1 row repeating the column names"),
        ("Sky, Heat, Wind\n" + DATA, r"note: .*skipped 1 row repeating the column names"),
        (DATA.replace(",", "\t"), "note: .*tabs are read as the separators"),
        (DATA.replace(",", ";"), "note: .*semicolons are read as the separators"),
        (DATA.replace("true", "TRUE").replace("sunny", "Sunny"), "t.data:1: 3 values in another letter case"),
        (DATA + "sunny,1,true,?\nsunny,2,true,?\n", "skipped 2 cases with no class; the first is case 5"),
    ],
)
def test_what_is_worked_around_gets_one_message(tmp_path, data, note):
    table, notes = read_c45(tmp_path, data=data)
    assert cases_of(table) == CASES
    assert len(notes) == 1 and re.search(note, notes[0]), notes


@pytest.mark.parametrize("separator", ";\t")
def test_names_files_with_other_separators(tmp_path, separator):
    table, notes = read_c45(tmp_path, NAMES.replace(", ", separator))
    assert table.schema == SCHEMA and "are read as commas" in notes[0]


def test_an_empty_class_does_not_swallow_the_next_row(tmp_path):
    table, notes = read_c45(tmp_path, data="sunny,1,true,\n" + DATA)
    assert cases_of(table) == CASES and "skipped 1 case with no class" in notes[-1]


def test_a_first_case_that_spells_the_names_is_a_case(tmp_path):
    table, notes = read_c45(tmp_path, "y, n.\na: a, z.\nb: b, z.\n", "a,b,y\nz,z,n\n")
    assert (len(table), notes) == (2, [])


def test_degenerate_tables(tmp_path):
    assert cases_of(read_c45(tmp_path, data="?,?,?,no\n")[0]) == [[None, None, None, "no"]]
    assert cases_of(read_c45(tmp_path, "only.\nx: continuous.\n", "1,only\n")[0]) == [[1, "only"]]


def test_collected_and_ignored_attributes(tmp_path):
    names = "y, n.\nid: IGNORE.\nseen: discrete 3.\nnone: Discrete 2.\n"
    table, notes = read_c45(tmp_path, names, "a 1,z,?,y\n,?,?,n\nq,b,?,y\nr, z ,?,y\n")
    assert table.schema.attributes == (
        Attribute("id", "ignored"),
        Attribute("seen", "discrete", ("z", "b"), 3),
        Attribute("none", "continuous", (), 2),
    )
    assert (cases_of(table), notes) == ([["z", 0, "y"], [None, 0, "n"], ["b", 0, "y"], ["z", 0, "y"]], [])
    assert read_schema(find_source(tmp_path / "t"), print).attributes[1] == Attribute(
        "seen", "discrete", (), 3
    )
    message = refusal(read_c45, tmp_path, names, "".join(f"0,{value},?,y\n" for value in "abacd"))
    assert "t.data:5: 'd' is one value too many for 'seen'" in message


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("sunny,1,no", "the row has 3 values where 4 are expected"),
        ("sunny,1,5,true,no", "the row has 5 values where 4 are expected"),
        ("sunny,\nsunny,1,true,no", "the row has 5 values where 4 are expected, counting the next line"),
        ("suny,1,true,no", "'suny' is not a declared value of 'sky'; did you mean 'sunny'?"),
        ("sunny,1,true,maybe", "'maybe' is not a declared value of 'class'"),
        ("sunny,warm,true,no", "'warm' is not a number, but 'heat' is continuous"),
        ("sunny,NA,true,no", "'NA' is not a number"),
        ("sunny,1_0,true,no", "'1_0' is not a number"),
        ("sunny,0x10,true,no", "'0x10' is not a number"),
        ("sunny,1e,true,no", "'1e' is not a number"),
        ("sunny,-inf,true,no", "'-inf' in 'heat' is not a finite number"),
        ("sunny,nan,true,no", "'nan' in 'heat' is not a finite number"),
        ("sunny,1e39,true,no", "'1e39' in 'heat' is too large for float32"),
        ("\x1b[2J\u202e,1,true,no", r"'\x1b[2J\u202e' is not a declared value"),
    ],
)
def test_a_bad_row_is_named_with_its_line(tmp_path, row, cause):
    message = refusal(read_c45, tmp_path, data=f"| heading\r\n{DATA}{row}\n{DATA}")
    assert f"t.data:6: {cause}" in message
    assert str(message).replace("\n", "").isprintable()


def test_all_bad_rows_are_counted_and_the_first_few_shown(tmp_path):
    bad = [f"sunny,x{k},maybe,no\nsunny,{'9' * 500}\n" for k in range(50)]
    message = refusal(read_c45, tmp_path, data=DATA + "".join(bad))
    assert "In all, 100 rows cannot be read." in message
    assert re.findall(r"t\.data:(\d+)", message) == ["5", "5", "6", "7", "8"]
    assert "'maybe' is not a declared value of 'wind' (on 50 rows)" in message
    assert max(map(len, message.splitlines()[1:])) < 250


def test_a_spelling_that_fits_two_values_is_refused(tmp_path):
    assert "'AB' is not a declared value" in refusal(read_c45, tmp_path, "y, n.\nx: ab, Ab.\n", "AB,y\n")


PROSE = """1. Title: Some Plants Database
\tUpdated in September, with the errors that were found

2. Sources:
     (a) Creator: a botanist

3. Relevant Information:
   This is perhaps the best known database to be found in the
   literature.  The data set contains 3 classes of 50 instances each.
"""


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (PROSE, r"is prose(.|\n)*NAME\.csv"),
        ("wind.\nsky: a, b.\nwind: true, false.\n", r"t.names:1: naming the target, 'wind', first is C5.0's"),
        (NAMES + "size: [ordered] small, big.\n", r"t.names:6: '\[ordered\]' is C5.0's"),
        (NAMES + "id: label.\n", "t.names:6: 'label' is C5.0's"),
        (NAMES + "day: date.\n", "t.names:6: 'date' is C5.0's"),
        (NAMES + "hot := heat > 80.\n", "t.names:6: ':=' is C5.0's"),
        (NAMES + "attributes excluded: sky, heat.\n", "t.names:6: 'attributes excluded' is C5.0's"),
        (NAMES[10:], "t.names:1: .*the classes are missing"),
        (NAMES + "x: continous.\n", "t.names:6: .*did you mean 'continuous'"),
        (NAMES + "x: discrete 0.\n", "t.names:6: 'discrete' needs"),
        (NAMES + "x continuous.\n", "t.names:6: 'x continuous' is not a declaration"),
        (NAMES + "x: a,, b.\n", "t.names:6: one of the values of 'x' is empty"),
        (NAMES + "x: a, b, a.\n", "t.names:6: 'a' stands twice"),
        (NAMES + "sky: continuous.\n", "t.names:6: 'sky' is declared twice"),
        ("| nothing\n", "is empty"),
        ("yes, no.\n", "declares no attribute"),
        (b"\x1f\x8b\x08\x00", "is compressed with gzip"),
        (NAMES + "\0\0\0", "t.names:6: holds a zero byte"),
        (NAMES.encode("utf-16")[:-1], "not plain text"),
    ],
)
def test_a_bad_names_file_is_explained(tmp_path, names, cause):
    assert re.search(cause, refusal(read_c45, tmp_path, names))


def test_a_data_file_without_cases_is_refused(tmp_path):
    assert "t.data: holds no cases" in refusal(read_c45, tmp_path, data="| none yet\n")


def test_an_undeclared_test_value_is_unknown(tmp_path):
    write(tmp_path / "t.test", "fog,1,true,no\nfog,2,true,yes\n")
    notes = []
    table = read_test(find_source(tmp_path / "t"), SCHEMA, collect(notes))
    assert cases_of(table) == [[None, 1, "true", "no"], [None, 2, "true", "yes"]]
    assert len(notes) == 1 and "t.test:1: 2 values not declared" in notes[0] and "'fog' of 'sky'" in notes[0]


def test_a_test_file_without_classes_points_to_prediction(tmp_path):
    write(tmp_path / "t.test", "sunny,1,true\nsunny,2,false\n")
    message = refusal(read_test, find_source(tmp_path / "t"), SCHEMA, print)
    assert "lack the class column" in message and "Model.predict" in message


def test_cases_to_predict_may_lack_the_class(tmp_path):
    path = write(tmp_path / "new", "sunny,1,true.\nfog,2,?,?\nsunny,3,false,\nsunny,4,true,no\n")
    assert cases_of(read_cases(path, SCHEMA, print)) == [
        ["sunny", 1, "true", None],
        [None, 2, None, None],
        ["sunny", 3, "false", None],
        ["sunny", 4, "true", "no"],
    ]
    assert "'heat' is continuous" in refusal(read_cases, write(path, "sunny,hot,true\n"), SCHEMA, print)


def test_the_class_is_the_last_of_the_columns(tmp_path):
    read_c45(tmp_path)
    _, columns = read_columns(tmp_path / "t")
    assert tuple(columns.plan.attributes) == (
        *SCHEMA.attributes,
        Attribute("class", "discrete", ("yes", "no")),
    )
    assert columns.values[:2].tolist() == [[0, 85, 1, 1], [1, 70.5, 0, 0]]


@pytest.mark.parametrize("name", ["my.v2", "my.v2.data", "my.v2.names", "my.v2.test", "my.v2."])
def test_the_stem_is_understood(tmp_path, name):
    write(tmp_path / "my.v2.names", NAMES)
    stem = str(tmp_path / "my.v2")
    assert find_source(stem + name.removeprefix("my.v2")) == (stem, "c45", stem + ".data")


def test_missing_files_are_named(tmp_path):
    source = find_source(tmp_path / "t")
    assert "t.names: there is no such file" in refusal(read_training, source, print)
    assert "t.test: there is no such file" in refusal(read_test, source, SCHEMA, print)
    assert "cannot be read" in refusal(read_cases, tmp_path, SCHEMA, print)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.names")), ids=lambda path: path.stem)
def test_the_samples_read_without_a_message(path):
    notes = []
    table = read_training(find_source(path), collect(notes))
    rows = [
        line for line in path.with_suffix(".data").read_text().splitlines() if line.partition("|")[0].strip()
    ]
    assert (len(table), notes) == (len(rows), [])
