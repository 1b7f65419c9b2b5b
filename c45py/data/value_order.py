"""The order of values that no file declares, so that a data frame and its CSV give the same tree."""

from __future__ import annotations

import re
from collections.abc import Iterable

NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")


def ordered_values(texts: Iterable[str]) -> tuple[str, ...]:
    """The distinct texts: those that are numbers first, by size, then the others by code point."""
    return tuple(sorted(set(texts), key=_rank))


def _rank(text: str) -> tuple[bool, float, str]:
    return (False, float(text), text) if NUMBER.fullmatch(text) else (True, 0.0, text)
