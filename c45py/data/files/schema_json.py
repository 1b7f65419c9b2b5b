"""A schema as a JSON object, for every stored format that carries one."""

from __future__ import annotations

import dataclasses
import os
import sys
from typing import Any, get_args

from c45py.data.files.json_fields import field, list_field, require
from c45py.data.limits import MAX_ATTRIBUTES, MAX_CLASSES, MAX_VALUES
from c45py.data.schema import PLAIN, Attribute, Kind, Measure, Notation, Schema, has_notations, is_plain
from c45py.errors import InputError

LATEST_VERSION = 2
"""Of the documents that hold a schema. Version 2 adds notations and costs."""
# The first second of the year 1, and the last of 9999, counted from 1970.
_ORIGINS = range(-62_135_596_800, 253_402_300_800)


def schema_version(schema: Schema) -> int:
    """The lowest version of a document that can hold `schema`, so that earlier releases open all they can."""
    return 2 if schema.costs or has_notations(schema) else 1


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
    """The attribute as a JSON object, without the fields that it does not use."""
    entry: dict[str, Any] = {"name": attribute.name, "kind": attribute.kind}
    if attribute.kind == "discrete":
        entry["values"] = list(attribute.values)
    if attribute.capacity:
        entry["capacity"] = attribute.capacity
    if not is_plain(attribute):
        entry["notation"] = _notation_to_json(attribute.notation)
    if attribute.heading:
        # No result depends on it, and earlier releases pass over it, so it needs no new version.
        entry["heading"] = attribute.heading
    return entry


def _notation_to_json(notation: Notation) -> dict[str, Any]:
    """The fields in which `notation` differs from that of plain numbers."""
    entry = {}
    for name, value in dataclasses.asdict(notation).items():
        if value != getattr(PLAIN, name):
            entry[name] = list(value) if isinstance(value, tuple) else value
    return entry


def _schema(document: object) -> Schema:
    """The schema that a JSON object describes. A damaged one raises an error that says what is wrong."""
    target = field(document, "target", str)
    entries = field(document, "attributes", list)
    require(len(entries) <= MAX_ATTRIBUTES, f"it has over {MAX_ATTRIBUTES:,} attributes")
    attributes = tuple(_numbered_attribute(entry, number) for number, entry in enumerate(entries, start=1))
    require(len({each.name for each in attributes}) == len(attributes), "two attributes have one name")
    classes = _names(document, "classes", MAX_CLASSES)
    require(classes, "it has no class")
    return Schema(attributes, classes, target, _costs(document, len(classes)))


def _numbered_attribute(entry: object, number: int) -> Attribute:
    """The attribute in `entry`. An error says which `number` it has in the schema."""
    try:
        return _attribute(entry)
    except InputError as fault:
        raise InputError(f"in attribute {number}, {fault.cause}") from None


def _attribute(entry: object) -> Attribute:
    """The attribute that one of the schema's entries describes."""
    name = field(entry, "name", str)
    kind = field(entry, "kind", str)
    require(kind in get_args(Kind), "the kind is not continuous, discrete or ignored")
    values = _names(entry, "values", MAX_VALUES)
    require(kind == "discrete" or not values, f"the kind is {kind}, yet there are values")
    capacity = field(entry, "capacity", int, default=0)
    require(capacity == 0 or capacity >= len(values), "the capacity is wrong")  # The n of "discrete n", or 0.
    written = field(entry, "notation", dict, default=None)
    notation = PLAIN if written is None else _notation(written, kind)
    heading = field(entry, "heading", str, default="")
    return Attribute(name, kind, values, capacity, notation, heading)


def _notation(entry: dict[str, Any], kind: Kind) -> Notation:
    """The notation, or way of writing cells, that `entry` describes. It must suit the attribute's `kind`."""
    notation = Notation(
        measure=entry.get("measure", PLAIN.measure),
        pattern=field(entry, "pattern", str, default=""),
        decimal_mark=entry.get("decimal_mark", PLAIN.decimal_mark),
        origin=field(entry, "origin", int, default=0),
        levels=_names(entry, "levels", MAX_VALUES),
        unknown=_names(entry, "unknown", MAX_VALUES),
        unit=field(entry, "unit", str, default=""),
        latest=entry.get("latest"),
    )
    measures = get_args(Measure) if kind == "continuous" else ("plain",)
    has_levels_just_if_ordered = bool(notation.levels) == (notation.measure == "level")
    is_sound = (
        notation.measure in measures
        and notation.decimal_mark in (".", ",")
        and notation.origin in _ORIGINS
        and (notation.latest is None or _is_finite(notation.latest))
        and has_levels_just_if_ordered
    )
    require(is_sound, "the notation is wrong")
    return notation


def _costs(document: object, class_count: int) -> tuple[float, ...]:
    """The cost of each class, of which the schema has `class_count`. Empty if it stores no costs."""
    if field(document, "costs", list, default=None) is None:
        return ()
    costs = list_field(document, "costs", int, float, length=class_count)
    require(all(map(_is_cost, costs)), "the costs are not a number above 0 for each class")
    return tuple(map(float, costs))


def _is_cost(cost: Any) -> bool:
    return _is_finite(cost) and bool(cost > 0)


def _is_finite(number: Any) -> bool:
    """Whether `number` is one that a float can hold. JSON's whole numbers have no bound."""
    return type(number) in (int, float) and abs(number) <= sys.float_info.max


def _names(record: object, key: str, most: int) -> tuple[str, ...]:
    """The texts that are listed under `key`, or none. They must all differ, and be no more than `most`."""
    names = list_field(record, key, str, default=[])
    require(len(names) <= most, f'"{key}" lists over {most:,}')
    require(len(set(names)) == len(names), f'"{key}" are not all different')
    return tuple(names)
