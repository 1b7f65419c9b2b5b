"""`consult` and `consultr` as processes: in a pipe, and on a terminal."""

import ctypes.util
import os
import shutil
import subprocess
import sys

import pytest
from support.commands import SAMPLES, command_line, run
from support.manpages import documented_options, parsed_options

from c45py.cli.consult.options import CONSULT, CONSULTR

BOTH = pytest.mark.parametrize("name", ["consult", "consultr"])
SKIES = {"light rain": "stay", "café au lait": "go", "sunny spells": "go", "sunny, hot": "swim"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Trees and rules for golf, for golf saved elsewhere, and for a table. The cases are gone."""
    folder = tmp_path_factory.mktemp("consult")
    for path in SAMPLES.glob("golf.[nd]*"):
        shutil.copy(path, folder)
    rows = "".join(f'"{sky}",{plan}\n' for sky, plan in SKIES.items()) * 10
    (folder / "plans.csv").write_text("sky,plan\n" + rows, encoding="utf-8")
    (folder / "out").mkdir()
    for words in (["golf"], ["golf", "--output", "out"], ["plans.csv"]):
        for name in ("c45", "c45rules"):
            export = ["--export", f"{name}.json"] if words == ["plans.csv"] else []
            assert run(name, "-f", *words, *export, cwd=folder).returncode == 0
    (folder / "golf.data").unlink()
    (folder / "plans.csv").unlink()
    return folder


@BOTH
def test_a_model_saved_elsewhere(name, folder):
    def decisions(*words):
        done = run(name, *words, cwd=folder, input="overcast\nq\n")
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.partition("-\n")[2]

    beside = decisions("-f", "golf")
    assert "outlook: \nDecision:\n" in beside
    assert decisions("-f", "golf", "--output", "out") == decisions("-f", "out/golf") == beside


@pytest.mark.parametrize(
    "line",
    [
        *("consult -f plans.csv", "consult --model plans.tree", "consult --model c45.json"),
        *("consultr -f plans", "consultr --model plans.rules", "consultr --model c45rules.json"),
    ],
)
def test_a_model_from_a_table(line, folder):
    done = run(*line.split(), cwd=folder, input="\ufeffSunny, hot\r\nq\r\n")
    assert "sky: \nDecision:\n\tswim" in done.stdout


@BOTH
def test_bytes_that_are_not_text_and_the_end_of_input(name, folder):
    replies = b"\xff\xfe\x00\n" + b"x" * 200_000
    done = subprocess.run(
        [*command_line(name), "-f", "plans"], cwd=folder, input=replies, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.count(b"\tPermissible values are ") == 2
    assert done.stdout.endswith(b"\nsky: \n")


def test_a_line_without_end_is_refused(folder):
    done = run("consult", "-f", "golf", cwd=folder, input="x" * (2**24 + 1))
    assert done.returncode == 1
    assert "a reply is longer than the limit" in done.stderr


@pytest.mark.parametrize(
    ("line", "status", "advice"),
    [
        ("consult -f lenses", 1, "c45 -f lenses"),
        ("consultr -f lenses", 1, "c45rules -f lenses"),
        ("consult -x", 2, "`consult --help` lists"),
        ("consultr -f golf --model golf.rules", 2, "does not go with"),
    ],
)
def test_errors(line, status, advice, samples):
    done = run(*line.split(), cwd=samples, input="")
    assert (done.returncode, done.stdout) == (status, "")
    assert advice in done.stderr


@pytest.mark.parametrize("command", [CONSULT, CONSULTR], ids=lambda command: command.name)
def test_the_help_and_the_man_page_have_every_option(command, tmp_path):
    assert documented_options(f"{command.name}.1") == parsed_options(command)
    text = run(command.name, "--help", cwd=tmp_path).stdout
    assert text.startswith("NAME\n") and all(f"--{option.long}" in text for option in command.options)


@pytest.fixture
def on_terminal(folder):
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals")
    pexpect, started = pytest.importorskip("pexpect"), []

    def start(words, **variables):
        # An empty INPUTRC keeps the user's own key bindings out of the test.
        environment = os.environ | {"TERM": "xterm", "LC_ALL": "C.UTF-8", "INPUTRC": os.devnull}
        environment |= variables
        child = pexpect.spawn(words[0], [*words[1:], "-f", "plans"], cwd=folder, env=environment, timeout=60)
        started.append(child)
        child.expect_exact(b"sky: ")
        return child

    yield start
    for child in started:
        child.close(force=True)


def type_and_see(child, keys, *texts):
    child.send(keys.encode())
    for text in texts:
        child.expect_exact(text.encode())


@BOTH
def test_a_terminal_edits_and_completes(name, on_terminal):
    pytest.importorskip("readline")
    child = on_terminal(command_line(name))
    for keys, remembered in [
        ("light r\t", "light rain"),
        ("café a\t:0.75, LI\t:0.25", "café au lait: 0.75, light rain: 0.25"),
        ("sunny, h\t", "sunny, hot"),
        ("ight rainx\x7f\x01l", "light rain"),  # Backspace, then Ctrl-A for the start of the line.
    ]:
        type_and_see(child, keys + "\r", "Decision:", "[r,n,q]: ")
        type_and_see(child, "r\r", f"sky [ {remembered} ]: ")
    type_and_see(child, "\t\t", "sunny spells", "]: ")
    child.sendeof()
    child.read()
    assert child.wait() == 0


@pytest.mark.skipif(sys.platform != "linux" or not ctypes.util.find_library("edit"), reason="needs libedit")
def test_libedit_completes_after_an_accent(on_terminal):
    pytest.importorskip("readline")
    libraries = f"{os.environ.get('LD_PRELOAD', '')} {ctypes.util.find_library('edit')}"
    child = on_terminal(command_line("consult"), LD_PRELOAD=libraries)
    type_and_see(child, "café a\t:0.75, lig\t:0.25\r", "Decision:", "[r,n,q]: ")
    type_and_see(child, "r\r", "sky [ café au lait: 0.75, light rain: 0.25 ]: ")


def test_a_terminal_without_a_line_editor(on_terminal):
    python, flag, code = command_line("consult")
    child = on_terminal([python, flag, "import sys; sys.modules['readline'] = None; " + code])
    type_and_see(child, "light rain\r", "stay", "[r,n,q]: ")
    child.sendintr()
    assert b"Traceback" not in child.read()
    child.wait()
    assert child.signalstatus == 2
