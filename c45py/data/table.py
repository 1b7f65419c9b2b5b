"""Cases as numbers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from c45py.data.schema import Schema
from c45py.data.sparse import Values

Floats = np.ndarray[tuple[int, ...], np.dtype[np.float32]]
Integers = np.ndarray[tuple[int, ...], np.dtype[np.int32]]

NO_CLASS = -1
NO_IDENTITY = -1


class Identity(NamedTuple):
    """The cells of a column, such as a patient's number, that tells which cases belong together."""

    codes: Integers
    """Each case's position in `texts`, or `NO_IDENTITY` if its cell is unknown."""
    texts: tuple[str, ...]
    """The different cells as they were written, in order of appearance."""


@dataclass(frozen=True, eq=False)
class Table:
    """Cases, with the schema that gives their numbers a meaning."""

    schema: Schema
    values: Values
    """A row for each case and a column for each attribute, in C order. NaN is unknown, and a discrete
    value is its position in `Attribute.values`. No infinity and no -0. An ignored column holds anything.
    `SparseValues` hold the same numbers, less the zeros."""
    classes: Integers
    """Each case's position in `Schema.classes`. `NO_CLASS` only among cases that are to be predicted."""
    weights: Floats | None = None
    """Each case's starting weight, finite and not negative. None means 1 for all."""
    groups: Integers | None = None
    """A number for each case's group, such as its patient. Cross-validation keeps a group in one fold."""
    identities: Mapping[str, Identity] = field(default_factory=dict)
    """By name, the columns that `ReadOptions` asked to identify."""
    source_rows: Integers | None = None
    """Each case's position among the rows that were read. None if no row was left out."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Restores a pickled table. Fields that a pickle of an earlier release lacks get their defaults."""
        Table.__init__(self, **state)

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: Integers) -> Table:
        """The cases at these positions, which may repeat."""
        weights = None if self.weights is None else self.weights[rows]
        groups = None if self.groups is None else self.groups[rows]
        identities = {name: each._replace(codes=each.codes[rows]) for name, each in self.identities.items()}
        source_rows = rows if self.source_rows is None else self.source_rows[rows]
        return Table(
            self.schema, self.values[rows], self.classes[rows], weights, groups, identities, source_rows
        )
