"""A tree as Release 8 prints it."""

from __future__ import annotations

from collections.abc import Callable

from c45py.report.tree_layout import lay_out
from c45py.tree.tree import Tree
from c45py.wording import printable


def write_tree(tree: Tree, write: Callable[[bytes], object], root: int = 0) -> None:
    """Pass the text of the subtree at node `root` to `write` in pieces, as UTF-8."""

    def names_of(index: int) -> list[str]:
        attribute = tree.schema.attributes[index]
        return [printable(name) for name in (attribute.name, *attribute.values)]

    write(b"Decision Tree:\n")
    classes = [printable(name) for name in tree.schema.classes]
    lay_out(tree.arrays, tree.arity, classes, names_of, write, root)


def tree_text(tree: Tree, root: int = 0) -> str:
    pieces: list[bytes] = []
    write_tree(tree, pieces.append, root)
    return b"".join(pieces).decode()
