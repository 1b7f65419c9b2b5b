"""Cases as numbers."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from c45py.data.schema import Schema
from c45py.data.sparse import Values

Floats = np.ndarray[tuple[int, ...], np.dtype[np.float32]]
Integers = np.ndarray[tuple[int, ...], np.dtype[np.int32]]

NO_CLASS = -1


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

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: Integers) -> Table:
        """The cases at these positions, which may repeat."""
        weights = None if self.weights is None else self.weights[rows]
        groups = None if self.groups is None else self.groups[rows]
        return Table(self.schema, self.values[rows], self.classes[rows], weights, groups)
