"""Tells apart the files that c45py writes, so that each loader can say what it was given instead."""

from __future__ import annotations

import os
import re
from typing import Literal, NamedTuple

from c45py.errors import InputError
from c45py.formats import FORMATS, JSON

Holds = Literal["tree", "rules", "ensemble"]
_HEAD_BYTES = 4096
_SAVE_A_MODEL = "It cannot be loaded. A .tree or .rules file can, and so can a model that is saved as JSON."


class FileKind(NamedTuple):
    name: str
    advice: str = _SAVE_A_MODEL
    holds: Holds | None = None
    """The model that can be loaded from it."""


_TREE = FileKind("a decision tree", "Open it with `c45 --model` or c45py.load.", "tree")
_RULES = FileKind("a rule set", "Open it with `c45rules --model` or c45py.load.", "rules")
_ENSEMBLE = FileKind("an ensemble of chains", "Open it with `ecc45 --model` or c45py.load.", "ensemble")
_CHECKPOINT = FileKind("part of an ecc45 checkpoint", "Repeat the command that made its folder to go on.")
_CASES = FileKind("a file of cases or predictions, or their description", "It holds no model.")

# How each kind starts. tests/api/test_loading.py writes every kind, and so keeps these true.
_BY_CONTENT = {
    JSON.writers["tree"].pattern: _TREE,
    JSON.writers["rules"].pattern: _RULES,
    **{
        writer.pattern or re.escape(writer.opening.rstrip().encode()): FileKind(writer.product)
        for each in FORMATS
        if each is not JSON
        for writer in each.writers.values()
    },
    rb"ecc45 model \d": _ENSEMBLE,
    rb'\s*\{.*"format"\s*:\s*"c45py schema"': FileKind(
        "the names of a model's attributes and classes", "Give the .tree or .rules file that lies beside it."
    ),
    rb'\s*\{.*"format"\s*:\s*"ecc45 checkpoint"': _CHECKPOINT,
    rb'\{\s*"format_version": \d+,\s*"c45py_version"': FileKind("the results of an ecc45 experiment"),
    rb"\nC4\.5 \[release 8\] ": FileKind("a printed report"),
    rb"[^\n]* and [\d,]+ labels?, from [^\n]*\n(% )?  Labels \(": FileKind("a printed report"),
    rb"(\t|Tested | +\d+\t)[^\n]*<<\n": FileKind("the summary of a cross-validation"),
    rb"\x80[\x02-\x05].*c45py\.": FileKind("a pickle", "If you trust it, open it with Python's pickle.load."),
}
_BY_SUFFIX = {
    **dict.fromkeys((".tree", ".unpruned"), _TREE),
    ".rules": _RULES,
    ".trial": _CHECKPOINT,
    **dict.fromkeys((".names", ".data", ".test", ".csv", ".tsv", ".arff", ".xml"), _CASES),
}


def kind_of_file(path: str | os.PathLike[str]) -> FileKind | None:
    """None if it is of no known kind. A pipe can be read only once, so only its name counts."""
    head = _head(path)
    by_suffix = _BY_SUFFIX.get(os.path.splitext(path)[1].lower())
    return next((kind for start, kind in _BY_CONTENT.items() if re.match(start, head, re.DOTALL)), by_suffix)


def refuse_other_kinds(path: str | os.PathLike[str], wanted: Holds) -> None:
    """Call this before loading. A file of no known kind passes, and its loader says what is wrong with it."""
    kind = kind_of_file(path)
    if kind is not None and kind.holds != wanted and os.path.exists(path):
        raise InputError(f"is {kind.name}", kind.advice, path)


def _head(path: str | os.PathLike[str]) -> bytes:
    try:
        if os.path.isfile(path):
            with open(path, "rb") as stream:
                return stream.read(_HEAD_BYTES)
    except OSError:
        pass  # The loader reports this when it reads the file.
    return b""
