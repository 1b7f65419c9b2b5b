"""Text that mentions a parameter, which each front spells in its own way.

A reader does not know whether its user typed ``--ignore`` or ``ignore=``. So it writes
``"Leave it out with " + parameter("ignore") + "."``, and the command or the library fills in the name.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple


class Parameter(NamedTuple):
    name: str
    """As the library names it."""
    value: object = None
    """The value to give it, if the text proposes one. True and False are a switch's."""


Spelling = Callable[[Parameter], str]


def as_keyword(mention: Parameter) -> str:
    """The library's spelling."""
    if mention.name == "predict":
        return "Model.predict"
    return f"{mention.name}={'' if mention.value is None else repr(mention.value)}"


class Phrase:
    """Pieces of text and parameters. Build one by adding strings to a `parameter`."""

    def __init__(self, *parts: str | Parameter) -> None:
        self.parts = parts

    def __add__(self, other: str | Phrase) -> Phrase:
        return Phrase(*self.parts, *(other.parts if isinstance(other, Phrase) else [other]))

    def __radd__(self, other: str) -> Phrase:
        return Phrase(other, *self.parts)

    def __str__(self) -> str:
        return spelled(self, as_keyword)


def parameter(name: str, value: object = None) -> Phrase:
    return Phrase(Parameter(name, value))


def spelled(text: str | Phrase, spelling: Spelling) -> str:
    if isinstance(text, str):
        return text
    return "".join(part if isinstance(part, str) else spelling(part) for part in text.parts)
