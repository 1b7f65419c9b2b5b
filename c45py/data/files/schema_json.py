"""A schema as a JSON object, for every stored format that carries one."""

from __future__ import annotations

import dataclasses
import os
import sys
from typing import Any, get_args

from c45py.data.limits import MAX_ATTRIBUTES, MAX_CLASSES, MAX_VALUES
from c45py.data.schema import PLAIN, Attribute, Kind, Measure, Notation, Schema
from c45py.errors import InputError

LATEST_VERSION = 2
"""Of the documents that hold a schema. Version 2 adds notations and costs."""
# The first second of the year 1, and the last of 9999, counted from 1970.
_ORIGINS = range(-62_135_596_800, 253_402_300_800)


def schema_version(schema: Schema) -> int:
    """The lowest version of a document that can hold `schema`, so that earlier releases open all they can."""
    return 2 if schema.costs or schema.has_notations else 1


def schema_to_json(schema: Schema) -> dict[str, Any]:
    """`schema` as plain lists and dictionaries."""
    document: dict[str, Any] = {"target": schema.target, "classes": list(schema.classes)}
    if schema.costs:
        document["costs"] = [float(cost) for cost in schema.costs]
    document["attributes"] = [_attribute_to_json(attribute) for attribute in schema.attributes]
    return document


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
    if not attribute.is_plain:
        entry["notation"] = _notation_to_json(attribute.notation)
    return entry


def _notation_to_json(notation: Notation) -> dict[str, Any]:
    """The fields in which `notation` differs from that of plain numbers."""
    entry = {}
    for name, value in dataclasses.asdict(notation).items():
        if value != getattr(PLAIN, name):
            entry[name] = list(value) if isinstance(value, tuple) else value
    return entry


def _schema(document: object) -> Schema:
    """The schema in `document`. This and the functions below raise a `ValueError` that says what is wrong."""
    if not isinstance(document, dict):
        raise ValueError("it is not a JSON object")
    target = _text(document.get("target"), "the target has no name")
    entries = document.get("attributes")
    if not isinstance(entries, list) or len(entries) > MAX_ATTRIBUTES:
        raise ValueError(f"the attributes are not a list of at most {MAX_ATTRIBUTES:,}")
    attributes = tuple(_attribute(entry, number) for number, entry in enumerate(entries, start=1))
    _names([attribute.name for attribute in attributes], "the attributes' names", MAX_ATTRIBUTES)
    classes = _names(document.get("classes"), "the classes", MAX_CLASSES)
    if not classes:
        raise ValueError("it has no class")
    costs = _costs(document["costs"], len(classes)) if "costs" in document else ()
    return Schema(attributes, classes, target, costs)


def _attribute(entry: object, number: int) -> Attribute:
    if not isinstance(entry, dict) or not isinstance(entry.get("name"), str):
        raise ValueError(f"attribute {number} has no name")
    kind = entry.get("kind")
    if kind not in ("continuous", "discrete", "ignored"):
        raise ValueError(f"attribute {number} is not continuous, discrete or ignored")
    values = _names(entry.get("values", []), f"the values of attribute {number}", MAX_VALUES)
    if values and kind != "discrete":
        raise ValueError(f"attribute {number} is {kind}, yet has values")
    capacity = entry.get("capacity", 0)
    holds_its_values = type(capacity) is int and (capacity == 0 or capacity >= len(values))
    if not holds_its_values:
        raise ValueError(f"attribute {number} has a wrong capacity")
    notation = _notation(entry["notation"], kind, number) if "notation" in entry else PLAIN
    return Attribute(entry["name"], kind, values, capacity, notation)


def _notation(entry: object, kind: Kind, number: int) -> Notation:
    wrong = f"attribute {number} has a wrong notation"
    if not isinstance(entry, dict):
        raise ValueError(wrong)
    notation = Notation(
        measure=entry.get("measure", PLAIN.measure),
        pattern=_text(entry.get("pattern", ""), wrong),
        decimal_mark=entry.get("decimal_mark", PLAIN.decimal_mark),
        origin=entry.get("origin", 0),
        levels=_names(entry.get("levels", []), f"the levels of attribute {number}", MAX_VALUES),
        unknown=_names(entry.get("unknown", []), f"the unknown words of attribute {number}", MAX_VALUES),
        unit=_text(entry.get("unit", ""), wrong),
        latest=entry.get("latest"),
    )
    measures = get_args(Measure) if kind == "continuous" else ("plain",)
    is_sound = (
        notation.measure in measures
        and notation.decimal_mark in (".", ",")
        and type(notation.origin) is int
        and notation.origin in _ORIGINS
        and (notation.latest is None or _is_finite(notation.latest))
        and bool(notation.levels) == (notation.measure == "level")
    )
    if not is_sound:
        raise ValueError(wrong)
    return notation


def _costs(costs: object, classes: int) -> tuple[float, ...]:
    if not isinstance(costs, list) or len(costs) != classes or not all(map(_is_cost, costs)):
        raise ValueError("the costs are not a number above 0 for each class")
    return tuple(map(float, costs))


def _is_cost(cost: Any) -> bool:
    return _is_finite(cost) and bool(cost > 0)


def _is_finite(number: Any) -> bool:
    """Whether `number` is one that a float can hold. JSON's whole numbers have no bound."""
    return type(number) in (int, float) and abs(number) <= sys.float_info.max


def _text(text: object, fault: str) -> str:
    if not isinstance(text, str):
        raise ValueError(fault)
    return text


def _names(names: object, what: str, most: int) -> tuple[str, ...]:
    is_list_of_texts = isinstance(names, list) and all(isinstance(name, str) for name in names)
    if not isinstance(names, list) or not is_list_of_texts or len(names) > most:
        raise ValueError(f"{what} are not a list of at most {most:,} strings")
    if len(set(names)) < len(names):
        raise ValueError(f"{what} are not all different")
    return tuple(names)
