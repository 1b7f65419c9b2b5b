"""The `c45` command prints and stores what Release 8 does."""

import lzma
import re
import shutil

import pytest
from support.commands import run
from support.recorded import FOLDER, RUNS, data_stem, digest

TIME = re.compile(r"(?<=generator\t)\w{3} \w{3} [ \d]\d \d\d:\d\d:\d\d \d{4}(?=\n)")


def check(recorded, folder, options):
    """Holds the tree files to the recorded digests. Gives the lines of the report, and those expected."""
    stem = data_stem(recorded)
    for suffix in (".names", ".data", ".test"):
        if stem.with_suffix(suffix).exists():
            shutil.copy(stem.with_suffix(suffix), folder)
    done = run("c45", "-f", stem.name, *options, cwd=folder)
    assert done.returncode == 0, done.stderr
    for kind in ("unpruned", "tree"):
        assert digest((folder / f"{stem.name}.{kind}").read_bytes()) == recorded[kind], kind
    expected = lzma.decompress((FOLDER / "expected" / f"{recorded['case']}.txt.xz").read_bytes())
    return TIME.sub("DATE", done.stdout, count=1).split("\n"), expected.decode().split("\n")


@pytest.mark.parametrize("recorded", RUNS, ids=lambda recorded: recorded["case"])
def test_report_and_tree_files(recorded, tmp_path):
    report, expected = check(recorded, tmp_path, recorded["options"].split())
    assert report == expected


def test_a_later_b_switches_windowing_off(tmp_path):
    recorded = next(recorded for recorded in RUNS if recorded["case"] == "uci-golf")
    report, expected = check(recorded, tmp_path, ["-t", "3", "-b"])
    after_stem = expected.index("\tFile stem <golf>") + 1
    expected[after_stem:after_stem] = [
        "\tWindowing enabled with 3 trials",
        "\tWindowing disabled (now the default)",
    ]
    assert report == expected


def test_the_runs_cover_every_recorded_option_and_level():
    lines = [recorded["options"] for recorded in RUNS]
    assert {letter for line in lines for letter in re.findall(r"-(\w)", line)} == set("Ccgimpstuvw")
    assert {level for line in lines for level in re.findall(r"-v (\d)", line)} == set("123")
