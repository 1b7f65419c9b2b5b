"""Reads tables from files of any format: to train on, to test with, or to predict.

The code for new cases is imported only when it is used, so that a plain run starts quickly.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from c45py.data import reader
from c45py.data.column_names import NameFinder, chosen_columns
from c45py.data.files.declared_roles import with_declared_roles
from c45py.data.files.sheet import Sheet
from c45py.data.files.source import STANDARD_INPUT, Source, find_source, find_test, format_of
from c45py.data.files.survey import field_texts
from c45py.data.files.training import open_training, read_schema, read_sheet
from c45py.data.plan import with_weights
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.data.schema import Schema
from c45py.data.table import NO_CLASS, Table
from c45py.notices import Notify

__all__ = [
    "Source",
    "find_source",
    "open_training",
    "read_again",
    "read_cases_and_texts",
    "read_schema",
    "read_sheet",
    "read_test",
    "read_training",
]


def read_training(source: Source, notify: Notify, options: ReadOptions = DEFAULT_READING) -> Table:
    """Read the source's training cases. Those that have no class are skipped."""
    file = open_training(source, notify, options)
    return reader.training_table(read_sheet(file, notify, options, has_class=True), notify)


def read_test(
    source: Source,
    schema: Schema,
    notify: Notify,
    options: ReadOptions = DEFAULT_READING,
    path: str | None = None,
    needed: Collection[int] | None = None,
) -> Table:
    """Read the cases in `path`, or else in the source's test file. Classes that `schema` lacks are added.

    Only the attributes at the positions in `needed` are read, and None means all. If the file has the
    column that `options.groups` names, the table keeps its cells in `Table.identities`.
    """
    from c45py.data.files.new_cases import open_new_cases, read_judged_cases

    path = path or find_test(source)
    layout = _training_layout(source, path, options)
    file, plan = open_new_cases(path, schema, notify, options, layout, source.is_bare_table, needed)
    group_field = NameFinder(file.names).find(options.groups) if options.groups else None
    if group_field is not None:
        plan = plan._replace(identified={group_field})
    return read_judged_cases(file, plan, schema, notify, options)


def read_again(source: Source, schema: Schema, notify: Notify, options: ReadOptions) -> Table:
    """Read the source's training cases by the `schema` that they once gave, with any column of weights."""
    from c45py.data.files.new_cases import open_new_cases, read_judged_cases

    file, plan = open_new_cases(source.path, schema, notify, options, trained_on_table=source.is_bare_table)
    flagged_field = file.roles.weights  # The column that the file itself flags as the weights, if any.
    # A schema keeps the column that weighted its cases as an ignored attribute.
    may_have_given_weights = flagged_field is not None and plan.attributes[flagged_field].kind == "ignored"
    if may_have_given_weights:
        options = with_declared_roles(options._replace(target=schema.target), file, has_class=True)
    if options.weights:
        (field,) = chosen_columns(options.weights, file.names, "weights", file.path)
        plan = with_weights(plan, field, file.names[field])
    return read_judged_cases(file, plan, schema, notify, options)


def _training_layout(source: Source, test_path: str, options: ReadOptions) -> list[str]:
    """The names of the training file's columns in order, for a test file that may have no names of its own.

    It is empty unless the user chose the class column. Otherwise the class is last, as in the schema.
    """
    test_may_lack_names = source.is_bare_table and format_of(test_path) not in ("csv", "parquet")
    can_open_again = source.path not in (STANDARD_INPUT, test_path)
    if options.target and test_may_lack_names and can_open_again:
        return open_training(source, lambda _notice: None, options).names
    return []


def read_cases_and_texts(
    path: str,
    schema: Schema,
    keep: Sequence[str],
    notify: Notify,
    options: ReadOptions = DEFAULT_READING,
    needed: Collection[int] | None = None,
) -> tuple[Table, dict[str, list[str]]]:
    """Read cases to predict, which may have `NO_CLASS`, and the texts of the columns in `keep`, by name.

    Only the attributes at the positions in `needed` are read, and None means all.
    """
    from c45py.data.files.new_cases import open_new_cases, read_new_rows

    file, plan = open_new_cases(path, schema, notify, options, needed=needed)
    names = file.names
    kept_fields = chosen_columns(keep, names, "keep", file.path)
    rows = read_new_rows(file, plan, notify, options)
    classes = np.nan_to_num(rows.classes, nan=NO_CLASS).astype(np.int32)

    texts = {}
    for field in kept_fields:
        if isinstance(file, Sheet):
            texts[names[field]] = field_texts(file, field, len(plan.attributes), options)
        else:
            texts[names[field]] = file.texts(field)
    return Table(schema, rows.values, classes, rows.weights), texts
