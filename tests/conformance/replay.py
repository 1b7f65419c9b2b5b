"""Runs the recorded cases with any installation's commands, and compares the results with Release 8's.

    python tests/conformance/replay.py
    python tests/conformance/replay.py --command 'wine /opt/python/Scripts/{}.exe' -k consult

It needs only the standard library. README.md describes the cases.
"""

import argparse
import difflib
import json
import lzma
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from support.recorded import FOLDER, RUNS, data_stem, digest

_TIME = re.compile(rb"((?:generator|interpreter)\t)\w{3} \w{3} [ \d]\d \d\d:\d\d:\d\d \d{4}\n")


def _tree_case(run):
    stem = data_stem(run).name
    return {
        "case": run["case"],
        "data": run["data"],
        "steps": [f"c45 -f {stem} {run['options']}"],
        "files": {f"{stem}.{kind}": run[kind] for kind in ("unpruned", "tree")},
    }


CASES = [*map(_tree_case, RUNS), *map(json.loads, (FOLDER / "sequences.jsonl").read_bytes().splitlines())]


def expected_report(case):
    return lzma.decompress((FOLDER / "expected" / f"{case['case']}.txt.xz").read_bytes())


def fault(case, command_line, folder, expected=None):
    """Run a case in an empty folder. Says how it differs from the recording, or gives None.

    `command_line` turns a command's name into the words that start it.
    """
    stem = data_stem(case)
    for path in filter(Path.exists, map(stem.with_suffix, (".names", ".data", ".test"))):
        shutil.copyfile(path, folder / path.name)
    for step in case["steps"]:
        name, *arguments = step.split()
        done = subprocess.run(
            [*command_line(name), *arguments],
            cwd=folder,
            input=case.get("replies", "").encode(),
            capture_output=True,
            timeout=300,
        )
        if done.returncode:
            return f"{step} ended with status {done.returncode}:\n{done.stderr.decode(errors='replace')}"
    files, reports = case.get("files", {}), case.get("report", [])
    if missing := [name for name in [*files, *reports] if not (folder / name).exists()]:
        return f"it did not write {', '.join(missing)}"
    report = _undated(b"".join((folder / name).read_bytes() for name in reports) or done.stdout)
    if report != (expected := expected or expected_report(case)):
        return _difference(expected, report)
    wrong = [
        name for name, wanted in files.items() if digest(_undated((folder / name).read_bytes())) != wanted
    ]
    return f"these files differ: {', '.join(wrong)}" if wrong else None


def _undated(content):
    return _TIME.sub(rb"\1DATE\n", content, count=1)


def _difference(expected, report):
    lines = ([repr(line) for line in text.split(b"\n")] for text in (expected, report))
    return "\n".join(list(difflib.unified_diff(*lines, "Release 8", "this run", lineterm=""))[:30])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--command", default="{}", help="how to start a command; {} stands for its name")
    parser.add_argument("-k", default="", metavar="REGEX", help="run only the cases whose name matches")
    arguments = parser.parse_args()

    def command_line(name):
        return [word.replace("{}", name) for word in shlex.split(arguments.command)]

    cases, matching = [case for case in CASES if re.search(arguments.k, case["case"])], 0
    for case in cases:
        with tempfile.TemporaryDirectory() as folder:
            if found := fault(case, command_line, Path(folder)):
                print(f"{case['case']}: {found}", flush=True)
            matching += not found
    print(f"{matching} of {len(cases)} cases match")
    return not cases or matching < len(cases)


if __name__ == "__main__":
    sys.exit(main())
