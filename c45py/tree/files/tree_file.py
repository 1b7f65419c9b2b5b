"""Release 8's ``.tree`` and ``.unpruned`` files. ``man c45-files`` gives the layout."""

from __future__ import annotations

import dataclasses
import struct
from collections.abc import Sequence
from typing import Any

import numpy as np

from c45py.data.schema import Attribute, Schema
from c45py.engine.layout import CONTINUOUS, LEAF, NO_BRANCH, NODE, SUBSET, Arrays
from c45py.errors import InputError
from c45py.tree.files.encode import encode_nodes
from c45py.tree.tree import Tree


def encode_trees(trees: Sequence[Tree]) -> bytes:
    """A record for each of these trees, which share a schema."""
    closing = _collected_values(trees[0].schema.attributes)
    return b"".join(
        part for tree in trees for part in (b"\n", encode_nodes(tree.arrays, tree.arity), closing)
    )


def decode_tree(content: bytes, schema: Schema, path: str) -> Tree:
    """The first tree of a file. Its schema gains the values that ``discrete n`` collected."""
    return decode_trees(content, schema, path)[0]


def decode_trees(content: bytes, schema: Schema, path: str) -> list[Tree]:
    try:
        schema = _with_collected_values(content, schema)
        reader = _Reader(content, schema)
        trees = [reader.tree()]
        while reader.at < len(content):
            trees.append(reader.tree())
    except (struct.error, ValueError) as fault:
        cause = "it ends too soon" if isinstance(fault, struct.error) else getattr(fault, "cause", fault)
        raise InputError(
            f"is damaged, or is not a tree for these attributes and classes ({cause})",
            "Use the names file that it was grown with, or grow it again.",
            path,
        ) from None
    return trees


def _collected_values(attributes: Sequence[Attribute]) -> bytes:
    parts = []
    for index, attribute in enumerate(attributes):
        if attribute.capacity:
            following = attributes[index + 1].values if index + 1 < len(attributes) else ()
            parts.append(struct.pack("<hh", len(attribute.values), len(following)))
            for value in attribute.values:
                text = value.encode("utf-8", "backslashreplace") + b"\0"
                parts.append(struct.pack("<i", len(text)) + text)
    return b"".join(parts)


def _with_collected_values(content: bytes, schema: Schema) -> Schema:
    """Read the end of the file backwards: the size of a subset depends on values that come after it."""
    attributes, end = list(schema.attributes), len(content)
    for index in reversed(range(len(attributes))):
        if not attributes[index].capacity:
            continue
        values: list[str] = []
        while (start := _value_start(content, end)) is not None:
            values.append(_decode_name(content[start : end - 1]))
            end = start - 4
        end -= 4
        if (
            end < 0
            or struct.unpack_from("<h", content, end)[0] != len(values)
            or len(set(values)) < len(values)
        ):
            raise ValueError(f"it lacks the values of {attributes[index].name!r}")
        attributes[index] = dataclasses.replace(
            attributes[index], kind="discrete" if values else "continuous", values=tuple(reversed(values))
        )
    return dataclasses.replace(schema, attributes=tuple(attributes))


def _value_start(content: bytes, end: int) -> int | None:
    """Where the text starts of a value that ends here. It follows its length, whose top byte is 0."""
    if end < 6 or content[end - 1] != 0:
        return None
    start = content.rfind(b"\0", 0, end - 1) + 1
    is_value = 4 <= start < end - 1 and struct.unpack_from("<i", content, start - 4)[0] == end - start
    return start if is_value else None


def _decode_name(text: bytes) -> str:
    try:
        return text.decode("utf-8")
    except UnicodeDecodeError:
        return text.decode("cp1252", "replace")


class _Reader:
    def __init__(self, content: bytes, schema: Schema) -> None:
        self.content = content
        self.schema = schema
        self.at = 0
        self._head = struct.Struct(f"<hhff{len(schema.classes)}f")

    def tree(self) -> Tree:
        if self._unpack("c") != (b"\n",):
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
        self._skip_collected_values()
        return Tree(self.schema, _breadth_first(records[0]))

    def _node(self) -> _Record:
        kind, label, items, errors, *class_weights = self._head.unpack_from(self.content, self.at)
        self.at += self._head.size
        record = _Record(kind, label, items, errors, class_weights)
        if kind != LEAF:
            record.attribute, record.n_branches = self._unpack("<hh")
            if not 0 <= record.attribute < len(self.schema.attributes) or record.n_branches < 1:
                raise ValueError("a test has no such attribute, or no branch")
        if kind == CONTINUOUS:
            record.bounds = self._unpack("<fff")
        elif kind == SUBSET:
            record.subset = self._subset(
                len(self.schema.attributes[record.attribute].values), record.n_branches
            )
        return record

    def _subset(self, arity: int, n_branches: int) -> Any:
        (packed,) = self._unpack(f"{n_branches * (arity // 8 + 1)}s")
        bits = np.unpackbits(
            np.frombuffer(packed, np.uint8).reshape(n_branches, -1), axis=1, bitorder="little"
        )
        members = bits[:, 1 : arity + 1]
        if members.sum() != bits.sum() or (members.sum(axis=0) > 1).any():
            raise ValueError("a subset holds a value that it cannot")
        return np.where(members.any(axis=0), members.argmax(axis=0), NO_BRANCH)

    def _skip_collected_values(self) -> None:
        for attribute in self.schema.attributes:
            if attribute.capacity and self._unpack("<hh")[0] != len(attribute.values):
                raise ValueError(f"the values of {attribute.name!r} are out of place")
            for _ in attribute.values if attribute.capacity else ():
                self._unpack(f"{self._unpack('<I')[0]}x")

    def _unpack(self, layout: str) -> tuple[Any, ...]:
        fields = struct.unpack_from(layout, self.content, self.at)
        self.at += struct.calcsize(layout)
        return fields


@dataclasses.dataclass
class _Record:
    kind: int
    label: int
    items: float
    errors: float
    class_weights: list[float]
    attribute: int = 0
    n_branches: int = 0
    bounds: tuple[float, ...] = (0, 0, 0)
    subset: Any = ()
    branches: list[_Record] = dataclasses.field(default_factory=list)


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
