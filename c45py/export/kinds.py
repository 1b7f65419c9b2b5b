"""How each export starts, so that one which is given as a model can be named for what it is."""

from __future__ import annotations

import re
from typing import Literal

_Language = Literal["sql", "python", "text"]
_COMMENT_MARKS: dict[_Language, str] = {"sql": "-- ", "python": '"""', "text": "# "}
_FORMS = {b"-- ": "SQL", b'"""': "Python", b"# ": "text"}
_FIRST_LINE = re.compile(rb'(-- |"""|# )A C4\.5 (decision tree|rule set), exported by c45py')

LEAF_RULES_START = "# One rule for each leaf of a C4.5 tree."
_OTHER_STARTS = {
    LEAF_RULES_START.encode(): "a tree's leaves, exported as text",
    b"digraph ": "a picture's source, in Graphviz's language",
    b"\x89PNG": "a PNG picture",
    b"%PDF-": "a PDF document",
}


def first_line(language: _Language, model: Literal["decision tree", "rule set"]) -> str:
    """A comment, or in Python the start of the docstring."""
    return f"{_COMMENT_MARKS[language]}A C4.5 {model}, exported by c45py.\n"


def kind_of_export(content: bytes) -> str | None:
    """What a file is, as in "a rule set, exported as SQL", if it is an export that cannot be loaded."""
    if found := _FIRST_LINE.match(content):
        return f"a {found[2].decode()}, exported as {_FORMS[found[1]]}"
    if content.startswith(b"<?xml") and b"<svg" in content[:1000]:
        return "an SVG picture"
    return next((kind for start, kind in _OTHER_STARTS.items() if content.startswith(start)), None)
