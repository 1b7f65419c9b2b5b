"""Reads any source by a plan: surveys it, types its columns, gives its cells their meanings, makes a table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from c45py.data.cells import value_name
from c45py.data.column_types import infer_type
from c45py.data.limits import MAX_VALUES
from c45py.data.meanings import Meanings, new_values
from c45py.data.plan import CLASS, Plan
from c45py.data.schema import Attribute, Schema
from c45py.data.sparse import Values, as_dense, take_columns
from c45py.data.survey import SHOWN_IN_FULL, Cases, Problem, Survey, Tally
from c45py.data.suspicions import suspicions
from c45py.data.table import Floats, Table
from c45py.data.weights import checked_weights
from c45py.errors import InputError
from c45py.notices import Notice, Notify, warning
from c45py.phrases import parameter
from c45py.wording import count_of, quoted, quoted_list

Surveyor = Callable[[Plan], Survey]


class Rows(NamedTuple):
    plan: Plan
    """With the types and the values that the cells gave."""
    values: Values
    classes: Floats
    weights: Floats | None


def read_training_rows(surveyor: Surveyor, plan: Plan, notify: Notify) -> Rows:
    """Surveys as if untyped columns held numbers, and again only if one that does is discrete after all."""
    survey = surveyor(plan)
    plan, retyped = _typed(survey, plan)
    if any(survey.tallies[field].numbers for field in plan.collected & survey.tallies.keys()):
        del survey
        survey = surveyor(plan)
    if not survey.rows:
        survey.cases({}, [], notify)  # Rows of the wrong shape are the likelier fault.
        raise InputError("holds no cases", "Put one case on each line.", survey.path)
    plan, cases = _read(survey, plan, notify, training=True)
    for notice in retyped[:SHOWN_IN_FULL]:
        notify(notice)
    for text in suspicions(survey, plan, cases.values):
        notify(warning(survey.place() + text))
    if plan.weights is None:
        return Rows(plan, *cases)
    attributes = list(plan.attributes)
    attributes[plan.weights] = Attribute(attributes[plan.weights].name, "ignored")
    return Rows(
        plan._replace(attributes=attributes), cases.values, cases.classes, _weights(survey, plan, cases)
    )


def read_new_rows(surveyor: Surveyor, plan: Plan, notify: Notify) -> Rows:
    """Cases under a schema that exists."""
    plan, cases = _read(surveyor(plan), plan, notify, training=False)
    return Rows(plan, *cases)


def training_table(rows: Rows, path: str | None, notify: Notify) -> Table:
    """The rows that have a class."""
    attributes, field = list(rows.plan.attributes), rows.plan.target or 0
    target = attributes.pop(field)
    table = _with_classes(Schema(tuple(attributes), target.values, target.name), rows, path, notify)
    if len(table) == len(rows.values) or not isinstance(table.values, np.ndarray):
        return table
    # A value that only skipped rows had, such as a footnote's, would add a branch to every test.
    for column in rows.plan.places[sorted(rows.plan.collected - {field})].tolist():
        if not (attribute := attributes[column]).capacity:
            cells = table.values[:, column]
            used, cells[cells == cells] = np.unique(cells[cells == cells], return_inverse=True)
            attributes[column] = replace(attribute, values=tuple(attribute.values[int(at)] for at in used))
    return replace(table, schema=replace(table.schema, attributes=tuple(attributes)))


def read_test_table(
    surveyor: Surveyor, plan: Plan, schema: Schema, path: str | None, notify: Notify
) -> Table:
    """The cases that have a class. Classes that `schema` lacks are added to it, and so count as errors."""
    if (field := plan.target) is None:
        raise lacking_classes(schema, path)
    rows = read_new_rows(surveyor, plan._replace(collected={field}), notify)
    classes = rows.plan.attributes[field].values
    if new := classes[len(schema.classes) :]:
        count = count_of(int((rows.classes >= len(schema.classes)).sum()), "case")
        text = f"{count} of classes that training never saw, {quoted_list(new)}; they count as errors."
        notify(warning(f"{path}: {text}" if path else text))
    return _with_classes(replace(schema, classes=classes) if new else schema, rows, path, notify)


def lacking_classes(schema: Schema, path: str | None) -> InputError:
    remedy = (
        "A test needs the true classes. To classify these cases instead, use " + parameter("predict") + "."
    )
    return InputError(f"the test cases lack the class column, {quoted(schema.target)}", remedy, path)


def too_many_values(plan: Plan, field: int, path: str | None) -> InputError:
    cause = f"{quoted(plan.attributes[field].name)} has more distinct values than the limit of {MAX_VALUES:,}"
    if plan.places[field] == CLASS:
        return InputError(cause, "Name the class column with " + parameter("target") + ".", path)
    return InputError(cause, "Leave it out with " + parameter("ignore") + ".", path)


def _typed(survey: Survey, plan: Plan) -> tuple[Plan, list[Notice]]:
    """The plan with the types that the cells give, and warnings of those that may be unexpected."""
    attributes, collected, warnings = list(plan.attributes), set(plan.collected), []
    for field in sorted(plan.inferred & survey.tallies.keys()):
        verdict = infer_type(attributes[field], survey.tallies[field])
        attributes[field] = Attribute(attributes[field].name, verdict.kind)
        if verdict.kind == "discrete":
            collected.add(field)
        if verdict.evidence:
            warnings.append(warning(survey.place(verdict.evidence.first) + verdict.warning))
    return plan._replace(attributes=attributes, collected=collected), warnings


def _read(survey: Survey, plan: Plan, notify: Notify, training: bool) -> tuple[Plan, Cases]:
    attributes, problems = list(plan.attributes), []
    for field in plan.collected:
        attribute, entries = attributes[field], survey.tallies.get(field, Tally()).entries
        values = attribute.values + new_values((entry.cell for entry in entries), attribute)
        if 0 < attribute.capacity < min(len(values), MAX_VALUES):
            extra = values[attribute.capacity]
            cause = f"{quoted(extra)} is one value too many for {quoted(attribute.name)}"
            remedy = (
                f"It has {len(values):,} values in all. Raise the number in the names file, or ignore it."
            )
            first = next(entry.first for entry in entries if value_name(entry.cell) == extra)
            problems.append(
                Problem(first, f"{cause}, which is declared 'discrete {attribute.capacity}'", remedy)
            )
        elif len(values) > MAX_VALUES:
            raise too_many_values(plan, field, survey.path)
        attributes[field] = replace(attribute, values=values)
    meanings = Meanings(survey, attributes, training)
    for field in plan.collected:
        # As in Release 8, a ``discrete n`` that collects no value is continuous, and 0 everywhere.
        if attributes[field].capacity and not attributes[field].values:
            attributes[field] = replace(attributes[field], kind="continuous")
            meanings.by_field[field] = [0.0] * len(meanings.by_field.get(field, ()))
    cases = survey.cases(meanings.by_field, problems + meanings.problems(), notify)
    for text in meanings.warnings():
        notify(warning(text))
    return plan._replace(attributes=attributes), cases


def _weights(survey: Survey, plan: Plan, cases: Cases) -> Floats | None:
    """The column of weights, times any that the rows carry. A row that has no class needs none."""
    field = plan.weights or 0
    name, weights = quoted(plan.attributes[field].name), take_columns(cases.values, [plan.places[field]])
    column = np.where(np.isnan(cases.classes) & (plan.target is not None), 0, as_dense(weights)[:, 0])
    for row in np.flatnonzero(~(column >= 0))[:1].tolist():
        cause = f"the weight in {name} is {'negative' if column[row] < 0 else 'unknown'}"
        raise survey.error(row, cause, "Give each case a weight that is 0 or more.")
    return checked_weights(column if cases.weights is None else column * cases.weights, len(column), name)


def _with_classes(schema: Schema, rows: Rows, path: str | None, notify: Notify) -> Table:
    known = ~np.isnan(rows.classes)
    if not len(known):
        raise InputError("holds no cases" if path else "there are no cases", "Give at least one.", path)
    if known.all():
        return Table(schema, rows.values, rows.classes.astype(np.int32), rows.weights)
    weights = None if rows.weights is None else rows.weights[known]
    if not known.any() or (weights is not None and not weights.any()):
        remedy = "Check that this is the class column. To classify cases, use " + parameter("predict") + "."
        raise InputError(
            f"no case has a known value of {quoted(schema.target)}: it is ? or NaN", remedy, path
        )
    text = f"skipped {count_of(int((~known).sum()), 'case')} with no class; the first is case {known.argmin() + 1:,}."
    notify(warning(f"{path}: {text}" if path else text))
    return Table(schema, rows.values[known], rows.classes[known].astype(np.int32), weights)
