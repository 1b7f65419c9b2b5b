"""Reads cases from arrays, sparse matrices, data frames and records."""

from __future__ import annotations

import functools
import numbers
from collections.abc import Collection
from typing import Any

import numpy as np

from c45py.data.cells import cell_number, is_unknown, value_name
from c45py.data.column_names import default_names
from c45py.data.frames.columns import Frame
from c45py.data.frames.series import Column, as_column, is_sparse, wrong_type
from c45py.data.frames.survey import FrameSurvey, SparseSurvey
from c45py.data.limits import check_cases
from c45py.data.meanings import checked_values
from c45py.data.plan import Plan, choose_roles, plan_by_name, plan_by_position, plan_training
from c45py.data.read_options import ReadOptions
from c45py.data.reader import read_training_rows
from c45py.data.schema import Attribute
from c45py.data.sparse import as_dense, take_columns
from c45py.data.survey import Rows, Survey
from c45py.data.table import Floats, Table
from c45py.errors import InputError
from c45py.notices import Notify, warning
from c45py.phrases import parameter

Classes = tuple[str, Column] | bool
"""A `class_column`, or whether one of the frame's own columns is the class."""


def class_column(classes: Any, rows: int) -> tuple[str, Column]:
    """The name of a series of classes, and its cells as a column with levels."""
    name = own if isinstance(own := getattr(classes, "name", None), str) and own else "class"
    column = as_column(classes, name).with_levels()
    if (count := len(column.cells)) != rows:
        raise InputError(f"there are {rows:,} cases but {count:,} classes", "Give each case one class.")
    return name, column


def check_classes(name: str, column: Column) -> None:
    for level in () if column.discrete else column.with_levels().levels or ():
        if isinstance(level, numbers.Real) and level % 1:
            cause = f"Unknown label type: {name!r} is continuous, with values such as {level}"
            remedy = "C4.5 predicts classes. Group the numbers, give them as text, or give another "
            raise InputError(cause, remedy + parameter("target") + ".")


def survey(frame: Frame, plan: Plan, jobs: int | None = None, weights: Floats | None = None) -> Survey:
    return (SparseSurvey if is_sparse(frame.matrix) else FrameSurvey)(frame, plan, jobs, weights)


def training_rows(
    frame: Frame, classes: Classes, options: ReadOptions, weights: Floats | None, notify: Notify
) -> Rows:
    shape = (frame.rows, len(frame.names))
    for count, what, remedy in zip(shape, ("sample", "feature"), ("a case", "an attribute"), strict=True):
        if not count:  # In scikit-learn's words, which its checks look for.
            cause = f"found 0 {what}(s) (shape={shape}) while a minimum of 1 is required."
            raise InputError(cause, f"Give {remedy} to learn from.")
    check_cases(frame.rows)
    roles = choose_roles(frame.names, options, classes is True, None)
    frame = frame._replace(column=functools.cache(frame.column))
    if isinstance(classes, tuple):
        frame, roles["target"] = frame.with_classes(*classes), {len(frame.names)}
    for field in roles["target"]:
        check_classes(frame.names[field], frame.column(field))
    in_matrix = 0 if frame.matrix is None else frame.matrix.shape[1]
    truths = ("False", "True") if in_matrix and frame.matrix.dtype.kind == "b" else ()
    declared = [Attribute(name, "discrete" if truths else "continuous", truths) for name in frame.names]
    untyped = set()
    for field in sorted(set(range(in_matrix, len(declared))) - roles["ignore"]):
        column = frame.column(field)
        is_discrete = field in roles["target"] or field in roles["discrete"]
        declared[field] = _declared(frame.names[field], column, is_discrete)
        if not column.lists_values and (frame.named or column.levels is not None):
            untyped.add(field)
            if column.discrete:
                roles["discrete"].add(field)
    surveyor = functools.partial(survey, frame, jobs=options.jobs, weights=weights)
    return read_training_rows(surveyor, plan_training(declared, untyped, roles, None), notify)


def _declared(name: str, column: Column, is_discrete: bool) -> Attribute:
    """A declared category is a value even if it is empty, or if no case has it."""
    levels = column.levels or ()
    if column.is_temporal and not is_discrete:
        raise wrong_type(name, column.cells.dtype.name)
    if column.lists_values:
        values = dict.fromkeys(value_name(each) for each in levels if each == "" or not is_unknown(each))
        return Attribute(name, "discrete", checked_values(tuple(values), f"values of {name!r}"))
    for level in () if is_discrete or column.discrete else levels:
        if not isinstance(level, (str, bytes)) and cell_number(level) is None:
            raise wrong_type(name, type(level).__name__)
    return Attribute(name, "continuous" if column.levels is None else "discrete")


def plan_new_cases(frame: Frame, wanted: Plan, needed: Collection[int] | None, notify: Notify) -> Plan:
    """A frame with names must have the attributes at `needed`, by default all. Others go by position."""
    names = [attribute.name for attribute in wanted.attributes[: wanted.width]]
    fitted_unnamed = set(names) <= set(default_names(len(names) + 1))
    if frame.named and not (fitted_unnamed and set(names).isdisjoint(frame.names)):
        return plan_by_name(frame.names, wanted, None, needed)
    plan = plan_by_position(len(frame.names), wanted, None)
    if not fitted_unnamed:
        notify(warning("unlike training's, the cases have no column names, so they are matched by position."))
    return plan


def frame_of_table(table: Table) -> Frame:
    """`table`'s attributes as columns, so that they can be matched to another schema."""
    used = [(at, each) for at, each in enumerate(table.schema.attributes) if each.kind != "ignored"]

    def column(position: int) -> Column:
        at, attribute = used[position]
        cells = as_dense(take_columns(table.values, [at]))[:, 0]
        if attribute.kind == "continuous":
            return Column(cells)
        return Column(np.nan_to_num(cells, nan=-1).astype(np.int32), attribute.values)

    return Frame(len(table), [attribute.name for _, attribute in used], True, column)
