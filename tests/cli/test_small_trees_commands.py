"""``--max-leaves`` and ``--max-depth`` in the commands."""

import re

import numpy as np
from support.commands import run

import c45py


def test_a_small_tree_is_an_ordinary_one(samples):
    done = run("c45", "-f", "credit-g", "--max-leaves", 6, "--stats", "--export", "tree.sql", cwd=samples)
    assert done.returncode == 0
    assert "\tSmall tree, not C4.5's tree (most leaves: 6)\n" in done.stdout
    assert done.stdout.count("Decision Tree:") == 1 and "Steps of the search" not in done.stdout
    assert (samples / "credit-g.tree").read_bytes() == (samples / "credit-g.unpruned").read_bytes()
    assert str(c45py.load(samples / "credit-g.tree")) == str(c45py.fit(samples / "credit-g", max_leaves=6))

    printed_errors = sum(map(float, re.findall(r"\([\d.]+/([\d.]+)\)", done.stdout)))
    assert re.search(rf"\t  11  {printed_errors:.0f}\(", done.stdout)
    assert "Rule 1:" in run("c45rules", "-f", "credit-g", cwd=samples).stdout
    assert "Decision:" in run("consult", "-f", "credit-g", cwd=samples, input="?\n" * 9).stdout


def test_auto_prints_each_size_and_verbose_each_step(samples):
    done = run("c45", "-f", "glass", "--max-leaves", "auto", "-v", 1, "-p", "--seed", 3, cwd=samples)
    assert done.stderr == ""
    for size in c45py.fit(samples / "glass", max_leaves="auto", seed=3).sizes:
        row = rf"\t +{size.max_leaves} +{size.error:.1%} +[\d.]+ +[\d.]+{'  <<' if size.chosen else ''}\n"
        assert re.search(row, done.stdout)
    steps = re.findall(r"\t(Prune|Look ahead|Refine) +\d+ +[\d.]+ +([\d.]+) ", done.stdout)
    costs = [float(cost) for _, cost in steps]
    assert len(dict(steps)) == 3 and costs == sorted(costs, reverse=True)
    leaves, last_cost = re.search(r"\tExact thresholds +(\d+) +[\d.]+ +([\d.]+) ", done.stdout).groups()
    # A threshold in a wider gap may cost up to 1 more, and a tree has fewer tests than leaves.
    assert float(last_cost) <= costs[-1] + int(leaves) - 1
    assert c45py.load(samples / "glass.tree")._tree.is_soft


def test_idle_options_warn_and_windowing_is_refused(samples):
    done = run("c45", "-f", "vote", "--max-depth", 2, "-g", "--brief", "--no-save", cwd=samples)
    assert "-g has no effect with --max-depth" in done.stderr
    assert done.stdout.count("Decision Tree:") == 1
    refused = run("c45", "-f", "vote", "--max-leaves", 4, "-t", 3, cwd=samples)
    assert refused.returncode and "windowing" in refused.stderr and "Leave out -t" in refused.stderr
    assert not (samples / "vote.tree").exists()


def test_c45xval_grows_small_trees(samples):
    assert run("c45xval", "vote", 3, "--max-leaves", 2, cwd=samples).returncode == 0
    assert re.search(r"train:\s+3\.0\s", (samples / "vote.tres").read_text())


def test_only_a_large_tree_of_a_table_gets_the_note(tmp_path):
    rows = np.random.RandomState(0).randint(4, size=(4000, 7))
    lines = "".join(",".join("pqrs"[code] for code in row) + "\n" for row in rows)
    (tmp_path / "noise.csv").write_text("a,b,c,d,e,f,class\n" + lines)
    (tmp_path / "noise.data").write_text(lines)
    (tmp_path / "noise.names").write_text("p,q,r,s.\n" + "".join(f"{name}: p,q,r,s.\n" for name in "abcdef"))
    assert "add --max-leaves auto" in run("c45", "-f", "noise.csv", "--no-save", cwd=tmp_path).stderr
    assert run("c45", "-f", "noise", "--no-save", cwd=tmp_path).stderr == ""
