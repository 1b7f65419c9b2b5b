"""New cases for a fitted model, in any form that the library takes."""

from __future__ import annotations

import os
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from c45py.api.dataset import Dataset
from c45py.data.files.load import find_source, read_cases_and_texts, read_test
from c45py.data.frames.columns import as_frame
from c45py.data.frames.from_table import frame_of_table
from c45py.data.frames.read import class_column, plan_new_cases, survey
from c45py.data.plan import class_attribute, plan_in_order
from c45py.data.read_options import ReadOptions
from c45py.data.reader import read_rows, read_test_table
from c45py.data.schema import Schema
from c45py.data.sparse import Values, as_dense
from c45py.data.table import Floats, Table
from c45py.errors import InputError, OptionError
from c45py.notices import Notify, warn


def values_to_predict(
    cases: Any, schema: Schema, needed: Collection[int] | None, of_layout: Notify = warn
) -> Values:
    """A row for each case. Only the attributes at `needed` are read, and the cases may lack the others."""
    if isinstance(cases, (str, os.PathLike)):
        table, _ = read_cases_and_texts(os.fspath(cases), schema, (), warn, ReadOptions(jobs=None), needed)
        return table.values
    if isinstance(cases, Dataset) and cases.schema.attributes == schema.attributes:
        return cases._table.values
    frame = frame_of_table(cases._table) if isinstance(cases, Dataset) else as_frame(cases)
    plan = plan_new_cases(frame, plan_in_order(schema.attributes, None), needed, of_layout)
    return read_rows(survey(frame, plan), plan, warn).values


def cases_with_classes(
    cases: Any, classes: Any, schema: Schema, needed: Collection[int] | None = None
) -> Table:
    """Cases to judge a model by. Unless `classes` are given apart, they are in the column `schema.target`."""
    if classes is not None and isinstance(cases, (str, os.PathLike, Dataset)):
        raise OptionError("a file or a Dataset holds its own classes", "Leave the classes out.")
    if isinstance(cases, (str, os.PathLike)):
        source = find_source(cases)
        path = os.fspath(cases) if os.path.isfile(cases) else source.path
        return read_test(source, schema, warn, ReadOptions(jobs=None), path, needed)
    if isinstance(cases, Dataset) and cases.schema == schema:
        return cases._table
    frame = frame_of_table(cases._table) if isinstance(cases, Dataset) else as_frame(cases)
    weights, target = None, class_attribute(schema)
    if isinstance(cases, Dataset):
        classes, weights = cases.classes, cases._table.weights
    wanted = plan_in_order(schema.attributes, target if classes is None else None)
    plan = plan_new_cases(frame, wanted, needed, warn)
    if classes is not None:
        frame, plan = frame.with_classes(*class_column(classes, frame.rows)), plan.with_class(target)
    table = read_test_table(survey(frame, plan, None, weights), plan, schema, warn)
    return replace(table, groups=cases._table.groups) if isinstance(cases, Dataset) else table


def one_case(case: Any, schema: Schema, needed: Collection[int]) -> Floats:
    """The same for a dictionary, a list of values, or a table with one row."""
    is_list = isinstance(case, (list, tuple)) and not any(isinstance(c, dict) or np.ndim(c) for c in case)
    if is_list or (isinstance(case, np.ndarray) and case.ndim == 1 and not case.dtype.names):
        values = values_to_predict([case], schema, needed, lambda _: None)  # It is meant to go by position.
    else:
        values = values_to_predict(case, schema, needed)
    if len(values) != 1:
        raise InputError(f"explain takes one case, not {len(values):,}", "Call it for each of them.")
    return as_dense(values)
