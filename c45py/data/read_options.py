"""What the user says about how to read a table."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from c45py.data.schema import Notation


class ReadOptions(NamedTuple):
    """The options on reading, as the user gave them. A column is chosen by name or by position."""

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
    header_line: int | None = None
    """The line of a CSV file that names the columns, from 1. The default is guessed from the first rows."""
    progress: Callable[[float], None] | None = None
    """Is told what share of a large file has been read, from 0 to 1, on the caller's thread."""
    date_format: str | None = None
    """A ``strptime`` pattern, for each column that it fits."""
    decimal_mark: str | None = None
    """The point or the comma, for numbers such as 6,400 that could have either."""
    unknown: Any = ()
    """Further words or codes for an unknown value: one, or several."""
    ordered: Any = ()
    """The columns that hold ordered levels, or a mapping from each of them to its levels, lowest first."""
    notations: Mapping[str, Notation] = MappingProxyType({})
    """By name, the columns whose notation another file of the same cases has already settled."""
    groups: str | None = None
    """The column that names each case's group. It is ignored, and is among `Table.identities`."""
    keep: Any = ()
    """The columns that training's table gets as `Table.identities`, whatever else becomes of them."""
    identify_ignored: bool = False
    """Whether it gets the ignored columns too, or the first few if there are many."""


DEFAULT_READING = ReadOptions()
