"""`c45xval`: its folds are fresh runs of the two commands, and it touches only its own files."""

import os
import random
import re
import sys

import numpy as np
import pytest
from support.commands import PROJECT, command_line, run

from c45py.cli.c45xval.options import COMMAND
from c45py.cli.c45xval.summary import summary
from c45py.learn.xval import dealt_order

NAMES = "yes, no.\ncolour: discrete 9.\nsize: continuous.\nrare: discrete 3.\nnote: ignore.\n"


def undated(text):
    return re.sub(r"generator\t.*", "generator", text)


def reports(folder, pattern):
    return {path.suffix: undated(path.read_text(encoding="utf-8")) for path in folder.glob(pattern)}


def rows_that_collect():
    """One colour is only in the last rows, one is in a single row, and `rare` is known just once."""
    rng, rows = random.Random(10), []
    for row in range(47):
        colour = (
            "teal" if row == 5 else rng.choice(["red", "blue", "pink", "?", "late" if row > 35 else "red"])
        )
        size = rng.randrange(20)
        label = "yes" if (colour in ("red", "late")) != (size > 16) else "no"
        rows.append(f"{colour},{size},{'once' if row == 40 else '?'},n{row},{label}\n")
    return rows


@pytest.mark.parametrize(("for_trees", "for_rules"), [("-v3", "-v3 -a"), ("-s -p -C -t2", "-F10")])
def test_each_fold_is_a_fresh_run_of_both_commands(for_trees, for_rules, tmp_path):
    rows = rows_that_collect()
    for name, text in {"names": NAMES, "data": "".join(rows[:35]), "test": "".join(rows[35:])}.items():
        (tmp_path / f"t.{name}").write_text(text)
    done = run("c45xval", "t", 3, *dict.fromkeys(f"{for_trees} {for_rules}".split()), cwd=tmp_path)
    assert done.stderr.count("'colour', 'rare' are in a fold's test cases") == 1
    (tmp_path / "XDF.names").write_text(NAMES)
    classes = np.array([row.endswith("no\n") for row in rows], np.int32)
    listed = [rows[at] for at in dealt_order(classes, 3)]
    for fold, size in enumerate([16, 16, 15]):
        (tmp_path / "XDF.data").write_text("".join(listed[:-size]))
        (tmp_path / "XDF.test").write_text("".join(listed[-size:]))
        listed = listed[-size:] + listed[:-size]
        for name, options, kind in [("c45", for_trees, "to"), ("c45rules", for_rules, "ro")]:
            fresh = run(name, "-f", "XDF", "-u", *options.split(), cwd=tmp_path).stdout
            assert undated((tmp_path / f"t.{kind}{fold}").read_text()) == undated(fresh)


def test_pooled_values_must_fit_discrete_n(tmp_path):
    (tmp_path / "t.names").write_text("yes, no.\nv: discrete 2.\n")
    (tmp_path / "t.data").write_text("a,yes\nb,no\n" * 9)
    (tmp_path / "t.test").write_text("c,yes\nd,no\n" * 9)
    done = run("c45xval", "t", 2, cwd=tmp_path)
    assert done.returncode == 1 and "it has 4. Raise the number" in done.stderr


def test_threads_change_nothing_and_notes_come_once(samples):
    runs = [run("c45xval", "soybean", 3, "-s", "--jobs", jobs, f"+{jobs}", cwd=samples) for jobs in (1, 12)]
    one, many = (list(dict(sorted(reports(samples, f"soybean.*+{n}").items())).values()) for n in (1, 12))
    assert len(one) == 8 and one == many
    assert runs[0].stdout == "".join((samples / f"soybean.{kind}res+1").read_text() for kind in "tr")
    assert runs[0].stderr == runs[1].stderr and runs[0].stderr.count("fell to 1") == 1


def test_only_earlier_fold_reports_are_removed(samples):
    kept = ["golf.toml", "golf.to3.txt", "golf.to07", "golf.ro7+try", "golf.tree", "mygolf.to7", "XDF.data"]
    for name in [*kept, "golf.to0", "golf.to2", "golf.ro11"]:
        (samples / name).write_text("earlier")
    (samples / "golf.to9").mkdir()
    before = {path.name for path in samples.iterdir()}
    assert run("c45xval", "golf", 2, cwd=samples).returncode == 0
    after = {path.name for path in samples.iterdir()}
    assert before - after == {"golf.to2", "golf.ro11"}
    assert after - before == {"golf.to1", "golf.ro0", "golf.ro1", "golf.tres", "golf.rres"}
    assert {(samples / name).read_text() for name in kept} == {"earlier"}
    assert "Decision Tree" in (samples / "golf.to0").read_text()


def test_a_table_gives_what_its_c45_files_do(samples):
    (samples / "out").mkdir()
    run("c45", "-f", "contracts.csv", "--write-names", "--output", "plain", cwd=samples)
    table = run("c45xval", "contracts.csv", 3, "--target", "rating", "--output", "out", cwd=samples)
    assert table.stdout == run("c45xval", "plain", 3, cwd=samples).stdout
    assert len(found := reports(samples, "out/contracts.*")) == 8
    assert found == reports(samples, "plain.[tr][or]*")


def test_a_table_is_pooled_with_its_test_file(samples):
    (samples / "contracts-test.csv").write_bytes((samples / "contracts.csv").read_bytes())
    done = run("c45xval", "contracts.csv", 2, "--no-save", cwd=samples)
    assert "adds 57 cases" in done.stderr and "test:\tTested 57.0," in done.stdout
    assert not list(samples.glob("contracts.t*"))


def test_weights_repeat_cases_for_the_rules_and_so_must_be_whole(tmp_path):
    text = "@relation r\n@attribute x real\n@attribute c {a,b}\n@data\n" + "{} {3}\n{0 5, 1 b} {3}\n" * 4
    (tmp_path / "w.arff").write_text(text)
    done = run("c45xval", "w.arff", 2, cwd=tmp_path)
    assert "train:\tTested 12.0, errors 0.0" in done.stdout
    (tmp_path / "w.arff").write_text(text + "1, a {0.5}\n")
    done = run("c45xval", "w.arff", 2, cwd=tmp_path)
    assert done.returncode == 1 and "case 9 has 0.5" in done.stderr


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="needs a folder in which nobody can make a file")
def test_the_summaries_are_printed_even_if_they_cannot_be_saved(samples):
    done = run("c45xval", "golf", 2, "--output", "/proc/golf", cwd=samples)
    assert done.returncode == 3 and done.stdout.count("train:") == 2


def test_a_name_with_the_mark_in_it_is_not_summed():
    report = b"    \tshift = 5%)   <<\n\t->  class <<  [50.0%]\n"
    report += b"Tested 3, errors 1 (33.3%)   <<\nTested 2, errors 0 (0.0%)   <<\n"
    assert summary([report]).endswith(
        b"\n\ntrain:\tTested 3.0, errors 1.0 (33.3%)   <<\ntest:\tTested 2.0, errors 0.0 (0.0%)   <<\n"
    )


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("golf", 2, "a stem and a number of folds are needed"),
        ("-f golf 5", 2, "Type c45xval STEM K"),
        ("golf 1", 2, "from 2 to"),
        ("golf 15", 2, "15 folds need as many cases, and there are 14"),
        ("golf 2 +a +b", 2, "'+b' is one word too many"),
        ("golf 2 -C 0.25", 2, "type: -c 25"),
        ("golf 2 +a/b", 2, "names a folder"),
        ("golf 2 -u", 2, "there is no option '-u'"),
        ("golf 2 -r0", 2, "-r cannot be '0'"),
        ("nothing 2", 1, "nothing.names: there is no such file"),
    ],
)
def test_a_refusal_leaves_earlier_reports(line, status, cause, samples):
    (samples / "golf.to5").write_text("earlier")
    done = run("c45xval", *line.split(), cwd=samples)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr and (samples / "golf.to5").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_a_terminal_shows_progress(samples, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    python, flag, code = command_line("c45xval")
    at_once = "from c45py.cli.kit import progress; progress._PATIENCE_SECONDS = 0; "
    child = pytest.importorskip("pexpect").spawn(python, [flag, at_once + code, "golf", "3"], cwd=samples)
    shown = child.read()
    assert child.wait() == 0 and shown.rindex(b"Cross-validating") < shown.index(b"train:")


def test_the_man_page_has_every_option():
    page = (PROJECT / "man" / "c45xval.1").read_text(encoding="utf-8")
    assert set(re.findall(r"\bFl -(\S+)", page)) == {option.long for option in COMMAND.options}
