"""What the columns of a table mean."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Kind = Literal["continuous", "discrete", "ignored"]


class _Slotted:
    """Slots make a wide file's columns small. `vars` and pickles still see a dictionary of the fields."""

    __slots__ = ()
    __dict__ = property(lambda self: {key: getattr(self, key) for key in self.__match_args__})


@dataclass(frozen=True, slots=True)
class Attribute(_Slotted):
    """One column: its name, its kind and, if it is discrete, its values in order."""

    name: str
    kind: Kind
    values: tuple[str, ...] = ()
    capacity: int = 0
    """The n of ``discrete n``, else 0. Such a column that collects no value is continuous, and 0."""


# Set here, since Python 3.10's dataclass replaces those in the class's body.
Attribute.__getstate__ = lambda self: vars(self)  # type: ignore[method-assign]
Attribute.__setstate__ = lambda self, state: self.__init__(**state)  # type: ignore[attr-defined]


@dataclass(frozen=True)
class Schema:
    """The attributes and classes of a task, in the order that settles ties."""

    attributes: tuple[Attribute, ...]
    classes: tuple[str, ...]
    target: str = "class"
    """The name of the class column."""
