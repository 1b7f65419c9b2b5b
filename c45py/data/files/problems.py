"""Words what is wrong with a file, the same way for every format."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from c45py.data.files.text import Text
from c45py.errors import InputError
from c45py.wording import count_of, excerpt

SHOWN_IN_FULL = 5


class Problem(NamedTuple):
    offset: int
    cause: str
    remedy: str


def refusal(text: Text, problems: Iterable[Problem], total: int, noun: str = "row") -> InputError:
    """One error for all of a file's `total` bad lines, with the first few in full."""
    first = sorted(problems)[:SHOWN_IN_FULL]
    lines = []
    for problem in first:
        lines += [
            f"{text.place(problem.offset)}: {problem.cause}",
            "  " + excerpt(text.line(problem.offset)),
        ]
    if total > 1:
        lines.append(f"In all, {count_of(total, noun)} cannot be read.")
    lines += dict.fromkeys(problem.remedy for problem in first)
    return text.error(first[0].offset, first[0].cause, "\n  ".join(lines[1:]))
