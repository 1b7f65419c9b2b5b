"""A tree as SVG or PNG, drawn by Graphviz."""

from __future__ import annotations

import html
import shutil
import subprocess

import numpy as np

from c45py.errors import C45Error, OptionError, OutputError
from c45py.export.dot import dot_text, node_depths
from c45py.report.tree_text import tree_text
from c45py.tree.tree import Tree

READABLE_NODES = 100
MOST_NODES = 5_000
_PNG_DOTS_PER_INCH = 144
_TOO_BIG_REMEDY = "Give a lower depth, or export a .dot file."


def find_graphviz() -> str:
    """The path of Graphviz's ``dot``, or an `OutputError` that says how to install it."""
    program = shutil.which("dot")
    if program is None:
        raise OutputError(
            "pictures need Graphviz, and its program `dot` is not on the PATH",
            "Install it (apt install graphviz, brew install graphviz or winget install graphviz), "
            "or export a .dot file, which does not need it.",
        )
    return program


def readable_depth(tree: Tree) -> int | None:
    """The depth that shows at most `READABLE_NODES` nodes, but at least 1. None if that is all of them."""
    depths = node_depths(tree)
    if len(tree) <= READABLE_NODES or depths.max() == 1:
        return None
    return max(1, int(np.sort(depths)[READABLE_NODES]) - 1)


def picture(tree: Tree, kind: str, max_depth: int | None) -> bytes:
    """The content of a file of the `kind` "svg" or "png"."""
    shown = len(tree) if max_depth is None else int((node_depths(tree) <= max_depth).sum())
    if shown > MOST_NODES:
        raise OptionError(
            f"the picture would have {shown:,} nodes, and the limit is {MOST_NODES:,}",
            _TOO_BIG_REMEDY,
        )
    command = [find_graphviz(), f"-T{kind}", *([f"-Gdpi={_PNG_DOTS_PER_INCH}"] if kind == "png" else [])]
    try:
        done = subprocess.run(command, input=dot_text(tree, max_depth).encode(), capture_output=True)
    except OSError as error:
        raise OutputError(f"Graphviz cannot be run: {error.strerror}", "Install it again.") from None
    if done.returncode or not done.stdout:
        complaint = " ".join(done.stderr.decode(errors="replace").split())[:200]
        raise OutputError(f"Graphviz failed: {complaint or f'status {done.returncode}'}", _TOO_BIG_REMEDY)
    return done.stdout


def notebook_html(tree: Tree) -> str:
    """A readable picture of the tree, or its classic text where Graphviz cannot draw one."""
    try:
        svg = picture(tree, "svg", readable_depth(tree)).decode()
    except C45Error:
        return f"<pre>{html.escape(tree_text(tree))}</pre>"
    return f'<div style="overflow-x: auto">{svg[svg.index("<svg") :]}</div>'
