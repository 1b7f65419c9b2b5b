"""Trees in Release 8's file format, so that the reference itself can be held to Release 8's digests."""

import struct

from reference.trees import CONTINUOUS, LEAF, SUBSET


def file_bytes(roots, schema):
    return b"".join(b"\n" + _node(root, schema) + _collected_values(schema) for root in roots)


def _node(node, schema):
    test = node.test
    numbers = [node.items, node.errors, *node.class_weights]
    content = struct.pack(f"<hh{len(numbers)}f", test.kind if test else LEAF, node.label, *numbers)
    if test:
        content += struct.pack("<hh", test.attribute, test.width)
        if test.kind == CONTINUOUS:
            content += struct.pack("<3f", test.threshold, test.lower, test.upper)
        if test.kind == SUBSET:
            size = len(schema.attributes[test.attribute].values) // 8 + 1
            for group in test.groups:
                content += sum(2 << value for value in group).to_bytes(size, "little")
    return content + b"".join(_node(branch, schema) for branch in node.branches)


def _collected_values(schema):
    content = b""
    counts = [len(attribute.values) for attribute in schema.attributes] + [0]
    for at, attribute in enumerate(schema.attributes):
        if attribute.capacity:
            content += struct.pack("<hh", *counts[at : at + 2])
            for value in attribute.values:
                text = value.encode() + b"\0"
                content += struct.pack("<i", len(text)) + text
    return content
