"""Makes the workloads, and times c45 beside scikit-learn, C5.0 and J48.

    python benchmarks/run.py [--repeats N] [--chart FILE] [PART ...]

The parts are peers, shapes, forms, start, library and digests; all by default. Each time is a median,
and the things compared take turns, so that a change in the machine's speed touches them alike.
"""

import argparse
import hashlib
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import C45, HERE, median_seconds, print_table, run, workload
from learners import LEARNERS, c45, missing_peers

PEERS = ["numeric-100k", "mixed-100k", "discrete-200k", "holes-100k"]
SHAPES = ["wide-500", "classes-100", "values-200 -s"]
# Each job, and the job that it is compared with.
FORMS = [
    ("discrete-200k -s", "discrete-200k"),
    ("numeric-1m", "numeric-100k"),
    ("coarse-100k", "numeric-100k"),
    ("coarse-holes-100k", "numeric-holes-100k"),
    *(
        (f"{form}-100k-sorted", f"{form}-100k")
        for form in ("numeric", "coarse", "numeric-holes", "coarse-holes")
    ),
    *((f"{job} -C", job) for job in [*PEERS, "discrete-200k -s", "numeric-1m", *SHAPES]),
    *((f"{form} -C", form) for form in ("coarse-100k", "numeric-holes-100k", "coarse-holes-100k")),
]
# How the SHA-256 starts of the .unpruned and .tree files that Release 8 writes.
DIGESTS = {
    "numeric-100k": ("0762c2b3ded6bfff", "d875a6a6efd8af5b"),
    "mixed-100k": ("ae5e39e9e6d4a98d", "51ccd83b093a2a61"),
    "mixed-100k -s": ("7703c5fc8e7f80bd", "1530e2f0b47f860e"),
    "holes-100k": ("951cde304daf38ae", "8d7d2c5f295a2761"),
    "holes-100k -s -m 4": ("2582c7fad262fcd0", "b14601dbf2d1af66"),
    "discrete-200k": ("4de08a63b758105d", "b14610680e4a0734"),
    "discrete-200k -s": ("4ff44676d23a4cab", "6424c0969af4f83e"),
}
Times = dict[str, dict[str, float]]


def stem_and_options(job: str) -> tuple[Path, list[str]]:
    name, *options = job.split()
    return workload(name), options


def race(jobs: Sequence[str], learners: Sequence[str], repeats: int, times: Times) -> Iterator[list[object]]:
    missing = missing_peers()
    present = [name for name in learners if name not in missing]
    for job in jobs:
        stem, options = stem_and_options(job)
        scores = {name: LEARNERS[name](stem, options, True) for name in present}
        rounds = [{name: LEARNERS[name](stem, options, False) for name in present} for _ in range(repeats)]
        times[job] = {
            name: statistics.median(results[name].seconds for results in rounds) for name in present
        }
        for name in learners:
            if name in missing:
                yield [job, name, f"missing: {missing[name]}", *[""] * 5]
                continue
            seconds, (_, _, leaves, error) = times[job][name], scores[name]
            ratios = [f"{seconds / times[job][ours]:.1f}×" for ours in ("c45", "c45 --jobs 1")]
            peak = max(results[name].megabytes for results in rounds)
            yield [job, name, f"{seconds:.2f}", *ratios, f"{peak:.0f}", f"{leaves or 0:,}", f"{error:.1f}%"]


def compare_forms(repeats: int) -> Iterator[list[object]]:
    for pair in FORMS:
        rounds = [[c45(*stem_and_options(job), False) for job in pair] for _ in range(repeats)]
        ours, base = (statistics.median(results[side].seconds for results in rounds) for side in (0, 1))
        peak = max(results[0].megabytes for results in rounds)
        yield [pair[0], f"{ours:.2f}", f"{peak:.0f}", pair[1], f"{base:.2f}", f"{ours / base:.2f}×"]


def compare_start(repeats: int) -> Iterator[list[object]]:
    with tempfile.TemporaryDirectory() as folder:
        for suffix in (".names", ".data"):
            Path(folder, f"golf{suffix}").write_bytes(
                (HERE.parent / "samples" / f"golf{suffix}").read_bytes()
            )
        golf, bare = [*C45, "-f", Path(folder, "golf")], [sys.executable, "-c", "import numpy"]
        ours, numpy = median_seconds([lambda: run(golf).seconds, lambda: run(bare).seconds], 10 * repeats)
    yield [f"{1000 * ours:.0f}", f"{1000 * numpy:.0f}", f"{ours / numpy:.2f}×"]


def check_digests() -> Iterator[list[object]]:
    for job, wanted in DIGESTS.items():
        stem, options = stem_and_options(job)
        for threads in ("1", "2", "8"):
            c45(stem, [*options, "--jobs", threads], False)
            files = (Path(f"{stem}{suffix}").read_bytes() for suffix in (".unpruned", ".tree"))
            if tuple(hashlib.sha256(content).hexdigest()[:16] for content in files) != wanted:
                sys.exit(f"{job} on {threads} threads does not give Release 8's trees")
        yield [job, "Release 8's trees"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    all_parts = ["peers", "shapes", "forms", "start", "library", "digests"]
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--chart", help="draw the peers' times in this file")
    arguments = parser.parse_args()
    parts, repeats = arguments.parts or all_parts, arguments.repeats
    if not set(parts) <= set(all_parts):
        parser.error(f"the parts are {', '.join(all_parts)}")
    headings = [
        "workload",
        "learner",
        "seconds",
        "÷ c45",
        "÷ one thread",
        "peak MB",
        "leaves",
        "held-out error",
    ]
    times: Times = {}
    if "peers" in parts:
        print_table("Beside other learners", headings, race(PEERS, list(LEARNERS), repeats, times))
    if "shapes" in parts:
        print_table("Awkward shapes", headings, race(SHAPES, ["c45", "c45 --jobs 1", "J48"], repeats, {}))
    if "forms" in parts:
        columns = ["job", "seconds", "peak MB", "compared with", "seconds", "ratio"]
        print_table("One job beside another", columns, compare_forms(repeats))
    if "start" in parts:
        print_table("Start-up", ["c45 -f golf, ms", "import numpy, ms", "ratio"], compare_start(repeats))
    if "library" in parts and "scikit-learn" not in missing_peers():
        print(run([sys.executable, HERE / "library.py", repeats]).output, end="")
    if "digests" in parts:
        print_table("Exactness", ["job", "on 1, 2 and 8 threads"], check_digests())
    if arguments.chart and times:
        from chart import draw

        draw(times, arguments.chart)


if __name__ == "__main__":
    main()
