"""Says what becomes of each field of a source: in training, or under a schema that exists."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from c45py.data.column_names import NameFinder, chosen_columns
from c45py.data.limits import check_attributes
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.data.schema import PLAIN, Attribute, Kind, Notation, Schema, holds_numbers, written_in
from c45py.data.spelling import CellSpelling, checked_spelling, chosen_levels
from c45py.data.table import Integers
from c45py.errors import InputError, OptionError
from c45py.phrases import Phrase, parameter
from c45py.wording import quoted, quoted_list, suggestion

CLASS = -1
"""The place of the field that holds the class."""
NOWHERE = -2
"""The place of a field that has no column in the table."""
PASSED_OVER = Attribute("", "ignored")
"""The attribute of a field that is not read."""
MOST_IGNORED_IDENTIFIED = 10


class Plan(NamedTuple):
    """How each field of a source is read, and where its cells go."""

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
    """The field that holds the cases' weights."""
    measured: Set[int] = frozenset()
    """The fields that the user calls continuous, whose cells decide between numbers, amounts and dates."""
    ordered: Set[int] = frozenset()
    """The fields that training reads as discrete, and whose values then become ordered levels."""
    as_text: Set[int] = frozenset()
    """The continuous fields in which even a number is handed over as it was written."""
    identified: Set[int] = frozenset()
    """The fields that tell which cases belong together, whatever else becomes of them."""
    spelling: CellSpelling = CellSpelling()
    date_formats: Mapping[int, str] = MappingProxyType({})
    """By field, the ``strptime`` pattern that the source itself declares."""
    needed: Collection[int] | None = None
    """The table's columns that new cases must have, and that alone are read. None means all."""
    tested: Collection[int] = ()
    """The table's columns that the model tests, if the cases are for a model that exists."""

    @property
    def target(self) -> int | None:
        """The field that holds the class, if one does."""
        fields = np.flatnonzero(self.places == CLASS)
        return int(fields[0]) if len(fields) else None

    def with_class(self, target: Attribute) -> Plan:
        """The plan with one more field, which holds the class."""
        places = np.append(self.places, np.int32(CLASS))
        return self._replace(attributes=[*self.attributes, target], places=places)

    def with_attributes(self, changed: Mapping[int, Attribute]) -> Plan:
        """The plan with other attributes for these fields."""
        if not changed:
            return self  # A copy of a wide file's attributes takes megabytes.
        attributes = list(self.attributes)
        for field, attribute in changed.items():
            attributes[field] = attribute
        return self._replace(attributes=attributes)

    def date_format(self, field: int) -> str:
        """The pattern to try first on a field's dates: the source's own, or else the user's."""
        return self.date_formats.get(field, self.spelling.date_format)

    def takes_numbers(self, field: int) -> bool:
        """Whether a source may read a plain number in this field by itself, without asking what it means."""
        attribute = self.attributes[field]
        return holds_numbers(attribute) and field not in self.as_text

    def takes_iso_moments(self, field: int) -> bool:
        """Whether a source may read a date or a timestamp in ISO form in this field by itself."""
        attribute = self.attributes[field]
        if attribute.kind != "continuous" or field in self.as_text:
            return False
        may_hold_moments = attribute.notation.is_moment or field in self.inferred or field in self.measured
        if not may_hold_moments:
            return False
        # Under a pattern such as %Y-%d-%m, 2023-05-04 looks like ISO, but means another day.
        patterns = (attribute.notation.pattern, self.date_format(field))
        return not any(pattern.startswith("%Y-%d") for pattern in patterns)


@dataclass
class Roles:
    """The fields that each option names."""

    target: set[int]
    weights: set[int]
    ignore: set[int]
    discrete: set[int]
    continuous: set[int]
    groups: set[int]
    keep: set[int]
    ordered: dict[int, tuple[str, ...]]
    """With the levels that the user gives, if any."""

    @property
    def named(self) -> set[int]:
        """The fields whose use some option settles."""
        return self.target.union(self.weights, self.ignore, self.discrete, self.continuous, self.ordered)


def class_attribute(schema: Schema) -> Attribute:
    """The class column of `schema`. The words that are unknown in its attributes are unknown here too."""
    used = (attribute for attribute in schema.attributes if attribute.kind != "ignored")
    unknown = next(used, PASSED_OVER).notation.unknown  # The first one speaks for all.
    return _with_unknown(Attribute(schema.target, "discrete", schema.classes), unknown)


def choose_roles(names: Sequence[str], options: ReadOptions, has_class: bool, path: str | None) -> Roles:
    """Finds the fields that `options` name. By default the class is the last, not counting the weights."""

    def fields_of(option: str) -> set[int]:
        return set(chosen_columns(getattr(options, option), names, option, path))

    roles = Roles(
        target=fields_of("target"),
        weights=fields_of("weights"),
        ignore=fields_of("ignore"),
        discrete=fields_of("discrete"),
        continuous=fields_of("continuous"),
        groups=fields_of("groups"),
        keep=fields_of("keep"),
        ordered=chosen_levels(options.ordered, names, path),
    )
    if len(roles.target) > 1:
        raise OptionError(parameter("target") + " names several columns", "Name one.", path)
    if has_class and len(names) - len(roles.weights) < 2:
        raise OptionError("the cases need an attribute and a class", "Give two columns or more.", path)
    if has_class and not roles.target:
        last = len(names) - 1
        roles.target = {last - 1 if last in roles.weights else last}
    _check_no_clash(roles, names, path)
    roles.ignore |= roles.groups
    return roles


def _check_no_clash(roles: Roles, names: Sequence[str], path: str | None) -> None:
    """Refuses two options that give one column different uses."""
    for option in ("ignore", "continuous", "weights", "groups", "ordered"):
        shared = roles.target.intersection(getattr(roles, option))
        if shared:
            cause = f"{quoted(names[min(shared)])} is the class, so " + parameter(option) + " cannot name it"
            raise OptionError(cause, "Name another class column with " + parameter("target") + ".", path)
    for one, other in (("discrete", "continuous"), ("discrete", "ordered"), ("continuous", "ordered")):
        shared = set(getattr(roles, one)).intersection(getattr(roles, other))
        if shared:
            raise OptionError(f"{quoted(names[min(shared)])} is both {one} and {other}", "Choose one.", path)


def plan_training(
    declared: Sequence[Attribute],
    untyped: Set[int],
    roles: Roles,
    path: str | None,
    options: ReadOptions = DEFAULT_READING,
) -> Plan:
    """The plan for training cases whose source declares these attributes, as the user's options amend them.

    The source gives the `untyped` fields no type. What it declares for them holds only if no cell is known.
    """
    places = _places_around_class(len(declared), roles.target)
    width = int(places.max()) + 1
    check_attributes(width, path)
    settled = _settled_attributes(declared, options.notations)
    chosen = _chosen_attributes(declared, untyped, roles) | settled
    unused = roles.ignore | roles.weights
    not_yet_numbers = {
        field for field in roles.continuous if field in untyped or declared[field].kind != "continuous"
    }
    plan = Plan(
        declared if isinstance(declared, list) else list(declared),  # A copy of a wide file's is large.
        places,
        width,
        inferred=untyped - chosen.keys(),
        collected=_collecting_fields(declared, chosen),
        weights=min(roles.weights, default=None),
        measured=not_yet_numbers - unused - settled.keys(),
        ordered=roles.ordered.keys() - unused,
        identified=roles.groups | roles.keep | _ignored_to_identify(declared, roles, options),
    )
    return with_spelling(plan.with_attributes(chosen), options)


def _collecting_fields(declared: Sequence[Attribute], chosen: Mapping[int, Attribute]) -> set[int]:
    """The fields that take their values from their cells. `chosen` has those that options have retyped.

    They are those that an option makes discrete without listing values, and each ``discrete n`` that is left.
    """
    fields = {field for field, each in chosen.items() if each.kind == "discrete" and not each.values}
    fields |= {field for field, each in enumerate(declared) if each.capacity and field not in chosen}
    return fields


def _settled_attributes(
    declared: Sequence[Attribute], notations: Mapping[str, Notation]
) -> dict[int, Attribute]:
    """By field, the attributes for which another file of the same cases has settled these `notations`."""
    if not notations:
        return {}
    named = ((field, attribute) for field, attribute in enumerate(declared) if attribute.name in notations)
    return {field: written_in(attribute, notations[attribute.name]) for field, attribute in named}


def _ignored_to_identify(declared: Sequence[Attribute], roles: Roles, options: ReadOptions) -> set[int]:
    """The ignored fields whose cells are kept all the same, if `options` ask for that.

    They may show which cases belong together. Each costs another survey, so only the first few are kept.
    """
    if not options.identify_ignored:
        return set()
    by_source = {field for field, attribute in enumerate(declared) if attribute.kind == "ignored"}
    ignored = (by_source - roles.named) | (roles.ignore - roles.weights)
    return set(sorted(ignored)[:MOST_IGNORED_IDENTIFIED])


def _places_around_class(fields: int, target: Set[int]) -> Integers:
    """Each field's column in a table that leaves out the class. `target` holds its field, or is empty."""
    places = np.arange(fields, dtype=np.int32)
    if target:
        field = min(target)
        places[field:] -= 1
        places[field] = CLASS
    return places


def _chosen_attributes(
    declared: Sequence[Attribute], untyped: Set[int], roles: Roles
) -> dict[int, Attribute]:
    """By field, the attributes that the options put in place of the declared ones."""

    def retyped(field: int, kind: Kind, values: tuple[str, ...] = ()) -> Attribute:
        return Attribute(declared[field].name, kind, values, heading=declared[field].heading)

    chosen = {}
    for field in roles.discrete.union(roles.target, roles.ordered):
        levels = roles.ordered.get(field, ())
        is_declared_discrete = field not in untyped and declared[field].kind == "discrete"
        if levels or not is_declared_discrete:
            chosen[field] = retyped(field, "discrete", levels)
    # Where several options name one field, the last of these wins.
    chosen |= {field: retyped(field, "continuous") for field in roles.continuous}
    chosen |= {field: retyped(field, "ignored") for field in roles.ignore}
    chosen |= {field: retyped(field, "continuous") for field in roles.weights}
    return chosen


def with_spelling(plan: Plan, options: ReadOptions) -> Plan:
    """`plan`, with what `options` say about how cells are written."""
    spelling = checked_spelling(options)
    if not spelling.unknown:
        return plan._replace(spelling=spelling)
    attributes = [_with_unknown(attribute, spelling.unknown) for attribute in plan.attributes]
    return plan._replace(attributes=attributes, spelling=spelling)


def _with_unknown(attribute: Attribute, words: tuple[str, ...]) -> Attribute:
    """`attribute`, with these words for an unknown value besides those that it has."""
    if not words or attribute.kind == "ignored":
        return attribute
    if attribute.notation is PLAIN:
        return replace(attribute, notation=Notation(unknown=words))
    unknown = tuple(sorted({*attribute.notation.unknown, *words}))
    return replace(attribute, notation=replace(attribute.notation, unknown=unknown))


def plan_in_order(attributes: Sequence[Attribute], target: Attribute | None) -> Plan:
    """The plan for a source whose fields are a schema's `attributes` in order, and then any class."""
    # A ``discrete n`` that collected nothing is 0 everywhere, whatever later cases hold.
    planned = [PASSED_OVER if each.capacity and not each.values else each for each in attributes]
    plan = Plan(planned, np.arange(len(planned), dtype=np.int32), len(planned))
    return plan if target is None else plan.with_class(target)


def with_weights(plan: Plan, field: int, name: str) -> Plan:
    """`plan`, but it reads the cases' weights from this field, which the model itself ignores."""
    unknown = plan.spelling.unknown
    attribute = _with_unknown(Attribute(name, "continuous"), unknown)
    return plan.with_attributes({field: attribute})._replace(weights=field)


def only_needed(plan: Plan) -> Plan:
    """`plan`, but it passes over the columns that are not `needed`, and notes the others as `tested`."""
    needed = plan.needed
    if needed is None:
        return plan
    has_column = plan.places >= 0  # It is neither `CLASS` nor `NOWHERE`.
    is_needless = has_column & ~np.isin(plan.places, list(needed))
    passed_over = dict.fromkeys(np.flatnonzero(is_needless).tolist(), PASSED_OVER)
    return plan.with_attributes(passed_over)._replace(tested=needed)


def plan_by_name(names: Sequence[str], wanted: Plan, path: str | None) -> Plan:
    """Fits the plan that a model has `wanted` to a source whose fields have these names, in any order.

    The source may lack the class and the columns that are not needed. Any other that it lacks is an error.
    """
    attributes = [PASSED_OVER] * len(names)
    places = [NOWHERE] * len(names)
    finder = NameFinder(names, [attribute.name for attribute in wanted.attributes])
    needed_places = range(wanted.width) if wanted.needed is None else set(wanted.needed)
    missing = []
    for attribute, place in zip(wanted.attributes, wanted.places.tolist(), strict=True):
        field = finder.find(attribute.name)
        if field is not None and places[field] == NOWHERE:  # A field can serve only one attribute.
            attributes[field] = attribute
            places[field] = place
        elif place in needed_places and attribute.kind != "ignored":
            missing.append(attribute.name)
    if missing:
        spare = [name for name, place in zip(names, places, strict=True) if place == NOWHERE]
        raise _missing_columns(missing, spare, names, path)
    return wanted._replace(attributes=attributes, places=np.array(places, np.int32))


def _missing_columns(
    missing: list[str], spare: list[str], names: Sequence[str], path: str | None
) -> InputError:
    """The error for cases that lack columns. It may suggest one of their `spare` columns."""
    cause = f"the cases have no column {quoted_list(missing)}{suggestion(missing[0], spare)}"
    remedy: str | Phrase = "Name the columns as in training, with ? for unknown."
    remedy += f" The cases have {quoted_list(names)}."
    if path:
        remedy += " If the file has no header, give " + parameter("header", False) + "."
    return InputError(cause, remedy, path)


def plan_by_position(width: int, wanted: Plan, path: str | None) -> Plan:
    """Fits the plan that a model has `wanted` to a source of `width` fields without names.

    They stand in training's order. They may lack the class, or both the class and the ignored columns.
    """
    every_field = list(range(len(wanted.places)))
    without_class = np.flatnonzero(wanted.places != CLASS).tolist()
    without_ignored = [field for field in without_class if wanted.attributes[field].kind != "ignored"]
    for fields in (every_field, without_class, without_ignored):
        if len(fields) == width:
            attributes = [wanted.attributes[field] for field in fields]
            return wanted._replace(attributes=attributes, places=wanted.places[fields])
    cause = f"the cases have {width:,} columns, but the model has {wanted.width:,} attributes"
    raise InputError(cause, "Give the attributes in training's order, or give columns with names.", path)
