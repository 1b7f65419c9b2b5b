"""A schema as a JSON object, for every stored format that carries one."""

from __future__ import annotations

import os
from typing import Any

from c45py.data.limits import MAX_ATTRIBUTES, MAX_CLASSES, MAX_VALUES
from c45py.data.schema import Attribute, Schema
from c45py.errors import InputError


def schema_to_json(schema: Schema) -> dict[str, Any]:
    """`schema` as plain lists and dictionaries."""
    return {
        "target": schema.target,
        "classes": list(schema.classes),
        "attributes": [_attribute_to_json(attribute) for attribute in schema.attributes],
    }


def schema_from_json(document: object, path: str | os.PathLike[str] | None) -> Schema:
    """The reverse of `schema_to_json`. Anything else raises an `InputError` that names `path`."""
    try:
        return _schema(document)
    except ValueError as fault:
        raise InputError(f"the schema is damaged: {fault}", "Save the model again.", path) from None


def _attribute_to_json(attribute: Attribute) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": attribute.name, "kind": attribute.kind}
    if attribute.kind == "discrete":
        entry["values"] = list(attribute.values)
    if attribute.capacity:
        entry["capacity"] = attribute.capacity
    return entry


def _schema(document: object) -> Schema:
    if not isinstance(document, dict):
        raise ValueError("it is not a JSON object")
    target, entries = document.get("target"), document.get("attributes")
    if not isinstance(target, str):
        raise ValueError("the target has no name")
    if not isinstance(entries, list) or len(entries) > MAX_ATTRIBUTES:
        raise ValueError(f"the attributes are not a list of at most {MAX_ATTRIBUTES:,}")
    attributes = tuple(_attribute(entry, number) for number, entry in enumerate(entries, start=1))
    _names([attribute.name for attribute in attributes], "the attributes' names", MAX_ATTRIBUTES)
    classes = _names(document.get("classes"), "the classes", MAX_CLASSES)
    if not classes:
        raise ValueError("it has no class")
    return Schema(attributes, classes, target)


def _attribute(entry: object, number: int) -> Attribute:
    if not isinstance(entry, dict) or not isinstance(entry.get("name"), str):
        raise ValueError(f"attribute {number} has no name")
    kind, capacity = entry.get("kind"), entry.get("capacity", 0)
    if kind not in ("continuous", "discrete", "ignored"):
        raise ValueError(f"attribute {number} is not continuous, discrete or ignored")
    values = _names(entry.get("values", []), f"the values of attribute {number}", MAX_VALUES)
    if values and kind != "discrete":
        raise ValueError(f"attribute {number} is {kind}, yet has values")
    if type(capacity) is not int or capacity < 0 or 0 < capacity < len(values):
        raise ValueError(f"attribute {number} has a wrong capacity")
    return Attribute(entry["name"], kind, values, capacity)


def _names(names: object, what: str, most: int) -> tuple[str, ...]:
    if not isinstance(names, list) or len(names) > most or not all(isinstance(n, str) for n in names):
        raise ValueError(f"{what} are not a list of at most {most:,} strings")
    if len(set(names)) < len(names):
        raise ValueError(f"{what} are not all different")
    return tuple(names)
