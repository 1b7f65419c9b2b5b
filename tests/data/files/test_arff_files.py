"""ARFF files, dense and sparse, and Mulan's XML."""

import re

import pytest
from support.reading import CASES, DATA, cases_of, read_cases, read_columns, read_file, refusal, write

from c45py.data.schema import Attribute, Schema
from c45py.data.sparse import as_dense
from c45py.multilabel.files.mulan_xml import read_label_names

HEADER = """% Weather
@relation 'days: -C 1'

@attribute sky {sunny, 'light rain', café}
@attribute heat numeric
@attribute wind {true,false}
@attribute play {yes,no}
@data
"""
ROWS = DATA.replace("light rain", "'light rain'")


@pytest.fixture
def read(tmp_path):
    return lambda content, **options: read_file(tmp_path / "t.arff", content, **options)


@pytest.mark.parametrize(
    "content",
    [
        HEADER + ROWS,
        re.sub("@[a-z]+|numeric", lambda word: word[0].upper(), HEADER) + ROWS,
        HEADER.replace(" {", "{").replace("numeric", "real % degrees") + ROWS,
        HEADER.replace("numeric", "integer [0,100]").replace(", ", ",\n  ") + ROWS,
        (HEADER + ROWS).replace(",", "\t"),
        (HEADER + ROWS).replace(",", " "),
        (HEADER + ROWS).replace(",", " , ").replace("'", '"'),
        (HEADER + ROWS).replace("\n", " % note\r\n%\r\n").encode("utf-16"),
        HEADER + '{1 85, 2 false, 3 no}\n{0 "light rain",1 70.5}\ncafé,?,false,yes\n { 3 no, 0 ?, 1 -3 }\n',
    ],
)
def test_forms_read_alike(read, content):
    table, notes = read(content)
    assert (cases_of(table), notes, table.weights) == (CASES, [], None)
    assert table.schema.attributes[0] == Attribute("sky", "discrete", ("sunny", "light rain", "café"))
    assert (table.schema.target, table.schema.classes) == ("play", ("yes", "no"))


def test_quotes_and_escapes(read):
    meaning_of = {
        "'?'": "?",
        r"'it\'s'": "it's",
        r'"a\\b"': "a\\b",
        "'50%'": "50%",
        "'{,}'": "{,}",
        r"'a\tb'": "a\tb",
        "''": "",
        "' x'": " x",
    }
    values = ",".join(meaning_of)
    sparse_rows = "".join(f"{{0 {typed}}}\n" for typed in meaning_of)
    table, _ = read(f"@attribute 'a b' {{{values}}}\n@attribute y {{n}}\n@data\n{sparse_rows}?,n\n")
    assert [case[0] for case in cases_of(table)] == [*meaning_of.values(), None]


def test_weights(read):
    table, _ = read(HEADER + "sunny,1,true,no,{2.5}\n{1 2}, {0}\n{}\nsunny 1 true no { 3 }\n?,1,true,?,{9}\n")
    assert table.weights.tolist() == [2.5, 0, 1, 3]
    assert cases_of(table)[2] == ["sunny", 0, "true", "yes"]


def test_strings_and_dates_are_ignored_with_a_warning(read):
    header = HEADER.replace(
        "@attribute play", "@attribute s string\n@attribute d date 'y-M'\n@attribute play"
    )
    table, notes = read(header + "sunny,1,true,'a, b','2020-1',no\n")
    assert cases_of(table) == [["sunny", 1, "true", "no"]]
    assert len(notes) == 1 and "ignored: 's', 'd'" in notes[0]


def test_a_numeric_column_made_discrete_keeps_its_omitted_zeros(read):
    table, _ = read(HEADER + "{1 -2}\n{}\n{1 0, 3 no}\n", target="heat")
    assert table.schema.classes == ("-2", "0")
    assert [case[2:] for case in cases_of(table)] == [["yes", "-2"], ["yes", "0"], ["no", "0"]]


def test_omitted_values_follow_the_file_and_not_the_model(tmp_path):
    attributes = Attribute("wind", "discrete", ("false", "true")), Attribute("heat", "continuous")
    path = write(tmp_path / "new.arff", HEADER + "{}\n{1 4, 2 false, 3 no}\n")
    table = read_cases(path, Schema(attributes, ("no", "yes"), "play"), print)
    assert cases_of(table) == [["true", 0, "yes"], ["false", 4, "no"]]


def test_all_columns_and_the_relation(tmp_path):
    sheet, rows = read_columns(write(tmp_path / "t.arff", HEADER + "{1 4, 3 no}\n"))
    assert (sheet.relation, as_dense(rows.values).tolist()) == ("days: -C 1", [[0, 4, 0, 1]])


def declarations(form, names):
    """A line for each of `names`, put in place of the braces in `form`."""
    return "".join(form.format(name) for name in names)


@pytest.mark.parametrize(
    "form",
    ["@attribute {} {{0,1}}\n", "@ATTRIBUTE  '{}'  {{0, 1}} % word\r\n", '@attribute\t"{}"\t{{0,1}}\n'],
)
def test_a_long_run_of_like_declarations_keeps_each_name_and_type(tmp_path, form):
    words = [f"w-{number}.0" for number in range(4500)]
    header = declarations(form, words[:2500]) + "@attribute size numeric\n" + declarations(form, words[2500:])
    sheet, _ = read_columns(write(tmp_path / "t.arff", f"@relation r\n{header}@data\n{{7 1}}\n"))
    wanted = [Attribute(word, "discrete", ("0", "1")) for word in words]
    wanted.insert(2500, Attribute("size", "continuous"))
    assert list(sheet.columns) == wanted


@pytest.mark.parametrize("repeated", ["a", "b", "sky"])
def test_a_name_repeated_inside_a_run_is_named_with_its_line(read, repeated):
    run = declarations("@attribute {} numeric\n", ["a", "b", "c", repeated, "d"])
    content = HEADER.replace("@attribute heat numeric\n", run)
    assert f"t.arff:8: '{repeated}' is declared twice" in refusal(read, content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEADER + "{4 1}\n", "t.arff:9: the braces"),
        (HEADER + "{1 1, 1 2}\n", "t.arff:9: the braces"),
        (HEADER + "{1 1\n", "t.arff:9: the braces"),
        (HEADER + "{1}\n", "t.arff:9: the braces"),
        (HEADER + "{-1 1}\n", "t.arff:9: the braces"),
        (HEADER + "{} {2\n", "t.arff:9: the braces"),
        (HEADER + "{} {x}\n", "t.arff:9: the weight 'x' is not a number"),
        (HEADER + "{}\n%\n{} {-1}\n", "t.arff:11: the weight is negative"),
        (HEADER + "light rain,1,true,no\n", "t.arff:9: the row has 5 values where 4"),
        (HEADER + "{0 fog}\n", "t.arff:9: 'fog' is not a declared value of 'sky'"),
        (HEADER + "{1 '?'}\n", "t.arff:9: '?' is not a number"),
        (HEADER.replace("numeric", "relational") + "@end heat\n", "t.arff:5: 'heat' is relational"),
        (HEADER.replace("numeric", "numerc"), "t.arff:5: 'numerc' is not a type of attribute; did you mean"),
        (HEADER.replace("wind", "sky"), "t.arff:6: 'sky' is declared twice"),
        (HEADER.replace("false}", "false"), "t.arff:6: the values of 'wind' are not one list"),
        (HEADER.replace("false", "true"), "t.arff:6: 'true' stands twice"),
        (HEADER.replace("@data", ""), "has no @data line"),
        (DATA, "t.arff:1: '@attribute' or '@data' is expected"),
    ],
)
def test_faults_are_named_with_their_line(read, content, cause):
    assert cause in refusal(read, content)


LABELS = '<labels{}><label name="café"><label name="a &amp; b"/></label><label name="c"></label></labels>'


@pytest.mark.parametrize(
    "content",
    [
        LABELS.format(""),
        LABELS.format(' xmlns="http://mulan.sourceforge.net/labels"'),
        ('\n<?xml version="1.0" encoding="utf-8"?>\r\n' + LABELS.format("")).encode("utf-16"),
        ('<?xml version="1.0" encoding="ISO-8859-1"?>' + LABELS.format("")).encode("latin-1"),
    ],
)
def test_labels_are_read_at_any_depth(tmp_path, content):
    assert read_label_names(write(tmp_path / "t.xml", content), print) == ["café", "a & b", "c"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<!DOCTYPE labels [<!ENTITY a "aa">]><labels><label name="&a;"/></labels>', "entities are not read"),
        ('<!DOCTYPE labels SYSTEM "own.dtd"><labels/>', "entities are not read"),
        ('\n<labels>\n<label name="a">\n</labels>', "t.xml:4: is not well-formed XML: mismatched tag"),
        ("<labels>\n<label/></labels>", "t.xml:2: the label has no name"),
        ("<html/>", "the root element is 'html'"),
        ("<labels/>", "names no label"),
    ],
)
def test_other_xml_is_refused(tmp_path, content, cause):
    assert cause in refusal(read_label_names, write(tmp_path / "t.xml", content), print)
