"""Opens a C4.5 file of cases, whose columns stand in a known order."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import filterfalse

from c45py.data.cells import cell_number, folded, match_value, value_positions
from c45py.data.files.separators import with_separator
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.files.text import Text
from c45py.data.schema import Attribute
from c45py.notices import Notify, note
from c45py.wording import quoted


def open_c45(text: Text, columns: Sequence[Attribute], notify: Notify, separator: str | None) -> Sheet:
    """The rows may lack the last of `columns`, which is the class."""
    # Where a declared value starts with a quote, quotes are plain text, as in Release 8.
    plain = any(value.startswith('"') for column in columns for value in column.values)
    widths = (len(columns) - 1, len(columns))
    sheet = Sheet(text, Dialect.C45, quotes="" if plain else '"', columns=columns)
    sheet = with_separator(sheet, separator, widths)
    if sheet.separator != "," and not (separator or sheet.start):
        name = "tabs" if sheet.separator == "\t" else "semicolons"
        notify(note(f"{text.path}: {name} are read as the separators, in place of commas."))
    for row in sheet.first_rows(1):
        if len(row.fields) in widths and _is_header(sheet, row.start, sheet.texts(row)):
            return sheet._replace(header=row)
    return sheet


def _is_header(sheet: Sheet, offset: int, texts: list[str]) -> bool:
    """Whether the row repeats the attributes' names, and is no case. A misspelt header is refused."""
    pairs = list(zip(texts, sheet.columns, strict=False))
    named = pairs[: len(sheet.columns) - 1]
    if not (other := next(filterfalse(_is_name, named), None)):
        return not all(text in column.values for text, column in pairs[len(named) :] or pairs)
    if any(_could_be_cell(text, column) for text, column in pairs):
        return False
    if any(map(_is_name, named)) or sum(column.kind == "continuous" for _, column in named) > 1:
        cause = f"the row looks like a header, but has {quoted(other[0])} for {quoted(other[1].name)}"
        raise sheet.text.error(offset, cause, "Remove the row, or spell the names as they are declared.")
    return False


def _is_name(pair: tuple[str, Attribute]) -> bool:
    return folded(pair[0]) == folded(pair[1].name)


def _could_be_cell(text: str, column: Attribute) -> bool:
    if column.kind == "continuous":
        return cell_number(text) is not None
    return text in column.values or match_value(text, value_positions(column.values))[1] != "unseen"
