"""Finds the files that a stem or a file name means."""

from __future__ import annotations

import os
from typing import Literal, NamedTuple

from c45py.errors import InputError

Format = Literal["c45", "csv", "arff"]

_FORMATS: dict[str, Format] = {".csv": "csv", ".tsv": "csv", ".tab": "csv", ".arff": "arff"}
_C45_SUFFIXES = (".names", ".data", ".test", ".tree", ".unpruned", ".rules", ".")


class Source(NamedTuple):
    stem: str
    """What ".tree" is added to."""
    format: Format
    path: str
    """The file with the training cases."""


def find_source(stem_or_path: str | os.PathLike[str]) -> Source:
    """If nothing of that name exists, it is taken for a C4.5 stem, and reading it says what is missing."""
    name = os.fspath(stem_or_path)
    if name == "-":
        return Source("stdin", "csv", name)  # Its content tells if it is ARFF.
    stem, suffix = _split(name)
    if suffix.lower() in _FORMATS and (os.path.exists(name) or not os.path.exists(name + ".names")):
        return Source(stem, _FORMATS[suffix.lower()], name)
    if not os.path.exists(sibling(name, ".names")):
        if suffix.lower() in _C45_SUFFIXES:
            return _c45_source(stem)
        for other, kind in _FORMATS.items():
            if os.path.exists(path := sibling(name, other)):
                return Source(name, kind, path)
        if (suffix or stem != name) and os.path.isfile(name):
            return Source(stem, "csv", name)
    return _c45_source(name)


def _c45_source(stem: str) -> Source:
    """A data file without a names file is read as CSV."""
    path = sibling(stem, ".data")
    alone = os.path.exists(path) and not os.path.exists(sibling(stem, ".names"))
    return Source(stem, "csv" if alone else "c45", path)


def _split(path: str) -> tuple[str, str]:
    """The stem and the suffix, without any ".gz"."""
    return os.path.splitext(path[:-3] if path.lower().endswith(".gz") else path)


def sibling(stem: str, suffix: str) -> str:
    """The stem's file with this suffix, which may be in capitals. A text file may be compressed."""
    paths = [stem + suffix, stem + suffix.upper()]
    if suffix in (*_FORMATS, ".names", ".data", ".test", ".xml"):
        paths.append(f"{stem}{suffix}.gz")
    return next(filter(os.path.exists, paths), paths[0])


def suffix_of(path: str) -> str:
    return _split(path)[1].lower()


def format_of(path: str) -> Format:
    return _FORMATS.get(suffix_of(path), "c45")


def find_names(source: Source) -> str:
    path = sibling(source.stem, ".names")
    if os.path.exists(path):
        return path
    remedy = "Give the stem of a .names and .data pair, or a .csv, .tsv or .arff file."
    raise InputError("there is no such file", remedy, path)


def find_test(source: Source) -> str:
    """STEM.test, or for table.csv the like of table-test.csv, or for a-train.arff, a-test.arff."""
    paths = [sibling(source.stem, ".test")]
    if source.format != "c45" and (suffix := _split(source.path)[1]) != ".data":
        paths[:0] = [sibling(f"{source.stem}{mark}test", suffix) for mark in "-._"]
        if source.stem.endswith("train"):
            paths.insert(0, sibling(source.stem.removesuffix("train") + "test", suffix))
    for path in paths:
        if os.path.exists(path):
            return path
    raise InputError("there is no such file", "Put the test cases there, or do without a test.", paths[0])
