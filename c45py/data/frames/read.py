"""Reads cases from arrays, sparse matrices, data frames and records."""

from __future__ import annotations

import functools
import numbers
from collections.abc import Collection
from typing import Any

from c45py.data.cells import cell_number, is_unknown, value_name
from c45py.data.column_names import default_names
from c45py.data.date_columns import fits_pattern, is_temporal_object
from c45py.data.frames.columns import Frame, collected
from c45py.data.frames.series import BOOLEAN_KIND, Column, as_column, is_sparse, wrong_type
from c45py.data.frames.sparse_survey import SparseSurvey
from c45py.data.frames.survey import FrameSurvey
from c45py.data.limits import check_cases, checked_values
from c45py.data.plan import (
    Plan,
    Roles,
    choose_roles,
    only_needed,
    plan_by_name,
    plan_by_position,
    plan_training,
)
from c45py.data.read_options import ReadOptions
from c45py.data.reader import read_training_rows
from c45py.data.schema import Attribute
from c45py.data.spelling import checked_spelling
from c45py.data.survey import Rows, Survey
from c45py.data.table import Floats
from c45py.errors import InputError
from c45py.notices import Notify, warning
from c45py.phrases import parameter

Classes = tuple[str, Column] | bool
"""A `class_column`, or whether one of the frame's own columns is the class."""


def class_column(classes: Any, rows: int) -> tuple[str, Column]:
    """The name of a series of classes, and its cells as positions among its distinct classes.

    It is refused unless it has a class for each of the `rows` cases.
    """
    classes = collected(classes)
    own_name = getattr(classes, "name", None)
    name = own_name if isinstance(own_name, str) and own_name else "class"
    column = as_column(classes, name).with_levels()
    if len(column.cells) != rows:
        cause = f"there are {rows:,} cases but {len(column.cells):,} classes"
        raise InputError(cause, "Give each case one class.")
    return name, column


def check_classes(name: str, column: Column) -> None:
    """Refuses a column of classes that holds fractions, unless its type says that it is discrete."""
    if column.discrete:
        return
    for level in column.with_levels().levels or ():
        is_fraction = isinstance(level, numbers.Real) and level % 1 != 0
        if is_fraction:
            cause = f"Unknown label type: {name!r} is continuous, with values such as {level}"
            remedy = "C4.5 predicts classes. Group the numbers, give them as text, or give another "
            raise InputError(cause, remedy + parameter("target") + ".")


def survey(frame: Frame, plan: Plan, jobs: int | None = None, weights: Floats | None = None) -> Survey:
    """Finds the distinct cells of each column that `plan` reads. `weights` are the cases' own."""
    if is_sparse(frame.matrix):
        return SparseSurvey(frame, plan, jobs, weights)
    return FrameSurvey(frame, plan, jobs, weights)


def training_rows(
    frame: Frame, classes: Classes, options: ReadOptions, weights: Floats | None, notify: Notify
) -> Rows:
    """Reads a frame of training cases.

    `classes` is the name and the column of classes that are given apart from the frame. Or it is True if
    one of the frame's own columns is the class, or False if the cases have none.
    """
    _check_size(frame)
    roles = choose_roles(frame.names, options, has_class=classes is True, path=None)
    frame = frame._replace(column=functools.cache(frame.column))  # Each column is converted only once.
    if isinstance(classes, tuple):  # They become one more column, the last.
        class_name, class_cells = classes
        roles.target = {len(frame.names)}
        frame = frame.with_classes(class_name, class_cells)
    for field in roles.target:
        check_classes(frame.names[field], frame.column(field))

    declared, untyped = _declarations(frame, roles, checked_spelling(options).date_format)
    plan = plan_training(declared, untyped, roles, None, options)
    survey_by_plan = functools.partial(survey, frame, jobs=options.jobs, weights=weights)
    return read_training_rows(survey_by_plan, plan, notify)


def _check_size(frame: Frame) -> None:
    """Refuses a frame with no rows, no columns or too many rows. The words are those of scikit-learn."""
    rest = f"(shape={(frame.rows, len(frame.names))}) while a minimum of 1 is required."
    if not frame.rows:
        raise InputError(f"found 0 sample(s) {rest}", "Give a case to learn from.")
    if not frame.names:
        raise InputError(f"found 0 feature(s) {rest}", "Give an attribute to learn from.")
    check_cases(frame.rows)


def _declarations(frame: Frame, roles: Roles, date_format: str) -> tuple[list[Attribute], set[int]]:
    """The attributes that the frame's own types declare, and the fields whose cells may say otherwise.

    It changes `roles`: a column whose type is discrete, but lists no values, joins `roles.discrete`.
    """
    matrix_width = 0 if frame.matrix is None else frame.matrix.shape[1]
    holds_truths = matrix_width > 0 and frame.matrix.dtype.kind == BOOLEAN_KIND
    if holds_truths:
        declared = [Attribute(name, "discrete", ("False", "True")) for name in frame.names]
    else:
        declared = [Attribute(name, "continuous") for name in frame.names]

    # The columns of a matrix all have its one type. Each of the others has to be looked at.
    untyped = set()
    for field in sorted(set(range(matrix_width, len(declared))) - roles.ignore):
        column = frame.column(field)
        is_called_discrete = field in roles.target or field in roles.discrete or field in roles.ordered
        declared[field] = _declared(frame.names[field], column, column.discrete or is_called_discrete)
        is_unnamed_numbers = not frame.named and column.levels is None and not column.is_temporal
        type_is_settled = column.lists_values or is_unnamed_numbers
        if type_is_settled:
            continue
        untyped.add(field)
        if column.discrete and not _may_be_dates(column, date_format):
            roles.discrete.add(field)
    return declared, untyped


def _may_be_dates(column: Column, date_format: str) -> bool:
    """Whether a column of codes, such as "20230504", starts with one that the user's pattern reads."""
    if not date_format or not column.levels:
        return False
    return fits_pattern(column.levels[0], date_format)


def _declared(name: str, column: Column, is_discrete: bool) -> Attribute:
    """The attribute that a column's type declares: continuous for numbers and dates, or else discrete.

    Objects other than texts, numbers, dates and times are refused, unless the column `is_discrete` for sure.
    """
    if column.levels is None:
        return Attribute(name, "continuous")
    if column.lists_values:
        # A declared category is a value even if it is empty, or if no case has it.
        names = [value_name(level) for level in column.levels if level == "" or not is_unknown(level)]
        distinct_names = tuple(dict.fromkeys(names))
        return Attribute(name, "discrete", checked_values(distinct_names, f"values of {name!r}"))
    if not is_discrete:
        for level in column.levels:
            if not _is_readable(level):
                raise wrong_type(name, type(level).__name__)
    return Attribute(name, "discrete")


def _is_readable(cell: Any) -> bool:
    """Whether `cell` is a text, a number, a date or a time."""
    return isinstance(cell, (str, bytes)) or is_temporal_object(cell) or cell_number(cell) is not None


def plan_new_cases(frame: Frame, wanted: Plan, needed: Collection[int] | None, notify: Notify) -> Plan:
    """Matches a frame's columns to a model's attributes: by name if both have names, or else by position.

    Only the attributes at `needed` are read, and a frame with names may lack the others. None means all.
    """
    wanted = wanted._replace(needed=needed)
    names = {attribute.name for attribute in wanted.attributes[: wanted.width]}
    # Training without names called its columns x0, x1 and so on. One of those may have been the class.
    was_fitted_unnamed = names <= set(default_names(wanted.width + 1))
    has_foreign_names = was_fitted_unnamed and names.isdisjoint(frame.names)
    if frame.named and not has_foreign_names:
        return only_needed(plan_by_name(frame.names, wanted, None))
    plan = plan_by_position(len(frame.names), wanted, None)
    if not was_fitted_unnamed:
        notify(warning("unlike training's, the cases have no column names, so they are matched by position."))
    return only_needed(plan)
