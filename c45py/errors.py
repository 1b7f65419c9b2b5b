"""The errors that users can cause, each worded with its cause and remedy."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator

from c45py.phrases import Phrase, Spelling, spelled


class C45Error(Exception):
    """Anything that c45py refuses or cannot do. Reads as ``file:line: cause``, then the remedy."""

    def __init__(
        self,
        cause: str | Phrase,
        remedy: str | Phrase = "",
        path: str | os.PathLike[str] | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(str(cause), str(remedy), path, line)
        self._phrases = cause, remedy
        self.cause = str(cause)
        self.remedy = str(remedy)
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


@contextlib.contextmanager
def spelled_as(spelling: Spelling) -> Iterator[None]:
    """An error that leaves this block mentions parameters as `spelling` does, and not as the library does."""
    try:
        yield
    except C45Error as error:
        error.cause, error.remedy = (spelled(text, spelling) for text in error._phrases)
        raise
