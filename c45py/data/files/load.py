"""Reads tables from files of any format: to train on, to test with, or to predict."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from c45py.data import reader
from c45py.data.column_names import chosen_columns
from c45py.data.files.arff import open_arff
from c45py.data.files.c45_file import open_c45
from c45py.data.files.csv_file import check_header, csv_syntax, note_types, open_csv
from c45py.data.files.names import read_names
from c45py.data.files.new_cases import first_rows_have, open_new_cases
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.files.source import Source, find_names, find_source, find_test, format_of, suffix_of
from c45py.data.files.survey import FileSurvey
from c45py.data.files.text import read_text
from c45py.data.plan import PASSED_OVER, Plan, choose_roles, class_attribute, plan_training
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.data.schema import Attribute, Schema
from c45py.data.sparse import as_dense
from c45py.data.survey import Rows
from c45py.data.table import NO_CLASS, Table
from c45py.errors import InputError, OptionError
from c45py.notices import Notice, Notify, note, warning
from c45py.phrases import parameter
from c45py.wording import quoted_list

__all__ = ["Source", "find_source"]


def read_schema(source: Source, notify: Notify, options: ReadOptions = DEFAULT_READING) -> Schema:
    """The C4.5 names file alone. An attribute declared ``discrete n`` has no values yet."""
    return read_names(read_text(find_names(source), notify, options.encoding), notify)


def read_training(source: Source, notify: Notify, options: ReadOptions = DEFAULT_READING) -> Table:
    """The cases that have a class."""
    sheet = open_training(source, notify, options)
    return reader.training_table(read_sheet(sheet, notify, options, has_class=True), notify)


def read_test(
    source: Source,
    schema: Schema,
    notify: Notify,
    options: ReadOptions = DEFAULT_READING,
    path: str | None = None,
) -> Table:
    """The cases in `path`, or else in the source's own test file. Classes that `schema` lacks are added."""
    path, layout = path or find_test(source), []
    if source.format == "csv" != format_of(path) and options.target and source.path not in ("-", path):
        layout = open_training(source, lambda _: None, options).names
    sheet, plan = open_new_cases(path, schema, notify, options, layout, like_csv=source.format == "csv")
    if sheet.dialect == Dialect.C45 and first_rows_have(sheet, plan.width):
        plan = plan._replace(attributes=plan.attributes[:-1], places=plan.places[:-1])
    return reader.read_test_table(FileSurvey(sheet, plan, options.jobs), plan, schema, notify)


def read_cases_and_texts(
    path: str, schema: Schema, keep: Sequence[str], notify: Notify, options: ReadOptions = DEFAULT_READING
) -> tuple[Table, dict[str, list[str]]]:
    """Cases to predict, which may have `NO_CLASS`, and the text of each column in `keep`, by its own name."""
    sheet, plan = open_new_cases(path, schema, notify, options)
    kept = chosen_columns(keep, sheet.names, "keep", sheet.text.path)
    surveyor = partial(FileSurvey, sheet, jobs=options.jobs, optional=sheet.dialect == Dialect.C45)
    *_, values, classes, weights = reader.read_rows(surveyor(plan), plan, notify)
    table = Table(schema, values, np.nan_to_num(classes, nan=NO_CLASS).astype(np.int32), weights)
    return table, {sheet.columns[field].name: _texts(surveyor, len(plan.attributes), field) for field in kept}


def open_training(source: Source, notify: Notify, options: ReadOptions) -> Sheet:
    if source.format == "c45":
        schema = read_schema(source, notify, options)
        text = read_text(source.path, notify, options.encoding)
        return open_c45(text, [*schema.attributes, class_attribute(schema)], notify, options.separator)
    text = read_text(source.path, notify, options.encoding)
    if source.format == "arff" or (source.path == "-" and text.is_arff):
        return open_arff(text)
    if suffix_of(source.path) == ".data":
        notify(note(f"there is no {source.stem}.names, so {source.path} is read as CSV."))
    sheet = open_csv(csv_syntax(text, options), notify, options)
    if len(sheet.columns) < 2:
        remedy = "If blanks separate its columns, give " + parameter("separator", "space") + "."
        raise InputError("has only one column", remedy, text.path)
    return sheet


def read_sheet(sheet: Sheet, notify: Notify, options: ReadOptions, has_class: bool) -> Rows:
    """Training cases. Those of several labels have no class."""
    path, columns = sheet.text.path, sheet.columns
    roles = choose_roles(sheet.names, options, has_class, path)
    if sheet.dialect == Dialect.C45:
        if roles["target"] - {len(columns) - 1}:
            remedy = "Their class is the last column."
            raise OptionError(parameter("target") + " does not apply to C4.5 files", remedy)
        for kind in ("discrete", "continuous"):
            if any(columns[field].kind != kind for field in roles[kind]):
                raise OptionError(parameter(kind) + " does not apply to C4.5 files", "Change the names file.")
    unread = {field for field, column in enumerate(columns) if column.kind == "ignored"}
    untyped = set(range(len(columns))) - unread if sheet.dialect == Dialect.CSV else set()
    plan = plan_training(columns, untyped, roles, path)
    if sheet.dialect == Dialect.ARFF and (passed := sorted(unread.difference(*roles.values()))):
        text = f"string and date attributes are ignored: {quoted_list([columns[f].name for f in passed])}."
        notify(warning(f"{path}: {text} " + parameter("discrete") + " keeps one."))
    held: list[Notice] = []  # They would only distract from an error in the header.
    rows = reader.read_training_rows(partial(FileSurvey, sheet, jobs=options.jobs), plan, held.append)
    if sheet.dialect == Dialect.CSV:
        check_header(sheet, rows, notify)
        note_types(rows, notify)
    for notice in held:
        notify(notice)
    return rows


def _texts(surveyor: reader.Surveyor, width: int, field: int) -> list[str]:
    """One field's text in each row."""
    attributes, places = [PASSED_OVER] * width, np.zeros(width, np.int32)
    attributes[field] = Attribute("", "discrete")
    survey = surveyor(Plan(attributes, places, 1))
    texts = ["?" if entry.cell is None else entry.cell for entry in survey.tallies.get(field, [()])[0]]
    # A row that ends before this field keeps its 0, and so gets the empty text.
    cells = survey.filled({field: list(range(1, len(texts) + 1))}, [], lambda _: None).values
    return list(np.array(["", *texts], object)[as_dense(cells)[:, 0].astype(np.intp)])
