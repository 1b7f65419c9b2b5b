"""`--man` shows what mandoc would, and needs no mandoc."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from support.commands import PROJECT, command_line, run
from support.scripts import SCRIPTS

from c45py.cli.kit.mdoc.layout import render

PAGES = sorted((PROJECT / "man").glob("*.[1-9]"))
AS_TYPED = str.maketrans("‘’“”–•×⟨⟩\N{NO-BREAK SPACE}", "''\"\"-*x<> ")
needs_mandoc = pytest.mark.skipif(not shutil.which("mandoc"), reason="needs mandoc")

EVERY_MACRO = r""".\" A comment.
.Dd May 1, 2026
.Dt TRY 1
.Os
.Sh NAME
.Nm try ,
.Nm again
.Nd use every macro
.Sh SYNOPSIS
.Nm
.Op Fl f Ar STEM | Fl -all
.Oo Fl a Oc Ar
.Nm again
.Fl s m Ar 4
.Sh DESCRIPTION
.Ss Words
.Nm Ap s
file is
.Ar STEM Ns Pa .names ,
.Pq see Xr c45-files 5 ;
.Dq Li a b ,
.Ql \&. ,
.Sq "No"
and
.Sy ( x ) \" Another.
Mor\('al\-\e \[u00E9]
.Pp
.Dl try -f "a  b"
.Bd -literal -offset 2n
one	two
  \&.three

four
.Ed
.Bl -tag -width Ds
.It Fl a
Short.
.It Fl b , Fl -long Ar N
Long.
.Bl -enum -compact -offset indent
.It
First.
.It
Second.
.El
.Pp
More.
.El
.Bl -bullet
.It
Point.
.El
.Bl -column "--wide cell" "x"
.It Sy A Ta Sy B
.It a Ta b c
.It d Ta
.It a cell that is too wide Ta e
.El
.Sh SEE ALSO
.Rs
.%A A. One
.%A B. Two
.%T Title
.%J Journal
.%V 3
.%D 1993
.Re
"""


def by_mandoc(source):
    """The page's lines between its header and its footer, each paragraph on one."""
    done = subprocess.run(
        ["mandoc", "-Tutf8", "-Owidth=1000"], input=source.encode(), capture_output=True, check=True
    )
    text = re.sub(".\b", "", done.stdout.decode()).translate(AS_TYPED).replace("—", "--")
    return text.splitlines()[2:-2]


def words_of(lines):
    return re.findall(r"[^\s-]+|-", "\n".join(lines))  # mandoc may end a line at a hyphen.


@needs_mandoc
def test_every_macro_is_laid_out_as_mandoc_does():
    assert render(EVERY_MACRO, 1000).splitlines()[2:] == by_mandoc(EVERY_MACRO)


@needs_mandoc
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_page_says_what_mandoc_says(page):
    source = page.read_text(encoding="utf-8")
    assert words_of(render(source).translate(AS_TYPED).splitlines()[2:]) == words_of(by_mandoc(source))


def test_a_paragraph_is_wrapped_but_never_inside_an_option():
    source = ".Dt TRY 1\n.Sh SYNOPSIS\n.Nm try\n.Op Fl a Ar ONE\n.Op Fl b Ar TWO\n"
    assert render(source, 22).splitlines()[3:] == ["     try [-a ONE]", "         [-b TWO]"]


@pytest.mark.parametrize("command", sorted(set(SCRIPTS.values())))
def test_each_command_shows_its_page_with_no_other_program(command, tmp_path):
    done = run(command, "--man", cwd=tmp_path, env=os.environ | {"PATH": str(tmp_path)})
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == render((PROJECT / "man" / f"{command}.1").read_text(encoding="utf-8"))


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
