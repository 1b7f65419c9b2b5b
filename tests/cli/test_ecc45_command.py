import contextlib
import csv
import io
import os
import re
import subprocess

import numpy as np
import pytest
from support.commands import PROJECT, SAMPLES, command_line, run
from support.manpages import documented_options, parsed_options
from support.multilabel import SONGS, ecc45, json_results

from c45py.cli.ecc45.options import COMMAND, check_work, learners
from c45py.cli.kit.parsing import parse
from c45py.errors import OptionError
from c45py.learn.options import Options
from c45py.multilabel import limits
from c45py.multilabel.experiment.design import MOST_REPEATS
from c45py.multilabel.measures import MEASURES

LABELS = ["energetic", "happy", "calm", "sad", "party"]
TABLE = "id,=cmd,x,[red]y,colour\n" + "".join(
    f"{at},{at % 2},{at % 2 + at / 100},{'yes' if at % 3 else 'no'},{'red' if at % 3 else 'blue'}\n"
    for at in range(60)
)


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def test_the_man_page_and_the_parser_agree():
    assert documented_options("ecc45.1") == parsed_options(COMMAND)


def test_the_man_page_has_every_measure_and_limit():
    page = (PROJECT / "man" / "ecc45.1").read_text()
    defined = re.findall(r"^\.It Cm (.*)", page.split(".Sh MEASURES")[1].split(".Sh ")[0], re.MULTILINE)
    assert " , ".join(defined).split(" , ") == list(MEASURES)
    counts = [
        limits.MOST_LABELS,
        limits.MAX_ATTRIBUTES,
        limits.MOST_CHAINS,
        limits.MOST_FOLDS,
        MOST_REPEATS,
        limits.MOST_TREES,
    ]
    sizes = [f"{limits.MOST_MODEL_BYTES >> 30} GiB", f"{limits.MOST_HEADER_BYTES >> 20} MiB"]
    assert re.findall(r" Ta (.*)", page) == [f"{count:,}" for count in counts] + sizes


def test_help_lists_every_option(tmp_path):
    text = ecc45("--help", cwd=tmp_path)
    assert all(f"--{option.long}" in text for option in COMMAND.options)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("-credal", [Options(credal=True)]),
        ("--credal -gsm4 -c 10", [Options(credal=True, gain=True, subsets=True, min_cases=4, confidence=10)]),
        ("--credal-s 2", [Options(credal=True, credal_s=2)]),
        ("-C --compare", [Options(), Options(credal=True)]),
    ],
)
def test_tree_options(words, expected):
    assert list(learners(parse(COMMAND, ["-fx", *words.split()]).checked())) == expected


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "ecc45 --download emotions"),
        ("-f x --noise 0,101", "percentages"),
        ("-f x --noise nan", "percentages"),
        ("-f x --folds 1", "from 2"),
        ("-f x --folds 10001", "10,000"),
        ("-f x --labels 0", "from 1"),
        ("-f x --labels ,", "names"),
        ("-f x --save m --noise 5", "--noise does not go with --save"),
        ("-f x -f y --save m", "one data set"),
        ("--model m -credal", "already trained"),
        ("--model m --predict x --tree 1", "one at a time"),
        ("--predict x", "no ensemble"),
        ("-f x --method ecc,knn", "several with commas"),
        ("-f x --method ecc,br --save m", "one method"),
        ("-f x --noise-kind same", "independent, shared"),
        ("-f x --repeats 0", "from 1 to 1,000"),
        ("-f x --threshold 50", "from 0 to 1"),
        ("--model m --per-label", "does not go with"),
        ("-f x --plot-measure f1", "needs --plot"),
    ],
)
def test_wrong_options_are_explained(words, message):
    with pytest.raises(OptionError, match=message):
        check_work(parse(COMMAND, words.split()).checked())


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["-f", "emotions"], 1, "ecc45 --download emotions"),
        (["--model", f"{SONGS}.arff"], 1, "It holds no model"),
        (["-f", SONGS, "--predict", SAMPLES / "iris.data"], 1, "values where 12 are expected"),
        (["-f", SONGS, "--tree", "11:sad"], 2, "no chain 11"),
        (["-f", SONGS, "--tree", "hapy"], 2, "'happy'"),
        (["-f", SONGS, "--save", "nowhere/model"], 3, "cannot be written"),
    ],
)
def test_exit_statuses(tmp_path, arguments, status, message):
    done = run("ecc45", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr


def test_a_model_never_replaces_its_data(samples):
    before = (samples / "songs.arff").read_bytes()
    assert run("ecc45", "-f", "songs", "--save", "./songs.arff", cwd=samples).returncode == 2
    assert (samples / "songs.arff").read_bytes() == before


def test_every_format_has_the_same_figures(tmp_path):
    arguments = ("-f", SONGS, "-credal", "--noise", "5", "--seed", 3)
    (result,) = json_results(*arguments, "--jobs", 1, "-v", cwd=tmp_path)
    assert [result[key] for key in ("data", "method", "credal", "noise")] == ["songs", "ecc", True, 5]
    assert result["settings"].items() >= {"seed": 3, "chains": 10, "folds": 5, "labels": LABELS}.items()
    assert sorted(result["chains"][4][9]["order"]) == sorted(LABELS)
    assert result["measures"]["micro_f1"] > 0.75
    text, latex, table = (
        ecc45(*arguments, "--format", form, cwd=tmp_path) for form in ("text", "latex", "csv")
    )
    (row,) = csv.DictReader(io.StringIO(table))
    assert f"songs.xml): {', '.join(LABELS)}\n" in text and "\x1b" not in text
    for key, measure in MEASURES.items():
        mean, spread = result["measures"][key], result["spread"][key]
        assert mean == float(row[key]) == pytest.approx(np.mean([fold[key] for fold in result["folds"]]))
        assert re.search(rf"\n{measure.title} +{measure.better} +{mean:.4f} +{spread:.4f}\n", text)
        assert f"raggedright {measure.title} & {measure.better} & {mean:.4f} & {spread:.4f} \\\\" in latex


def test_a_study_with_its_plot(tmp_path):
    (tmp_path / "table.csv").write_text(TABLE)
    (tmp_path / "table.xml").write_text('<labels><label name="=cmd"/><label name="[red]y"/></labels>')
    text = ecc45(
        "-f", SONGS, "-f", "table", "--compare", "--noise", "0,10", "--plot", "p.png", "-v", cwd=tmp_path
    )
    assert text.count("\nWins ") == 16
    assert len(re.findall(r"Chain \d+ \(nodes\): .*\[red\]y \(\d+\)", text)) == 2 * 2 * 5 * 10
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


def test_save_predict_and_print_a_tree(tmp_path):
    (tmp_path / "table.csv").write_text(TABLE)
    (tmp_path / "new.csv").write_text("colour,extra,x\nred,1,0.1\nblue,2,1.2\ngreen,3,1.3\n")
    ecc45(
        "-f",
        "table.csv",
        "--labels",
        "[red]y, =cmd",
        "--ignore",
        "id",
        "--method",
        "cc",
        "--save",
        "m",
        cwd=tmp_path,
    )
    assert rows(ecc45("--model", "m", "--predict", "new.csv", cwd=tmp_path)) == [
        ["'=cmd", "[red]y", "confidence(=cmd)", "confidence([red]y)"],
        ["0", "1", "0.000000", "1.000000"],
        ["1", "0", "1.000000", "0.000000"],
        ["1", "1", "1.000000", "0.666667"],
    ]
    text = ecc45("--model", "m", "-v", "--tree", "1:[red]y", cwd=tmp_path)
    assert "=cmd (3) > [red]y (3)" in text and "colour = red: 1 (40.0" in text


@pytest.mark.parametrize(
    "new", ["1, 9, 1, high.\n0, 1, 1, low.\n", "?,9,?,high\n?,1,?,low\n", "9, high\n1, low\n"]
)
def test_c45_cases_are_predicted_with_their_labels_or_without(tmp_path, new):
    (tmp_path / "d.names").write_text("low, high.\na: 0, 1.\nx: continuous.\nb: 0, 1.\n")
    (tmp_path / "d.data").write_text("1,9,1,high\n1,8,0,low\n0,1,1,high\n0,2,0,low\n" * 5)
    (tmp_path / "new.data").write_text(new)
    predicted = rows(
        ecc45("-f", "d", "--labels", "a,b", "--method", "br", "--predict", "new.data", cwd=tmp_path)
    )
    assert [row[:2] for row in predicted] == [["a", "b"], ["1", "1"], ["0", "0"]]


def test_what_was_worked_around_is_reported(tmp_path):
    header = "@relation 'd: -C -1'\n@attribute x {a,b,c}\n@attribute y numeric\n@attribute on {0,1}\n@data\n"
    (tmp_path / "d.arff").write_text(header + "?,1,0\n?,2,1\n" * 10 + "?,1,?\n")
    notes = run("ecc45", "-f", "d", "-s", "--method=cc", "--chains=3", cwd=tmp_path).stderr
    assert "--chains is not used" in notes
    assert notes.count("leave out 1 case with an unknown label") == notes.count("--keep-min-cases") == 1


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_gets_rich_tables():
    ours, theirs = os.openpty()
    command = [*command_line("ecc45"), "-f", SONGS, "--compare", "--chains", "1"]
    with subprocess.Popen(command, stdout=theirs, env=os.environ | {"TERM": "xterm", "COLUMNS": "80"}):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # Linux ends a terminal's output with an error.
            while piece := os.read(ours, 65536):
                shown += piece
    os.close(ours)
    assert "──" in shown.decode() and re.search(rb"\x1b\[1m *0\.\d{4}\*", shown)
