"""What the benchmarks share: the work folder, timing a process, and printing a table."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
WORK = Path(os.environ.get("C45PY_BENCHMARK_FOLDER", HERE / "work"))
C45 = [str(Path(sys.executable).with_name("c45"))]


class Finished(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    """The end of its stdout."""


def workload(name: str) -> Path:
    """The stem of a workload's files, which are made if they are missing."""
    if not (WORK / f"{name}.made").exists():
        WORK.mkdir(parents=True, exist_ok=True)
        subprocess.run([sys.executable, HERE / "workloads.py", WORK, name], check=True)
        (WORK / f"{name}.made").touch()
    return WORK / name


def run(command: Sequence[object]) -> Finished:
    """Time a whole process, with its output going to a file."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{command[0]} failed:\n{errors.read().decode(errors='replace')[-2000:]}")
        output.seek(max(output.seek(0, os.SEEK_END) - 300_000, 0))
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Finished(seconds, peak / 1e6, output.read().decode(errors="replace"))


def median_seconds(timers: Sequence[Callable[[], float]], repeats: int) -> list[float]:
    """The median of each timer's results. They take turns, since a machine's speed drifts."""
    rounds = [[timer() for timer in timers] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, each row as soon as it is ready."""
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
