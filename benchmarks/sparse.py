"""Times one chain on large sparse sets, on one thread.

    python benchmarks/sparse.py [--only peer|estimator|width] [WORKLOAD ...]

peer       ecc45 against scikit-learn's ClassifierChain over entropy trees, given a sparse matrix
estimator  ECCClassifier on that matrix against ecc45
width      ecc45 on the same cells in ten times the columns

ecc45 is timed as a whole process: start-up, reading, growing and saving. The other two are timed for
fitting alone. ClassifierChain's time is estimated from the tree of every eighth label, once.
The other times are medians, and the things compared take turns, since a machine's speed drifts.
"""

import argparse
import functools
import sys
import tempfile
import time
import warnings
from pathlib import Path

from harness import WORK, median_seconds, print_table, run
from sparse_workloads import SHAPES, WIDE, write

LABELS_PER_TIMED_TREE = 8
REPEATS = 5


def stem_of(name):
    if not (WORK / f"{name}.xml").exists():  # This file is written last.
        WORK.mkdir(parents=True, exist_ok=True)
        write(WORK, name)
    return WORK / name


def run_ecc45(name):
    stem = stem_of(name)
    with tempfile.TemporaryDirectory() as folder:
        options = ["--method", "cc", "--jobs", 1, "--save", Path(folder, "chain.ecc")]
        return run([sys.executable, "-m", "c45py.cli.ecc45", "-f", stem, *options])


@functools.cache
def peak_megabytes(name):
    return run_ecc45(name).megabytes


def command_timer(name):
    return lambda: run_ecc45(name).seconds


def matrices(name):
    from scipy.sparse import csr_matrix

    from c45py.multilabel.files.load import read_datasets

    data = read_datasets([str(stem_of(name))], lambda notice: None)[0].data
    values = data.values
    return csr_matrix((values.cells, values.columns, values.starts), values.shape), data.labels


def seconds_to_fit(model, values, labels):
    start = time.perf_counter()
    model.fit(values, labels)
    return time.perf_counter() - start


def against_peer(name):
    from scipy.sparse import csr_matrix, hstack
    from sklearn.tree import DecisionTreeClassifier

    values, labels = matrices(name)
    chained = hstack([values, csr_matrix(labels, dtype="float32")], format="csc")
    tree, n_labels = DecisionTreeClassifier(criterion="entropy", random_state=0), labels.shape[1]
    timed = range(LABELS_PER_TIMED_TREE // 2, n_labels, LABELS_PER_TIMED_TREE)
    times = [seconds_to_fit(tree, chained[:, : values.shape[1] + at], labels[:, at]) for at in timed]
    (ours,) = median_seconds([command_timer(name)], REPEATS)
    theirs = sum(times) / len(times) * n_labels
    return name, f"{ours:.2f}", f"{theirs:.1f}", f"{theirs / ours:.1f}x", round(peak_megabytes(name))


def as_estimator(name):
    from c45py.errors import C45Warning
    from c45py.sklearn import ECCClassifier

    warnings.simplefilter("ignore", C45Warning)
    fit = functools.partial(seconds_to_fit, ECCClassifier(method="cc", n_jobs=1), *matrices(name))
    seconds, command = median_seconds([fit, command_timer(name)], REPEATS)
    return name, f"{seconds:.2f}", f"{command:.2f}", f"{seconds / command:.2f}x"


def widened(name):
    plain, wide = median_seconds([command_timer(name), command_timer(name + WIDE)], REPEATS)
    peak = peak_megabytes(name + WIDE)
    return name, f"{wide:.2f}", f"{wide / plain:.2f}x", round(peak), f"{peak / peak_megabytes(name):.2f}x"


# The command goes first: a child's peak memory starts from its parent's, and the matrices raise that.
TABLES = {
    "width": (widened, "Ten times the columns", ["s", "ratio", "MB", "ratio"]),
    "peer": (against_peer, "One chain", ["ecc45, s", "scikit-learn, s", "ratio", "ecc45, MB"]),
    "estimator": (as_estimator, "The estimator", ["ECCClassifier, s", "ecc45, s", "ratio"]),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=TABLES)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=", ".join(SHAPES))
    arguments = parser.parse_args()
    names = arguments.workloads or list(SHAPES)
    if not set(names) <= set(SHAPES):
        parser.error(f"the workloads are {', '.join(SHAPES)}")
    for name in names:
        peak_megabytes(name)
    for key, (row_for, title, headings) in TABLES.items():
        if arguments.only in (None, key):
            print_table(title, ["workload", *headings], map(row_for, names))


if __name__ == "__main__":
    main()
