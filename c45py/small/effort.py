"""How hard the search tries. It goes by the size of the task, never by a clock."""

from __future__ import annotations

from typing import NamedTuple

from c45py.small.objective import Objective

# Looking ahead tries so many first tests, and grows each to this many times the leaves that it may keep.
RIVALS = 4
RIVALS_GROWTH = 2
# They grow on so many cases at most, and are compared on so many.
SAMPLE = 4096
JURY = 6 * SAMPLE

# Work is counted in cells tallied. Scanning an entry of a histogram takes about as long as this many.
_WORK_OF_AN_ENTRY = 3
_THOROUGH_WORK = 6e7
_MOST_WORK = 3e8
_MOST_REFINEMENTS = 5
# A tree that is larger than this, with more cases than a jury, gains little by more effort.
_LARGE_TREE = 128
_MOST_CELLS_TO_SORT = 250_000


class Effort(NamedTuple):
    most_leaves: int
    """Larger subtrees are not looked at."""
    is_thorough: bool
    """Whether there are twice as many rivals, and each is refined before it is judged."""
    refinements: int
    """The most passes of refining."""


def first_growth(leaves: int) -> int:
    """The leaves of the tree that one of `leaves` is cut from. A small one gains most from a wide choice."""
    return max(min(4 * leaves, 256), 3 * leaves // 2)


def has_leaves_to_spare(used: int, allowed: int) -> bool:
    """Whether enough are unused to be worth a visit to every leaf."""
    return allowed - used > allowed // 64


def can_afford_margins(objective: Objective, n_cases: int) -> bool:
    """Whether there is time to compare margins, which sorts every column at every test."""
    return n_cases * objective.table.n_columns <= _MOST_CELLS_TO_SORT


def effort_for(objective: Objective, n_cases: int, leaves: int) -> Effort:
    """Each level of the tree takes about the same work, so less work means starting lower down."""
    table = objective.table
    scanning = 2 * RIVALS_GROWTH * leaves * table.n_slots * objective.n_classes * _WORK_OF_AN_ENTRY
    tallying = 3 * min(n_cases, SAMPLE * leaves // 4) * table.cells_per_row
    work_of_a_level = max(RIVALS * (scanning + tallying), 1)
    levels = leaves.bit_length()
    if n_cases <= JURY and levels * work_of_a_level <= _THOROUGH_WORK:
        return Effort(leaves, is_thorough=True, refinements=_MOST_REFINEMENTS)
    is_large = leaves > _LARGE_TREE and n_cases > JURY
    affordable_levels = int(_MOST_WORK / work_of_a_level / (2 if is_large else 1))
    refinements = 1 if is_large else _MOST_REFINEMENTS
    return Effort(2 ** min(affordable_levels, levels), is_thorough=False, refinements=refinements)
