"""Writes a tree in the format that a file's suffix names."""

from __future__ import annotations

import os

from c45py.atomic import write_atomically
from c45py.errors import OptionError
from c45py.export.dot import dot_text
from c45py.export.graphviz import find_graphviz
from c45py.export.leaf_rules import rules_text
from c45py.export.picture import picture
from c45py.export.python import python_text
from c45py.export.rules_suffix import kind_of_rules_file
from c45py.export.sql.tree import tree_sql
from c45py.notices import Notify
from c45py.ranges import COUNT
from c45py.tree.files.tree_json import encode_json
from c45py.tree.tree import Tree

_FORMATS = {
    ".dot": "dot",
    ".gv": "dot",
    ".svg": "svg",
    ".png": "png",
    ".pdf": "pdf",
    ".json": "json",
    ".py": "python",
    ".sql": "sql",
    ".txt": "rules",
    ".rules": "rules",
}
_TEXTS = {"python": python_text, "sql": tree_sql, "rules": rules_text}
_PICTURES = ("svg", "png", "pdf")
DRAWINGS = ("dot", *_PICTURES)
"""The formats that have a depth limit."""


def export_format(path: str | os.PathLike[str]) -> str:
    """The format that `path` asks for. Raises if there is none, or if it cannot or must not be written."""
    kind = _FORMATS.get(os.path.splitext(path)[1].lower())
    if kind is None:
        raise OptionError(
            "the suffix names no format", f"End the name in one of {', '.join(_FORMATS)}.", path
        )
    if kind in _PICTURES:
        find_graphviz()
    if kind == "rules" and kind_of_rules_file(path) == "binary":
        raise OptionError(
            "holds the rules that c45rules saved, and a tree's text would replace them",
            "Give the export another name, such as one that ends in .txt, or remove the file first.",
            path,
        )
    return kind


def check_depth(max_depth: int | None) -> int | None:
    return None if max_depth is None else int(COUNT.check("max_depth", max_depth))


def export(tree: Tree, path: str | os.PathLike[str], max_depth: int | None, notify: Notify) -> None:
    """Write `tree` to `path`. A picture without `max_depth` shows what fits on a screen."""
    kind, max_depth = export_format(path), check_depth(max_depth)
    if max_depth is not None and kind not in DRAWINGS:
        raise OptionError("only a picture or DOT file has a depth limit", "Leave out max_depth.", path)
    if kind in _PICTURES:
        content = picture(tree, kind, max_depth, os.fspath(path), notify)
    elif kind == "json":
        content = encode_json(tree)
    elif kind == "dot":
        content = dot_text(tree, max_depth).encode()
    else:
        content = _TEXTS[kind](tree).encode()
    write_atomically(path, content)
