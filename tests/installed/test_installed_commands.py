"""What can differ between platforms, tried on the installed commands. Each wheel must pass these tests.

They need only pytest. The figures are those of Linux x86-64: a seed must give the same everywhere.
"""

import json
import os
import re
import runpy
import shutil
import signal
import sqlite3
import subprocess
import sys
import sysconfig
import threading
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest
from support.commands import SAMPLES
from support.scripts import SCRIPTS

from c45py.atomic import taking_turns, write_atomically
from c45py.errors import OutputError

ON_WINDOWS = sys.platform == "win32"
TABLE = "météo,温度,класс\r\n" + "été,30,да\r\nhiver,30,нет\r\n" * 4


def program(name):
    return str(Path(sysconfig.get_path("scripts"), name + (".exe" if ON_WINDOWS else "")))


def start(name, *arguments, cwd):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([program(name), *map(str, arguments)], cwd=cwd, **pipes)


def finish(process, replies="", status=0):
    """Its stdout and stderr, which are UTF-8 with plain line ends on every platform."""
    output, errors = (stream.decode() for stream in process.communicate(replies.encode(), timeout=300))
    assert process.returncode == status, errors
    assert "\r" not in output + errors and "Traceback" not in errors
    return output, errors


def run(name, *arguments, cwd, replies="", status=0):
    return finish(start(name, *arguments, cwd=cwd), replies, status)


def copy_of_samples(folder):
    # The usual way of copying calls a function that Wine 8 lacks.
    return shutil.copytree(
        SAMPLES, folder, ignore=shutil.ignore_patterns("*.tree"), copy_function=shutil.copyfile
    )


@pytest.fixture
def samples(tmp_path):
    return copy_of_samples(tmp_path / "samples")


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "mes données" / "天気.csv"
    path.parent.mkdir()
    path.write_bytes(TABLE.encode())
    return path


@pytest.mark.parametrize("name", SCRIPTS)
def test_each_name_shows_its_page(name, tmp_path):
    assert run(name, "--man", cwd=tmp_path)[0].startswith(f"{SCRIPTS[name].upper()}(1) ")


def test_each_name_has_a_page_for_man():
    installed = [found for found in metadata.distributions(name="c45py") if found.read_text("RECORD")]
    if not installed or any(file.name.startswith("__editable__") for file in installed[0].files):
        pytest.skip("c45py is run from a clone, and only a wheel installs the pages")
    pages = {file.stem: file for file in installed[0].files if file.match("share/man/man1/*.1")}
    assert set(pages) == set(SCRIPTS)
    assert all(f".Dt {SCRIPTS[name].upper()} 1" in page.read_text() for name, page in pages.items())


def test_the_pages_of_no_command_can_be_read(tmp_path):
    output, _ = run("c45", "--man", "c45-files", "c45-verbose", cwd=tmp_path)
    assert re.findall(r"^(\S+\(\d\)) ", output, re.M) == ["C45-FILES(5)", "C45-VERBOSE(7)"]


def test_a_table_in_any_alphabet_from_tree_to_interview(table, tmp_path):
    report, notes = run("c45", "-f", table, cwd=tmp_path)
    assert "météo = été: да (4.0)" in report and "класс" in notes
    assert "météo = hiver" in run("c45rules", "-f", table, cwd=tmp_path)[0]
    for command in ("consult", "consultr"):
        interview, _ = run(command, "-f", table, cwd=tmp_path, replies="été\r\nq\r\n")
        assert re.search(r"Decision:\s+да", interview), interview
    (tmp_path / "новые.csv").write_bytes("météo,温度\r\nhiver,1\r\n".encode())
    predictions, _ = run("c45", "-f", table, "--predict", "новые.csv", cwd=tmp_path)
    assert "нет" in predictions.splitlines()[1]


def test_an_error_names_a_file_in_any_alphabet(tmp_path):
    assert "Ελλάδα.names" in run("c45", "-f", "Ελλάδα", cwd=tmp_path, status=1)[1]


def test_exports_can_be_used(table, tmp_path):
    names = [f"木.{suffix}" for suffix in ("json", "py", "sql", "dot", "txt")]
    run("c45", "-f", table, *(f"--export={name}" for name in names), cwd=tmp_path)
    texts = {name[2:]: (tmp_path / name).read_bytes().decode() for name in names}
    assert not any("\r" in text for text in texts.values())
    assert "été" in texts["dot"] and "été" in texts["txt"] and "été" in str(json.loads(texts["json"]))
    assert runpy.run_path(str(tmp_path / "木.py"))["predict"]({"météo": "hiver"}) == "нет"
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE cases AS SELECT 'hiver' AS météo, 30 AS 温度")
    assert "нет" in database.execute(texts["sql"]).fetchone()
    database.close()


def test_a_seed_gives_the_same_cross_validation(samples):
    report, _ = run("c45", "-f", "vote", "--cv", 5, "--noise", 10, "-C", cwd=samples)
    assert "Error rate 4.6% (20 of 435)" in report and "Tree size 8.2," in report


def test_a_seed_gives_the_same_chains(samples):
    report, _ = run("ecc45", "-f", "songs", "-credal", "--noise", 10, cwd=samples)
    assert re.search(r"Hamming loss +lower +0.1570 +0.0389", report)
    assert re.search(r"Average precision +higher +0.9109 +0.0239", report)


def test_an_ensemble_is_saved_and_an_experiment_resumed(samples):
    run("ecc45", "-f", "songs", "--save", "chansons é.ecc", cwd=samples)
    predictions, _ = run("ecc45", "--model", "chansons é.ecc", "--predict", "songs.arff", cwd=samples)
    assert len(predictions.splitlines()) == 401
    first, second = (run("ecc45", "-f", "songs", "--checkpoint", "étapes", cwd=samples) for _ in range(2))
    assert first[0] == second[0] and any((samples / "étapes").iterdir())


def test_a_closed_pipe_is_no_error(samples):
    with start("c45", "-f", "credit-g", "-v3", cwd=samples) as process:
        process.stdout.read(100)
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == (141 if ON_WINDOWS else -signal.SIGPIPE)


def test_ctrl_c_stops_the_engine(tmp_path):
    rows = np.random.RandomState(0).randint([3000, 3], size=(60_000, 2))
    (tmp_path / "slow.names").write_text(f"0, 1, 2.\nx: {', '.join(map(str, range(3000)))}.\n")
    np.savetxt(tmp_path / "slow.data", rows, "%d,%d")
    # Windows sends Ctrl-C only to a whole console, pytest included. So the process signals itself.
    script = (
        "import signal, threading; from c45py.cli.c45 import grow, main\n"
        "threading.Timer(1.5, signal.raise_signal, [signal.SIGINT]).start(); main()"
    )
    command = [sys.executable, "-c", script, "-f", "slow", "-sg"]
    done = subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (130 if ON_WINDOWS else -signal.SIGINT, b"")
    assert sorted(os.listdir(tmp_path)) == ["slow.data", "slow.names"]


def test_runs_on_one_folder_take_turns(samples):
    with taking_turns(samples / "golf.tree"):
        process = start("c45", "-f", "golf", cwd=samples)
        # A run in another folder is not held up, and shows that the first has had time enough.
        elsewhere = copy_of_samples(samples.with_name("elsewhere"))
        run("c45", "-f", "golf", cwd=elsewhere)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.5)
        assert not (samples / "golf.tree").exists()
    finish(process)
    assert (samples / "golf.tree").read_bytes() == (elsewhere / "golf.tree").read_bytes()


def test_a_file_that_is_open_for_a_moment_is_replaced(tmp_path):
    (tmp_path / "a.tree").write_bytes(b"old")
    reader = (tmp_path / "a.tree").open("rb")
    threading.Timer(0.2, reader.close).start()
    write_atomically(tmp_path / "a.tree", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


@pytest.mark.skipif(not ON_WINDOWS, reason="only Windows refuses to replace an open file")
def test_a_file_that_stays_open_gets_advice(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"old")
    with (tmp_path / "a.csv").open("rb"), pytest.raises(OutputError, match="Close it in any other program"):
        write_atomically(tmp_path / "a.csv", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
