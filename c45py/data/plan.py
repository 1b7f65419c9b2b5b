"""Says what becomes of each field of a source: in training, or under a schema that exists."""

from __future__ import annotations

from collections.abc import Collection, Sequence, Set
from typing import NamedTuple

import numpy as np

from c45py.data.column_names import NameFinder, chosen_columns
from c45py.data.limits import check_attributes
from c45py.data.read_options import ReadOptions
from c45py.data.schema import Attribute, Kind, Schema
from c45py.data.table import Integers
from c45py.errors import InputError, OptionError
from c45py.phrases import parameter
from c45py.wording import quoted, quoted_list, suggestion

CLASS, NOWHERE = -1, -2
PASSED_OVER = Attribute("", "ignored")
Roles = dict[str, set[int]]
"""The fields that each of these options names."""
_ROLES = ("target", "weights", "ignore", "discrete", "continuous")


class Plan(NamedTuple):
    attributes: list[Attribute]
    """How each field is read."""
    places: Integers
    """Each field's column in the table, or `CLASS`, or `NOWHERE`."""
    width: int
    """The number of columns in the table."""
    inferred: Set[int] = frozenset()
    """The fields whose cells decide their type."""
    collected: Set[int] = frozenset()
    """The discrete fields whose cells add to their values."""
    weights: int | None = None

    @property
    def target(self) -> int | None:
        return next(iter(np.flatnonzero(self.places == CLASS).tolist()), None)

    def with_class(self, target: Attribute) -> Plan:
        return Plan([*self.attributes, target], np.append(self.places, np.int32(CLASS)), self.width)


def class_attribute(schema: Schema) -> Attribute:
    return Attribute(schema.target, "discrete", schema.classes)


def choose_roles(names: Sequence[str], options: ReadOptions, has_class: bool, path: str | None) -> Roles:
    """The class is the last field, not counting that of the weights, unless `options` name another."""
    roles = {role: set(chosen_columns(getattr(options, role), names, role, path)) for role in _ROLES}
    if len(roles["target"]) > 1:
        raise OptionError(parameter("target") + " names several columns", "Name one.", path)
    if has_class and len(names) - len(roles["weights"]) < 2:
        raise OptionError("the cases need an attribute and a class", "Give two columns or more.", path)
    if has_class and not roles["target"]:
        roles["target"] = {len(names) - (2 if len(names) - 1 in roles["weights"] else 1)}
    for role in ("ignore", "continuous", "weights"):
        for field in roles[role] & roles["target"]:
            cause = f"{quoted(names[field])} is the class, so " + parameter(role) + " cannot name it"
            raise OptionError(cause, "Name another class column with " + parameter("target") + ".", path)
    for field in roles["discrete"] & roles["continuous"]:
        raise OptionError(f"{quoted(names[field])} is both discrete and continuous", "Choose one.", path)
    return roles


def plan_training(declared: Sequence[Attribute], untyped: Set[int], roles: Roles, path: str | None) -> Plan:
    """The source gives the `untyped` fields no type. What it declares for them holds if no cell is known."""
    places = np.arange(len(declared), dtype=np.int32)
    for field in roles["target"]:
        places[field:] -= 1
        places[field] = CLASS
    check_attributes(width := int(places.max()) + 1, path)
    listed = roles["discrete"] | roles["target"]
    discrete = {field for field in listed if field in untyped or declared[field].kind != "discrete"}
    kinds: dict[int, Kind] = dict.fromkeys(discrete, "discrete")
    kinds |= dict.fromkeys(roles["continuous"], "continuous")
    kinds |= dict.fromkeys(roles["ignore"], "ignored")
    kinds |= dict.fromkeys(roles["weights"], "continuous")
    attributes = declared if isinstance(declared, list) and not kinds else list(declared)  # It may be large.
    for field, kind in kinds.items():
        attributes[field] = Attribute(declared[field].name, kind)
    collected = {field for field, each in enumerate(attributes) if each.capacity}
    collected |= {field for field, kind in kinds.items() if kind == "discrete"}
    weights = min(roles["weights"], default=None)
    return Plan(attributes, places, width, untyped - kinds.keys(), collected, weights)


def plan_in_order(attributes: Sequence[Attribute], target: Attribute | None) -> Plan:
    """For fields that stand as a schema's `attributes` do, and then any class."""
    # A ``discrete n`` that collected nothing is 0 everywhere, whatever later cases hold.
    planned = [PASSED_OVER if each.capacity and not each.values else each for each in attributes]
    plan = Plan(planned, np.arange(len(planned), dtype=np.int32), len(planned))
    return plan if target is None else plan.with_class(target)


def plan_by_name(
    names: Sequence[str], wanted: Plan, path: str | None, needed: Collection[int] | None = None
) -> Plan:
    """`wanted`, for fields with these names. They may lack the class, and columns that are not `needed`."""
    attributes, places = [PASSED_OVER] * len(names), [NOWHERE] * len(names)
    finder, missing = NameFinder(names, [attribute.name for attribute in wanted.attributes]), []
    for attribute, place in zip(wanted.attributes, wanted.places.tolist(), strict=True):
        if (field := finder.find(attribute.name)) is not None and places[field] == NOWHERE:
            attributes[field], places[field] = attribute, place
        elif place != CLASS and attribute.kind != "ignored" and (needed is None or place in needed):
            missing.append(attribute.name)
    if missing:
        spare = [name for name, place in zip(names, places, strict=True) if place == NOWHERE]
        cause = f"the cases have no column {quoted_list(missing)}{suggestion(missing[0], spare)}"
        remedy = f"Name the columns as in training, with ? for unknown. The cases have {quoted_list(names)}."
        unnamed = " If the file has no header, give " + parameter("header", False) + "."
        raise InputError(cause, remedy + unnamed if path else remedy, path)
    return Plan(attributes, np.array(places, np.int32), wanted.width)


def plan_by_position(width: int, wanted: Plan, path: str | None) -> Plan:
    """`wanted`, for `width` fields without names. They may lack the class, and then the ignored columns."""
    in_table = np.flatnonzero(wanted.places != CLASS).tolist()
    used = [field for field in in_table if wanted.attributes[field].kind != "ignored"]
    for fields in (range(len(wanted.places)), in_table, used):
        if len(fields) == width:
            return Plan([wanted.attributes[field] for field in fields], wanted.places[fields], wanted.width)
    cause = f"the cases have {width:,} columns, but the model has {wanted.width:,} attributes"
    raise InputError(cause, "Give the attributes in training's order, or give columns with names.", path)
