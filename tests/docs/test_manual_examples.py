"""Runs the examples in the manual, from a scratch folder that holds samples/.

A python block is a doctest if it has prompts, and a script otherwise. In a console block, `cd` and the
project's commands are run, and print what is shown, where a line of `...` stands for any lines. An
interview is shown as on a terminal, and the text after each question is piped in as its reply.
"""

import doctest
import re
import shlex
import shutil
import subprocess

import pytest
from support.commands import PROJECT, command_line

PAGES = ["README.md", "docs/tutorial.md", "docs/api.md", "docs/coming-from.md", "docs/page.md"]
COMMANDS = {name: name for name in ("c45", "c45rules", "c45xval", "consult", "consultr", "ecc45")}
COMMANDS |= {"c4.5": "c45", "c4.5rules": "c45rules"}
QUESTION_AND_REPLY = re.compile(r"^(\S[^:\[\n]*(?:\[.*\])?:) (.+)\n", re.MULTILINE)


def blocks(page, language):
    text = (PROJECT / page).read_text(encoding="utf-8")
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    if not found:
        pytest.skip(f"it has no {language} block")
    if not shutil.which("dot") and re.search(r"\.(png|svg)\b", "".join(found)):
        pytest.skip("Graphviz is not installed")
    return found


def comparable(text):
    """The lines that hold something, without their spacing or the report's date."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    return [
        re.sub(r"(C4\.5 \[release 8\] .*(?:generator|interpreter)).*", r"\1", line) for line in lines if line
    ]


def shows(shown, printed):
    pattern = "".join(
        r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in comparable(shown)
    )
    # A page may leave out the notes on stderr.
    quiet = [line for line in comparable(printed) if not re.match(r"(c45|c45rules|c45xval|ecc45): ", line)]
    return any(
        re.fullmatch(pattern, "".join(f"{line}\n" for line in form)) for form in (comparable(printed), quiet)
    )


def take_replies(shown):
    """An interview's replies, and what it prints in a pipe, where nothing echoes them."""
    replies = "".join(f"{reply}\n" for _, reply in QUESTION_AND_REPLY.findall(shown))
    return replies, QUESTION_AND_REPLY.sub(r"\1 ", shown)


def run_shown_command(words, folder, replies):
    # These would reach beyond this machine.
    assert not {"--download", "--scheduler"} & set(words), "put it in a sh block, which is not run"
    redirected = words[-2:-1] == [">"]
    done = subprocess.run(
        [*command_line(COMMANDS[words[0]]), *words[1 : -2 if redirected else None]],
        cwd=folder,
        input=replies,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE if redirected else subprocess.STDOUT,
        encoding="utf-8",
    )
    if redirected:
        (folder / words[-1]).write_text(done.stdout, encoding="utf-8")
    return done.returncode, done.stderr if redirected else done.stdout


@pytest.mark.parametrize("page", PAGES)
def test_console_examples(page, samples):
    folder, ran = samples.parent, 0
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            words = shlex.split(command, comments=True)
            if words[0] == "cd" and (folder / words[1]).is_dir():
                folder = folder / words[1]
            elif words[0] in COMMANDS:
                replies, shown = take_replies(shown) if words[0].startswith("consult") else ("", shown)
                status, printed = run_shown_command(words, folder, replies)
                assert status == 0 or ": error: " in shown, printed
                assert not shown.strip() or shows(shown, printed), f"{command} printed:\n{printed}"
                ran += 1
    assert ran


@pytest.mark.parametrize("page", PAGES)
def test_python_examples(page, samples, monkeypatch):
    monkeypatch.chdir(samples.parent)
    names = {}
    for block in blocks(page, "python"):
        if ">>> " not in block:
            exec(compile(block, page, "exec"), names)
            continue
        example = doctest.DocTestParser().get_doctest(block, names, page, page, 0)
        assert doctest.DocTestRunner(verbose=False).run(example, clear_globs=False).failed == 0
        names = example.globs


def test_shown_output_is_really_compared():
    assert shows("...\nb  c\n...\n", "a\n\nb\tc\nd\n")
    assert not shows("...\nb\n", "a\nb\nd\n")
    assert not shows("a\nd\n", "a\nb\nd\n")
