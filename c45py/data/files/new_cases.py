"""Opens a file of cases to test or predict, and matches its columns to those of a schema."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from c45py.data.cells import NUMBER
from c45py.data.column_names import NameFinder
from c45py.data.files.arff import is_keel, open_arff
from c45py.data.files.c45_file import open_c45
from c45py.data.files.csv_file import csv_syntax, open_csv
from c45py.data.files.orange import without_flags
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.files.source import format_of, suffix_of
from c45py.data.files.survey import FileSurvey
from c45py.data.files.text import Text, read_text_or_parquet
from c45py.data.plan import (
    PASSED_OVER,
    Plan,
    class_attribute,
    only_needed,
    plan_by_name,
    plan_by_position,
    plan_in_order,
    with_spelling,
)
from c45py.data.read_options import ReadOptions
from c45py.data.reader import read_rows, read_test_table
from c45py.data.schema import Attribute, Schema, value_names
from c45py.data.survey import Rows
from c45py.data.table import Table
from c45py.notices import Notify

if TYPE_CHECKING:
    from c45py.data.files.parquet_file import ParquetFile

_ROWS_SEARCHED_FOR_HEADER = 5
_ROWS_SAMPLED_FOR_WIDTH = 10


def open_new_cases(
    path: str,
    schema: Schema,
    notify: Notify,
    options: ReadOptions,
    layout: Sequence[str] = (),
    trained_on_table: bool = False,
    needed: Collection[int] | None = None,
) -> tuple[Sheet | ParquetFile, Plan]:
    """Open a file of new cases, and plan how its fields become the schema's columns.

    Args:
        layout: The names of the training file's columns in order, which a file without names may follow.
        trained_on_table: Whether the training file was CSV or Parquet. Then a ``.test`` file may be CSV.
        needed: The positions of the only attributes that are read. A file with names may lack the others.
            None means all.
    """
    # The plan for a file whose fields stand just as the schema's columns do. It is fitted to this file below.
    wanted = plan_in_order(schema.attributes, class_attribute(schema) if schema.classes else None)
    wanted = with_spelling(wanted._replace(needed=needed), options)
    file = read_text_or_parquet(path, notify, options)
    if not isinstance(file, Text):
        return file, only_needed(plan_by_name(file.names, wanted, file.path))
    if _is_arff(path, file):
        sheet = open_arff(file)
        plan = plan_by_name(sheet.names, wanted, sheet.path)
        return sheet, only_needed(plan._replace(date_formats=sheet.date_formats))

    csv_sheet = _as_csv(path, file, wanted, options, trained_on_table)
    if csv_sheet is None:
        sheet, plan = _open_as_c45(file, wanted, layout, notify, options)
    else:
        sheet = open_csv(csv_sheet, notify, options, known_names={each.name for each in wanted.attributes})
        plan = _plan_csv(sheet, wanted, layout)
    return sheet, only_needed(plan)


def read_new_rows(file: Sheet | ParquetFile, plan: Plan, notify: Notify, options: ReadOptions) -> Rows:
    """Read the rows of a file that `open_new_cases` has opened. They may lack the class."""
    if not isinstance(file, Sheet):
        return file.rows(plan, notify, options)
    class_is_optional = file.dialect == Dialect.C45 and plan.target is not None
    return read_rows(FileSurvey(file, plan, options, class_is_optional), plan, notify)


def read_judged_cases(
    file: Sheet | ParquetFile, plan: Plan, schema: Schema, notify: Notify, options: ReadOptions
) -> Table:
    """Read the cases that have a class, from a file that `open_new_cases` has opened."""
    if not isinstance(file, Sheet):
        return file.test_table(plan, schema, notify, options)
    rows_lack_class = file.dialect == Dialect.C45 and _first_rows_have(file, plan.width)
    if rows_lack_class:  # A plan without the class gets the error that points to prediction.
        plan = plan._replace(attributes=plan.attributes[:-1], places=plan.places[:-1])
    return read_test_table(FileSurvey(file, plan, options), plan, schema, notify)


def _first_rows_have(sheet: Sheet, width: int) -> bool:
    """Whether the first cases all have exactly `width` fields."""
    cases = [row for row in sheet.first_rows(_ROWS_SAMPLED_FOR_WIDTH) if row != sheet.header]
    field_counts = {sheet.field_count(row) for row in cases}
    if field_counts != {width}:
        return False
    # A row that ends in a separator may go on in the next line.
    return len(cases[0].fields) == width


def _is_arff(path: str, text: Text) -> bool:
    """Whether a file of new cases is read as ARFF. Where its name does not tell, its content does."""
    named_format = format_of(path)
    if named_format == "csv":
        return is_keel(text)
    return named_format == "arff" or text.is_arff


def _as_csv(
    path: str, text: Text, wanted: Plan, options: ReadOptions, trained_on_table: bool
) -> Sheet | None:
    """Decide whether a file of new cases is CSV. Return its sheet if so, or None if it is a C4.5 data file.

    The suffix and the user's options on the header decide. Where they do not, a file with a header is CSV.
    """
    suffix = suffix_of(path)
    has_c45_suffix = suffix in (".data", ".test")
    if has_c45_suffix and options.header_line is not None:
        return _as_csv_if_line_is_header(text, wanted, options)
    sheet = csv_syntax(text, options)
    if format_of(path) == "csv" or options.header_line is not None:
        return sheet
    if not options.header:  # Then no header can tell, and only a .test file is taken for C4.5's.
        return None if suffix == ".test" else sheet
    may_be_c45 = has_c45_suffix and not trained_on_table
    return sheet if _has_header(sheet, wanted, may_be_c45) else None


def _as_csv_if_line_is_header(text: Text, wanted: Plan, options: ReadOptions) -> Sheet | None:
    """The text as a CSV sheet if line `options.header_line` names the model's attributes, or else None.

    The user may have meant that option for the training file alone, and not for a .data or .test file.
    """
    start = text.start_of_line(options.header_line or 1)
    if start is None or not text.line(start).strip():  # The line is missing or blank.
        return None
    sheet = csv_syntax(text, options)
    row = sheet.row_at(start)
    return sheet if row and _names_all(sheet.texts(row), wanted) else None


def _has_header(sheet: Sheet, wanted: Plan, may_be_c45: bool) -> bool:
    """Whether one of the first rows is a CSV header: one that names the attributes of the `wanted` plan.

    A C4.5 file may start with the names too, in order. So if it `may_be_c45`, such a row does not count.
    """
    if _could_be_cells(_used_names(wanted), wanted):
        return False  # A row of these names might then be a case.
    for row in sheet.first_rows(_ROWS_SEARCHED_FOR_HEADER):
        texts = sheet.texts(row)
        if _names_all(texts, wanted):
            is_c45_header = may_be_c45 and _names_in_order(texts, wanted)
            return not is_c45_header
        is_orange_header = _names_all([without_flags(text) for text in texts], wanted)
        if is_orange_header or _names_the_needed(texts, wanted):
            return True
    return False


def _used_names(wanted: Plan) -> list[str]:
    """The names of the attributes that are not ignored."""
    return [each.name for each in _without_class(wanted) if each.kind != "ignored"]


def _without_class(wanted: Plan) -> list[Attribute]:
    """The attributes of a plan that has the schema's order, without any class that follows them."""
    return wanted.attributes[: wanted.width]


def _names_all(texts: Sequence[str], wanted: Plan) -> bool:
    """Whether a row with these texts names every attribute that is not ignored."""
    finder = NameFinder(texts)
    return all(finder.find(name) is not None for name in _used_names(wanted))


def _names_the_needed(texts: Sequence[str], wanted: Plan) -> bool:
    """Whether a row with these texts names each attribute that the model needs, and so cannot be a case."""
    needed = only_needed(wanted)
    return not _could_be_cells(_used_names(needed), wanted) and _names_all(texts, needed)


def _could_be_cells(names: Sequence[str], wanted: Plan) -> bool:
    """Whether each of these names is also a number, or some attribute's value."""
    values = {value for attribute in wanted.attributes for value in attribute.values}
    return all(name in values or NUMBER.fullmatch(name) for name in names)


def _names_in_order(texts: Sequence[str], wanted: Plan) -> bool:
    """Whether these texts name the attributes in the schema's order, and at most the class too."""
    finder = NameFinder(texts)
    attributes = _without_class(wanted)
    in_order = all(finder.find(attribute.name) == field for field, attribute in enumerate(attributes))
    return in_order and len(texts) <= wanted.width + 1


def _plan_csv(sheet: Sheet, wanted: Plan, layout: Sequence[str]) -> Plan:
    """Match a CSV file's columns to the `wanted` ones: by name where there are names, or else by position.

    A file without a header that is as wide as the training file is taken to have that file's `layout`.
    """
    if sheet.header:
        if _may_be_a_case(sheet, wanted):  # Asking for every column gets the error that names the remedy.
            wanted = wanted._replace(needed=None)
        return plan_by_name(sheet.names, wanted, sheet.path)
    width = len(sheet.columns)
    # Without a header the columns are x0, x1 and so on, as the training file's may have been.
    has_trainings_names = {each.name for each in wanted.attributes} <= set(sheet.names)
    has_only_attributes = width == wanted.width
    if has_trainings_names and not has_only_attributes:
        return plan_by_name(sheet.names, wanted, sheet.path)
    if width == len(layout):
        return plan_by_name(sheet.names if has_trainings_names else layout, wanted, sheet.path)
    return plan_by_position(width, wanted, sheet.path)


def _may_be_a_case(sheet: Sheet, wanted: Plan) -> bool:
    """Whether the guessed header names none of the model's columns, and holds what a case might."""
    finder = NameFinder(sheet.names)
    names_a_column = any(finder.find(attribute.name) is not None for attribute in wanted.attributes)
    if names_a_column or not sheet.header_is_guessed:
        return False
    values = {value for attribute in wanted.attributes for value in value_names(attribute)}
    return any(name in values or name[:1].isdigit() or NUMBER.fullmatch(name) for name in sheet.names)


def _open_as_c45(
    text: Text, wanted: Plan, layout: Sequence[str], notify: Notify, options: ReadOptions
) -> tuple[Sheet, Plan]:
    """Open a C4.5 data file of new cases, and return its sheet and the plan for reading it.

    Its fields stand in the schema's order. But if the training file's `layout` is given, they stand in that
    order, unless the rows hold just the attributes.
    """
    has_class = wanted.target is not None
    # `open_c45` takes the last column for the class, so a schema without one gets a stand-in.
    columns = wanted.attributes if has_class else [*wanted.attributes, PASSED_OVER]
    sheet = open_c45(text, columns, notify, options.separator)
    if not layout or _first_rows_have(sheet, wanted.width):
        return sheet, wanted

    plan = plan_by_name(layout, wanted, text.path)
    columns = [replace(attribute, name=name) for name, attribute in zip(layout, plan.attributes, strict=True)]
    return open_c45(text, columns, notify, options.separator), plan
