"""What each source of cases hands over, so that shared code can judge its cells."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from c45py.data.plan import Plan
from c45py.data.sparse import SparseValues, Values
from c45py.data.table import Floats, Identity
from c45py.errors import InputError
from c45py.notices import Notify
from c45py.phrases import Phrase

BAD = math.inf
"""The meaning of a cell that cannot be read."""
SHOWN_IN_FULL = 5
"""How many faults or warnings of one kind get a message each."""
MOST_NAMED = 100
"""How many columns one warning lists, before it only counts the rest."""


class Entry(NamedTuple):
    """One of a field's distinct cells."""

    cell: Any
    """Its text or its Python object. None if the source's own syntax says that it is unknown."""
    times: int
    """How many rows hold it."""
    first: int
    """Where it first stands: an offset in a file, or a row of a frame."""


class TemporalCells(NamedTuple):
    """A field's moments or durations that the source has read by itself."""

    cells: np.ndarray[Any, np.dtype[Any]]
    """A datetime64 or a timedelta64 for each row, with NaT where the row holds anything else."""
    is_time_of_day: bool = False
    """Whether the durations count from midnight."""

    @property
    def are_moments(self) -> bool:
        """Whether they are dates or timestamps, and not times or durations."""
        return self.cells.dtype.kind == "M"


class FieldTally(NamedTuple):
    """What one field holds."""

    entries: Sequence[Entry] = ()
    """Its distinct cells, in order of appearance, except those that the source has read by itself."""
    numbers: int = 0
    """How many cells the source has read as numbers."""
    examples: Sequence[Entry] = ()
    """One of those for each way in which they are written."""
    temporal: TemporalCells | None = None
    entry_seconds: np.ndarray[Any, np.dtype[Any]] | None = None
    """Each entry's seconds, or NaN if it is unknown. No source gives them: finding out that the field holds
    dates or times reads every entry, and leaves them here so that none is parsed again."""


class Problem(NamedTuple):
    """A fault in the cases, and where it first stands."""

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
    identities: Mapping[str, Identity] | None = None


class Survey(Protocol):
    """A file or a frame that has been looked through by a `Plan`, to tally what each field holds.

    The source reads plain numbers by itself. Every other distinct cell is an `Entry`, whose number the shared
    code works out and hands to `filled`.
    """

    path: str | None
    rows: int
    tallies: dict[int, FieldTally]
    """By field. One that holds only numbers needs none."""
    unknown_numbers: Sequence[str]
    """The texts that this kind of source may use for an unknown number."""
    has_decimal_commas: bool
    """Whether the source has read some comma as a decimal mark."""
    expects_decimal_commas: bool
    """Whether its layout is the one that spreadsheets write where the comma is the decimal mark."""

    def look_through(self, plan: Plan) -> None:
        """Surveys the source afresh, by `plan`. That replaces `tallies`."""

    def place(self, first: int | None = None) -> str:
        """The start of a message about the entry that stands at `first`, or else about the whole source."""

    def error(self, row: int, cause: str, remedy: str) -> InputError:
        """An error that points to a row."""

    def refusal(self, problem: Problem) -> InputError:
        """An error that points to an entry."""

    def first_cells(self, fields: list[int], count: int) -> Iterable[Sequence[Any]]:
        """Up to `count` of each field's cells, as they were written."""

    def marked_numbers(self) -> dict[int, list[Entry]]:
        """By field, an example of each way in which the numbers that it has read use a point or a comma."""

    def filled(self, meanings: Mapping[int, list[float]], problems: list[Problem], notify: Notify) -> Rows:
        """The rows, with each entry's cells set to its number, which `meanings` lists by field.

        It raises an error instead if there are `problems`, or if the source has faults of its own.
        """


def may_have_commas(survey: Survey, plan: Plan) -> bool:
    """Whether anything suggests that the decimal mark in some column might be a comma."""
    if survey.has_decimal_commas or survey.expects_decimal_commas or plan.spelling.decimal_mark == ",":
        return True
    return "," in {attribute.notation.decimal_mark for attribute in plan.attributes}


def with_omitted(values: SparseValues, omitted: Mapping[int, float]) -> Values:
    """The values, with the cells that they leave out set to the number that `omitted` has for their column.

    They stay sparse only if each such number is 0.
    """
    if not any(omitted.values()):
        return values
    dense = values.dense("since what it leaves out is not the first value of each column")
    dense[:, list(omitted)] = list(omitted.values())
    dense[values.cell_rows(), values.columns] = values.cells
    return dense
