"""Cases that have several labels, each on or off."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from c45py.data.schema import Attribute, Schema
from c45py.data.sparse import Values
from c45py.data.table import Floats, Integers

Labels = np.ndarray[tuple[int, ...], np.dtype[np.int8]]
Confidences = np.ndarray[tuple[int, ...], np.dtype[np.float64]]

UNKNOWN = -1
THRESHOLD = 0.5
"""The default confidence at which a label is predicted. Inside a chain, it is always this."""


def classless_schema(attributes: tuple[Attribute, ...]) -> Schema:
    """For reading new cases. They have no class, so the target gets a name that no column can have."""
    return Schema(attributes, ("0", "1"), "\0")


@dataclass(frozen=True, eq=False)
class MultiLabelData:
    """Cases, with the attributes and label names that give their numbers a meaning."""

    attributes: tuple[Attribute, ...]
    label_names: tuple[str, ...]
    values: Values
    """A row for each case and a column for each attribute, as in `Table.values`."""
    labels: Labels
    """A row for each case and a column for each label: 1, 0 or `UNKNOWN`."""
    weights: Floats | None = None
    """Each case's starting weight, as in `Table.weights`."""

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: Integers) -> MultiLabelData:
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, values=self.values[rows], labels=self.labels[rows], weights=weights)


@dataclass(frozen=True, eq=False)
class LoadedSet:
    """A data set that was read from files: its cases, and where they came from."""

    name: str
    data: MultiLabelData
    files: tuple[str, ...]
    label_columns: tuple[int, ...]
    """The labels' positions among the file's columns."""
    label_source: str
    """What chose the labels, in words."""
    test_cases: int = 0
    """How many of the last cases came from a test file."""
    made_discrete: tuple[str, ...] = ()
    """The columns that were discrete by request."""
