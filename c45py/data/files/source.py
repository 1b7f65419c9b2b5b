"""Finds the files that a stem or a file name means."""

from __future__ import annotations

import os
from typing import Literal, NamedTuple

from c45py.errors import InputError

Format = Literal["c45", "csv", "arff", "parquet"]

STANDARD_INPUT = "-"

# A stem is tried with these suffixes in this order.
_FORMATS: dict[str, Format] = {
    ".csv": "csv",
    ".tsv": "csv",
    ".tab": "csv",
    ".arff": "arff",
    ".parquet": "parquet",
    ".pq": "parquet",
}
_KEEL_SUFFIX = ".dat"  # Other programs use it too, so it does not tell the format.
_C45_SUFFIXES = (".names", ".data", ".test", ".tree", ".unpruned", ".rules", ".")
_MAY_BE_COMPRESSED = (*_FORMATS, _KEEL_SUFFIX, ".names", ".data", ".test", ".xml")


class Source(NamedTuple):
    """Where a task's training cases are."""

    stem: str
    """What ".tree" is added to."""
    format: Format
    path: str
    """The file with the training cases."""

    @property
    def is_bare_table(self) -> bool:
        """Whether it is a table with no declarations, as CSV and Parquet files are."""
        return self.format in ("csv", "parquet")


def find_source(stem_or_path: str | os.PathLike[str]) -> Source:
    """Find the training file that the user means.

    If nothing of that name exists, it is taken for a C4.5 stem, and reading it says what is missing.
    """
    name = os.fspath(stem_or_path)
    if name == STANDARD_INPUT:
        return Source("stdin", "csv", name)  # Its content tells if it is of another format.

    stem, suffix = _stem_and_suffix(name)
    is_only_a_c45_stem = not os.path.exists(name) and os.path.exists(name + ".names")
    if suffix.lower() in _FORMATS and not is_only_a_c45_stem:
        return Source(stem, _FORMATS[suffix.lower()], name)
    if os.path.exists(sibling(name, ".names")):
        return _c45_source(name)
    if suffix.lower() in _C45_SUFFIXES:
        return _c45_source(stem)
    return _table_of_stem(name) or _source_of_unknown_kind(name, stem)


def _table_of_stem(stem: str) -> Source | None:
    """The first file that exists with this stem and the suffix of a table."""
    for suffix, its_format in _FORMATS.items():
        path = sibling(stem, suffix)
        if os.path.exists(path):
            return Source(stem, its_format, path)
    return None


def _source_of_unknown_kind(name: str, stem: str) -> Source:
    """The source for a name that has none of the known suffixes, and is the stem of no table.

    A file that exists is read as CSV. Otherwise the name is a C4.5 stem, or that of a KEEL .dat file.
    """
    has_suffix = stem != name
    if has_suffix and os.path.isfile(name):
        return Source(stem, "csv", name)
    source = _c45_source(name)
    keel_path = sibling(name, _KEEL_SUFFIX)
    if not os.path.exists(source.path) and os.path.isfile(keel_path):
        return Source(name, "csv", keel_path)
    return source


def _c45_source(stem: str) -> Source:
    """The source for a C4.5 stem. A data file without a names file is read as CSV."""
    path = sibling(stem, ".data")
    lacks_names = os.path.exists(path) and not os.path.exists(sibling(stem, ".names"))
    return Source(stem, "csv" if lacks_names else "c45", path)


def _stem_and_suffix(path: str) -> tuple[str, str]:
    """Split a path before its suffix. A closing ".gz" is part of neither."""
    is_compressed = path.lower().endswith(".gz")
    return os.path.splitext(path[: -len(".gz")] if is_compressed else path)


def sibling(stem: str, suffix: str) -> str:
    """The path of the stem's file with this suffix, as it exists: plain, in capitals, or with ".gz" added.

    If none of those exists, it is the plain one.
    """
    plain = stem + suffix
    candidates = [plain, stem + suffix.upper()]
    if suffix in _MAY_BE_COMPRESSED:
        candidates.append(plain + ".gz")
    return next(filter(os.path.exists, candidates), plain)


def suffix_of(path: str) -> str:
    """The path's suffix in small letters, before any ".gz"."""
    _, suffix = _stem_and_suffix(path)
    return suffix.lower()


def format_of(path: str) -> Format:
    """The format that the path's suffix names. Any other file is taken for a C4.5 data file."""
    return _FORMATS.get(suffix_of(path), "c45")


def find_names(source: Source) -> str:
    """The path of the source's names file, which must exist."""
    path = sibling(source.stem, ".names")
    if os.path.exists(path):
        return path
    remedy = "Give the stem of a .names and .data pair, or a .csv, .tsv, .arff or .parquet file."
    raise InputError("there is no such file", remedy, path)


def find_test(source: Source) -> str:
    """The path of the source's test file, which must exist."""
    candidates = [*_test_tables(source), sibling(source.stem, ".test")]
    for path in candidates:
        if os.path.exists(path):
            return path
    raise InputError(
        "there is no such file", "Put the test cases there, or do without a test.", candidates[0]
    )


def _test_tables(source: Source) -> list[str]:
    """The paths at which a table's test file may be, the likeliest first. A C4.5 source has none.

    They are a-test.csv for a-train.csv, KEEL's a-tst.dat for a-tra.dat, and the like of b-test.csv for b.csv.
    """
    _, suffix = _stem_and_suffix(source.path)
    if source.format == "c45" or suffix == ".data":
        return []
    stems = []
    if source.stem.endswith("train"):
        stems.append(source.stem.removesuffix("train") + "test")
    if source.stem.endswith("tra") and suffix == _KEEL_SUFFIX:
        stems.append(source.stem.removesuffix("tra") + "tst")
    stems += [f"{source.stem}{mark}test" for mark in "-._"]
    return [sibling(stem, suffix) for stem in stems]
