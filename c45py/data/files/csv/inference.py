"""Infers the types of a CSV file's columns, and says what it inferred."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from c45py.data.files.csv.suspicions import doubts
from c45py.data.files.meanings import number_meant
from c45py.data.files.problems import SHOWN_IN_FULL
from c45py.data.files.rows import Rows, check_crowding, read_rows
from c45py.data.files.scanner.scan import BAD, Scan, Style, Word
from c45py.data.files.sheet import CLASS, Column, Dialect, Reading, Sheet
from c45py.data.schema import Attribute
from c45py.data.type_rules import WORDS_SAMPLED, are_strays, doubtful_word
from c45py.data.value_order import NUMBER
from c45py.notices import Notify, note, warning
from c45py.wording import quoted, quoted_list


def read_inferred(sheet: Sheet, columns: list[Column], width: int, notify: Notify, jobs: int | None) -> Rows:
    """Scans as if every column held numbers, and again only if one that does is discrete after all."""
    scan = Scan(sheet, columns, width, len(columns), jobs)
    check_crowding(scan)
    padded = scan.examples(Style.PADDED).keys() - {
        field for style in Style if style > Style.PADDED for field in scan.examples(style)
    }
    retyped: list[str] = []
    rescan = False
    for field, column in enumerate(columns):
        if column.reading == Reading.INFERRED:
            words = scan.words[field].values()
            numbers = scan.rows - sum(word.count for word in words)
            column.reading = Reading.DECLARED
            if field in padded or _is_discrete(sheet, column.attribute.name, list(words), numbers, retyped):
                column.attribute, column.reading = (
                    Attribute(column.attribute.name, "discrete"),
                    Reading.SORTED,
                )
                rescan |= numbers > 0
    if rescan:
        del scan
        scan = Scan(sheet, columns, width, len(columns), jobs)
    rows = read_rows(scan, notify, training=True)
    if len(rows.values):
        _check_header(sheet, rows.attributes, notify)
        notify(note(_types_note(sheet.text.path, columns, rows.attributes)))
        for doubt in (*retyped[:SHOWN_IN_FULL], *doubts(scan, rows.attributes)):
            notify(warning(f"{doubt}"))
    return rows


def _is_discrete(sheet: Sheet, name: str, words: Sequence[Word], numbers: int, retyped: list[str]) -> bool:
    texts = []
    for word in words:
        meant = number_meant(text := sheet.meaning(word.typed), Dialect.CSV)
        if meant == BAD and not re.fullmatch(rf"(?i)[+-]?inf(inity)?|{NUMBER.pattern}", text):
            texts.append(word)
        elif not math.isnan(meant):
            numbers += word.count
    count = sum(word.count for word in texts)
    if not texts or are_strays(count, numbers):
        return False
    first_words = [sheet.meaning(word.typed) for word in texts[:WORDS_SAMPLED]]
    if (doubtful := doubtful_word(first_words, count, numbers)) is not None:
        word = texts[doubtful]
        retyped.append(
            f"{sheet.text.place(word.offset)}: {quoted(name)} is read as discrete, because"
            f" {quoted(sheet.meaning(word.typed))} is not a plain number. Correct such cells"
            " if it is numeric, or confirm with --discrete."
        )
    return True


def _check_header(sheet: Sheet, attributes: Sequence[Attribute], notify: Notify) -> None:
    """Refuse a header that looks like one more case. Without numbers to go by, only warn of it."""
    used = [attribute for attribute in attributes if attribute.kind != "ignored"]
    numeric = [
        a.name == "?" or NUMBER.fullmatch(a.name.replace(",", ".")) for a in used if a.kind == "continuous"
    ]
    known = [a.name in a.values for a in used if a.kind == "discrete"]
    counting = [str(number) for number in range(len(used) + 1)]
    if [a.name for a in used] in (counting[:-1], counting[1:]):  # As pandas and its like number columns.
        return
    cause = "the first row looks like a case, not like the names of the columns"
    remedy = "Add a line above it that names the columns."
    if numeric and all(numeric) and 2 * sum(known) >= len(known):
        raise sheet.text.error(sheet.header_offset, cause, f"{remedy} If it does name them, use other names.")
    if not numeric and 2 * sum(known) > len(known):
        notify(warning(f"{sheet.text.place(sheet.header_offset)}: {cause}. {remedy}"))


def _types_note(path: str, columns: Sequence[Column], attributes: Sequence[Attribute]) -> str:
    names: dict[str, list[str]] = {"continuous": [], "discrete": [], "ignored": [], "class": []}
    for column, attribute in zip(columns, attributes, strict=True):
        names["class" if column.place == CLASS else attribute.kind].append(attribute.name)
    kinds = "; ".join(f"{kind} {quoted_list(found, 12)}" for kind, found in names.items() if found)
    return f"{path}: inferred types: {kinds}. Values and classes are in sorted order."
