"""Times this c45py beside another release, to show what a change has cost.

    python benchmarks/regression.py OTHER_PYTHON [--repeats N] [--data FOLDER]

OTHER_PYTHON is the Python of a virtual environment that holds the other release. FOLDER holds the files
of `ecc45 --download all`. The two take turns, and each time is a median.
"""

import argparse
import shutil
import statistics
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import HERE, WORK, print_table, run, workload
from run import PEERS, SHAPES

JOBS = [*PEERS, "discrete-200k -s", "mixed-100k -C", "coarse-100k", "numeric-1m", *SHAPES]
MULTI_LABEL_SETS = ["yeast", "medical", "enron"]
SHORT_JOB_REPEATS = 5


def compare(name: str, command: str, words: Sequence[object], other: str, repeats: int) -> list[object]:
    lines = [[Path(python).with_name(command), *words] for python in (sys.executable, other)]
    rounds = [[run(line) for line in lines] for _ in range(repeats)]
    ours, theirs = (statistics.median(pair[side].seconds for pair in rounds) for side in (0, 1))
    peaks = [f"{max(pair[side].megabytes for pair in rounds):.0f}" for side in (0, 1)]
    return [name, f"{ours:.3f}", f"{theirs:.3f}", f"{ours / theirs:.2f}×", *peaks]


def as_csv(stem: Path) -> Path:
    """The workload as a table whose types must be inferred."""
    path, cases = stem.with_name(f"{stem.name}-table.csv"), Path(f"{stem}.data").read_text()
    columns = cases[: cases.index("\n")].count(",")
    path.write_text("".join(f"a{column}," for column in range(columns)) + "class\n" + cases)
    return path


def rows(other: str, repeats: int, data: Path | None) -> Iterator[list[object]]:
    for job in JOBS:
        name, *options = job.split()
        yield compare(job, "c45", ["-f", workload(name), *options], other, repeats)
    yield compare("mixed-100k as CSV", "c45", ["-f", as_csv(workload("mixed-100k"))], other, repeats)
    for suffix in (".names", ".data"):
        shutil.copy(HERE.parent / "samples" / f"golf{suffix}", WORK)
    yield compare("golf", "c45", ["-f", WORK / "golf"], other, SHORT_JOB_REPEATS * repeats)
    for name in MULTI_LABEL_SETS if data else ():
        yield compare(f"ecc45 {name}", "ecc45", ["-f", data / name], other, repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("other", metavar="OTHER_PYTHON")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--data", type=Path, metavar="FOLDER")
    given = parser.parse_args()
    headings = ["job", "seconds", "the other's", "ratio", "peak MB", "the other's"]
    print_table("Beside another release", headings, rows(given.other, given.repeats, given.data))


if __name__ == "__main__":
    main()
