"""What the columns of a table mean."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Kind = Literal["continuous", "discrete", "ignored"]


@dataclass(frozen=True)
class Attribute:
    """One column: its name, its kind and, if it is discrete, its values in order."""

    name: str
    kind: Kind
    values: tuple[str, ...] = ()
    capacity: int = 0
    """The n of ``discrete n``, else 0. Such a column that collects no value is continuous, and 0."""


@dataclass(frozen=True)
class Schema:
    """The attributes and classes of a task, in the order that settles ties."""

    attributes: tuple[Attribute, ...]
    classes: tuple[str, ...]
    target: str = "class"
    """The name of the class column."""
