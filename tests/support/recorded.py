"""The runs in tests/conformance/, whose reports and tree files Release 8 recorded."""

import csv
import hashlib

from support.commands import PROJECT, SAMPLES

FOLDER = PROJECT / "tests" / "conformance"
RUNS = list(csv.DictReader((FOLDER / "cases.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def data_stem(run):
    group, name = run["data"].split("/")
    return (SAMPLES if group == "uci" else FOLDER / group) / name


def digest(content):
    return hashlib.sha256(content).hexdigest()[:16]
