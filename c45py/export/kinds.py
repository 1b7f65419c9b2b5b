"""How each text export starts, so that `c45py.file_kinds` can name one that is given as a model."""

from __future__ import annotations

from typing import Literal

LEAF_RULES_START = "# One rule for each leaf of a C4.5 tree."
_COMMENT_MARKS = {"sql": "-- ", "python": '"""', "text": "# "}


def first_line(
    language: Literal["sql", "python", "text"], model: Literal["decision tree", "rule set"]
) -> str:
    """A comment, or in Python the start of the docstring."""
    return f"{_COMMENT_MARKS[language]}A C4.5 {model}, exported by c45py.\n"
