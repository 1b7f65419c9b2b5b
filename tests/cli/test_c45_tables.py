"""``c45`` on tables, and its options for cross-validating, predicting and exporting."""

import csv
import io
import os
import re
import shutil
from collections import Counter

import numpy as np
import pytest
from support.commands import run
from support.library_cases import run_module

import c45py
from c45py.cli.c45.options import COMMAND
from c45py.cli.kit.parsing import parse
from c45py.tree.files.tree_file import encode_trees


@pytest.fixture
def c45(samples):
    def command(words, status=0, **options):
        done = run("c45", *(words.split() if isinstance(words, str) else words), cwd=samples, **options)
        assert done.returncode == status, done.stderr
        return done

    return command


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def test_a_table_with_named_columns_converts_and_predicts(c45, samples):
    lines = [f"{n},{'ab'[n % 3 == 1]},{n % 3},{n % 5}\n" for n in range(30)]
    (samples / "t.csv").write_text('id,y,code,"w, kg"\n' + "".join(lines))
    columns = ["--target", "y", "--ignore", 'id,"w, kg"', "--discrete", "code"]
    grown = c45(["-f", "t.csv", *columns])
    assert "discrete 'code'; ignored 'id', 'w, kg'; class 'y'" in grown.stderr
    assert "code = 1: b (10.0)" in grown.stdout
    model = c45py.fit(c45py.read(samples / "t.csv", target="y", ignore=["id", "w, kg"], discrete="code"))
    tree_file = (samples / "t.tree").read_bytes()
    assert encode_trees([model._tree]) == tree_file

    (samples / "new.csv").write_text("extra,code\nx,1\nx,9\n")
    predicted = c45(["-f", "t.csv", *columns, "--predict", "new.csv"])
    assert predicted.stdout == "y,P(a),P(b)\nb,0,1\na,0.666667,0.333333\n"
    assert "not grown with --target 'code'" in c45("-f t.csv --target code --predict new.csv", 2).stderr

    c45(["-f", "t.csv", *columns, "--write-names"])
    assert "never overwritten" in c45(["-f", "t.csv", *columns, "--write-names"], 3).stderr
    c45("-f t")
    assert (samples / "t.tree").read_bytes() == tree_file
    # The tree now goes with the names file.
    assert not (samples / "t.schema.json").exists()
    assert "t.tree is not from t.csv" in c45("-f t.csv --predict new.csv", 1).stderr


def test_predicting_the_training_cases_gives_the_printed_matrix(c45, samples):
    shutil.copy(samples / "soybean.data", samples / "soybean.test")
    report = c45("-f soybean -u -s").stdout
    lines = re.findall(r"^\t([ \d]+)\t\(.\): class", report, re.MULTILINE)
    printed = [[int(line[at : at + 5].strip() or 0) for at in range(0, len(line), 5)] for line in lines]
    saved = (samples / "soybean.tree").stat().st_mtime_ns
    done = c45("-f soybean --predict soybean.data")
    data = c45py.read(samples / "soybean")
    pairs = Counter(zip(data.classes, (row[0] for row in rows(done.stdout)[1:]), strict=True))
    assert [[pairs[true, given] for given in data.schema.classes] for true in data.schema.classes] == printed
    assert f"{683 - np.trace(printed)} errors" in done.stderr
    assert (samples / "soybean.tree").stat().st_mtime_ns == saved


def test_prediction_honours_soft_thresholds_and_refuses_another_names_file(c45, samples):
    c45("-f iris -p")
    (samples / "new.data").write_text("6,3,4.5,1.69\n6,3,?,0.2,Iris-setosa\n")
    chances = np.array([row[1:] for row in rows(c45("-f iris --predict new.data").stdout)[1:]], float)
    cases = [[6, 3, 4.5, 1.69], [6, 3, None, 0.2]]
    assert chances == pytest.approx(
        c45py.fit(samples / "iris", soft_thresholds=True).predict_proba(cases), abs=1e-6
    )
    assert abs(chances - c45py.fit(samples / "iris").predict_proba(cases)).max() > 0.1

    os.utime(samples / "iris.tree", (1, 1))
    assert "iris.names is newer than iris.tree" in c45("-f iris --predict new.data").stderr
    shutil.copy(samples / "iris.tree", samples / "golf.tree")
    refused = c45("-f golf --predict golf.data", 1)
    assert "not a tree for these attributes" in refused.stderr
    assert refused.stdout == ""


def test_classes_stay_text_in_the_csv(c45, samples):
    (samples / "t.csv").write_text("x,@y\n" + 'p,=1+1\nq,"say ""x"", <b>"\n' * 3)
    c45("-f t.csv")
    assert rows(c45("-f t.csv --predict t.csv").stdout)[:3] == [
        ["'@y", "P(=1+1)", 'P(say "x", <b>)'],
        ["'=1+1", "1", "0"],
        ['say "x", <b>', "0", "1"],
    ]


def test_export_leaves_the_report_alone_and_works_on_saved_trees(c45, samples):
    undated = lambda done: done.stdout.splitlines()[2:]  # noqa: E731
    exporting = c45("-f golf --export g.json --export g.py --export g.dot --export-depth 1")
    assert undated(exporting) == undated(c45("-f golf"))
    assert (samples / "g.dot").read_text(encoding="utf-8").count("->") == 3
    predict = run_module((samples / "g.py").read_bytes())["predict"]
    assert predict({"outlook": "sunny", "humidity": 90, "windy": None}) == "no"
    assert c45("--model g.json").stdout.strip() == str(c45py.fit(samples / "golf"))

    c45("-f golf -m 20")
    from_model = c45("--model g.json --predict golf.data --export whole.txt")
    assert "0 errors" in from_model.stderr
    assert c45("--model golf.tree --export leaf.txt").stdout == ""
    assert [(samples / name).read_text().count("\nrule ") for name in ("whole.txt", "leaf.txt")] == [5, 1]


def test_cross_validation_prints_the_librarys_figures_and_saves_nothing(c45, samples):
    report = c45("-f vote --cv 5 --noise 20 --seed 4 -C").stdout
    result = c45py.cross_validate(samples / "vote", folds=5, noise=20, seed=4, credal=True, jobs=1)
    assert "(5 stratified folds, 435 items, seed 4, 20% class noise in training)" in report
    assert re.search(f"Error rate {result.error:.1%} .* deviation {result.error_sd:.1%}", report)
    assert f"Tree size {result.size:.1f}" in report
    assert "\t{:5}{:5}\t(a): class democrat".format(*result.confusion[0]) in report
    assert not list(samples.glob("vote.tree"))


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("-f golf --predict golf.data", 1, "Grow the tree with: c45 -f golf"),
        ("-f golf --write-names", 2, "converts a CSV"),
        ("-f golf --export g.xyz", 2, "names no format"),
        ("-f golf --export nowhere/g.dot", 3, "cannot be written"),
        ("-f golf --export g.py --export-depth 2", 2, "limits only pictures"),
        ("-f golf --export golf.schema.json", 2, "name of a schema file"),
        ("-f golf --export g.png", 3, "need Graphviz"),
        ("-f cases.txt --export cases.txt", 2, "one of the files to be read"),
    ],
)
def test_a_job_that_cannot_be_done_is_refused_before_any_work(c45, samples, words, status, message):
    shutil.copy(samples / "contracts.csv", samples / "cases.txt")
    before = set(samples.iterdir())
    done = c45(words, status, env={**os.environ, "PATH": str(samples)})
    assert message in done.stderr
    assert (done.stdout, set(samples.iterdir())) == ("", before)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--predict new -s", "-s does not go with --predict"),
        ("--predict new --cv 3", "--cv does not go with --predict"),
        ("--predict new --predict other", "given twice"),
        ("--model m.json -f golf", "-f does not go with --model"),
        ("--cv 3 --output g", "--output does not go with --cv"),
        ("--cv 3 -u", "-u does not go with --cv"),
        ("--write-names -m 3", "-m does not go with --write-names"),
        ("--noise 5", "--noise needs --cv"),
        ("--export-depth 2", "--export-depth needs --export"),
        ("--cv 1", "--cv cannot be '1'"),
        ("--cv 3 --noise 101", "--noise cannot be '101'"),
        ("--ignore ,", "names, with commas"),
    ],
)
def test_options_that_make_no_sense_together(words, message):
    with pytest.raises(c45py.OptionError, match=message):
        parse(COMMAND, words.split()).checked()
