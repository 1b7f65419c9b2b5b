"""Opens a file of cases to test or predict, and matches its columns to those of a schema."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from c45py.data.cells import NUMBER
from c45py.data.column_names import NameFinder
from c45py.data.files.arff import open_arff
from c45py.data.files.c45_file import open_c45
from c45py.data.files.csv_file import csv_syntax, open_csv
from c45py.data.files.sheet import Sheet
from c45py.data.files.source import format_of, suffix_of
from c45py.data.files.text import read_text
from c45py.data.plan import PASSED_OVER, Plan, class_attribute, plan_by_name, plan_by_position, plan_in_order
from c45py.data.read_options import ReadOptions
from c45py.data.schema import Schema
from c45py.notices import Notify


def open_new_cases(
    path: str,
    schema: Schema,
    notify: Notify,
    options: ReadOptions,
    layout: Sequence[str] = (),
    like_csv: bool = False,
) -> tuple[Sheet, Plan]:
    """A file without names may have the training file's columns, which `layout` names."""
    wanted = plan_in_order(schema.attributes, class_attribute(schema) if schema.classes else None)
    text, kind, suffix = read_text(path, notify, options.encoding), format_of(path), suffix_of(path)
    if kind == "arff" or (kind == "c45" and text.is_arff):
        sheet = open_arff(text)
        return sheet, plan_by_name(sheet.names, wanted, text.path)
    sheet, is_classic = csv_syntax(text, options), suffix in (".data", ".test") and not like_csv
    if kind == "csv" or (_has_header(sheet, wanted, is_classic) if options.header else suffix != ".test"):
        sheet = open_csv(sheet, notify, options)
        width, has_names = len(sheet.columns), {each.name for each in wanted.attributes} <= set(sheet.names)
        if sheet.header or (has_names and width != wanted.width) or width == len(layout):
            names = sheet.names if sheet.header or has_names else layout
            return sheet, plan_by_name(names, wanted, text.path)
        return sheet, plan_by_position(width, wanted, text.path)
    columns = wanted.attributes if wanted.target is not None else [*wanted.attributes, PASSED_OVER]
    sheet = open_c45(text, columns, notify, options.separator)
    if not layout or first_rows_have(sheet, wanted.width):
        return sheet, wanted
    plan = plan_by_name(layout, wanted, text.path)
    columns = [replace(attribute, name=name) for name, attribute in zip(layout, plan.attributes, strict=True)]
    return open_c45(text, columns, notify, options.separator), plan


def first_rows_have(sheet: Sheet, width: int) -> bool:
    """Whether the first cases all have `width` fields. One that ends in a separator may have more."""
    rows = [row for row in sheet.first_rows(10) if row != sheet.header]
    widths = {len(sheet.splitter().split(row.start, width + 1)[0]) for row in rows}
    return widths == {width} and len(rows[0].fields) == width


def _has_header(sheet: Sheet, wanted: Plan, is_classic: bool) -> bool:
    """Whether one of the first rows is a CSV header. A C4.5 file may start with the names too, in order."""
    attributes = wanted.attributes[: wanted.width]
    used = [attribute.name for attribute in attributes if attribute.kind != "ignored"]
    values = {value for attribute in wanted.attributes for value in attribute.values}
    if all(name in values or NUMBER.fullmatch(name) for name in used):
        return False
    for row in sheet.first_rows(5):
        if None not in map(find := NameFinder(sheet.texts(row)).find, used):
            in_order = all(find(attribute.name) == field for field, attribute in enumerate(attributes))
            return not (is_classic and in_order and len(row.fields) <= wanted.width + 1)
    return False
