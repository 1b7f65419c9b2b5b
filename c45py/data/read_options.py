"""What the user says about how to read a table."""

from __future__ import annotations

from typing import NamedTuple


class ReadOptions(NamedTuple):
    target: str | None = None
    """The class column. The default is the last."""
    ignore: tuple[str, ...] = ()
    discrete: tuple[str, ...] = ()
    jobs: int | None = 1
    """The number of threads. None is every core."""


DEFAULT_READING = ReadOptions()
