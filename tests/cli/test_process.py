"""Whatever ends a run, it ends without a traceback and leaves whole files."""

import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from support.commands import command_line, run

from c45py.atomic import write_atomically
from c45py.errors import OutputError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals, limits and devices")


def start(*arguments, cwd, stdout=subprocess.PIPE, stderr=subprocess.PIPE):
    return subprocess.Popen([*command_line("c45"), *arguments], cwd=cwd, stdout=stdout, stderr=stderr)


def write_slow_job(folder):
    """Merging 3,000 values in pairs keeps the engine busy for minutes."""
    rng = np.random.RandomState(0)
    values = ", ".join(f"v{value}" for value in range(3000))
    (folder / "slow.names").write_text(f"a, b, c.\nx: {values}.\n")
    rows = zip(rng.randint(3000, size=60_000), rng.choice(list("abc"), 60_000), strict=True)
    (folder / "slow.data").write_text("".join(f"v{value},{label}\n" for value, label in rows))


def test_a_closed_pipe_ends_it_silently(samples):
    with start("-f", "credit-g", "-v3", cwd=samples) as process:
        process.stdout.read(100)
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == -signal.SIGPIPE


def test_ctrl_c_stops_the_engine_and_a_terminal_shows_progress(tmp_path):
    import pty

    write_slow_job(tmp_path)
    screen, terminal = pty.openpty()
    with start("-f", "slow", "-sg", cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"Growing" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(20) == -signal.SIGINT
        finally:
            process.kill()
    assert b"Traceback" not in os.read(screen, 65536)
    os.close(screen)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["slow.data", "slow.names"]


def test_a_full_disk_under_the_report(samples):
    with open("/dev/full", "wb") as full, start("-f", "credit-g", cwd=samples, stdout=full) as process:
        message = process.stderr.read().decode()
    assert process.returncode == 3
    assert "No space left" in message and "Traceback" not in message and "Exception" not in message


def test_a_file_that_cannot_be_finished_leaves_the_earlier_one(samples):
    import resource

    run("c45", "-f", "credit-g", "-m50", cwd=samples)
    before = {path.name: path.read_bytes() for path in samples.iterdir()}
    done = run(
        "c45", "-f", "credit-g", cwd=samples,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )  # fmt: skip
    assert done.returncode == 3
    assert "credit-g.unpruned: cannot be written" in done.stderr
    assert {path.name: path.read_bytes() for path in samples.iterdir()} == before


def test_a_folder_that_refuses_files(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    (tmp_path / "a.tree").write_bytes(b"old")
    monkeypatch.setattr(os, "replace", refuse)  # Permissions do not bind root, who may be running this.
    with pytest.raises(OutputError, match="a.tree: cannot be written: Permission denied"):
        write_atomically(tmp_path / "a.tree", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_rival_writers_killed_at_any_moment_leave_a_whole_file(tmp_path):
    script = (
        "import sys; from c45py.atomic import write_atomically\n"
        "for turn in range(10_000):\n"
        "    write_atomically('a.tree', sys.argv[1].encode() * 300_000)\n"
        "    turn or print(flush=True)"
    )
    wholes = {b"x" * 300_000, b"y" * 300_000}
    for pause in (0, 0.003, 0.011, 0.029):
        writers = [
            subprocess.Popen([sys.executable, "-c", script, letter], cwd=tmp_path, stdout=subprocess.PIPE)
            for letter in "xy"
        ]
        try:
            assert all(writer.stdout.readline() for writer in writers)
            assert all((tmp_path / "a.tree").read_bytes() in wholes for _ in range(200))
            time.sleep(pause)
        finally:
            for writer in writers:
                writer.kill()
                writer.communicate()
        assert (tmp_path / "a.tree").read_bytes() in wholes


def test_two_runs_on_one_stem_leave_the_tree_of_one(samples):
    wholes = set()
    for options in ("-g", "-s"):
        run("c45", "-f", "credit-g", options, cwd=samples)
        wholes.add((samples / "credit-g.tree").read_bytes())
    rivals = [start("-f", "credit-g", options, cwd=samples) for options in ("-g", "-s")]
    assert [rival.communicate()[1] for rival in rivals] == [b"", b""]
    assert (samples / "credit-g.tree").read_bytes() in wholes
