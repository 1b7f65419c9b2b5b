"""What the columns of a table mean."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

Kind = Literal["continuous", "discrete", "ignored"]
Measure = Literal["plain", "amount", "date", "timestamp", "time", "duration", "level"]


@dataclass(frozen=True)
class Notation:
    """How a column's cells are written, and what the numbers that stand for them mean.

    The engine sees a float32 for each cell. For a date, that is the days since 1970-01-01. For a timestamp
    it is the seconds since `origin`, for a time the whole seconds since midnight, and for a duration its
    seconds. For a level it is the position in `levels`, from 0.

    The pattern and the decimal mark are mere spelling. They change no number, and are no part of equality.
    """

    measure: Measure = "plain"
    pattern: str = field(default="", compare=False)
    """The ``strptime`` pattern of training's cells. It is empty for ISO, which is always read too.
    If it reads only a day, a time of day may follow."""
    decimal_mark: Literal[".", ","] = field(default=".", compare=False)
    origin: int = 0
    """The moment that a timestamp's numbers count from, in seconds since 1970-01-01 00:00 UTC."""
    levels: tuple[str, ...] = ()
    """An ordered column's levels, from the lowest."""
    unknown: tuple[str, ...] = ()
    """Further words or codes that stand for an unknown value."""
    unit: str = ""
    """The currency sign or percent sign of training's amounts. A cell with another one is refused."""
    latest: float | None = None
    """For a date or a timestamp, the greatest number in training."""

    @property
    def is_numeric(self) -> bool:
        """Whether the cells are written as numbers or amounts."""
        return self.measure in ("plain", "amount")

    @property
    def is_moment(self) -> bool:
        """Whether the cells are dates or timestamps."""
        return self.measure in ("date", "timestamp")

    @property
    def is_temporal(self) -> bool:
        """Whether the cells are dates, timestamps, times or durations."""
        return self.is_moment or self.measure in ("time", "duration")


PLAIN = Notation()


def _fields_in_use(attribute: Attribute) -> dict[str, object]:
    """What `vars` and pickles see of an attribute: its fields, less a plain notation or an empty heading."""
    fields: dict[str, object] = {name: getattr(attribute, name) for name in attribute.__match_args__}
    if is_plain(attribute):
        del fields["notation"]
    if not attribute.heading:
        del fields["heading"]
    return fields


class _Slotted:
    """Lets `vars` and pickles see a dictionary of the fields, though slots hold them to save memory."""

    __slots__ = ()
    __dict__ = property(_fields_in_use)


@dataclass(frozen=True, slots=True)
class Attribute(_Slotted):
    """One column: its name, its kind and, if it is discrete, its values in order."""

    name: str
    kind: Kind
    values: tuple[str, ...] = ()
    capacity: int = 0
    """The n of ``discrete n``, else 0. Such a column that collects no value is continuous, and 0."""
    notation: Notation = field(default=PLAIN, repr=False)
    """How its cells are written. Dates, amounts and ordered levels are continuous, and differ only here."""
    heading: str = field(default="", repr=False, compare=False)
    """The header's cell as it was written, where that is not `name`. An export to SQL warns of it."""


# Set here, since Python 3.10's dataclass replaces those in the class's body.
Attribute.__getstate__ = _fields_in_use  # type: ignore[method-assign, assignment]
Attribute.__setstate__ = lambda self, state: self.__init__(**state)  # type: ignore[attr-defined]


@dataclass(frozen=True)
class Schema:
    """The attributes and classes of a task, in the order that settles ties."""

    attributes: tuple[Attribute, ...]
    classes: tuple[str, ...]
    target: str = "class"
    """The name of the class column."""
    costs: tuple[float, ...] = field(default=(), repr=False, compare=False)
    """For a model that was learned with costs, the cost of misclassifying a case of each class."""


# These are functions and not members, since the two classes are public and these are not.


def is_plain(attribute: Attribute) -> bool:
    """Whether an attribute's cells are plain numbers or names, as in Release 8's files."""
    notation = attribute.notation
    return notation is PLAIN or (notation == PLAIN and notation.decimal_mark == ".")


def holds_numbers(attribute: Attribute) -> bool:
    """Whether an attribute holds numbers or amounts, and not labels, dates or levels."""
    return attribute.kind == "continuous" and attribute.notation.is_numeric


def has_notations(schema: Schema) -> bool:
    """Whether some attribute's cells are written in a way that a names file cannot declare."""
    return not all(map(is_plain, schema.attributes))


def value_names(attribute: Attribute) -> tuple[str, ...]:
    """The names that an attribute's numbers stand for: its values, or its ordered levels."""
    return attribute.notation.levels or attribute.values


def written_in(attribute: Attribute, notation: Notation) -> Attribute:
    """The same column as a continuous attribute in this notation. It keeps its words for unknown."""
    notation = replace(notation, unknown=attribute.notation.unknown)
    return replace(attribute, kind="continuous", values=(), notation=notation)
