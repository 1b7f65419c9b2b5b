"""Writes CSV in which users' text stays text when a spreadsheet opens it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from c45py.data.value_order import NUMBER

_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")
# Some spreadsheets split at semicolons and tabs, so those are quoted too.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]|^\s|\s$')


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """The rows as lines of CSV. None is an empty cell."""
    cells = _Cells()
    lines = (
        ",".join(
            [cells[cell] if isinstance(cell, str) else "" if cell is None else str(cell) for cell in row]
        )
        for row in rows
    )
    return "".join([(line or '""') + "\n" for line in lines])


def csv_cell(text: str) -> str:
    """One cell. An apostrophe goes before text that would run as a formula; a number or a lone sign won't."""
    if _FORMULA.match(text) and not NUMBER.fullmatch(text) and text not in ("+", "-"):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def csv_cells(texts: Iterable[str]) -> list[str]:
    return list(map(_Cells().__getitem__, texts))


class _Cells(dict[str, str]):
    """Most texts recur on many rows, so each is worked out once."""

    def __missing__(self, text: str) -> str:
        cell = self[text] = csv_cell(text)
        return cell
