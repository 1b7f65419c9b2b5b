"""Reads tables from files of any format: to train on, to test with, or to predict."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from c45py.data import limits
from c45py.data.files.c45_file import has_other_header, open_c45
from c45py.data.files.classified import classified, without_unused_values
from c45py.data.files.names import read_names
from c45py.data.files.plans import chosen_fields, class_column, plan_by_name, plan_in_order, plan_training
from c45py.data.files.rows import Rows, read_rows
from c45py.data.files.scanner.scan import Scan
from c45py.data.files.sheet import CLASS, Column, Dialect, Sheet
from c45py.data.files.source import Format, Source, find_names, find_source, find_test, format_of
from c45py.data.files.text import Text, read_text
from c45py.data.narrow import warn_of_narrow_attributes
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.data.schema import Attribute, Schema
from c45py.data.table import NO_CLASS, Floats, Table
from c45py.errors import InputError, OptionError
from c45py.notices import Notify
from c45py.wording import quoted

__all__ = [
    "Columns",
    "Source",
    "find_source",
    "read_cases",
    "read_columns",
    "read_schema",
    "read_test",
    "read_training",
]


class Columns(NamedTuple):
    """Every column of a file, with none set apart as the class. The arrays are as in `Table`."""

    attributes: tuple[Attribute, ...]
    values: Floats
    weights: Floats | None
    relation: str | None


def read_schema(source: Source, notify: Notify, options: ReadOptions = DEFAULT_READING) -> Schema:
    """The C4.5 names file alone. An attribute declared ``discrete n`` has no values yet."""
    return read_names(find_names(source), notify)


def read_training(source: Source, notify: Notify, options: ReadOptions = DEFAULT_READING) -> Table:
    """The cases that have a class. It is in the column `target`, or else in the last."""
    target, ignore, discrete, jobs = options.target, options.ignore, options.discrete, options.jobs
    sheet, declared = _open_training(source, notify, discrete)
    names = [attribute.name for attribute in declared]
    if target is not None and source.format == "c45" and target != names[-1]:
        raise OptionError("--target does not apply to C4.5 files", "Their class is the last column.")
    field = (
        len(names) - 1 if target is None else chosen_fields([target], names, "--target", source.path).pop()
    )
    if len(names) < 2:
        raise InputError("has only one column", "It needs attributes and a class.", source.path)
    limits.check_attributes(len(names) - 1, source.path)
    rows = _read_training_rows(sheet, declared, field, ignore, discrete, notify, jobs)
    classes = rows.attributes.pop(field)
    table = classified(
        Schema(tuple(rows.attributes), classes.values, classes.name), rows, source.path, notify
    )
    if source.format == "csv" and len(table) < len(rows.values):
        table = without_unused_values(table)
    warn_of_narrow_attributes(table.schema.attributes, table.values, notify)
    return table


def read_columns(source: Source, notify: Notify, options: ReadOptions = DEFAULT_READING) -> Columns:
    """For multi-label data. A C4.5 file's class is the last column."""
    target, ignore, discrete, jobs = options.target, options.ignore, options.discrete, options.jobs
    sheet, declared = _open_training(source, notify, discrete)
    limits.check_attributes(len(declared), source.path)
    rows = _read_training_rows(sheet, declared, None, ignore, discrete, notify, jobs)
    warn_of_narrow_attributes(tuple(rows.attributes), rows.values, notify)
    return Columns(tuple(rows.attributes), rows.values, rows.weights, sheet.relation)


def read_test(
    source: Source,
    schema: Schema,
    notify: Notify,
    options: ReadOptions = DEFAULT_READING,
    path: str | None = None,
) -> Table:
    """The cases in `path`, or else in the source's own test file. They must have classes."""
    kind = source.format if path is None else format_of(path)
    path = path or find_test(source)
    sheet, columns = _open_fitted(path, kind, schema, notify)
    scan = Scan(sheet, columns, len(schema.attributes), len(columns), options.jobs)
    short = not scan.rows and {found for _, found in scan.rejects} == {len(columns) - 1}
    if all(column.place != CLASS for column in columns) or (short and sheet.dialect == Dialect.C45):
        raise sheet.text.error(
            sheet.splitter().first_row(sheet.start),
            f"the test cases lack the class column, {quoted(schema.target)}",
            f"A test needs the true classes. To classify these cases instead, use --predict {path}",
        )
    return classified(schema, _some_rows(read_rows(scan, notify, training=False), path), path, notify)


def read_cases(
    path: str | os.PathLike[str], schema: Schema, notify: Notify, options: ReadOptions = DEFAULT_READING
) -> Table:
    """Cases to predict. Those without a class get `NO_CLASS`."""
    path = os.fspath(path)
    sheet, columns = _open_fitted(path, format_of(path), schema, notify)
    short = len(columns) - (sheet.dialect == Dialect.C45)
    rows = read_rows(
        Scan(sheet, columns, len(schema.attributes), short, options.jobs), notify, training=False
    )
    classes = np.where(np.isnan(rows.classes), NO_CLASS, rows.classes).astype(np.int32)
    return Table(schema, rows.values, classes, rows.weights)


def read_cases_and_texts(
    path: str, schema: Schema, keep: Sequence[str], notify: Notify, options: ReadOptions = DEFAULT_READING
) -> tuple[Table, dict[str, list[str]]]:
    """Cases to predict and, under the file's own name for it, the text of each column in `keep`."""
    sheet, columns = _open_fitted(path, format_of(path), schema, notify)
    names = [column.attribute.name for column in columns]
    fields = [chosen_fields([name], names, "--keep", path).pop() for name in keep]
    rows = [sheet.splitter().split(start, len(names))[0] for start, _, _ in sheet.first_rows(10**9)]
    texts = {names[field]: [sheet.meaning(row[field]) for row in rows] for field in fields}
    return read_cases(path, schema, notify, options), texts


def _open_named(text: Text, kind: Format, notify: Notify) -> tuple[Sheet, list[Attribute]]:
    """The sheet and columns of a format that names them. Imported here to keep the classic start quick."""
    if kind == "arff":
        from c45py.data.files.arff import open_arff

        return open_arff(text)
    from c45py.data.files.csv.header import open_csv

    return open_csv(text, notify)


def _open_training(source: Source, notify: Notify, discrete: Sequence[str]) -> tuple[Sheet, list[Attribute]]:
    if source.format != "c45":
        return _open_named(read_text(source.path), source.format, notify)
    schema = read_schema(source, notify)
    continuous = {attribute.name for attribute in schema.attributes if attribute.kind != "discrete"}
    if continuous.intersection(discrete):
        raise OptionError("--discrete does not apply to C4.5 files", "Write 'discrete N' in the names file.")
    return open_c45(read_text(source.path), schema, notify), [*schema.attributes, class_column(schema)]


def _read_training_rows(
    sheet: Sheet,
    declared: list[Attribute],
    target: int | None,
    ignore: Sequence[str],
    discrete: Sequence[str],
    notify: Notify,
    jobs: int | None,
) -> Rows:
    names, path = [attribute.name for attribute in declared], sheet.text.path
    ignored = chosen_fields(ignore, names, "--ignore", path)
    if target in ignored:
        cause = f"{quoted(names[target])} is the class, so it cannot be ignored"
        raise OptionError(cause, "Name another class column with --target.", path)
    as_discrete = chosen_fields(discrete, names, "--discrete", path)
    columns = plan_training(declared, target, ignored, as_discrete, typed=sheet.dialect != Dialect.CSV)
    width = len(columns) - (target is not None)
    if sheet.dialect == Dialect.CSV:
        from c45py.data.files.csv.inference import read_inferred

        return _some_rows(read_inferred(sheet, columns, width, notify, jobs), path)
    if sheet.dialect == Dialect.ARFF:
        from c45py.data.files.arff import mark_omitted, warn_of_ignored

        mark_omitted(columns, declared)
        warn_of_ignored(
            [column for field, column in enumerate(columns) if field not in ignored], path, notify
        )
    return _some_rows(read_rows(Scan(sheet, columns, width, len(columns), jobs), notify, training=True), path)


def _open_fitted(path: str, kind: Format, schema: Schema, notify: Notify) -> tuple[Sheet, list[Column]]:
    """The sheet, and the plan that reads it as `schema` says."""
    text = read_text(path)
    if kind == "c45" and not has_other_header(sheet := open_c45(text, schema, notify), schema):
        return sheet, plan_in_order(schema)
    sheet, declared = _open_named(text, kind, notify)
    columns = plan_by_name([attribute.name for attribute in declared], schema, path)
    if kind == "arff":
        from c45py.data.files.arff import mark_omitted

        mark_omitted(columns, declared)
    return sheet, columns


def _some_rows(rows: Rows, path: str) -> Rows:
    if not len(rows.values):
        raise InputError("holds no cases", "Put one case on each line.", path)
    return rows
