"""``--keep``, ``--explain``, and the exports that the command must refuse."""

import csv
import io
import shutil

import pytest
from support.commands import SAMPLES, run

IDS = ["007", "1.50", "", "?", "NA", "-A7", "+44 20", "@kim", 'a, "b"\nc', "007"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds a tree that tests x and ignores its column id, and new cases with a column ref besides."""
    folder = tmp_path_factory.mktemp("predicting")
    rows = "".join(f"{at},{at % 2},{'ab'[at % 2]}\n" for at in range(8))
    (folder / "t.csv").write_text(f"id,x,y\n{rows}")
    assert run("c45", "-f", "t.csv", "--ignore", "id", cwd=folder).returncode == 0
    with open(folder / "new.csv", "w", newline="") as stream:
        rows = [[name, at % 2, name, "b"] for at, name in enumerate(IDS)]
        csv.writer(stream).writerows([["id", "x", "ref", "y"], *rows])
    return folder


def predict(folder, *options, cases="new.csv"):
    done = run("c45", "-f", "t.csv", "--predict", cases, *options, cwd=folder)
    return list(csv.reader(io.StringIO(done.stdout))), done


def test_kept_columns_come_through_as_they_were(folder):
    (header, *rows), _ = predict(folder, "--keep", "ref,id", "--keep", "y", "--explain")
    assert header == ["ref", "id", "y (given)", "y", "P(a)", "P(b)", "path"]
    answers = [["a", "1", "0", "x <= 0"], ["b", "0", "1", "x > 0"]]
    assert rows == [[name, name, "b", *answers[at % 2]] for at, name in enumerate(IDS)]
    assert predict(folder)[0] == [row[3:6] for row in (header, *rows)]


def test_a_kept_formula_stays_text_and_is_reported(folder):
    (folder / "formulas.csv").write_text("id,x\n=1+1,0\n@SUM(A1),0\n+1 (555) 01,0\n=1+1,0\n")
    rows, done = predict(folder, "--keep", "id", cases="formulas.csv")
    assert [row[0] for row in rows[1:]] == ["'=1+1", "'@SUM(A1)", "+1 (555) 01", "'=1+1"]
    assert "an apostrophe is put before 3 values of 'id'" in done.stderr


def test_keeping_a_column_that_is_not_there_is_refused(folder):
    rows, done = predict(folder, "--keep", "reff")
    assert (rows, done.returncode) == ([], 2)
    assert "--keep" in done.stderr
    assert "did you mean 'ref'" in done.stderr


def test_text_never_replaces_a_binary_rules_file(tmp_path):
    for suffix in ("names", "data"):
        shutil.copy(SAMPLES / f"golf.{suffix}", tmp_path)
    (tmp_path / "golf.rules").write_bytes(binary := bytes([0, 0, 1, 0]))
    done = run("c45", "-f", "golf", "--export", "golf.rules", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "holds the rules that c45rules saved" in done.stderr
    assert (tmp_path / "golf.rules").read_bytes() == binary
    (tmp_path / "golf.rules").write_text("# An earlier export.\n")
    done = run("c45", "-f", "golf", "--export", "golf.rules", "--export", "golf.sql", cwd=tmp_path)
    assert done.returncode == 0
    assert (tmp_path / "golf.rules").read_text().startswith("# One rule for each leaf")
    assert (tmp_path / "golf.sql").read_text().startswith("-- A C4.5 decision tree")
