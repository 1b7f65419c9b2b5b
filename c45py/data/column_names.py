"""Finds the column that a name or a position means."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from c45py.data.cells import folded
from c45py.errors import OptionError
from c45py.phrases import parameter
from c45py.wording import quoted, quoted_list, suggestion


def default_names(width: int) -> list[str]:
    """The names of columns that have none of their own."""
    return [f"x{position}" for position in range(width)]


class NameFinder:
    """Finds a name as it is or, if that leaves no doubt, in other letter case and spacing.

    The names that are `taken` belong to other columns, and so are found only as they are.
    """

    def __init__(self, names: Sequence[str], taken: Sequence[str] = ()) -> None:
        self._exact = {name: position for position, name in enumerate(names)}
        self._taken = taken

    @functools.cached_property
    def _folded(self) -> dict[str, list[int]]:
        """The positions of the names that are not taken, by their form without letter case or spacing."""
        positions: dict[str, list[int]] = {}
        for name in self._exact.keys() - set(self._taken):
            positions.setdefault(folded(name), []).append(self._exact[name])
        return positions

    def find(self, name: str) -> int | None:
        """The position of `name`, or None if no column, or more than one, may be meant."""
        if name in self._exact:
            return self._exact[name]
        positions = self._folded.get(folded(name), [])
        return positions[0] if len(positions) == 1 else None


def chosen_columns(choice: Any, names: Sequence[str], option: str, path: str | None = None) -> list[int]:
    """The positions among `names` of the columns that the user's `choice` picks.

    It is a name or a position, a list of them, or a mask of booleans. Errors name the parameter `option`.
    """
    if choice is None:
        return []
    is_several = isinstance(choice, Iterable) and not isinstance(choice, str)
    entries = list(choice) if is_several else [choice]
    if not entries:
        return []
    if all(isinstance(entry, (bool, np.bool_)) for entry in entries):
        return _positions_in_mask(entries, len(names), option, path)
    finder = NameFinder(names)
    positions = []
    for entry in entries:
        is_name = isinstance(entry, str)
        position = finder.find(entry) if is_name else _checked_position(entry, len(names), option, path)
        if position is None:
            fault = f" names {quoted(entry)}, which is not a column{suggestion(entry, names)}"
            raise OptionError(parameter(option) + fault, _remedy_for_name(entry, names, is_several), path)
        positions.append(position)
    return positions


def _positions_in_mask(mask: list[Any], width: int, option: str, path: str | None) -> list[int]:
    """The positions at which `mask` is true. It must have a truth for each of `width` columns."""
    if len(mask) != width:
        remedy = f"Give one of {width}, or a list of columns."
        raise OptionError(parameter(option) + f" is a mask of {len(mask)}", remedy, path)
    return [position for position, is_chosen in enumerate(mask) if is_chosen]


def _checked_position(entry: Any, width: int, option: str, path: str | None) -> int:
    """The position that a whole number picks among `width` columns. A negative one counts from the end."""
    if not isinstance(entry, (int, np.integer)) or not -width <= entry < width:
        remedy = f"Give column names, or positions from 0 to {width - 1}."
        raise OptionError(parameter(option) + f" holds {entry!r}", remedy, path)
    return int(entry) % width


def _remedy_for_name(name: str, names: Sequence[str], is_from_list: bool) -> str:
    """What to do about a name that no column has."""
    remedy = f"The columns are {quoted_list(names, most=20)}."
    was_cut_at_comma = is_from_list and any(other.startswith(f"{name},") for other in names)
    if was_cut_at_comma:
        remedy += " On the command line, put a name that holds a comma in double quotes: '\"a, b\"'."
    return remedy
