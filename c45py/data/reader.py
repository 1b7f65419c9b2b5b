"""Reads any source by a plan: surveys it, types its columns, judges its cells, and makes a table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from c45py.data.cells import value_name
from c45py.data.column_types import infer_type
from c45py.data.limits import MAX_VALUES
from c45py.data.meanings import Meanings, new_values
from c45py.data.plan import CLASS, Plan
from c45py.data.schema import Attribute, Schema
from c45py.data.sparse import as_dense, take_columns
from c45py.data.survey import SHOWN_IN_FULL, Problem, Rows, Survey, Tally
from c45py.data.suspicions import suspicions
from c45py.data.table import Floats, Table
from c45py.data.weights import checked_weights
from c45py.errors import InputError
from c45py.notices import Notify, warning
from c45py.phrases import Phrase, parameter
from c45py.wording import count_of, quoted, quoted_list

Surveyor = Callable[[Plan], Survey]


def read_training_rows(surveyor: Surveyor, plan: Plan, notify: Notify) -> Rows:
    """Surveys as if untyped columns held numbers, and again only if one that does is discrete after all."""
    survey = surveyor(plan)
    plan, retyped = _typed(survey, plan) if plan.inferred else (plan, [])
    if any(survey.tallies[field].numbers for field in plan.collected & survey.tallies.keys()):
        del survey
        survey = surveyor(plan)
    rows = read_rows(survey, plan, notify, training=True)
    _check_some(rows)
    for text in (*retyped[:SHOWN_IN_FULL], *(survey.place() + each for each in suspicions(survey, rows))):
        notify(warning(text))
    return rows


def read_rows(survey: Survey, plan: Plan, notify: Notify, training: bool = False) -> Rows:
    """The result's plan has the values that the cells gave."""
    changes, problems = plan.collected or plan.weights is not None, []
    attributes = list(plan.attributes) if changes else plan.attributes  # A copy may take megabytes.
    for field in plan.collected:
        attribute, entries = attributes[field], survey.tallies.get(field, Tally()).entries
        values = attribute.values + new_values((entry.cell for entry in entries), attribute)
        check_values(len(values), plan, field, survey.path)
        for extra in values[attribute.capacity :][:1] if attribute.capacity else ():
            cause = f"{quoted(extra)} is one value too many for {quoted(attribute.name)}"
            remedy = f"It has {len(values):,} values in all. Raise its number in the names file."
            first = next(entry.first for entry in entries if value_name(entry.cell) == extra)
            problems.append(Problem(first, f"{cause}, which is 'discrete {attribute.capacity}'", remedy))
        attributes[field] = replace(attribute, values=values)
    meanings = Meanings(survey, attributes, training)
    for field in plan.collected:
        # As in Release 8, a ``discrete n`` that collects no value is continuous, and 0 everywhere.
        if attributes[field].capacity and not attributes[field].values:
            attributes[field] = replace(attributes[field], kind="continuous")
            meanings.by_field[field] = [0.0] * len(meanings.by_field.get(field, ()))
    rows = survey.filled(meanings.by_field, problems + meanings.problems(), notify)
    for text in meanings.warnings():
        notify(warning(text))
    if plan.weights is not None:
        attributes[plan.weights] = Attribute(attributes[plan.weights].name, "ignored")
    return rows._replace(plan=plan._replace(attributes=attributes), weights=_weights(survey, rows))


def training_table(rows: Rows, notify: Notify) -> Table:
    """The rows that have a class."""
    attributes, field = list(rows.plan.attributes), rows.plan.target or 0
    target = attributes.pop(field)
    table = _with_classes(Schema(tuple(attributes), target.values, target.name), rows, notify)
    if len(table) == len(rows.values) or not isinstance(table.values, np.ndarray):
        return table
    # A value that only skipped rows had, such as a footnote's, would add a branch to every test.
    for column in rows.plan.places[sorted(rows.plan.collected - {field})].tolist():
        if not (attribute := attributes[column]).capacity:
            known = ~np.isnan(table.values[:, column])
            used, table.values[known, column] = np.unique(table.values[known, column], return_inverse=True)
            attributes[column] = replace(attribute, values=tuple(attribute.values[int(at)] for at in used))
    return replace(table, schema=replace(table.schema, attributes=tuple(attributes)))


def read_test_table(survey: Survey, plan: Plan, schema: Schema, notify: Notify) -> Table:
    """The cases that have a class. Classes that `schema` lacks are added to it, and so count as errors."""
    if (field := plan.target) is None:
        remedy = "A test needs the true classes. To classify these cases, use " + parameter("predict") + "."
        raise InputError(f"the cases lack the class column, {quoted(schema.target)}", remedy, survey.path)
    _check_some(rows := read_rows(survey, plan._replace(collected={field}), notify))
    classes = rows.plan.attributes[field].values
    if new := quoted_list(classes[len(schema.classes) :]):
        count = survey.place() + count_of(int((rows.classes >= len(schema.classes)).sum()), "case")
        notify(warning(f"{count} of classes that training never saw, {new}; they count as errors."))
    return _with_classes(replace(schema, classes=classes) if new else schema, rows, notify)


def check_values(count: int, plan: Plan, field: int, path: str | None) -> None:
    if count > MAX_VALUES:
        name, is_class = quoted(plan.attributes[field].name), plan.places[field] == CLASS
        cause = f"{name} has more distinct values than the limit of {MAX_VALUES:,}"
        remedy = "Name the class column with " if is_class else "Leave it out with "
        raise InputError(cause, remedy + parameter("target" if is_class else "ignore") + ".", path)


def _check_some(rows: Rows) -> None:
    if not len(rows.values):
        cause = "holds no cases" if rows.path else "there are no cases"
        raise InputError(cause, "Give a row of values for each case.", rows.path)


def _typed(survey: Survey, plan: Plan) -> tuple[Plan, list[str | Phrase]]:
    """The plan with the types that the cells give, and warnings of those that may be unexpected."""
    attributes, collected, warnings = list(plan.attributes), set(plan.collected), []
    for field in sorted(plan.inferred & survey.tallies.keys()):
        verdict = infer_type(attributes[field], survey.tallies[field])
        attributes[field] = Attribute(attributes[field].name, verdict.kind)
        if verdict.kind == "discrete":
            collected.add(field)
        if verdict.evidence:
            warnings.append(survey.place(verdict.evidence.first) + verdict.warning)
    return plan._replace(attributes=attributes, collected=collected), warnings


def _weights(survey: Survey, rows: Rows) -> Floats | None:
    """Those that the rows carry, times any column of weights. A row that has no class needs none."""
    plan, weights, name = rows.plan, rows.weights, "the weight"
    if plan.weights is not None:
        name += f" in {quoted(plan.attributes[plan.weights].name)}"
        column = as_dense(take_columns(rows.values, [plan.places[plan.weights]]))[:, 0]
        needless = np.isnan(rows.classes) & (plan.target is not None)
        weights = np.where(needless, 0, column if weights is None else column * weights)
    if weights is not None and not (usable := weights >= 0).all():
        fault = "negative" if weights[usable.argmin()] < 0 else "unknown"
        raise survey.error(int(usable.argmin()), f"{name} is {fault}", "A weight is 0 or more.")
    return weights if plan.weights is None else checked_weights(weights, len(rows.values), name)


def _with_classes(schema: Schema, rows: Rows, notify: Notify) -> Table:
    known = ~np.isnan(rows.classes)
    if known.all():
        return Table(schema, rows.values, rows.classes.astype(np.int32), rows.weights)
    weights = None if rows.weights is None else rows.weights[known]
    if not known.any() or (weights is not None and not weights.any()):
        cause = f"no case has a known value of {quoted(schema.target)}: it is ? or NaN"
        remedy = "Check that this is the class column. To classify cases, use " + parameter("predict") + "."
        raise InputError(cause, remedy, rows.path)
    skipped = f"skipped {count_of(int((~known).sum()), 'case')} with no class"
    place = f"{rows.path}: " if rows.path else ""
    notify(warning(f"{place}{skipped}; the first is case {known.argmin() + 1:,}."))
    return Table(schema, rows.values[known], rows.classes[known].astype(np.int32), weights)
