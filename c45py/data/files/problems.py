"""Words what is wrong with a file, the same way for every format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from c45py.data.files.text import Text
from c45py.errors import InputError
from c45py.wording import counted, excerpt

SHOWN_IN_FULL = 5


def shown(text: str) -> str:
    """A name or value, for a message."""
    return f"'{excerpt(text, 50)}'"


def listed(names: Sequence[str], most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(shown, names[:most])) + more


def suggestion(text: str, choices: Iterable[str]) -> str:
    """A clause that offers the nearest choice, or nothing if none is near."""
    import difflib

    folded = {choice[:60].casefold(): choice for choice in islice(choices, 5000)}
    near = difflib.get_close_matches(text[:60].casefold(), folded, n=1)
    return f"; did you mean {shown(folded[near[0]])}?" if near else ""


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
        lines.append(f"In all, {counted(total, noun)} cannot be read.")
    lines += dict.fromkeys(problem.remedy for problem in first)
    return text.error(first[0].offset, first[0].cause, "\n  ".join(lines[1:]))
