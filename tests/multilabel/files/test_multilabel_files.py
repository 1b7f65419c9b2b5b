import runpy

import numpy as np
import pytest
from support.commands import SAMPLES

from c45py.data.read_options import ReadOptions
from c45py.data.sparse import as_dense
from c45py.errors import C45Error
from c45py.multilabel.files.load import read_datasets

HEADER = """@attribute x numeric
@attribute colour {red,blue}
@attribute a {0,1}
@attribute b {TRUE,false}
@data
"""
ROWS = "1.5,red,1,false\n2,blue,0,TRUE\n0,red,?,TRUE\n"
ARFF = "@relation plain\n" + HEADER + ROWS
XML = '<labels xmlns="http://mulan.sourceforge.net/labels"><label name="b"><label name="a"/></label></labels>'
NAMES = "no, yes.\nx: continuous.\ncolour: red, blue.\na: 1, 0.\n"


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(files, stem="d", labels=None, **options):
        for name, text in files.items():
            (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return read_datasets([stem], lambda note: None, ReadOptions(**options), labels)[0]

    return read


def cases(data):
    """Each case in words, so that the order of values does not matter."""
    return [
        [a.values[int(v)] if a.values else v for a, v in zip(data.attributes, row, strict=True)] + labels
        for row, labels in zip(as_dense(data.values).tolist(), data.labels.tolist(), strict=True)
    ]


FORMS = {
    "Mulan": ({"d.arff": ARFF, "d.xml": XML}, {}, "named by d.xml"),
    "full name": ({"d.arff": ARFF, "d.xml": XML}, {"stem": "d.arff"}, "named by d.xml"),
    "the XML's name": ({"d.arff": ARFF, "d.xml": XML}, {"stem": "d.xml"}, "named by d.xml"),
    "half a pair": ({"d-train.arff": ARFF, "d.xml": XML}, {"stem": "d-train.arff"}, "named by d.xml"),
    "Windows": (
        {"d.arff": ARFF.replace("\n", "\r\n").encode("utf-16"), "d.xml": "\ufeff" + XML},
        {},
        "d.xml",
    ),
    "sparse": (
        {"d.arff": "@relation s\n" + HEADER + "{0 1.5,2 1,3 false}\n{0 2,1 blue}\n{2 ?}\n", "d.xml": XML},
        {},
        "d.xml",
    ),
    "MEKA, last": ({"d.arff": ARFF.replace("plain", "'d: -c -2'")}, {}, "the last 2 columns, by -C -2"),
    "MEKA, first": (
        {
            "d.arff": "@relation 'd: -C 2 -split 5'\n@attribute a {0,1}\n@attribute b numeric\n"
            "@attribute x real\n@attribute colour {red,blue}\n@data\n1,0,1.5,red\n0,1,2,blue\n?,1,0,red\n"
        },
        {},
        "the first 2 columns, by -C 2",
    ),
    "XML before MEKA": ({"d.arff": ARFF.replace("plain", "'d: -C 2'"), "d.xml": XML}, {}, "d.xml"),
    "option before XML": ({"d.arff": ARFF, "d.xml": "broken"}, {"labels": ("b", "a")}, "named by labels="),
    "ARFF first": ({"d.arff": ARFF, "d.names": "", "d.data": "", "d.csv": ""}, {"labels": 2}, "by labels="),
    "CSV": ({"d.csv": "x,colour,a,b\n" + ROWS}, {"labels": 2}, "the last 2 columns"),
    "spreadsheet": (
        {"d.csv": "\ufeffa;x;colour;b\r\nYes;1,5;red;0\r\nNo;2;blue;1\r\n;0;red;1\r\n", "d.xml": XML},
        {},
        "d.xml",
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_cases(read, form):
    files, options, source = FORMS[form]
    dataset = read(files, **options)
    assert dataset.data.label_names == ("a", "b")
    assert cases(dataset.data) == [[1.5, "red", 1, 0], [2, "blue", 0, 1], [0, "red", -1, 1]]
    assert source in dataset.label_source


def test_the_class_of_c45_files_is_the_last_column(read):
    dataset = read({"d.names": NAMES, "d.data": "1.5,red,1,no\n2,blue,0,yes\n"}, labels=2)
    assert dataset.data.label_names == ("a", "class")
    assert cases(dataset.data) == [[1.5, "red", 1, 0], [2, "blue", 0, 1]]


def test_a_pair_is_joined_by_spelling_and_not_by_position(read):
    test = "@relation t\n" + HEADER.replace("red,blue", "green,blue").replace("0,1", "1,0")
    dataset = read(
        {"d-train.arff": ARFF, "d-test.arff": test + "3,green,1,TRUE,{2}\n4,blue,0,false\n", "d.xml": XML}
    )
    assert (dataset.name, dataset.test_cases) == ("d", 2)
    assert cases(dataset.data)[3:] == [[3, "green", 1, 1], [4, "blue", 0, 0]]
    assert np.array_equal(dataset.data.weights, [1, 1, 1, 2, 1])


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({}, {"stem": "emotions"}, "type: ecc45 --download emotions"),
        ({}, {"stem": "sets/yeast.arff"}, "type in sets: ecc45 --download yeast"),
        ({"d-train.arff": ARFF}, {}, "-train.arff with -test.arff"),
        ({"d.arff": ARFF}, {}, "nothing says which columns are labels"),
        ({"d.arff": ARFF}, {"labels": 4}, "leaves no attribute"),
        ({"d.arff": ARFF}, {"labels": ("x", "colour", "a", "b")}, "no attributes"),
        ({"d.arff": ARFF}, {"labels": ("color",)}, "not a column; did you mean 'colour'"),
        (
            {"d.arff": ARFF},
            {"labels": 3},
            "'colour' is neither on nor off in 3 of the cases: case 1 has 'red'",
        ),
        ({"d.arff": ARFF}, {"labels": ("x",)}, "in 2 of the cases: case 1 has '1.5'"),
        ({"d.arff": ARFF}, {"labels": 2, "ignore": ["a"]}, "ignored column"),
        ({"d.arff": ARFF, "d.xml": XML.replace('"a"', '"z"')}, {}, "d.xml names the label 'z'"),
        ({"d.arff": ARFF.replace("plain", "'d: -C 4'")}, {}, "does not fit 4 columns"),
        (
            {"d.arff": ARFF.replace("plain", "'d: -C 2-weka.filters.unsupervised.attribute.Reorder'")},
            {},
            "moved",
        ),
        ({"d.arff": ARFF + "1,red,1\n", "d.xml": XML}, {}, "d.arff:10"),
        ({"d-train.arff": ARFF, "d-test.arff": ARFF.replace(" x ", " y ")}, {"labels": 2}, "column 1 is 'y'"),
    ],
)
def test_bad_input_is_explained(read, files, options, message):
    with pytest.raises(C45Error, match=message):
        read(files, **options)


def test_sets_of_one_name_are_told_apart(tmp_path):
    stems = [str(tmp_path / folder / "d") for folder in "ab"]
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "d.arff").write_text(ARFF)
    assert [dataset.name for dataset in read_datasets(stems, pytest.fail, labels=2)] == stems


def test_the_sample_is_what_its_generator_writes():
    generator = runpy.run_path(str(SAMPLES / "make_songs.py"))
    assert (SAMPLES / "songs.arff").read_text() == generator["arff_text"]()
    assert (SAMPLES / "songs.xml").read_text() == generator["xml_text"]()
