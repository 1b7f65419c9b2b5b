"""Finds the files that a stem or a file name means."""

from __future__ import annotations

import os
from typing import Literal, NamedTuple

from c45py.errors import InputError

Format = Literal["c45", "csv", "arff"]

_FORMATS: dict[str, Format] = {".csv": "csv", ".tsv": "csv", ".tab": "csv", ".arff": "arff"}
_C45_SUFFIXES = (".names", ".data", ".test", ".tree", ".unpruned", ".")


class Source(NamedTuple):
    stem: str
    """What ".tree" is added to."""
    format: Format
    path: str
    """The file with the training cases."""


def find_source(stem_or_path: str | os.PathLike[str]) -> Source:
    """If nothing of that name exists, it is taken for a C4.5 stem, and reading it says what is missing."""
    name = os.fspath(stem_or_path)
    stem, suffix = os.path.splitext(name)
    if suffix.lower() in _FORMATS and (os.path.exists(name) or not os.path.exists(name + ".names")):
        return Source(stem, _FORMATS[suffix.lower()], name)
    if not os.path.exists(sibling(name, ".names")):
        if suffix.lower() in _C45_SUFFIXES:
            return Source(stem, "c45", sibling(stem, ".data"))
        for other, kind in _FORMATS.items():
            if os.path.exists(path := sibling(name, other)):
                return Source(name, kind, path)
        if suffix and os.path.isfile(name):
            return Source(stem, "csv", name)
    return Source(name, "c45", sibling(name, ".data"))


def sibling(stem: str, suffix: str) -> str:
    """The stem's file with this suffix, which may be in capitals."""
    capitals = stem + suffix.upper()
    return capitals if not os.path.exists(stem + suffix) and os.path.exists(capitals) else stem + suffix


def format_of(path: str) -> Format:
    return _FORMATS.get(os.path.splitext(path)[1].lower(), "c45")


def find_names(source: Source) -> str:
    path = sibling(source.stem, ".names")
    if os.path.exists(path):
        return path
    remedy = "Give the stem of a .names and .data pair, or a .csv, .tsv or .arff file."
    if os.path.exists(source.path):
        remedy = (
            f"Write one, or add a line that names the columns to {source.path} and save it as a .csv file."
        )
    raise InputError("there is no such file", remedy, path)


def find_test(source: Source) -> str:
    """STEM.test, or for table.csv the like of table-test.csv, or for a-train.arff, a-test.arff."""
    paths = [sibling(source.stem, ".test")]
    if source.format != "c45":
        suffix = os.path.splitext(source.path)[1]
        paths[:0] = [f"{source.stem}{mark}test{suffix}" for mark in "-._"]
        if source.stem.endswith("train"):
            paths.insert(0, source.stem.removesuffix("train") + "test" + suffix)
    for path in paths:
        if os.path.exists(path):
            return path
    raise InputError("there is no such file", "Put the test cases there, or do without a test.", paths[0])
