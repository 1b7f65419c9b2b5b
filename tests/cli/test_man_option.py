"""`--man` shows each page as text, and needs no other program."""

import os
import subprocess
import sys

import pytest
from support.commands import PROJECT, command_line, run
from support.scripts import SCRIPTS

PAGES = sorted((PROJECT / "man").glob("*.[1-9]"))


@pytest.mark.parametrize("command", sorted(set(SCRIPTS.values())))
def test_each_command_shows_its_page_with_no_other_program(command, tmp_path):
    done = run(command, "--man", cwd=tmp_path, env=os.environ | {"PATH": str(tmp_path)})
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(f"{command.upper()}(1) ")
    assert "\nSYNOPSIS\n" in done.stdout and "\b" not in done.stdout


@pytest.mark.parametrize(
    ("name", "title"), [("c45-files", "C45-FILES(5)"), ("c45-verbose", "C45-VERBOSE(7)"), ("c4.5", "C45(1)")]
)
def test_another_page_can_be_named(name, title, tmp_path):
    assert run("ecc45", "--man", name, cwd=tmp_path).stdout.startswith(title)


def test_a_wrong_name_gets_the_list(tmp_path):
    done = run("c45", "--man", "files", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert all(page.stem in done.stderr for page in PAGES)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_the_pager(tmp_path):
    import pty

    screen, terminal = pty.openpty()
    settings = os.environ | dict.fromkeys(["PAGER", "MANPAGER"], "cat > paged") | {"TERM": "xterm"}
    subprocess.run(
        [*command_line("c45"), "--man"],
        cwd=tmp_path,
        env=settings,
        stdin=terminal,
        stdout=terminal,
        check=True,
    )
    os.close(screen)
    os.close(terminal)
    assert "\nEXIT STATUS\n" in (tmp_path / "paged").read_text(errors="replace")
