"""Opens a file of training cases, settles what becomes of each column, and reads its rows."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from c45py.data import reader
from c45py.data.files.c45_file import open_c45
from c45py.data.files.declared_roles import with_declared_roles
from c45py.data.files.names import read_names
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.files.source import Source, find_names
from c45py.data.files.survey import FileSurvey
from c45py.data.files.text import read_text
from c45py.data.plan import CLASS, Plan, Roles, choose_roles, class_attribute, plan_training
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.data.schema import Schema
from c45py.data.survey import MOST_NAMED, Rows
from c45py.errors import OptionError
from c45py.notices import Notice, Notify, note, warning
from c45py.phrases import parameter
from c45py.wording import quoted_list

if TYPE_CHECKING:
    from c45py.data.files.parquet_file import ParquetFile

_NAMES_IN_NOTE = 12
_HEADING_OF_MEASURE = {
    "amount": "amounts",
    "date": "dates",
    "timestamp": "timestamps",
    "time": "times",
    "duration": "durations",
    "level": "ordered",
}
_TYPE_HEADINGS = ("continuous", *_HEADING_OF_MEASURE.values(), "discrete", "ignored", "class")


def read_schema(source: Source, notify: Notify, options: ReadOptions = DEFAULT_READING) -> Schema:
    """Read the source's C4.5 names file alone. An attribute declared ``discrete n`` has no values yet."""
    return read_names(read_text(find_names(source), notify, options.encoding), notify)


def open_training(source: Source, notify: Notify, options: ReadOptions) -> Sheet | ParquetFile:
    """Open the source's training file, and find its columns. Its cases are not read yet."""
    if source.format == "c45":
        schema = read_schema(source, notify, options)
        text = read_text(source.path, notify, options.encoding)
        return open_c45(text, [*schema.attributes, class_attribute(schema)], notify, options.separator)

    from c45py.data.files.table_file import open_table  # A run on C4.5 files starts faster without it.

    return open_table(source, notify, options)


def read_sheet(file: Sheet | ParquetFile, notify: Notify, options: ReadOptions, has_class: bool) -> Rows:
    """Read the rows of an open training file. `has_class` is false for cases with several labels instead."""
    options = with_declared_roles(options, file, has_class)
    # Notices about the cells wait until the header has passed, as they would distract from an error in it.
    held: list[Notice] = []
    if isinstance(file, Sheet):
        plan = _plan(file, notify, options, has_class)
        survey_by_plan = partial(FileSurvey, file, options=options)
        rows = reader.read_training_rows(survey_by_plan, plan, held.append)
        if file.dialect == Dialect.CSV:
            from c45py.data.files.header_doubts import check_header  # C4.5 files have no header.

            check_header(file, rows, notify)
            _note_types(rows, notify, " Values and classes are in sorted order.")
    else:
        rows = file.training_rows(held.append, options, has_class)
        _note_types(rows, notify)
    for notice in held:
        notify(notice)
    return rows


def _plan(sheet: Sheet, notify: Notify, options: ReadOptions, has_class: bool) -> Plan:
    """Settle what becomes of each of the sheet's columns in training, by its declarations and the options."""
    roles = choose_roles(sheet.names, options, has_class, sheet.path)
    if sheet.dialect == Dialect.C45:
        _check_c45_roles(sheet, roles)
    plan = plan_training(sheet.columns, _untyped_fields(sheet), roles, sheet.path, options)
    if sheet.dialect == Dialect.ARFF:
        _warn_of_unread_columns(sheet, roles, notify)
    return plan._replace(date_formats=sheet.date_formats)


def _untyped_fields(sheet: Sheet) -> set[int]:
    """The fields whose cells must decide their type: a CSV file's, unless ignored or with listed values."""
    if sheet.dialect != Dialect.CSV:
        return set()
    columns = enumerate(sheet.columns)
    return {field for field, column in columns if column.kind != "ignored" and not column.values}


def _check_c45_roles(sheet: Sheet, roles: Roles) -> None:
    """Refuse options that contradict a names file."""
    last_field = len(sheet.columns) - 1
    names_another_class = bool(roles.target - {last_field})
    if names_another_class:
        remedy = "Their class is the last column."
        raise OptionError(parameter("target") + " does not apply to C4.5 files", remedy)
    for kind in ("discrete", "continuous"):
        fields_called_so = getattr(roles, kind)
        if any(sheet.columns[field].kind != kind for field in fields_called_so):
            raise OptionError(parameter(kind) + " does not apply to C4.5 files", "Change the names file.")
    if roles.ordered:
        remedy = "Write the levels as numbers, and declare the attribute continuous. Or give a CSV file."
        raise OptionError(parameter("ordered") + " does not apply to C4.5 files", remedy)


def _warn_of_unread_columns(sheet: Sheet, roles: Roles, notify: Notify) -> None:
    """Warn of an ARFF file's string and date columns, except for those that an option names."""
    named_by_option = roles.named
    unread = [
        column.name
        for field, column in enumerate(sheet.columns)
        if column.kind == "ignored" and field not in named_by_option
    ]
    if unread:
        cause = f"string and date attributes are ignored: {quoted_list(unread, MOST_NAMED)}."
        remedy = parameter("discrete") + " keeps one as labels, and " + parameter("continuous") + " as dates."
        notify(warning(f"{sheet.path}: {cause} " + remedy))


def _note_types(rows: Rows, notify: Notify, closing: str = "") -> None:
    """Give one note that lists the columns of each type, and then says `closing`."""
    names: dict[str, list[str]] = {heading: [] for heading in _TYPE_HEADINGS}
    for attribute, place in zip(rows.plan.attributes, rows.plan.places.tolist(), strict=True):
        heading = _HEADING_OF_MEASURE.get(attribute.notation.measure, attribute.kind)
        names["class" if place == CLASS else heading].append(attribute.name)
    lists = [f"{kind} {quoted_list(found, _NAMES_IN_NOTE)}" for kind, found in names.items() if found]
    notify(note(f"{rows.path}: inferred types: {'; '.join(lists)}.{closing}"))
