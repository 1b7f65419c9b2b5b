"""New cases for a fitted model, in any form that the library takes."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import Any

import numpy as np

from c45py.api.dataset import Dataset
from c45py.api.messages import reading_files
from c45py.data.files.classified import classified
from c45py.data.files.load import find_source, read_cases, read_test
from c45py.data.files.rows import Rows
from c45py.data.frames.columns import as_frame
from c45py.data.frames.read import case_values, find_column, frame_of_table
from c45py.data.frames.targets import class_column
from c45py.data.frames.values import column_numbers
from c45py.data.read_options import ReadOptions
from c45py.data.schema import Attribute, Schema
from c45py.data.table import Floats, Table
from c45py.errors import InputError
from c45py.notices import warn


def values_to_predict(cases: Any, schema: Schema, needed: Collection[int]) -> Floats:
    """A row for each case. A table in memory may lack the attributes that are not `needed`."""
    if isinstance(cases, (str, os.PathLike)):
        with reading_files() as notify:
            return read_cases(cases, schema, notify, ReadOptions(jobs=None)).values
    if isinstance(cases, Dataset) and cases.schema.attributes == schema.attributes:
        return cases._table.values
    frame = frame_of_table(cases._table) if isinstance(cases, Dataset) else as_frame(cases)
    return case_values(frame, schema.attributes, needed, jobs=None)


def cases_with_classes(
    cases: Any, classes: Any, schema: Schema, needed: Collection[int] | None = None
) -> Table:
    """Cases to judge a model by. Unless `classes` are given apart, they are in the column `schema.target`."""
    if isinstance(cases, (str, os.PathLike)):
        with reading_files() as notify:
            return read_test(find_source(cases), schema, notify, ReadOptions(jobs=None), os.fspath(cases))
    frame = frame_of_table(cases._table) if isinstance(cases, Dataset) else as_frame(cases)
    if classes is None:
        is_dataset = isinstance(cases, Dataset)
        classes = cases.classes if is_dataset else frame.cells_of(find_column(frame, schema.target, "target"))
    target = Attribute(schema.target, "discrete", schema.classes)
    known = column_numbers(class_column(classes, frame.rows), target).astype(np.float32)
    rows = Rows([], case_values(frame, schema.attributes, needed, jobs=None), known, None)
    return classified(schema, rows, "the cases", warn)


def one_case(case: Any, schema: Schema, needed: Collection[int]) -> Floats:
    """The same for a dictionary, a list of values, or a table with one row."""
    is_list = isinstance(case, (list, tuple)) and not any(isinstance(c, dict) or np.ndim(c) for c in case)
    is_row = is_list or (isinstance(case, np.ndarray) and case.ndim == 1)
    values = values_to_predict([case] if is_row else case, schema, needed)
    if len(values) != 1:
        raise InputError(f"explain takes one case, not {len(values):,}", "Call it for each of them.")
    return values
