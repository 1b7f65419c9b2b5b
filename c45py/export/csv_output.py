"""Writes CSV in which users' text stays text when a spreadsheet opens it."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Sequence

from c45py.data.cells import NUMBER
from c45py.notices import Notify, warning
from c45py.wording import count_of, quoted

_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")
# An equals sign first, a call of a function, or a link to another program or sheet.
_COMMAND = re.compile(r"^\s*[=\uff1d]|[^\W\d_]\w{0,30}\s*[(\uff08]|[|!]")
# Some spreadsheets split at semicolons and tabs, so those are quoted too.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]|^\s|\s$')


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """The rows as lines of CSV. None is an empty cell."""
    cell_of = functools.cache(csv_cell)  # Most texts recur on many rows.
    cells = ([cell_of(c) if isinstance(c, str) else "" if c is None else str(c) for c in row] for row in rows)
    return "".join([(",".join(row) or '""') + "\n" for row in cells])


def csv_cell(text: str) -> str:
    """One cell. An apostrophe goes before text that would run as a formula; a number or a lone sign won't."""
    if _FORMULA.match(text) and not NUMBER.fullmatch(text) and text not in ("+", "-"):
        text = "'" + text
    return _in_quotes_if_needed(text)


def csv_cells(texts: Iterable[str]) -> list[str]:
    return list(map(functools.cache(csv_cell), texts))


def kept_cells(name: str, texts: Sequence[str], notify: Notify) -> list[str]:
    """A column of identifiers, which must still match their source, even such as -A7, +44 20 or @kim.

    Only a text with which a spreadsheet could do more than arithmetic gets the apostrophe, and a warning.
    """
    if unsafe := {text for text in filter(_FORMULA.match, texts) if _COMMAND.search(text)}:
        cells = sum(text in unsafe for text in texts)
        some = f"{count_of(cells, 'value')} of {quoted(name)} that a spreadsheet would run as a formula"
        notify(warning(f"an apostrophe is put before {some}, such as {quoted(min(unsafe))}."))
    return [csv_cell(text) if text in unsafe else _in_quotes_if_needed(text) for text in texts]


def _in_quotes_if_needed(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
