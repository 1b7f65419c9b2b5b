"""Times the search beside scikit-learn's tree, on cases that are already in memory."""

import sys
from collections.abc import Iterator
from functools import partial

from harness import median_seconds, print_table, run, workload
from library import seconds
from peer_sklearn import read
from run import PEERS as LARGE_WORKLOADS
from sklearn.tree import DecisionTreeClassifier

import c45py


def show_speed(repeats: int) -> None:
    headings = [
        *("workload", "16 leaves, s", "scikit-learn, s", "ratio"),
        *("auto, s", "its leaves", "scikit-learn's unlimited tree, s", "ratio"),
    ]
    print_table("Fitting on every core (targets: 3× and 2×)", headings, _speed_rows(repeats))


def _speed_rows(repeats: int) -> Iterator[list[object]]:
    for name in LARGE_WORKLOADS:
        stem = str(workload(name))
        cases, arrays = c45py.read(stem), read(stem, ".data")
        jobs = [
            partial(c45py.fit, cases, max_leaves=16),
            partial(DecisionTreeClassifier(max_leaf_nodes=16, random_state=0).fit, *arrays),
            partial(c45py.fit, cases, max_leaves="auto"),
            partial(DecisionTreeClassifier(random_state=0).fit, *arrays),
        ]
        leaves = sum(node.is_leaf for node in c45py.fit(cases, max_leaves="auto").walk())
        ours, theirs, auto, unlimited = median_seconds([partial(seconds, job) for job in jobs], repeats)
        yield [
            *(name, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}×"),
            *(f"{auto:.2f}", leaves, f"{unlimited:.2f}", f"{unlimited / auto:.1f}×"),
        ]


def show_million(repeats: int) -> None:
    stems = [str(workload(name)) for name in ("numeric-100k", "numeric-1m")]
    # A child's peak memory starts from its parent's, so the command runs before any cases are read here.
    command = [sys.executable, "-m", "c45py", "--max-leaves", 16, "--no-save", "-f"]
    peak = run([*command, stems[1]]).megabytes
    jobs = [partial(c45py.fit, c45py.read(stem), max_leaves=16) for stem in stems]
    small, large = median_seconds([partial(seconds, job) for job in jobs], repeats)
    rows = [
        ["100,000", f"{small:.2f}", "", ""],
        ["1,000,000", f"{large:.2f}", f"{large / small:.1f}×", f"{peak:.0f}"],
    ]
    print_table("16 leaves (targets: 12× and 500 MB)", ["cases", "fit, s", "ratio", "c45's peak MB"], rows)
