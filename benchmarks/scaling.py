"""Shows what ten times the cases, attributes, values, classes, labels or line length costs: scaling.py"""

import multiprocessing
import random
import statistics
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import C45, print_table, run
from workloads import Shape, write

Job = Callable[[Path, int], list[object]]
"""Writes files at a stem for a size, and gives the command to time."""


def tree_job(shape: Callable[[int], Shape], *options: str) -> Job:
    def prepare(stem: Path, size: int) -> list[object]:
        writer = multiprocessing.Process(target=write, args=(stem, shape(size)))
        writer.start()
        writer.join()
        return [*C45, "-f", stem, *options]

    return prepare


def csv_job(stem: Path, cases: int) -> list[object]:
    tree_job(lambda size: Shape(size, 10, 10, 5))(stem, cases)
    with open(f"{stem}.csv", "w") as out, open(f"{stem}.data") as rows:
        out.write(",".join(f"a{index}" for index in range(21)) + "\n")
        out.writelines(rows)
    return [*C45, "-f", f"{stem}.csv"]


def labels_job(stem: Path, labels: int) -> list[object]:
    draw = random.Random(0)
    with open(f"{stem}.csv", "w") as out:
        out.write(",".join(f"a{index}" for index in range(20 + labels)) + "\n")
        for _ in range(500):
            values = [round(draw.gauss(0, 1), 3) for _ in range(20)]
            flags = [int(values[label % 20] + draw.gauss(0, 0.5) > 0) for label in range(labels)]
            out.write(",".join(map(str, values + flags)) + "\n")
    return [Path(C45[0]).with_name("ecc45"), "-f", f"{stem}.csv", "--labels", labels]


def line_job(stem: Path, length: int) -> list[object]:
    Path(f"{stem}.names").write_text("a, b.\nnote: ignore.\nx: continuous.\n")
    with open(f"{stem}.data", "w") as out:
        out.writelines(f"{'w' * length},{case},{'ab'[case > 50]}\n" for case in range(100))
    return [*C45, "-f", stem]


# What grows, its first size, the job, and how the work itself grows.
JOBS: list[tuple[str, int, Job, str]] = [
    ("cases", 100_000, tree_job(lambda size: Shape(size, 10, 10, 5)), "n log n"),
    (
        "cases with unknowns",
        20_000,
        tree_job(lambda size: Shape(size, 10, 10, 5, 0.05)),
        "n log² n, and copies",
    ),
    ("cases in a CSV file", 50_000, csv_job, "n log n"),
    ("attributes", 2_000, tree_job(lambda size: Shape(500, size, 0, 2)), "linear"),
    ("values", 2_000, tree_job(lambda size: Shape(100_000, 5, 1, 3, values=size)), "at most linear"),
    ("values under -s", 20, tree_job(lambda size: Shape(50_000, 5, 1, 3, values=size), "-s"), "up to cubic"),
    ("classes", 100, tree_job(lambda size: Shape(20_000, 10, 10, size)), "linear"),
    ("labels", 20, labels_job, "up to quadratic"),
    ("line length", 100_000, line_job, "linear"),
]


def measure(job: Job, size: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        command = job(Path(folder, "job"), size)
        runs = [run(command) for _ in range(3)]
    return statistics.median(r.seconds for r in runs), max(r.megabytes for r in runs)


def rows() -> Iterator[list[object]]:
    for what, size, job, growth in JOBS:
        (seconds, megabytes), (more_seconds, more_megabytes) = measure(job, size), measure(job, 10 * size)
        yield [
            f"{size:,} → {10 * size:,} {what}",
            f"{seconds:.2f} → {more_seconds:.2f}",
            f"{more_seconds / seconds:.1f}×",
            f"{megabytes:.0f} → {more_megabytes:.0f}",
            growth,
        ]


if __name__ == "__main__":
    print_table(
        "Ten times as much", ["job", "seconds", "ratio", "peak MB", "the method's own growth"], rows()
    )
