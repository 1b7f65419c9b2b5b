"""No command or model replaces a file that the run read, or a file of ours of another kind."""

import os
import shutil
import sys

import pytest
from support.commands import SAMPLES, run

import c45py

SONGS = "ecc45 -f songs --method br"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(SAMPLES, tmp_path_factory.mktemp("replacing") / "samples")
    for line in ("c45 -f golf --export tree.json", "c45rules -f golf", f"{SONGS} --save songs.ecc"):
        assert run(*line.split(), cwd=folder).returncode == 0
    for name in ("other.tree", "other.tres"):
        shutil.copy(folder / "songs.ecc", folder / name)
    shutil.copy(folder / "tree.json", folder / "contracts.schema.json")
    return folder


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        (f"{SONGS} --save songs.xml", 2, "files to be read"),
        (f"{SONGS} --save-predictions songs.xml", 2, "files to be read"),
        (f"{SONGS} --save golf.tree", 2, "is a decision tree"),
        (f"{SONGS} --save-predictions songs.ecc", 2, "is an ensemble"),
        ("c45rules -f golf --export tree.json", 2, "is a decision tree"),
        ("c45 --model tree.json --export tree.json", 2, "files to be read"),
        ("c45 -f claims.csv -u --export claims-test.csv", 2, "files to be read"),
        ("c45 -f claims.csv --cv 2 --save-predictions claims.csv", 2, "files to be read"),
        ("c45rules -f golf --cv 2 --save-predictions golf.names", 2, "is a file of cases"),
        ("c45 -f golf --cv 2 --save-predictions a.csv --export a.csv", 2, "Give each its own file"),
        ("c45 -f golf --output other", 3, "is an ensemble"),
        ("c45 -f contracts.csv", 3, "contracts.schema.json: is a decision tree"),
        ("c45xval golf 2 --output other", 3, "is an ensemble"),
        ("c45 -f golf --output nowhere/x", 3, "nowhere: there is no such folder"),
        ("c45 -f contracts.csv --write-names --output nowhere/", 3, "no such folder"),
        ("c45rules -f golf --output nowhere/x", 3, "no such folder"),
        ("c45xval golf 2 --output nowhere/x", 3, "no such folder"),
        ("ecc45 --model songs.ecc --predict songs.arff --predict golf.data", 2, "given twice"),
    ],
)
def test_a_command_is_refused_before_its_work(folder, line, status, said):
    before = files_in(folder)
    done = run(*line.split(), cwd=folder)
    assert (done.returncode, done.stdout) == (status, "")
    assert said in done.stderr
    assert files_in(folder) == before


@pytest.mark.parametrize("name", ["golf.rules", "golf.unpruned", "golf.data", "songs.xml", "claims.csv"])
@pytest.mark.parametrize("saved", ["golf.tree", "golf.rules", "songs.ecc"])
def test_the_library_leaves_the_commands_files(folder, saved, name):
    before = files_in(folder)
    with pytest.raises(c45py.OptionError):
        c45py.load(folder / saved).save(folder / name)
    assert files_in(folder) == before


def test_an_export_replaces_one_of_its_format_or_a_file_that_is_not_ours(folder, tmp_path):
    path = tmp_path / "model.sql"
    path.write_text("SELECT 1")
    for saved, named in (("golf.tree", "decision tree"), ("golf.rules", "rule set")):
        c45py.load(folder / saved).export(path)
        assert named in path.read_text().splitlines()[0]


@pytest.mark.skipif(sys.platform == "win32", reason="makes symbolic links")
@pytest.mark.parametrize("target", ["golf.rules", "golf.unpruned", "contracts.csv", "songs.arff"])
@pytest.mark.parametrize("link", ["link.json", "LINK.TXT"])
def test_a_link_is_judged_by_the_file_that_it_leads_to(folder, tmp_path, target, link):
    copy = shutil.copy(folder / target, tmp_path)
    os.symlink(copy, tmp_path / link)
    with pytest.raises(c45py.OptionError, match="another kind"):
        c45py.load(folder / "golf.tree").export(tmp_path / link)
    assert (tmp_path / target).read_bytes() == (folder / target).read_bytes()


@pytest.mark.parametrize("saved", ["golf.tree", "golf.rules", "songs.ecc"])
def test_the_library_saves_over_a_model_that_it_loaded(folder, tmp_path, saved):
    path = tmp_path / "model.json"
    c45py.load(folder / saved).save(path)
    first = path.read_bytes()
    c45py.load(path).save(path)
    assert path.read_bytes() == first


def test_the_file_behind_standard_input_is_one_that_the_run_reads(samples):
    before = files_in(samples)
    with open(samples / "claims.csv") as cases:
        done = run("c45", "-f", "-", "--export", "claims.csv", stdin=cases, cwd=samples)
    assert done.returncode == 2 and "files to be read" in done.stderr
    assert files_in(samples) == before


@pytest.mark.parametrize("line", ["c45 -f golf --cv 2", f"{SONGS} --folds 2"])
def test_predictions_replace_earlier_ones_under_any_name(samples, line):
    for _ in range(2):
        assert run(*line.split(), "--save-predictions", "out.data", cwd=samples).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full")
def test_a_failed_export_says_what_was_written_all_the_same(samples):
    run("c45", "-f", "golf", cwd=samples)
    os.symlink("/dev/full", samples / "r.sql")
    done = run("c45rules", "-f", "golf", "--export", "r.sql", "--export", "r.py", cwd=samples)
    assert done.returncode == 3
    assert "r.sql: cannot be written" in done.stderr and "did write golf.rules, r.py" in done.stderr
    assert "No earlier file" not in done.stderr
