"""Two kinds of file end in ``.rules``: a tree's leaves as text, and the binary list of ``c45rules``."""

from __future__ import annotations

import os
from typing import Literal

RulesKind = Literal["text", "binary"]
_HEAD_BYTES = 8


def kind_of_rules(content: bytes) -> RulesKind | None:
    """None for an empty file. A binary list starts with small int16s, so it soon has a zero byte."""
    if not content:
        return None
    return "binary" if b"\0" in content[:_HEAD_BYTES] else "text"


def kind_of_rules_file(path: str | os.PathLike[str]) -> RulesKind | None:
    """None if there is nothing at `path` that writing to it would lose."""
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as stream:
            return kind_of_rules(stream.read(_HEAD_BYTES))
    except OSError:
        return None
