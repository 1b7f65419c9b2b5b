"""Which files the name of a multi-label data set means."""

from __future__ import annotations

import os

from c45py.data.files.source import Source, find_source, sibling
from c45py.errors import InputError
from c45py.multilabel.files.mulan_sets import SETS

_OFFLINE = "With no network, try songs, which comes in c45py's samples folder: ecc45 -f samples/songs"


def find_dataset(stem: str) -> tuple[str, list[Source]]:
    """The stem without any suffix, and the file to train on, then any file to test on."""
    found = _existing_files(stem)
    if found is None:
        raise InputError(
            "no data set has this name (looked for .arff, -train.arff with -test.arff, "
            ".names with .data, .csv, .tsv and .parquet)",
            f"{_how_to_get(stem)}\n  {_OFFLINE}",
            stem,
        )
    return found


def missing_benchmark(stem: str) -> tuple[str, str] | None:
    """The folder and the name of the Mulan set that `stem` names, unless some data set is already there."""
    return None if _existing_files(stem) else _benchmark(stem)


def _existing_files(stem: str) -> tuple[str, list[Source]] | None:
    if stem.lower().endswith(".xml"):
        return _existing_files(stem[:-4])
    for stems in ([stem], [f"{stem}-train", f"{stem}-test"]):
        paths = [sibling(part, ".arff") for part in stems]
        if all(map(os.path.isfile, paths)):
            return stem, [find_source(path) for path in paths]
    source = find_source(stem)
    has_cases = source.path == "-" or os.path.exists(source.path)
    has_names = source.format == "c45" and os.path.exists(sibling(source.stem, ".names"))
    return (source.stem, [source]) if has_cases or has_names else None


def _benchmark(stem: str) -> tuple[str, str] | None:
    folder, name = os.path.split(stem)
    name = name.lower().removesuffix(".arff").removesuffix(".xml")
    return (folder, name) if name in SETS else None


def _how_to_get(stem: str) -> str:
    benchmark = _benchmark(stem)
    if benchmark is None:
        return "Check the name and the folder. To fetch a benchmark, type, say: ecc45 --download emotions"
    folder, name = benchmark
    where = f" in {folder}" if folder else ""
    return f"To fetch it, type{where}: ecc45 --download {name}"
