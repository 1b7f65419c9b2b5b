"""Reads any source by a plan: surveys it, types its columns, judges its cells, and makes a table.

What only dates, amounts and untyped columns need is imported where it is used, since C4.5's files have none.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from c45py.data.cells import unknown_codes, value_name
from c45py.data.limits import MAX_VALUES
from c45py.data.meanings import Meanings, new_values
from c45py.data.plan import CLASS, Plan
from c45py.data.schema import Attribute, Notation, Schema, written_in
from c45py.data.sparse import SparseValues, as_dense, take_columns
from c45py.data.survey import MOST_NAMED, FieldTally, Problem, Rows, Survey, may_have_commas
from c45py.data.table import Floats, Table
from c45py.data.training_warnings import training_warnings
from c45py.data.weights import checked_weights
from c45py.errors import InputError
from c45py.notices import Notice, Notify, warning
from c45py.phrases import parameter
from c45py.wording import count_of, quoted, quoted_list

Surveyor = Callable[[Plan], Survey]


def read_training_rows(surveyor: Surveyor, plan: Plan, notify: Notify) -> Rows:
    """Reads training cases. The plan in the result has the types and the values that their cells gave."""
    survey = surveyor(plan)
    type_notices: list[Notice] = []  # They are held back, since they would distract from an error in a cell.
    has_untyped_fields = plan.inferred or plan.measured
    if has_untyped_fields or _may_be_respelled(survey, plan):
        from c45py.data.column_settling import settle_training

        plan = settle_training(survey, plan, type_notices.append)
    rows = _filled_rows(survey, plan, notify, training=True)
    for notice in type_notices:
        notify(notice)
    for text in training_warnings(survey, rows):
        notify(warning(survey.place() + text))
    rows = _with_identities(rows, survey, plan)
    return rows._replace(plan=_with_ordered_levels(rows.plan))


def _with_identities(rows: Rows, survey: Survey, plan: Plan) -> Rows:
    """`rows`, with the columns that tell which cases belong together. Reading them redoes `survey`."""
    if not plan.identified:
        return rows
    from c45py.data.identities import read_identities

    return rows._replace(identities=read_identities(survey, plan))


def read_rows(survey: Survey, plan: Plan, notify: Notify) -> Rows:
    """Reads cases for a model that exists, whose attributes `plan` has."""
    mark_notices: list[Notice] = []  # They are held back, since they would distract from an error in a cell.
    if _may_be_respelled(survey, plan):
        from c45py.data.column_settling import settle_new_cases

        plan = settle_new_cases(survey, plan, mark_notices.append)
    rows = _filled_rows(survey, plan, notify, training=False)
    for notice in mark_notices:
        notify(notice)
    has_dates = any(attribute.notation.latest is not None for attribute in plan.attributes)
    if has_dates:
        from c45py.data.later_dates import warn_of_later_dates

        warn_of_later_dates(rows, survey.place(), notify)
    return rows


def training_table(rows: Rows, notify: Notify) -> Table:
    """The training rows that have a class, as a table. Values that only the other rows had are dropped."""
    attributes = list(rows.plan.attributes)
    target = attributes.pop(rows.plan.target or 0)
    table = _with_classes(Schema(tuple(attributes), target.values, target.name), rows, notify)
    kept_every_row = len(table) == len(rows.values)
    if kept_every_row:
        return table
    collected = sorted(rows.plan.collected - {rows.plan.target})
    return _without_unused_values(table, rows.plan.places[collected].tolist())


def read_test_table(survey: Survey, plan: Plan, schema: Schema, notify: Notify) -> Table:
    """Reads the test cases that have a class, as a table.

    Classes that `schema` lacks are added to the table's own schema, and so count as errors.
    """
    if plan.target is None:
        remedy = "A test needs the true classes. To classify these cases, use " + parameter("predict") + "."
        raise InputError(f"the cases lack the class column, {quoted(schema.target)}", remedy, survey.path)
    rows = read_rows(survey, plan._replace(collected={plan.target}), notify)
    _check_some(rows)
    classes = rows.plan.attributes[plan.target].values
    new_classes = classes[len(schema.classes) :]
    if new_classes:
        cases = count_of(int((rows.classes >= len(schema.classes)).sum()), "case")
        finding = f"{cases} of classes that training never saw, {quoted_list(new_classes, MOST_NAMED)}"
        notify(warning(f"{survey.place()}{finding}; they count as errors."))
        schema = replace(schema, classes=classes)
    return _with_classes(schema, _with_identities(rows, survey, plan), notify)


def check_values(count: int, plan: Plan, field: int, path: str | None) -> None:
    """Refuses a field with `count` distinct values, if that is past the limit."""
    if count <= MAX_VALUES:
        return
    cause = f"{quoted(plan.attributes[field].name)} has more distinct values than the limit of {MAX_VALUES:,}"
    if plan.places[field] == CLASS:
        raise InputError(cause, "Name the class column with " + parameter("target") + ".", path)
    raise InputError(cause, "Leave it out with " + parameter("ignore") + ".", path)


def _may_be_respelled(survey: Survey, plan: Plan) -> bool:
    """Whether some column may have another decimal mark or date format than its attribute says."""
    is_told = plan.spelling.date_format or plan.spelling.decimal_mark or plan.date_formats
    has_weights_in_words = plan.weights in survey.tallies  # A field of plain numbers has no tally.
    return bool(is_told) or has_weights_in_words or may_have_commas(survey, plan)


def _filled_rows(survey: Survey, plan: Plan, notify: Notify, training: bool) -> Rows:
    """Gives every cell its number, once the plan has settled how each field is read."""
    plan, problems = _with_collected_values(survey, plan)
    meanings = Meanings(survey, plan, training)
    plan = _with_empty_lists_as_zeros(plan, meanings)
    rows = survey.filled(meanings.by_field, problems + meanings.problems(), notify)
    rows = rows._replace(plan=plan)
    if training:
        _check_some(rows)
    _fill_temporal_cells(survey, rows)
    rows = _without_unknown_codes(rows)
    for text in meanings.warnings():
        notify(warning(text))
    return _with_weights(survey, rows)


def _with_collected_values(survey: Survey, plan: Plan) -> tuple[Plan, list[Problem]]:
    """`plan`, with the values that the cells hold added to each attribute that collects its values.

    With it comes a problem for each ``discrete n`` that then has more than n values.
    """
    changed = {}
    problems = []
    for field in plan.collected:
        attribute = plan.attributes[field]
        tally = survey.tallies.get(field, FieldTally())
        values = attribute.values + new_values((entry.cell for entry in tally.entries), attribute)
        check_values(len(values), plan, field, survey.path)
        if attribute.capacity and len(values) > attribute.capacity:
            problems.append(_past_capacity(attribute, values, tally))
        changed[field] = replace(attribute, values=values)
    return plan.with_attributes(changed), problems


def _past_capacity(attribute: Attribute, values: tuple[str, ...], tally: FieldTally) -> Problem:
    """The problem of a ``discrete n`` that has more than n `values`."""
    extra = values[attribute.capacity]
    first = next(entry.first for entry in tally.entries if value_name(entry.cell) == extra)
    cause = f"{quoted(extra)} is one value too many for {quoted(attribute.name)}"
    remedy = f"It has {len(values):,} values in all. Raise its number in the names file."
    return Problem(first, f"{cause}, which is 'discrete {attribute.capacity}'", remedy)


def _with_empty_lists_as_zeros(plan: Plan, meanings: Meanings) -> Plan:
    """As in Release 8, makes a ``discrete n`` that collected no value continuous, and 0 everywhere.

    It returns the plan with that type, and changes `meanings` in place.
    """
    changed = {}
    for field in plan.collected:
        attribute = plan.attributes[field]
        if attribute.capacity and not attribute.values:
            changed[field] = replace(attribute, kind="continuous")
            meanings.by_field[field] = [0.0] * len(meanings.by_field.get(field, ()))
    return plan.with_attributes(changed)


def _fill_temporal_cells(survey: Survey, rows: Rows) -> None:
    """Writes into `rows`, in place, the moments and durations that the source has read by itself."""
    for field, tally in survey.tallies.items():
        if tally.temporal is not None and isinstance(rows.values, np.ndarray):
            from c45py.data.date_columns import temporal_numbers

            is_known, numbers = temporal_numbers(tally.temporal, rows.plan.attributes[field].notation)
            column = rows.values[:, rows.plan.places[field]]
            column[is_known] = numbers


def _without_unknown_codes(rows: Rows) -> Rows:
    """`rows`, with NaN for each of the user's codes for unknown, such as -999, that was read as a number.

    The values are changed in place, except that sparse ones become dense if 0 is such a code.
    """
    values = rows.values
    for words, places in _places_by_unknown_words(rows.plan).items():
        codes = np.array(sorted(unknown_codes(words)), np.float32)
        if 0 in codes:
            values = as_dense(values, "since the zeros that it leaves out are unknown")
        if isinstance(values, SparseValues):
            values.cells[np.isin(values.columns, places) & np.isin(values.cells, codes)] = np.nan
        elif len(codes):
            is_chosen_column = np.isin(np.arange(rows.plan.width), places)
            values[np.isin(values, codes) & is_chosen_column] = np.nan
    return rows._replace(values=values)


def _places_by_unknown_words(plan: Plan) -> dict[tuple[str, ...], list[int]]:
    """The table's columns whose numbers the source reads by itself, grouped by their words for unknown."""
    places: dict[tuple[str, ...], list[int]] = {}
    for field, attribute in enumerate(plan.attributes):
        if attribute.notation.unknown and plan.takes_numbers(field):
            places.setdefault(attribute.notation.unknown, []).append(plan.places[field])
    return places


def _with_weights(survey: Survey, rows: Rows) -> Rows:
    """`rows` with their checked weights: those that the source gave, times any column of weights.

    That column is marked as ignored in the result's plan, so that no tree tests it.
    """
    plan = rows.plan
    if plan.weights is None:
        _check_weights(survey, rows.weights, "the weight")
        return rows
    attribute = plan.attributes[plan.weights]
    name = f"the weight in {quoted(attribute.name)}"
    weights = as_dense(take_columns(rows.values, [plan.places[plan.weights]]))[:, 0]
    if rows.weights is not None:
        weights = weights * rows.weights
    if plan.target is not None:  # A row that has no class needs no weight.
        weights = np.where(np.isnan(rows.classes), 0, weights)
    _check_weights(survey, weights, name)
    plan = plan.with_attributes({plan.weights: Attribute(attribute.name, "ignored")})
    return rows._replace(plan=plan, weights=checked_weights(weights, len(weights), name))


def _check_weights(survey: Survey, weights: Floats | None, name: str) -> None:
    """Refuses the first weight that is negative or unknown, by its row."""
    if weights is None or (weights >= 0).all():
        return
    row = int((weights >= 0).argmin())  # The first that fails, as NaN does too.
    fault = "negative" if weights[row] < 0 else "unknown"
    raise survey.error(row, f"{name} is {fault}", "A weight is 0 or more.")


def _with_ordered_levels(plan: Plan) -> Plan:
    """Makes the `ordered` attributes continuous. Their cells already hold the positions of their levels."""
    changed = {}
    for field in plan.ordered:
        attribute = plan.attributes[field]
        if attribute.values:
            changed[field] = written_in(attribute, Notation("level", levels=attribute.values))
    return plan.with_attributes(changed)


def _check_some(rows: Rows) -> None:
    """Refuses a source without a case."""
    if not len(rows.values):
        cause = "holds no cases" if rows.path else "there are no cases"
        raise InputError(cause, "Give a row of values for each case.", rows.path)


def _with_classes(schema: Schema, rows: Rows, notify: Notify) -> Table:
    """The table of the rows whose class is known. It warns of the others."""
    is_known = ~np.isnan(rows.classes)
    classes = np.nan_to_num(rows.classes).astype(np.int32)
    table = Table(schema, rows.values, classes, rows.weights, identities=rows.identities or {})
    if is_known.all():
        return table
    table = table.take(np.flatnonzero(is_known).astype(np.int32))
    has_no_weight = table.weights is not None and not table.weights.any()
    if not len(table) or has_no_weight:
        cause = f"no case has a known value of {quoted(schema.target)}: it is ? or NaN"
        remedy = "Check that this is the class column. To classify cases, use " + parameter("predict") + "."
        raise InputError(cause, remedy, rows.path)
    place = f"{rows.path}: " if rows.path else ""
    skipped = count_of(len(is_known) - len(table), "case")
    notify(warning(f"{place}skipped {skipped} with no class; the first is case {is_known.argmin() + 1:,}."))
    return table


def _without_unused_values(table: Table, columns: list[int]) -> Table:
    """Drops the values of these columns that no case has, and renumbers the rest.

    A value that only skipped rows had, such as a footnote's, would add a branch to every test.
    The cells are renumbered in place, and the result has the schema that now fits them.
    """
    if not isinstance(table.values, np.ndarray):
        return table
    attributes = list(table.schema.attributes)
    for column in columns:
        attribute = attributes[column]
        if attribute.capacity:  # A ``discrete n`` keeps every value that it has collected.
            continue
        is_known = ~np.isnan(table.values[:, column])
        used, renumbered = np.unique(table.values[is_known, column], return_inverse=True)
        table.values[is_known, column] = renumbered
        attributes[column] = _with_only(attribute, used.astype(int).tolist())
    return replace(table, schema=replace(table.schema, attributes=tuple(attributes)))


def _with_only(attribute: Attribute, positions: list[int]) -> Attribute:
    """`attribute` with only the values, or the ordered levels, at these positions."""
    if attribute.kind == "discrete":
        return replace(attribute, values=tuple(attribute.values[position] for position in positions))
    levels = tuple(attribute.notation.levels[position] for position in positions)
    return written_in(attribute, Notation("level", levels=levels)) if levels else attribute
