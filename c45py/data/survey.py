"""What each source of cases hands over, so that shared code can judge its cells."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from c45py.data.plan import Plan
from c45py.data.sparse import SparseValues, Values
from c45py.data.table import Floats
from c45py.errors import InputError
from c45py.notices import Notify
from c45py.phrases import Phrase

BAD = math.inf
"""The meaning of a cell that cannot be read."""
SHOWN_IN_FULL = 5


class Entry(NamedTuple):
    """One of a field's distinct cells."""

    cell: Any
    """Its text or its Python object. None if the source's own syntax says that it is unknown."""
    times: int
    first: int
    """Where it first stands: an offset in a file, or a row of a frame."""


class Tally(NamedTuple):
    entries: Sequence[Entry] = ()
    """A field's distinct cells, in order of appearance, but for those that are already read as numbers."""
    numbers: int = 0
    """How many cells are already read as numbers."""
    examples: Sequence[Entry] = ()
    """One of those for each way in which they are written."""


class Problem(NamedTuple):
    first: int
    cause: str | Phrase
    remedy: str | Phrase


class Rows(NamedTuple):
    """The arrays of a `Table`, but the classes are floats, with NaN where there is none."""

    plan: Plan
    path: str | None
    values: Values
    classes: Floats
    weights: Floats | None


class Survey(Protocol):
    """A source, looked through by a `Plan`."""

    path: str | None
    rows: int
    tallies: dict[int, Tally]
    """By field. One that holds only numbers needs none."""
    unknown_numbers: Sequence[str]
    """The texts that this kind of source may use for an unknown number."""

    def place(self, first: int | None = None) -> str:
        """The start of a message about an entry, or about the whole source."""

    def error(self, row: int, cause: str, remedy: str) -> InputError: ...

    def first_cells(self, fields: list[int], count: int) -> Iterable[Sequence[Any]]:
        """Up to `count` of each continuous field's cells, before they were rounded."""

    def filled(self, meanings: Mapping[int, list[float]], problems: list[Problem], notify: Notify) -> Rows:
        """Put each entry's meaning in its cells, or refuse the source for these `problems` and its own."""


def with_omitted(values: SparseValues, omitted: Mapping[int, float]) -> Values:
    """By column, `omitted` says what a cell means that is left out. Only 0 lets the values stay sparse."""
    if not any(omitted.values()):
        return values
    dense = values.dense("since what it leaves out is not the first value of each column")
    dense[:, list(omitted)] = list(omitted.values())
    dense[values.cell_rows(), values.columns] = values.cells
    return dense
