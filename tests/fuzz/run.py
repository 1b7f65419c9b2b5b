"""Fuzzes one parser. The only right outcomes are a result and a C45Error.

Each input is made from its number, so `--seed N --seconds 0` runs input N again. After a crash or a hang,
the input is still in the folder that is printed first. Under sanitizers, set PYTHONMALLOC=malloc, or
reads past a small buffer go unseen.
"""

import argparse
import faulthandler
import itertools
import random
import shutil
import sys
import tempfile
import time
import traceback

from fuzz_targets import TARGETS, Fuzzer

HANG_SECONDS = 60


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=30, help="how long to run (default: 30)")
    parser.add_argument("--seed", type=int, default=random.randrange(10**12), help="the first input's number")
    arguments = parser.parse_args()
    fuzzer = Fuzzer(arguments.target, folder := tempfile.mkdtemp(prefix="c45py-fuzz-"))
    print(f"{arguments.target}: from input {arguments.seed}, in {fuzzer.path}", flush=True)
    findings, accepted, end = set(), 0, time.monotonic() + arguments.seconds
    for number in itertools.count(arguments.seed):
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        try:
            accepted += fuzzer.accepts(fuzzer.damaged(number))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (kind := (type(error), place.filename, place.lineno)) not in findings:
                findings.add(kind)
                kept = shutil.copy(fuzzer.path, f"{fuzzer.path}.{number}")
                print(f"Input {number}, kept as {kept}:\n{traceback.format_exc()}", flush=True)
        if time.monotonic() >= end:
            break
    faulthandler.cancel_dump_traceback_later()
    print(f"{number - arguments.seed + 1:,} inputs, {accepted:,} accepted, {len(findings)} kinds of finding")
    if not findings:
        shutil.rmtree(folder)
    return bool(findings)


if __name__ == "__main__":
    sys.exit(main())
