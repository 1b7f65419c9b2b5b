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
        positions: dict[str, list[int]] = {}
        for name in self._exact.keys() - set(self._taken):
            positions.setdefault(folded(name), []).append(self._exact[name])
        return positions

    def find(self, name: str) -> int | None:
        positions = [self._exact[name]] if name in self._exact else self._folded.get(folded(name), [])
        return positions[0] if len(positions) == 1 else None


def chosen_columns(choice: Any, names: Sequence[str], option: str, path: str | None = None) -> list[int]:
    """The positions that the parameter `option` picks: by names, by positions or by a mask of booleans."""
    is_several = isinstance(choice, Iterable) and not isinstance(choice, str)
    entries = list(choice) if is_several else [] if choice is None else [choice]
    if not entries:
        return []
    if all(isinstance(entry, (bool, np.bool_)) for entry in entries):
        if len(entries) != len(names):
            remedy = f"Give one of {len(names)}, or a list of columns."
            raise OptionError(parameter(option) + f" is a mask of {len(entries)}", remedy, path)
        return [position for position, chosen in enumerate(entries) if chosen]
    finder, positions = NameFinder(names), []
    for entry in entries:
        if isinstance(entry, str) and (position := finder.find(entry)) is not None:
            positions.append(position)
        elif isinstance(entry, str):
            cause = f" names {quoted(entry)}, which is not a column{suggestion(entry, names)}"
            remedy = f"The columns are {quoted_list(names, 20)}."
            if is_several and any(name.startswith(f"{entry},") for name in names):
                remedy += " On the command line, put a name that holds a comma in double quotes: '\"a, b\"'."
            raise OptionError(parameter(option) + cause, remedy, path)
        elif isinstance(entry, (int, np.integer)) and -len(names) <= entry < len(names):
            positions.append(int(entry) % len(names))
        else:
            remedy = f"Give column names, or positions from 0 to {len(names) - 1}."
            raise OptionError(parameter(option) + f" holds {entry!r}", remedy, path)
    return positions
