"""Finds what a CSV file says plainly, but its author probably did not mean."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from c45py.data.files.meanings import MISSING_NUMBERS
from c45py.data.files.scanner.scan import Scan
from c45py.data.files.sheet import CLASS
from c45py.data.schema import Attribute
from c45py.data.type_rules import (
    FEWEST_IDENTIFIERS,
    IDENTIFIER_NAME,
    IDENTIFIER_SHARE,
    alike_values,
    counts_rows,
)
from c45py.wording import quoted, quoted_list


def doubts(scan: Scan, attributes: Sequence[Attribute]) -> Iterator[str]:
    """At most one warning of each kind, starting with its place."""
    for kind in (_identifiers, _alike_values, _missing_as_values, _stray_quotes):
        if doubt := next(kind(scan, attributes), None):
            yield doubt


def _identifiers(scan: Scan, attributes: Sequence[Attribute]) -> Iterator[str]:
    fields = [field for field, attribute in enumerate(attributes) if _is_identifier(scan, field, attribute)]
    if fields:
        remedy = "An identifier misleads a tree: leave it out with --ignore."
        if any(scan.columns[field].place == CLASS for field in fields):
            remedy = "The class must be a category: choose its column with --target."
        names = quoted_list([attributes[field].name for field in fields])
        yield f"{scan.sheet.text.path}: nearly every case has its own value of {names}. {remedy}"


def _alike_values(scan: Scan, attributes: Sequence[Attribute]) -> Iterator[str]:
    for attribute in attributes:
        if doubt := alike_values(attribute.name, attribute.values):
            yield f"{scan.sheet.text.path}: {doubt}"


def _missing_as_values(scan: Scan, attributes: Sequence[Attribute]) -> Iterator[str]:
    suspects = MISSING_NUMBERS - {"none"}
    for attribute in attributes:
        for value in attribute.values:
            if value.casefold() in suspects:
                yield (
                    f"{scan.sheet.text.path}: {quoted(value)} of {quoted(attribute.name)} is read as a value."
                    " If it means unknown, write ? or leave the cell empty."
                )


def _stray_quotes(scan: Scan, attributes: Sequence[Attribute]) -> Iterator[str]:
    """One that never closes, or two that enclose whole rows."""
    separator = scan.sheet.separator.encode()
    for words in scan.words:
        for typed, word in words.items():
            holds_a_row = b"\n" in typed and typed.count(separator) >= len(attributes) - 1
            if typed.startswith(b'"') and (holds_a_row or not typed[1:].endswith(b'"')):
                yield (
                    f"{scan.sheet.text.place(word.offset)}: {quoted(typed.decode())} is read as one value."
                    " Check that its quote closes where it should."
                )


def _is_identifier(scan: Scan, field: int, attribute: Attribute) -> bool:
    """Words that are nearly all distinct, or numbers that count the rows or go by the name of one."""
    if scan.rows < FEWEST_IDENTIFIERS or attribute.kind == "ignored":
        return False
    if attribute.kind == "discrete":
        return len(attribute.values) >= IDENTIFIER_SHARE * scan.rows
    cells = scan.values[:, scan.columns[field].place] if scan.columns[field].place >= 0 else scan.classes
    if counts_rows(cells):
        return True
    named = IDENTIFIER_NAME.search(attribute.name)
    return bool(named) and len(set(cells[:1000].tolist())) >= IDENTIFIER_SHARE * len(cells[:1000])
