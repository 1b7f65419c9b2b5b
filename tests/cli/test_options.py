import re
import shutil
import subprocess
import sys

import pytest
from support.commands import PROJECT, run
from support.manpages import documented_options, parsed_options

from c45py.cli.c45.options import COMMAND, tree_options
from c45py.cli.kit.parsing import parse
from c45py.errors import OptionError
from c45py.learn.options import Options


def undated(report):
    return re.sub(r"generator\t.*", "", report)


@pytest.mark.parametrize(
    ("words", "given"),
    [
        ("-v2", [("verbose", 2)]),
        ("-sm4", [("subsets", True), ("min-cases", 4)]),
        ("-fgolf -gs", [("file", "golf"), ("gain", True), ("subsets", True)]),
        ("-sf golf", [("subsets", True), ("file", "golf")]),
        ("-f -credal", [("file", "-credal")]),
        ("-credal", [("credal", True)]),
        ("--credal -C", [("credal", True), ("credal", True)]),
        ("-f=x -sf=x --file==x", [("file", "=x"), ("subsets", True), ("file", "=x"), ("file", "=x")]),
        ("--target -- -sf--", [("target", "--"), ("subsets", True), ("file", "--")]),
        ("-c10.5", [("confidence", 10.5)]),
        ("--min-cases=3 --credal-s 2", [("min-cases", 3), ("credal-s", 2.0)]),
        ("-f a=b -fa=b --file=a=b", [("file", "a=b")] * 3),
        ("-gf -x -f -", [("gain", True), ("file", "-x"), ("file", "-")]),
        ("-g --", [("gain", True)]),
    ],
)
def test_words_are_read_as_getopt_reads_them(words, given):
    assert parse(COMMAND, words.split()).given == given


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-m 0", "whole number from 1"),
        ("-m 2.5", "whole number"),
        ("-m", "needs a value"),
        ("-c nan", "from 0.001 to 100"),
        ("-t 10001", "10,000"),
        ("--credal-s 0", "above 0"),
        ("--gain=yes", "takes no value"),
        ("-s 4", "-s takes no value"),
        ("--textbok", "Did you mean --textbook"),
        ("-textbook", "Did you mean --textbook"),
        ("-x", "no option '-x'"),
        ("-sx", "no option '-x'"),
        ("--text", "no option '--text'"),
        ("--file=", "needs a value"),
        ("-5", "no option '-5'"),
        ("golf", "c45 -f golf"),
    ],
)
def test_a_wrong_option_gets_its_remedy(words, message):
    with pytest.raises(OptionError, match=message):
        parse(COMMAND, words.split())


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("-t3 -b", Options()),
        ("-t3 -b -w9", Options(trials=3, window=9)),
        ("--credal-s 2", Options(credal=True, credal_s=2)),
        ("--no-prune --midpoints -m3 -m5", Options(prune=False, midpoints=True, min_cases=5)),
    ],
)
def test_options_become_settings(words, options):
    assert tree_options(parse(COMMAND, words.split()).checked()) == options


def test_the_parser_and_the_man_page_agree():
    assert documented_options("c45.1") == parsed_options(COMMAND)


@pytest.mark.skipif(not shutil.which("mandoc"), reason="needs mandoc")
@pytest.mark.parametrize("page", sorted(path.name for path in (PROJECT / "man").iterdir()))
def test_man_pages_pass_lint(page):
    done = subprocess.run(["mandoc", "-Tlint", "-Wwarning", page], cwd=PROJECT / "man", capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"")


def test_help_shows_every_option(tmp_path):
    text = run("c45", "--help", cwd=tmp_path).stdout
    assert text.startswith("NAME\n")
    assert all(", ".join(option.spellings) in text for option in COMMAND.options)


def test_without_files_it_says_what_to_type(tmp_path):
    done = run("c45", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "c45 -f STEM" in done.stderr


def test_the_default_stem_and_the_module_and_threads_change_nothing(samples):
    usual = run("c45", "-s", "-m", "4", cwd=samples).stdout
    command = [sys.executable, "-m", "c45py", "-sm4", "--jobs", "3"]
    other = subprocess.run(command, cwd=samples, capture_output=True, text=True, check=True).stdout
    assert "from DF.data" in usual
    assert undated(other) == undated(usual)


def test_textbook_shows_the_gains_that_courses_give(samples):
    root = run("c45", "-f", "golf", "--textbook", "-v2", cwd=samples).stdout.split("best attribute")[0]
    assert re.search(r"Att temperature\tcut=84.000, inf [\d.]+, gain 0.113", root)
    assert re.search(r"Att humidity\tcut=82.500, inf [\d.]+, gain 0.152", root)


def test_midpoints_and_no_prune_work_alone(samples):
    assert "humidity <= 77.5 :" in run("c45", "-f", "golf", "--midpoints", cwd=samples).stdout
    assert "Simplified" not in run("c45", "-f", "vote", "--no-prune", cwd=samples).stdout
    assert (samples / "vote.tree").read_bytes() == (samples / "vote.unpruned").read_bytes()


def test_the_slip_is_noted_once_and_can_be_prevented(samples):
    slipped = run("c45", "-f", "soybean", "-s", "-m4", cwd=samples)
    kept = run("c45", "-f", "soybean", "-s", "-m4", "--keep-min-cases", cwd=samples)
    assert slipped.stderr.count("--keep-min-cases") == 1
    assert kept.stderr == ""
    assert kept.stdout.split("Decision Tree")[1] != slipped.stdout.split("Decision Tree")[1]
