"""What Release 8's tree files and rules files have in common."""

from __future__ import annotations

import dataclasses
import struct
from collections.abc import Sequence
from typing import Any

import numpy as np

from c45py.data.schema import Attribute, Schema
from c45py.engine.layout import NO_BRANCH


class BinaryReader:
    """Reads forwards. Damage raises `struct.error` or ValueError, which `fault_text` words."""

    def __init__(self, content: bytes, schema: Schema) -> None:
        """Its `schema` gains the values that ``discrete n`` collected."""
        self.content = content
        self.schema = _with_collected_values(content, schema)
        self.at = 0

    def subset(self, arity: int, n_branches: int) -> Any:
        """The branch of each value, from a set of bits for each branch."""
        (packed,) = self.unpack(f"{n_branches * (arity // 8 + 1)}s")
        bits = np.unpackbits(
            np.frombuffer(packed, np.uint8).reshape(n_branches, -1), axis=1, bitorder="little"
        )
        members = bits[:, 1 : arity + 1]
        if members.sum() != bits.sum() or (members.sum(axis=0) > 1).any():
            raise ValueError("a subset holds a value that it cannot")
        return np.where(members.any(axis=0), members.argmax(axis=0), NO_BRANCH)

    def skip_collected_values(self) -> None:
        for attribute in self.schema.attributes:
            if attribute.capacity and self.unpack("<hh")[0] != len(attribute.values):
                raise ValueError(f"the values of {attribute.name!r} are out of place")
            for _ in attribute.values if attribute.capacity else ():
                self.unpack(f"{self.unpack('<I')[0]}x")

    def unpack(self, layout: str) -> tuple[Any, ...]:
        fields = struct.unpack_from(layout, self.content, self.at)
        self.at += struct.calcsize(layout)
        return fields


def fault_text(fault: Exception) -> str:
    return "it ends too soon" if isinstance(fault, struct.error) else str(getattr(fault, "cause", fault))


def encode_collected_values(attributes: Sequence[Attribute]) -> bytes:
    """The values of the ``discrete n`` attributes, which the names file lacks. They end each record."""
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
