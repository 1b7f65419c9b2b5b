"""Runs c45 and its peers on a workload. Each peer is a separate program, with its default settings."""

import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from harness import C45, HERE, Finished, run


class Result(NamedTuple):
    seconds: float
    megabytes: float
    leaves: int | None = None
    """Or rules."""
    error: float | None = None
    """On the held-out cases, in percent."""


Learner = Callable[[Path, Sequence[str], bool], Result]
"""Takes the stem, c45's options, and whether size and error are wanted. If so, the time is not used."""


def c45(stem: Path, options: Sequence[str], score: bool) -> Result:
    finished = run([*C45, "-f", stem, *options, *(["-u"] if score else [])])
    if not score:
        return Result(finished.seconds, finished.megabytes)
    error = re.findall(r"\( *([\d.]+)%\) +\( *[\d.]+%\) +<<", finished.output)[-1]
    count = "import c45py, sys; print(sum(node.is_leaf for node in c45py.load(sys.argv[1]).walk()))"
    leaves = run([sys.executable, "-c", count, f"{stem}.tree"]).output
    return Result(finished.seconds, finished.megabytes, int(leaves), float(error))


def c45_alone(stem: Path, options: Sequence[str], score: bool) -> Result:
    return c45(stem, [*options, "--jobs", "1"], score)


def scikit_learn(stem: Path, _options: Sequence[str], _score: bool) -> Result:
    finished = run([sys.executable, HERE / "peer_sklearn.py", stem])
    return Result(megabytes=finished.megabytes, **json.loads(finished.output))


def c50(stem: Path, options: Sequence[str], _score: bool) -> Result:
    finished = run(["Rscript", HERE / "peer_c50.R", stem, "-s" in options])
    seconds, leaves, error = finished.output.split()[-3:]
    return Result(float(seconds), finished.megabytes, int(leaves), float(error))


def j48(stem: Path, _options: Sequence[str], score: bool) -> Result:
    command = ["java", "-cp", _weka_jars(), "weka.classifiers.trees.J48", "-t", _arff(stem, ".data")]
    finished = run([*command, "-T", _arff(stem, ".test")] if score else [*command, "-no-cv"])
    if not score:
        return Result(finished.seconds, finished.megabytes)
    leaves = re.findall(r"Number of Leaves\s*:\s*(\d+)", finished.output)
    error = re.findall(r"Incorrectly Classified Instances +\d+ +([\d.]+)", finished.output)[-1]
    return Result(finished.seconds, finished.megabytes, int(leaves[-1]) if leaves else None, float(error))


def c50_rules(stem: Path, limit: float) -> Result | None:
    """By its own timer, which covers its tree too. None if it runs out of time."""
    finished = _run_at_most(limit, ["Rscript", HERE / "peer_c50.R", stem, True, True])
    if finished is None:
        return None
    seconds, rules, error = finished.output.split()[-3:]
    return Result(float(seconds), finished.megabytes, int(rules), float(error))


def part(stem: Path, limit: float) -> Result | None:
    """By its own timer, which leaves out reading the cases. None if it runs out of time."""
    command = ["java", "-cp", _weka_jars(), "weka.classifiers.rules.PART", "-v"]
    finished = _run_at_most(limit, [*command, "-t", _arff(stem, ".data"), "-T", _arff(stem, ".test")])
    if finished is None:
        return None
    seconds, rules, error = (
        re.findall(pattern, finished.output)[-1]
        for pattern in (
            r"Time taken to build model: ([\d.]+)",
            r"Number of Rules\s*:\s*(\d+)",
            r"Incorrectly Classified Instances +\d+ +([\d.]+)",
        )
    )
    return Result(float(seconds), finished.megabytes, int(rules), float(error))


_WITH_LIMIT = """
import subprocess, sys
try:
    sys.exit(subprocess.run(sys.argv[2:], timeout=float(sys.argv[1])).returncode)
except subprocess.TimeoutExpired:
    print("out of time")
"""


def _run_at_most(seconds: float, command: Sequence[object]) -> Finished | None:
    finished = run([sys.executable, "-c", _WITH_LIMIT, seconds, *command])
    return None if finished.output.rstrip().endswith("out of time") else finished


def _weka_jars() -> str | None:
    weka = importlib.util.find_spec("weka")
    folder = os.environ.get("WEKA_LIB") or (weka and weka.origin and Path(weka.origin).with_name("lib"))
    return os.path.join(folder, "*") if folder and Path(folder, "weka.jar").exists() else None


def _arff(stem: Path, suffix: str) -> Path:
    path = Path(f"{stem}{suffix}.arff")
    if not path.exists():
        classes, _, *declarations = Path(f"{stem}.names").read_text().splitlines()
        with open(path, "w") as out, open(f"{stem}{suffix}") as cases:
            out.write("@relation workload\n")
            for declaration in [*declarations, f"class: {classes}"]:
                name, kind = declaration.rstrip(".").split(": ")
                out.write(
                    f"@attribute {name} " + ("numeric" if kind == "continuous" else f"{{{kind}}}") + "\n"
                )
            out.write("@data\n")
            shutil.copyfileobj(cases, out)
    return path


LEARNERS: dict[str, Learner] = {
    "c45": c45,
    "c45 --jobs 1": c45_alone,
    "scikit-learn": scikit_learn,
    "C5.0": c50,
    "J48": j48,
}


def missing_peers() -> dict[str, str]:
    """How to get each peer that is not here."""
    missing = {}
    if not (importlib.util.find_spec("sklearn") and importlib.util.find_spec("pandas")):
        missing["scikit-learn"] = "pip install scikit-learn pandas"
    probe = ["Rscript", "-e", "library(C50)"]
    if not shutil.which("Rscript") or subprocess.run(probe, capture_output=True).returncode:
        missing["C5.0"] = "install R's C50 package (conda-forge: r-c50), with Rscript on PATH"
    if not (shutil.which("java") and _weka_jars()):
        missing["J48"] = "install Java and python-weka-wrapper3, or set WEKA_LIB to the folder of weka.jar"
    return missing
