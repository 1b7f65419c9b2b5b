"""Opens a C4.5 file of cases, whose columns stand in the schema's order."""

from __future__ import annotations

from dataclasses import replace

from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.files.text import Text
from c45py.data.schema import Schema
from c45py.data.value_order import NUMBER
from c45py.notices import Notify, note

_OTHER_SEPARATORS = {"\t": "tabs", ";": "semicolons"}
_ROWS_TO_JUDGE_BY = 10


def open_c45(text: Text, schema: Schema, notify: Notify) -> Sheet:
    """The sheet, with its separator found and any row of names passed."""
    declared = (schema.classes, *(attribute.values for attribute in schema.attributes))
    # Where a declared value starts with a quote, quotes are plain text, as in Release 8.
    quotes = not any(value.startswith('"') for values in declared for value in values)
    sheet = _with_separator(Sheet(text, Dialect.C45, quotes=quotes), len(schema.attributes), notify)
    for start, fields, end in sheet.first_rows(1):
        if _names_the_columns([sheet.meaning(field) for field in fields], schema):
            sheet.header = bytes(text.content[start:end])
    return sheet


def _with_separator(sheet: Sheet, attributes: int, notify: Notify) -> Sheet:
    def fitting_rows(candidate: Sheet) -> int:
        counts = [len(fields) for _, fields, _ in candidate.first_rows(_ROWS_TO_JUDGE_BY)]
        return sum(count > 1 and attributes <= count <= attributes + 1 for count in counts)

    if not sheet.follow_separator_line() and not fitting_rows(sheet):
        for separator, name in _OTHER_SEPARATORS.items():
            if fitting_rows(other := replace(sheet, separator=separator)):
                notify(note(f"{sheet.text.path}: {name} are read as the separators, in place of commas."))
                return other
    return sheet


def _names_the_columns(row: list[str], schema: Schema) -> bool:
    """Whether the row repeats the attributes' names, and cannot be a case."""
    attributes = schema.attributes
    if not len(attributes) <= len(row) <= len(attributes) + 1:
        return False
    pairs = list(zip(row, attributes, strict=False))
    if any(text.casefold() != attribute.name.casefold() for text, attribute in pairs):
        return False
    if len(row) > len(attributes):
        return row[-1] not in schema.classes
    return not all(text in attribute.values for text, attribute in pairs)


def has_other_header(sheet: Sheet, schema: Schema) -> bool:
    """Whether the first row names the attributes in another order or among others, as only CSV may."""
    used = [attribute for attribute in schema.attributes if attribute.kind != "ignored"]
    row = {sheet.meaning(field) for _, fields, _ in sheet.first_rows(1) for field in fields}
    if sheet.header or not all(attribute.name in row for attribute in used):
        return False
    values = {value for attribute in used for value in attribute.values}.union(schema.classes)
    return any(a.name not in values and not NUMBER.fullmatch(a.name) for a in used)
