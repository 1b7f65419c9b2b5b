"""Tells apart the files that c45py writes, for a loader that is given one and a writer that finds one."""

from __future__ import annotations

import os
import re
from typing import Literal, NamedTuple

from c45py.errors import InputError
from c45py.formats import FORMATS, JSON, TEXT, Format

Holds = Literal["tree", "rules", "ensemble"]
_HEAD_BYTES = 4096
_SAVE_A_MODEL = "It cannot be loaded. A .tree or .rules file can, and so can a model that is saved as JSON."


class FileKind(NamedTuple):
    name: str
    family: str
    """A file may be replaced only by one of its own family. That of an export is its format's suffix."""
    advice: str = _SAVE_A_MODEL
    holds: Holds | None = None
    """The model that can be loaded from it."""
    contents: str = ""
    """What to tell someone who is about to replace it, where `name` says too little."""

    @property
    def statement(self) -> str:
        return self.contents or f"is {self.name}"


_TREE = FileKind("a decision tree", "tree", "Open it with `c45 --model` or c45py.load.", "tree")
_RULES = FileKind("a rule set", "rules", "Open it with `c45rules --model` or c45py.load.", "rules")
_ENSEMBLE = FileKind(
    "an ensemble of chains", "ensemble", "Open it with `ecc45 --model` or c45py.load.", "ensemble"
)
_CHECKPOINT = FileKind(
    "part of an ecc45 checkpoint", "checkpoint", "Repeat the command that made its folder to go on."
)
_CASES = FileKind("a file of cases or predictions, or their description", "cases", "It holds no model.")
_REPORT = FileKind("a printed report", "report")
TEXT_RULES = FileKind(
    "text, such as `c45 --export` writes, and not a rule list from c45rules", TEXT.suffixes[0]
)
"""Two kinds of file end in ``.rules``: this one, and the binary list of ``c45rules``."""

# How each kind starts, besides the exports. tests/api/test_loading.py writes every kind to keep these true.
_BY_CONTENT = {
    JSON.writers["tree"].pattern: _TREE,
    JSON.writers["rules"].pattern: _RULES,
    rb"ecc45 model \d": _ENSEMBLE,
    rb'\s*\{.*"format"\s*:\s*"c45py schema"': FileKind(
        "the names of a model's attributes and classes",
        "schema",
        "Give the .tree or .rules file that lies beside it.",
    ),
    rb'\s*\{.*"format"\s*:\s*"ecc45 checkpoint"': _CHECKPOINT,
    rb'\{\s*"format_version": \d+,\s*"c45py_version"': FileKind(
        "the results of an ecc45 experiment", "results"
    ),
    rb"\nC4\.5 \[release 8\] ": _REPORT,
    rb"[^\n]* and [\d,]+ labels?, from [^\n]*\n(% )?  Labels \(": _REPORT,
    rb"(\t|Tested | +\d+\t)[^\n]*<<\n": FileKind("the summary of a cross-validation", "report"),
    rb"([^\n]*,)?case,(repeat,)?fold,": _CASES._replace(name="a file of predictions", family=".csv"),
    rb"\x80[\x02-\x05].*c45py\.": FileKind(
        "a pickle", "pickle", "If you trust it, open it with Python's pickle.load."
    ),
}
_BY_SUFFIX = {
    **dict.fromkeys((".tree", ".unpruned"), _TREE._replace(family=".tree")),
    ".rules": _RULES._replace(family=".rules", contents="holds the rules that c45rules saved"),
    ".trial": _CHECKPOINT,
    **dict.fromkeys((".names", ".data", ".test", ".arff", ".parquet", ".xml"), _CASES),
    **dict.fromkeys((".csv", ".tsv"), _CASES._replace(family=".csv")),
}


def kind_of_file(path: str | os.PathLike[str]) -> FileKind | None:
    """None if it is of no known kind. A pipe can be read only once, so only its name counts."""
    head, suffix = _head(path), os.path.splitext(path)[1].lower()
    if _is_release_8_binary(head):
        return _BY_SUFFIX.get(suffix)
    for start, kind in (_BY_CONTENT | _exports()).items():
        if re.match(start, head, re.DOTALL):
            is_text_rules = suffix == ".rules" and kind.family == TEXT_RULES.family
            return kind._replace(contents=TEXT_RULES.statement) if is_text_rules else kind
    if suffix == ".rules" and head and b"\0" not in head:
        return TEXT_RULES
    return _BY_SUFFIX.get(suffix)


def family_of(file_format: Format, holds: Holds) -> str:
    """The family of the file that this kind of model is exported as."""
    return holds if file_format is JSON else file_format.suffixes[0]


def _exports() -> dict[bytes, FileKind]:
    """How each export that cannot be loaded starts."""
    kinds: dict[bytes, FileKind] = {}
    for each in FORMATS:
        for holds, writer in each.writers.items():
            start = writer.pattern or re.escape(writer.opening.rstrip().encode())
            if start and each is not JSON:
                kinds.setdefault(start, FileKind(writer.product, family_of(each, holds)))
    return kinds


def _is_release_8_binary(head: bytes) -> bool:
    """Whether the file starts with a small int16, as rules do, or a line end and then one, as a tree does.

    Knowing these at once spares the classic run all the patterns.
    """
    is_like_rules = head[1:2] == b"\0"
    is_like_a_tree = head.startswith(b"\n") and head[2:3] == b"\0"
    return is_like_rules or is_like_a_tree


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
