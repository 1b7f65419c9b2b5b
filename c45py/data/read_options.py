"""What the user says about how to read a table."""

from __future__ import annotations

from typing import NamedTuple


class ReadOptions(NamedTuple):
    target: str | None = None
    """The class column. The default is the last."""
    ignore: tuple[str, ...] = ()
    discrete: tuple[str, ...] = ()
    continuous: tuple[str, ...] = ()
    weights: str | None = None
    """The column that holds the cases' weights. The schema lists it as ignored."""
    header: bool = True
    """Whether the first row of a CSV file names the columns."""
    separator: str | None = None
    """One character, "tab", or "space" for runs of blanks. The default is guessed from the first rows."""
    encoding: str | None = None
    jobs: int | None = 1
    """The number of threads. None is every core."""


DEFAULT_READING = ReadOptions()
