"""Times the reading of a CSV file of 20 columns, with and without a column of different timestamps.

In ISO form, the timestamps may at most double the time. The other rows show what the slower spellings cost.
With --python, the plain file is also read by the c45py of that interpreter, such as an earlier release.
"""

import argparse
import functools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from harness import WORK, median_seconds, print_table

_TIMER = """
import sys, time, c45py
c45py.read({"x": ["a", "b"], "y": ["a", "b"]})  # So that the imports are not timed.
start = time.perf_counter()
c45py.read(sys.argv[1])
print(time.perf_counter() - start)
"""
FIRST_COLUMNS = {
    "plain": lambda seconds: seconds % 1000,
    "ISO timestamps": lambda seconds: np.datetime_as_string(seconds.astype("M8[s]")),
    "day-first timestamps": lambda seconds: pd.to_datetime(seconds, unit="s").strftime("%d/%m/%Y %H:%M:%S"),
    "amounts": lambda seconds: [f"${cents / 100:,.2f}" for cents in (seconds % 10**8).tolist()],
}
"""For each file, what makes its first column from different numbers of seconds since 1970."""


def table_file(kind: str, rows: int) -> Path:
    """The file with this first column, 15 of numbers, 3 of words and a class. It is made if it is missing."""
    path = WORK / f"reading-{kind.replace(' ', '-')}-{rows}.csv"
    if path.exists():
        return path
    random = np.random.default_rng(0)
    seconds = 1_672_531_200 + 30 * random.permutation(rows) + random.integers(0, 30, rows)
    columns = {"first": FIRST_COLUMNS[kind](seconds)}
    columns |= {f"x{number}": random.normal(50, 15, rows).round(2) for number in range(15)}
    columns |= {name: random.choice(["north", "south", "east", "west"], rows) for name in "abc"}
    columns["class"] = random.choice(["no", "yes"], rows)
    WORK.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(columns).to_csv(path, index=False)
    return path


def seconds_to_read(python: str, path: Path) -> float:
    finished = subprocess.run([python, "-c", _TIMER, path], capture_output=True, check=True, cwd=WORK)
    return float(finished.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--python", help="an interpreter that has another version of c45py")
    arguments = parser.parse_args()
    readings = {kind: (sys.executable, table_file(kind, arguments.rows)) for kind in FIRST_COLUMNS}
    if arguments.python:
        readings["plain, by the other version"] = (arguments.python, table_file("plain", arguments.rows))
    timers = [functools.partial(seconds_to_read, *reading) for reading in readings.values()]
    times = median_seconds(timers, arguments.repeats)
    rows = [
        (kind, f"{time:.2f}", f"{time / times[0]:.2f}") for kind, time in zip(readings, times, strict=True)
    ]
    print_table(f"Reading {arguments.rows:,} rows", ["first column", "seconds", "ratio to plain"], rows)


if __name__ == "__main__":
    main()
