"""What a run has to say besides its result. The commands print notices, and the library warns of them."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Callable
from typing import Literal, NamedTuple

from c45py.errors import C45Warning
from c45py.phrases import Phrase, Spelling, as_keyword, spelled


class Notice(NamedTuple):
    level: Literal["warning", "note", "status"]
    text: str | Phrase

    def __str__(self) -> str:
        return self.line(as_keyword)

    def line(self, spelling: Spelling) -> str:
        return ("" if self.level == "status" else f"{self.level}: ") + spelled(self.text, spelling)


Notify = Callable[[Notice], None]


def warning(text: str | Phrase) -> Notice:
    """The result may not be what the user meant."""
    return Notice("warning", text)


def note(text: str | Phrase) -> Notice:
    """A choice that was made for the user, such as a column's type. The library keeps quiet about it."""
    return Notice("note", text)


def status(text: str | Phrase) -> Notice:
    """A line of a command's report that must stay out of standard output."""
    return Notice("status", text)


def warn(notice: Notice, spelling: Spelling = as_keyword) -> None:
    """The library's `Notify`."""
    if notice.level == "warning":
        warnings.warn(spelled(notice.text, spelling), C45Warning, stacklevel=_depth_of_caller())


def _depth_of_caller() -> int:
    """The stack level of the user's own code, so that a warning points to the user's line."""
    package, frame, depth = os.path.dirname(__file__) + os.sep, sys._getframe(1), 1
    while frame.f_back is not None and frame.f_code.co_filename.startswith(package):
        frame, depth = frame.f_back, depth + 1
    return depth
