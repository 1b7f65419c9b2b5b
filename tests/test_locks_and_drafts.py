"""A folder's lock ends with its holder, and a killed run's drafts do not pile up."""

import contextlib
import os
import shutil
import subprocess
import sys

import pytest
from support.commands import command_line

from c45py.atomic import taking_turns, write_atomically
from c45py.drafts import write_draft

fcntl = pytest.importorskip("fcntl")

FORK_AND_DIE_WITH_THE_LOCK = """
import os, sys
from c45py.atomic import taking_turns
with taking_turns("golf.tree"):
    if os.fork() == 0:
        print("forked", flush=True)
        sys.stdin.read()
    os._exit(0)
"""
DIE_WHILE_SAVING = """
import os, signal
from c45py.atomic import write_atomically
os.replace = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
write_atomically("model.json", b"new")
"""


def test_a_forked_child_does_not_inherit_the_lock(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", FORK_AND_DIE_WITH_THE_LOCK], cwd=tmp_path, **pipes
    ) as holder:
        assert holder.stdout.readline() == b"forked\n"
        holder.wait()
        folder = os.open(tmp_path, os.O_RDONLY)
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)  # This raises if the child has the lock.
        os.close(folder)


@pytest.mark.skipif(not shutil.which("flock"), reason="needs flock")
def test_a_run_under_flock_does_not_wait_for_itself(samples):
    command = ["flock", ".", *command_line("c45"), "-f", "golf"]
    done = subprocess.run(command, cwd=samples, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Tree saved" in done.stdout


def test_a_long_wait_says_what_it_is_for(samples):
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with taking_turns(samples / "golf.tree"):
        waiting = subprocess.Popen([*command_line("c45"), "-f", "golf"], cwd=samples, text=True, **pipes)
        said = waiting.stderr.readline()
        assert not (samples / "golf.tree").exists()
    assert waiting.communicate(timeout=60) == (None, "")
    assert said.startswith(f"c45: warning: waiting for the lock on the folder {samples.resolve()}")
    assert (samples / "golf.tree").exists()


def test_a_later_run_removes_the_draft_of_a_killed_one(tmp_path):
    subprocess.run([sys.executable, "-c", DIE_WHILE_SAVING], cwd=tmp_path)
    assert [path.suffix for path in tmp_path.iterdir()] == [".tmp"]
    (tmp_path / ".c45py-notes.tmp").write_text("someone else's")
    write_atomically(tmp_path / "other.json", b"{}")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".c45py-notes.tmp", "other.json"]


def test_a_draft_that_is_being_written_stays(tmp_path):
    with contextlib.ExitStack() as cleanup:
        draft = write_draft(str(tmp_path), b"half", cleanup)
        write_atomically(tmp_path / "other.json", b"{}")
        assert os.path.exists(draft)
    assert not os.path.exists(draft)
