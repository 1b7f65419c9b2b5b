"""Times c45rules as a whole process, and sets its rules beside the tree and beside other rule learners.

small    against c45 on the same data, with Release 8's digests (seconds)
large    100,000 cases: time, memory, size and held-out error of the tree and its rules (half a minute)
peers    the same for C5.0's rules and Weka's PART (up to --limit for each)
options  held-out error under the options that help on noisy data (two minutes)
"""

import argparse
import hashlib
import re
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path

import learners
from harness import C45, print_table, run, workload

C45RULES = [str(Path(C45[0]).with_name("c45rules"))]
# The start of the SHA-256 of the rules file that Release 8 writes.
DIGESTS = {
    "numeric-20k": "a155d775b863e6fb",
    "mixed-10k": "3b84fb676375bb63",
    "holes-10k": "712db38aae581193",
    "discrete-10k": "577ae457d87f490a",
}
LARGE = ["mixed-100k", "numeric-100k", "holes-100k"]
SETTINGS = [("", ""), ("", "-c 1"), ("-m 25", ""), ("-s -m 25", "")]
"""Options for c45, and for c45rules."""
PEERS = {"C5.0": (learners.c50_rules, "C5.0"), "PART": (learners.part, "J48")}
"""Each peer's runner, and the tree learner that is installed with it."""
_REPEATS = 5
_LEARNER_HEADINGS = ["workload", "learner", "seconds", "peak MB", "leaves or rules", "held-out error"]


def small_rows() -> Iterator[list[object]]:
    for name, wanted in DIGESTS.items():
        stem = workload(name)
        tree, rules = (
            min(run([*command, "-f", stem]) for _ in range(_REPEATS)) for command in (C45, C45RULES)
        )
        digest = hashlib.sha256(Path(f"{stem}.rules").read_bytes()).hexdigest()[:16]
        times = [f"{tree.seconds:.2f}", f"{rules.seconds:.2f}", f"{rules.seconds / tree.seconds:.1f}"]
        yield [name, *times, f"{rules.megabytes:.0f}", "same" if digest == wanted else f"DIFFERENT: {digest}"]


def tree_and_rules(
    stem: Path, growing: str = "", making: str = ""
) -> tuple[learners.Result, learners.Result]:
    """The rules' time is that of both commands, as a peer's includes its tree."""
    timed = run([*C45, "-f", stem, *growing.split()])
    tree = learners.c45(stem, growing.split(), score=True)._replace(
        seconds=timed.seconds, megabytes=timed.megabytes
    )
    made = run([*C45RULES, "-f", stem, *making.split()])
    tested = run([*C45RULES, "--model", f"{stem}.rules", "--test", f"{stem}.test"]).output
    cases, errors = re.findall(r"Tested (\d+), errors (\d+)", tested)[-1]
    (count,) = struct.unpack_from("<h", Path(f"{stem}.rules").read_bytes())
    peak = max(tree.megabytes, made.megabytes)
    return tree, learners.Result(tree.seconds + made.seconds, peak, count, 100 * int(errors) / int(cases))


def _cells(result: learners.Result) -> list[object]:
    return [f"{result.seconds:.1f}", f"{result.megabytes:.0f}", result.leaves, f"{result.error:.1f}%"]


def large_rows(names: Sequence[str]) -> Iterator[list[object]]:
    for name in names:
        tree, rules = tree_and_rules(workload(name))
        yield [name, "c45", *_cells(tree)]
        yield [name, "c45, then c45rules", *_cells(rules)]


def peer_rows(names: Sequence[str], peers: Sequence[str], limit: float) -> Iterator[list[object]]:
    missing = learners.missing_peers()
    for name in names:
        for peer in peers:
            learn, installed_with = PEERS[peer]
            if installed_with in missing:
                yield [name, peer, f"not here: {missing[installed_with]}", "", "", ""]
            elif result := learn(workload(name), limit):
                yield [name, peer, *_cells(result)]
            else:
                yield [name, peer, f"stopped after {limit:g}", "", "", ""]


def option_rows(names: Sequence[str]) -> Iterator[list[object]]:
    for name in names:
        for growing, making in SETTINGS:
            tree, rules = tree_and_rules(workload(name), growing, making)
            yield [name, growing, making, *_cells(tree)[2:], *_cells(rules)[2:], f"{rules.seconds:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=["small", "large", "peers", "options"])
    parser.add_argument("--workloads", nargs="+", default=LARGE, metavar="NAME", help="for all but small")
    parser.add_argument("--peers", nargs="+", default=list(PEERS), choices=PEERS)
    parser.add_argument("--limit", type=float, default=120, help="seconds for each peer (default: 120)")
    given = parser.parse_args()
    if "small" in given.parts:
        headings = ["workload", "c45, s", "c45rules, s", "ratio", "peak MB", "Release 8's file"]
        print_table(f"Rules, best of {_REPEATS}", headings, small_rows())
    if "large" in given.parts:
        print_table("The tree and its rules", _LEARNER_HEADINGS, large_rows(given.workloads))
    if "peers" in given.parts:
        rows = peer_rows(given.workloads, given.peers, given.limit)
        print_table("Other rule learners, by their own timers", _LEARNER_HEADINGS, rows)
    if "options" in given.parts:
        headings = [
            "workload",
            "c45",
            "c45rules",
            "leaves",
            "tree's error",
            "rules",
            "their error",
            "seconds",
        ]
        print_table("Options for noisy data", headings, option_rows(given.workloads))


if __name__ == "__main__":
    main()
