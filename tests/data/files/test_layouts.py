"""Headers, comments and declarations as other programs write them, and the option that names the header."""

import re
import shutil
from pathlib import Path

import pytest
from support.commands import run
from support.reading import cases_of, read_c45, read_cases, read_file, refusal, write

import c45py
from c45py.data.files.load import find_source, read_cases_and_texts, read_test
from c45py.data.files.scanner import scan
from c45py.data.read_options import ReadOptions

INPUTS = Path(__file__).parents[1] / "inputs"
CASES = [[2, 31, "inner"], [3, 32, "inner"], [9, 35, "outer"], [8, 36, "outer"]]
ROWS = "2,31,inner\n3,32,inner\n9,35,outer\n8,36,outer\n"


def sample(folder):
    """The bytes of the one file in this folder of sample inputs."""
    return next((INPUTS / folder).glob("t.*")).read_bytes()


def kinds(table):
    return {attribute.name: attribute.kind for attribute in table.schema.attributes}


@pytest.fixture
def read(tmp_path):
    return lambda content, name="t.csv", **options: read_file(tmp_path / name, content, **options)


# The header's line


def test_a_header_of_numbers_over_numbers_gets_a_warning(read):
    _, notes = read(sample("headerless-word-class"))
    assert re.search("warning: .*t.csv:1: the first row looks like a case.*header=False", notes[0])
    assert read(sample("headerless-word-class"), header_line=1)[1] == []


@pytest.mark.parametrize(
    ("folder", "line", "target"),
    [("year-header-refused", 1, "2021"), ("title-above-year-header", 2, "rating")],
)
def test_a_header_with_years_needs_its_line(read, folder, line, target):
    message = refusal(read, sample(folder))
    assert f"header_line={line}" in message and "quotes" not in message
    table, _ = read(sample(folder), header_line=line)
    assert (len(table), table.schema.target) == (4, target)


@pytest.mark.parametrize(
    "above",
    [
        "a,b,c\n1,2,3\n",
        'an open " quote\n\n',
        "sep=,\nx;y;z;w\n",
        "x;y\tz|w\n" * 50,
        "yes, no.\na: continuous.\n",
    ],
)
def test_nothing_above_the_named_line_counts(read, above):
    table, _ = read(f"{above}depth,salt,zone\n{ROWS}", header_line=above.count("\n") + 1)
    assert cases_of(table) == CASES


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"header_line": 2}, "t.csv:2: header_line=2 names a line that has no names"),
        ({"header_line": 8}, "has only 7 lines"),
        ({"header_line": 1}, "t.csv:3: the row has 3 values where 2"),
        ({"header_line": 7}, "holds no cases"),
        ({"header_line": 3, "header": False}, "contradict"),
        ({"header_line": 0}, "header_line is 0"),
        ({"header_line": True}, "header_line is True"),
    ],
)
def test_a_wrong_header_line(tmp_path, options, said):
    path = write(tmp_path / "t.csv", f"a,b\n\ndepth,salt,zone\n{ROWS}")
    assert said in refusal(c45py.read, path, **options)


def test_a_header_that_fits_no_row_points_to_the_option(read):
    assert "header_line=" in refusal(read, f"one,two,three,four\ndepth,salt,zone\n{ROWS}")


@pytest.mark.parametrize(("name", "header"), [("new.txt", "title\nsalt,depth,zone\n"), ("t.test", "")])
def test_the_header_line_holds_for_new_cases_that_have_a_header(tmp_path, read, name, header):
    schema = read(f"salt,depth,zone\n{ROWS}")[0].schema
    table = read_cases(write(tmp_path / name, header + ROWS), schema, print, ReadOptions(header_line=2))
    assert cases_of(table) == CASES


def test_a_model_knows_its_header_under_a_title(tmp_path, read):
    schema = read(sample("title-above-year-header"), header_line=2)[0].schema
    assert len(read_cases(tmp_path / "t.csv", schema, print)) == 4


def test_every_command_takes_the_header_line(tmp_path):
    shutil.copy(INPUTS / "title-above-year-header/t.csv", tmp_path)
    assert "--header-line 2" in run("c45", "-f", "t.csv", cwd=tmp_path).stderr
    for name in ("c45", "c45rules"):
        assert "Read 4 cases" in run(name, "-f", "t.csv", "--header-line", 2, cwd=tmp_path).stdout
    assert run("c45xval", "t.csv", 2, "--header-line", 2, cwd=tmp_path).returncode == 0
    path = write(tmp_path / "m.csv", "x,2023,2024\n" + "1,0,1\n2,1,0\n" * 3)
    assert len(c45py.read_multilabel(path, labels=2, header_line=1)) == 6


def test_a_heading_keeps_its_blanks(read):
    table, _ = read(f'depth ," salt",zone\n{ROWS}')
    assert [(each.name, each.heading) for each in table.schema.attributes] == [
        ("depth", "depth "),
        ("salt", " salt"),
    ]


# Comments


@pytest.mark.parametrize(
    "comment", ["# restarted", "#x, y", "% a, b, c, d", '// he said, "hello', "  # indented", "# padded,,"]
)
@pytest.mark.parametrize("jobs", [1, 3])
def test_comments_among_the_cases(read, monkeypatch, comment, jobs):
    monkeypatch.setattr(scan, "SMALLEST_PIECE", 1)
    rows = ROWS.replace("\n", f"\n{comment}\n")
    table, notes = read(f"depth,salt,zone\n{rows}", jobs=jobs)
    assert cases_of(table) == CASES
    assert len(notes) == 1 and "t.csv:3: skipped 4 comment lines" in notes[0]


def test_comments_without_a_header_and_between_semicolons(read):
    assert cases_of(read(f"# a, b, c, d, e\n{ROWS}", header=False)[0]) == CASES
    assert cases_of(read("x;y\n# one, two\n1,5;a\n2,5;b\n")[0]) == [[1.5, "a"], [2.5, "b"]]


def test_a_case_may_start_with_a_comments_mark(read):
    colours = "colour,size,y\n#ff0000,1,a\n#00ff00,2,b\n"
    assert cases_of(read(colours + "# the end\n")[0]) == [["#ff0000", 1, "a"], ["#00ff00", 2, "b"]]
    assert "t.csv:4: the row has 2 values where 3" in refusal(read, colours + "#0000ff,3\n")


def test_lines_and_kept_texts_stay_true_after_comments(tmp_path, read):
    content = "x,w,y\n# one\n1,1,a\nx,w,y\n# two\n2,-1,b\n"
    assert "t.csv:6: the weight" in refusal(read, content, weights="w")
    schema = read(content)[0].schema
    assert read_cases_and_texts(str(tmp_path / "t.csv"), schema, ["w"], print)[1] == {"w": ["1", "-1"]}


# R's row names


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ('"width","kind"\n"7",2.5,"a"\n"3",6,"b"\n', {}),
        ('"width" "kind"\n"Mazda RX4" 2.5 "a"\n"Fiat" 6 "b"\n', {"separator": "space"}),
        ("width\tkind\ng1\t2.5\ta\ng2\t6\tb\n", {}),
        ("width;kind\n1;2,5;a\n2;6;b\n", {}),
        ("width,kind,\n1,2.5,a,\n2,6,b,\n", {}),
    ],
)
def test_row_names_are_ignored(tmp_path, read, content, options):
    table, notes = read(content, **options)
    assert cases_of(table) == [[2.5, "a"], [6, "b"]]
    assert "ignored as row names" in notes[0]
    new = read_cases(tmp_path / "t.csv", table.schema, print, ReadOptions(**options))
    assert cases_of(new) == cases_of(table)


@pytest.mark.parametrize(
    "rows", ["2,5,a\n3,7,a\n6,1,b\n", "1.5,2,a\n2.5,3,b\n", "u,2,a\nu,3,b\n", "u,2,a\n3,b\n"]
)
def test_other_long_rows_are_no_row_names(read, rows):
    assert "the row has 3 values where 2" in refusal(read, "width,kind\n" + rows)


def test_row_names_in_a_file_of_one_attribute(tmp_path, read):
    schema = read(sample("row-names-short-header"))[0].schema
    new = write(tmp_path / "new.csv", '"width"\n"1",2.5\n"2",6\n')
    assert cases_of(read_cases(new, schema, print)) == [[2.5, None], [6, None]]


# Orange

ORANGE_ROWS = "p1\tyes\t1\t06\thigh\t2\tx\t5\np2\tno\t2\t07\tvery low\t1\ty\t6\np3\tno\t~\t?\thigh\t1\tz\t7\n"


@pytest.mark.parametrize(
    "header",
    [
        "id\ty\tcode\thour\tlevel\tw\tnote\tcost\ns\td\td\tc\tvery\\ low high\tc\td\tc\n\tc\t\t\t\tw\tm\ti\n",
        "id\ty\tcode\thour\tlevel\tw\tnote\tcost\n"
        "string\tdiscrete\tdiscrete\tcontinuous\tvery\\ low high\t\tdiscrete\tcontinuous\n"
        "\tclass\t\tunit=h\t\tweight\tmeta\tignore\n",
        "mS#id\tcD#y\tD#code\tC#hour\tlevel\tw#w\tmD#note\ti#cost\n",
    ],
)
@pytest.mark.parametrize(("name", "separator"), [("t.tab", "\t"), ("t.csv", ",")])
def test_oranges_headers(tmp_path, read, header, name, separator):
    table, notes = read((header + ORANGE_ROWS).replace("\t", separator), name)
    assert "Orange's header" in notes[0]
    assert (table.schema.target, table.weights.tolist()) == ("y", [2, 1, 1])
    assert cases_of(table) == [
        ["1", 6, "high", "yes"],
        ["2", 7, "very low", "no"],
        [None, None, "high", "no"],
    ]
    assert table.schema.attributes[3].values == (
        ("high", "very low") if "#" in header else ("very low", "high")
    )
    assert cases_of(read_cases(tmp_path / name, table.schema, print)) == cases_of(table)


def test_options_override_oranges_header(read):
    table, _ = read(sample("orange-header-rows"), "t.tab")
    assert (len(table), table.schema.target) == (5, "grows")
    table, _ = read(
        "a\tb\tc\td\nd\td\tc\td\n\tm\t\tclass\n1\tx\t5\tu\n2\ty\t6\tv\n", target="b", continuous=["a"]
    )
    assert (table.schema.target, kinds(table)) == (
        "b",
        {"a": "continuous", "c": "continuous", "d": "discrete"},
    )


@pytest.mark.parametrize("flags", ["", "\t\t", "\t\tmeta"])
def test_an_orange_file_without_a_class(read, flags):
    table, _ = read(f"x\ty\tz\nc\td\td\n{flags}\n1\ta\tu\n2\tb\tv\n", "t.tab")
    assert (len(table), table.schema.target) == (2, "y" if "meta" in flags else "z")


@pytest.mark.parametrize(
    "header", ["\nd\td\n\t\tclass\n", "d\td\n \n\t\tclass\n", "Discrete\td\n\t\tClass\n", "d\td\td\n"]
)
def test_an_orange_header_that_another_program_has_saved(read, header):
    table, _ = read(f"x\ty\tz\n{header}1\ta\tu\n2\tb\tv\n", "t.tab")
    assert cases_of(table) == [["1", "a", "u"], ["2", "b", "v"]]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("d,d,nominal\n,,class\n", "t.csv:2: .*'nominal' is none"),
        ("d,d,d\nskip,,class\n", "t.csv:3: .*'skip'"),
    ],
)
def test_a_faulty_orange_header_is_never_read_as_cases_unasked(read, rows, said):
    content = f"x,y,z\n{rows}e,a,u\nf,b,v\n"
    assert re.search(said, refusal(read, content))
    assert len(read(content, header_line=1)[0]) == 4


def test_a_declared_column_may_be_the_groups(tmp_path):
    path = write(tmp_path / "t.tab", "site\tx\ty\nd\tc\td\n\t\tclass\na\t1\tu\nb\t2\tv\na\t3\tv\n")
    table = c45py.read(path, groups="site")._table
    assert (kinds(table), table.groups.tolist()) == ({"site": "ignored", "x": "continuous"}, [0, 1, 0])


def test_the_rules_take_oranges_weights_too(tmp_path):
    write(tmp_path / "t.tab", "x\tw\ty\nc\tc\td\n\tweight\tclass\n1\t3\ta\n2\t2\ta\n8\t4\tb\n7\t2\tb\n")
    run("c45", "-f", "t.tab", cwd=tmp_path)
    done = run("c45rules", "-f", "t.tab", cwd=tmp_path)
    assert "(11 items)" in done.stdout and "warning" not in done.stderr


def test_joined_orange_files(read):
    assert len(read(sample("orange-header-rows") * 2, "t.tab")[0]) == 10


@pytest.mark.parametrize(
    "content",
    [
        "cap,stem,y\nc,s,t\nw,m,c\nx,y,z\n",
        "cap,stem,y\nc,s,t\nw,,c\nc,s,t\n",
        "town,street,y\nNew York,Elm Road,very good\n\nBath,Ash,bad\nYork,Oak,bad\n",
        "word,part,y\ntime,text,a\nfoo,bar,b\nbaz,qux,b\n",
        "name,kind,y\nAnn Lee,very tall,a\nBo Ray,class,b\nCy Fox,meta,b\n",
        "size,town,y\ns,New York,very good\n\nm,Bath,bad\n\nl,York,bad\n",
        "C#Developer,D#5,y\nyes,1,a\nno,2,b\nno,3,b\n",
    ],
)
def test_what_only_resembles_oranges_header(read, content):
    table, _ = read(content)
    assert (len(table), [*kinds(table), "y"]) == (3, content.split("\n")[0].split(","))


def test_a_named_header_keeps_its_hash_signs(tmp_path, read):
    table, _ = read("m#a,y\n1,u\n2,v\n", header_line=1)
    assert kinds(table) == {"m#a": "continuous"}
    assert cases_of(read_cases(tmp_path / "t.csv", table.schema, print)) == [[1, "u"], [2, "v"]]


# KEEL

KEEL = (
    "@relation r\n@attribute Class{a, b}\n@attribute n integer[1, 9]\n@attribute id real [0.0, 5.0]\n"
    "@attribute sky {sun, rain}\n{lines}@data\na, 1, 0.5, sun\nb, <null>, 1.5, <null>\n"
)


@pytest.mark.parametrize("name", ["t.dat", "t.arff", "t.txt"])
@pytest.mark.parametrize("lines", ["@inputs n, sky\n@outputs Class\n", "@OUTPUT class\n@input n,sky\n"])
def test_keels_files(tmp_path, read, name, lines):
    table, notes = read(KEEL.replace("{lines}", lines), name)
    assert (cases_of(table), notes) == ([[1, "sun", "a"], [None, None, "b"]], [])
    assert (table.schema.target, kinds(table)["id"]) == ("Class", "ignored")
    assert cases_of(read_cases(tmp_path / name, table.schema, print)) == cases_of(table)


@pytest.mark.parametrize(
    ("lines", "target"), [("", "sky"), ("@inputs n, id, sky\n", "Class"), ("@outputs Class\n", "Class")]
)
def test_keels_lines_are_optional(read, lines, target):
    table, _ = read(KEEL.replace("{lines}", lines), "t.dat")
    assert table.schema.target == target and "ignored" not in kinds(table).values()


def test_keels_faults_and_several_outputs(tmp_path, read):
    misspelt = KEEL.replace("{lines}", "@outputs Clas\n")
    assert "t.dat:6: 'Clas' is not a declared attribute" in refusal(read, misspelt, "t.dat")
    labels = "@attribute x real\n@attribute p {0,1}\n@attribute q {0,1}\n@outputs p, q\n@data\n1,0,1\n2,1,1\n"
    assert "several classes: 'p', 'q'" in refusal(read, labels, "t.dat")
    assert kinds(read(labels, "t.dat", target="p")[0]) == {"x": "continuous", "q": "ignored"}
    assert list(c45py.read_multilabel(tmp_path / "t.dat").label_names) == ["p", "q"]


def test_keels_stems_and_test_files(tmp_path):
    for name in ("p-1tra.dat", "p-1tst.dat"):
        write(tmp_path / name, sample("keel"))
    schema = c45py.read(tmp_path / "p-1tra").schema
    assert len(read_test(find_source(tmp_path / "p-1tra"), schema, pytest.fail)) == 4


# Bytes that are no text


def test_a_stray_byte_has_its_line(read):
    message = refusal(read, sample("stray-byte-no-line"))
    assert "t.csv:4: the byte 0x9D" in message and "encoding='latin-1'" in message
    assert len(read(sample("stray-byte-no-line"), encoding="latin-1")[0]) == 4


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("x,y\r\n”,a\r\nb,a\r\n".encode() + b"\x81,b\r\n", {}),
        (b"x,y\ra,a\rb,a\r\x81,b\r", {}),
        (b"x,y\na,a\nb,a\n\xe9,b\n", {"encoding": "utf-8"}),
        ("x,y\na,a\nb,a\nc,b".encode("utf-16")[:-1], {"encoding": "utf-16"}),
    ],
)
def test_the_line_is_that_of_the_likeliest_encoding(read, content, options):
    assert "t.csv:4: " in refusal(read, content, **options)


def test_a_stray_byte_in_a_data_file(tmp_path):
    assert "t.data:2: the byte 0x8F" in refusal(read_c45, tmp_path, data=b"sunny,85,false,no\n\x8f\n")


# Progress


@pytest.mark.parametrize("jobs", [1, 2])
def test_progress_rises_to_the_whole(read, monkeypatch, jobs):
    shares = []
    read(f"depth,salt,zone\n{ROWS}", progress=shares.append)
    assert shares == []
    monkeypatch.setattr(scan, "BYTES_IN_STEP", 16)
    table, _ = read(f"depth,salt,zone\n{ROWS * 5}", progress=shares.append, jobs=jobs)
    assert cases_of(table) == CASES * 5
    assert len(shares) > 5 and shares == sorted(shares) and shares[-1] == 1
