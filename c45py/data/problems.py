"""Words what is wrong with a file, the same way for every format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from c45py.data.text import Text
from c45py.errors import InputError

SHOWN_IN_FULL = 5


def printable(text: str, width: int = 100) -> str:
    """Users' text made safe for a terminal: shortened, with control characters escaped."""
    short = text if len(text) <= width else text[: width - 3] + "..."
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in short)


def shown(text: str) -> str:
    """A name or value, for a message."""
    return f"'{printable(text, 50)}'"


def listed(names: Sequence[str], most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(shown, names[:most])) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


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
            "  " + printable(text.line(problem.offset)),
        ]
    if total > 1:
        lines.append(f"In all, {counted(total, noun)} cannot be read.")
    lines += dict.fromkeys(problem.remedy for problem in first)
    return text.error(first[0].offset, first[0].cause, "\n  ".join(lines[1:]))
