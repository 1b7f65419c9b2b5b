"""Release 8's ``.tree`` and ``.unpruned`` files. ``man c45-files`` gives the layout."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import Any

import numpy as np

from c45py.data.schema import Schema
from c45py.engine.layout import CONTINUOUS, LEAF, NODE, SUBSET, Arrays
from c45py.errors import InputError
from c45py.tree.files.binary import BinaryReader, encode_collected_values, fault_text
from c45py.tree.files.encode import encode_nodes
from c45py.tree.tree import Tree


def encode_trees(trees: Sequence[Tree]) -> bytes:
    """A record for each of these trees, which share a schema."""
    closing = encode_collected_values(trees[0].schema.attributes)
    return b"".join(
        part for tree in trees for part in (b"\n", encode_nodes(tree.arrays, tree.arity), closing)
    )


def decode_trees(content: bytes, schema: Schema, path: str) -> list[Tree]:
    """Their schema gains the values that ``discrete n`` collected."""
    try:
        reader = _Reader(content, schema)
        trees = [reader.tree()]
        while reader.at < len(content):
            trees.append(reader.tree())
    except (struct.error, ValueError) as fault:
        raise InputError(
            f"is damaged, or is not a tree for these attributes and classes ({fault_text(fault)})",
            "Use the names file that it was grown with, or grow it again.",
            path,
        ) from None
    return trees


class _Reader(BinaryReader):
    def __init__(self, content: bytes, schema: Schema) -> None:
        super().__init__(content, schema)
        self._head = struct.Struct(f"<hhff{len(schema.classes)}f")

    def tree(self) -> Tree:
        if self.unpack("c") != (b"\n",):
            raise ValueError("a record does not start as a tree does")
        records: list[_Record] = []
        open_tests: list[_Record] = []
        while open_tests or not records:
            records.append(record := self._node())
            if open_tests:
                open_tests[-1].branches.append(record)
                if len(open_tests[-1].branches) == open_tests[-1].n_branches:
                    open_tests.pop()
            if record.n_branches:
                open_tests.append(record)
        self.skip_collected_values()
        return Tree(self.schema, _breadth_first(records[0]))

    def _node(self) -> _Record:
        kind, label, items, errors, *class_weights = self._head.unpack_from(self.content, self.at)
        self.at += self._head.size
        record = _Record(kind, label, items, errors, class_weights)
        if kind != LEAF:
            record.attribute, record.n_branches = self.unpack("<hh")
            if not 0 <= record.attribute < len(self.schema.attributes) or record.n_branches < 1:
                raise ValueError("a test has no such attribute, or no branch")
        if kind == CONTINUOUS:
            record.bounds = self.unpack("<fff")
        elif kind == SUBSET:
            record.subset = self.subset(
                len(self.schema.attributes[record.attribute].values), record.n_branches
            )
        return record


class _Record:
    """A node as it is read. It starts as a leaf."""

    attribute = n_branches = 0
    bounds: tuple[float, ...] = (0, 0, 0)
    subset: Any = ()

    def __init__(self, kind: int, label: int, items: float, errors: float, weights: list[float]) -> None:
        self.kind, self.label, self.items, self.errors = kind, label, items, errors
        self.class_weights = weights
        self.branches: list[_Record] = []


def _breadth_first(root: _Record) -> Arrays:
    order, nodes = [root], []
    subsets: list[int] = []
    for node in order:
        first_branch = len(order) if node.branches else 0
        subset = len(subsets) if node.kind == SUBSET else 0
        test = node.attribute, first_branch, node.n_branches, subset
        nodes.append((node.kind, node.label, *test, node.items, node.errors, *node.bounds))
        order.extend(node.branches)
        subsets.extend(node.subset)
    class_weights = np.array([node.class_weights for node in order], np.float32)
    return Arrays(np.array(nodes, NODE), class_weights, np.array(subsets, np.int16))
