"""A tree as Release 8 prints it."""

from __future__ import annotations

from collections.abc import Callable

from c45py.report.tree_layout import lay_out
from c45py.tree.tree import Tree
from c45py.wording import printable


def write_tree(tree: Tree, write: Callable[[bytes], object]) -> None:
    """Pass the text to `write` in pieces, as UTF-8."""

    def names_of(index: int) -> list[str]:
        attribute = tree.schema.attributes[index]
        return [printable(name) for name in (attribute.name, *attribute.values)]

    write(b"Decision Tree:\n")
    lay_out(tree.arrays, tree.arity, [printable(name) for name in tree.schema.classes], names_of, write)


def tree_text(tree: Tree) -> str:
    pieces: list[bytes] = []
    write_tree(tree, pieces.append)
    return b"".join(pieces).decode()
