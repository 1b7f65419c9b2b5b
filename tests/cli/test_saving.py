"""Whatever happens while a run saves, the last working model loads and the report is complete."""

import contextlib
import os
import signal
import subprocess
import sys

import pytest
from support.commands import command_line, run

import c45py

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals, limits and devices")

GROW = ("-f", "contracts.csv")
# This changes the schema, so a tree and a schema from different runs do not fit.
GROW_ANOTHER = (*GROW, "--target", "pension")
SIGNAL_AT_CALL = """
import itertools, os, sys
from c45py.cli.c45 import main

name, fatal_call, number = sys.argv.pop(1), int(sys.argv.pop(1)), int(sys.argv.pop(1))
real, calls = getattr(os, name), itertools.count()
def signalled(*arguments):
    if next(calls) == fatal_call:
        os.kill(os.getpid(), number)
    return real(*arguments)
setattr(os, name, signalled)
main()
"""


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def run_until_signal(folder, function, call, number):
    command = [sys.executable, "-c", SIGNAL_AT_CALL, function, str(call), str(int(number)), *GROW_ANOTHER]
    return subprocess.run(command, cwd=folder, capture_output=True).returncode


def limit_files_to(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize(("step", "is_new"), [(0, False), (1, False), (2, False), (3, True)])
def test_a_tree_loads_after_a_kill_between_any_two_steps(samples, step, is_new):
    run("c45", *GROW, cwd=samples)
    assert run_until_signal(samples, "replace", step, signal.SIGKILL) == -signal.SIGKILL
    assert (c45py.load(samples / "contracts.tree").schema.target == "pension") == is_new


@pytest.mark.parametrize("function", ["fsync", "replace"])
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_while_saving_leaves_no_draft(samples, function, number):
    run("c45", *GROW, cwd=samples)
    names = set(files_in(samples))
    assert run_until_signal(samples, function, 1, number) == -number
    assert set(files_in(samples)) == names
    assert c45py.load(samples / "contracts.tree").schema.target == "pension"


def test_a_disk_too_full_for_the_schema_changes_nothing(samples):
    run("c45", *GROW, cwd=samples)
    before = files_in(samples)
    done = run("c45", *GROW_ANOTHER, "-m20", cwd=samples, preexec_fn=limit_files_to(500))
    assert done.returncode == 3
    assert "contracts.schema.json: cannot be written" in done.stderr
    assert files_in(samples) == before


def test_rival_runs_leave_a_tree_with_its_own_schema(samples):
    for _ in range(6):
        rivals = [
            subprocess.Popen([*command_line("c45"), *words], cwd=samples, stdout=subprocess.DEVNULL)
            for words in (GROW, GROW_ANOTHER)
        ]
        assert [rival.wait() for rival in rivals] == [0, 0]
        assert len(c45py.load(samples / "contracts.tree")) >= 1


def test_where_nothing_can_be_saved_the_report_and_exports_complete(samples):
    # Permissions do not bind root, who may be running this, but nobody can make a file in /proc.
    done = run("c45", "-f", "golf", "--output", "/proc/golf", "--export", "golf.py", cwd=samples)
    assert done.returncode == 3
    assert "Evaluation on training data" in done.stdout and "Tree saved" not in done.stdout
    assert (samples / "golf.py").exists()
    assert done.stderr.count("error:") == 1 and "--no-save" in done.stderr


@pytest.mark.parametrize(("output", "stem"), [("out/mine", "mine"), ("out", "golf"), ("out/a.tree", "a")])
def test_output_saves_elsewhere_and_predict_finds_it(samples, output, stem):
    before = files_in(samples)
    (samples / "out").mkdir()
    run("c45", "-f", "golf", "--output", output, cwd=samples)
    assert {path.name for path in samples.iterdir()} == {*before, "out"}
    assert c45py.load(samples / f"out/{stem}.tree").root.attribute == "outlook"
    done = run("c45", "-f", "golf", "--output", output, "--predict", "golf.data", cwd=samples)
    assert "0 errors" in done.stderr


def test_no_save_writes_nothing(samples):
    before = files_in(samples)
    done = run("c45", *GROW, "--no-save", cwd=samples)
    assert (done.returncode, files_in(samples)) == (0, before)
    assert "Evaluation on training data" in done.stdout and "saved" not in done.stdout


def test_predict_sends_no_control_character_to_a_terminal(tmp_path):
    import pty

    (tmp_path / "t.csv").write_text("x,y\n" + "1,\x1b[31mred\n2,plain\n" * 3)
    run("c45", "-f", "t.csv", cwd=tmp_path)
    predict = ["-f", "t.csv", "--predict", "t.csv"]
    assert "\x1b[31mred" in run("c45", *predict, cwd=tmp_path).stdout
    screen, terminal = pty.openpty()
    subprocess.run([*command_line("c45"), *predict], cwd=tmp_path, stdout=terminal, check=True)
    os.close(terminal)
    printed = b""
    with contextlib.suppress(OSError):
        while piece := os.read(screen, 4096):
            printed += piece
    os.close(screen)
    assert rb"\x1b[31mred" in printed and b"\x1b" not in printed
