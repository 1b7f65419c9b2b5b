"""The errors and warnings that users can cause, each worded with its cause and remedy."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable

Notify = Callable[[str], None]
"""Receives a warning or a note, as one finished sentence or two."""


class C45Error(Exception):
    """Anything that c45py refuses or cannot do. Reads as ``file:line: cause``, then the remedy."""

    def __init__(
        self,
        cause: str,
        remedy: str = "",
        path: str | os.PathLike[str] | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(cause, remedy, path, line)
        self.cause = cause
        self.remedy = remedy
        self.path = None if path is None else os.fspath(path)
        self.line = line

    def __str__(self) -> str:
        place = "" if self.path is None else self.path + (f":{self.line}: " if self.line else ": ")
        return place + self.cause + (f"\n  {self.remedy}" if self.remedy else "")


class InputError(C45Error, ValueError):
    """A file, an array or a frame that cannot be read as it is."""


class OptionError(C45Error, ValueError, TypeError):
    """An option or parameter of the wrong type or range."""


class OutputError(C45Error):
    """A file that could not be written. Its earlier content is still there."""


class C45Warning(UserWarning):
    """Something about the input that c45py worked around."""


def warn(message: str) -> None:
    """The library's `Notify`. The commands write to stderr instead."""
    warnings.warn(message, C45Warning, stacklevel=2)
