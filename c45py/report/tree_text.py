"""A tree as Release 8 prints it."""

from __future__ import annotations

from collections.abc import Callable

from c45py.data.value_text import classic_text, classic_wording, upper_bound
from c45py.engine.layout import Arrays
from c45py.report.tree_layout import lay_out
from c45py.tree.tree import Tree
from c45py.wording import printable


def write_tree(tree: Tree, write: Callable[[bytes], object], root: int = 0) -> None:
    """Pass the text of the subtree at node `root` to `write` in pieces, as UTF-8."""

    def names_of(index: int) -> list[str]:
        attribute = tree.schema.attributes[index]
        return [printable(name) for name in (attribute.name, *attribute.values)]

    def threshold_wording_of(index: int) -> Callable[[float], str]:
        attribute = tree.schema.attributes[index]
        wording = classic_wording(attribute)
        if attribute.notation.levels:
            return lambda threshold: printable(wording(threshold))
        return wording

    def bounds_text(index: int, lower: float, upper: float) -> str:
        attribute = tree.schema.attributes[index]
        start = classic_text(attribute, lower)
        end = classic_text(attribute, upper_bound(attribute, upper))
        return printable(f"[{start},{end}]")

    write(b"Decision Tree:\n")
    classes = [printable(name) for name in tree.schema.classes]
    lay_out(
        _shown_arrays(tree), tree.arity, classes, names_of, threshold_wording_of, bounds_text, write, root
    )


def _shown_arrays(tree: Tree) -> Arrays:
    """Under costs, the leaves show true counts and not the tree's own weights."""
    if not tree.schema.costs:
        return tree.arrays
    from c45py.tree.counts import true_nodes  # Each import slows the start of a plain run.

    return true_nodes(tree)


def tree_text(tree: Tree, root: int = 0) -> str:
    pieces: list[bytes] = []
    write_tree(tree, pieces.append, root)
    return b"".join(pieces).decode()
