"""Settles how each field is read, from a first survey of its cells, and surveys again where that changes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from c45py.data.cells import cell_number
from c45py.data.column_types import Verdict, as_dates, dates_in, dates_obstacle, infer_type, known_entries
from c45py.data.date_columns import find_by_pattern, find_dates, fits_pattern, reads_a_day
from c45py.data.decimal_marks import with_decimal_marks
from c45py.data.limits import MAX_VALUES
from c45py.data.plan import Plan
from c45py.data.schema import Attribute
from c45py.data.shapes import shown
from c45py.data.survey import MOST_NAMED, SHOWN_IN_FULL, Entry, FieldTally, Problem, Survey
from c45py.errors import InputError
from c45py.notices import Notify, warning
from c45py.phrases import parameter
from c45py.wording import count_of, quoted, quoted_list

_CELLS_SAMPLED = 50


def settle_training(survey: Survey, plan: Plan, notify: Notify) -> Plan:
    """The plan with the types and notations that training's cells give. `survey` is left ready for it."""
    plan = _with_hidden_texts(survey, plan)
    verdicts = _verdicts(survey, plan)
    _check_date_format(survey, plan, verdicts, notify)
    _keep_entry_seconds(survey, verdicts)
    discrete = {field for field, verdict in verdicts.items() if verdict.attribute.kind == "discrete"}
    plan = plan.with_attributes({field: verdict.attribute for field, verdict in verdicts.items()})
    plan = with_decimal_marks(survey, plan._replace(collected=plan.collected | discrete), True, notify)
    _survey_again_if_misread(survey, plan)
    _warn_of_verdicts(survey, [verdict for verdict in verdicts.values() if verdict.evidence], notify)
    return plan


def settle_new_cases(survey: Survey, plan: Plan, notify: Notify) -> Plan:
    """The plan for a model's new cases, which may spell their dates or decimals in another way."""
    plan = with_decimal_marks(survey, _with_other_date_formats(survey, plan), False, notify)
    _survey_again_if_misread(survey, plan)
    return plan


def _keep_entry_seconds(survey: Survey, verdicts: dict[int, Verdict]) -> None:
    """Stores in the survey's tallies the dates and times that were parsed on the way to the verdicts."""
    for field, verdict in verdicts.items():
        if verdict.entry_seconds is not None:
            survey.tallies[field] = survey.tallies[field]._replace(entry_seconds=verdict.entry_seconds)


def _survey_again_if_misread(survey: Survey, plan: Plan) -> None:
    """Surveys again if the source has read numbers by itself in a field that must now be read as text."""
    fields = (plan.collected | plan.as_text) & survey.tallies.keys()
    has_read_numbers = any(survey.tallies[field].numbers for field in fields)
    has_read_only_numbers = not plan.as_text <= survey.tallies.keys()  # Such a field has no tally.
    if has_read_numbers or has_read_only_numbers:
        survey.look_through(plan)


def _with_hidden_texts(survey: Survey, plan: Plan) -> Plan:
    """Surveys again, as text, the untyped fields whose type the source's own reading would hide."""
    untyped = plan.inferred | plan.measured
    hidden = {field for field in untyped & survey.tallies.keys() if _is_mixed(survey.tallies[field], plan)}
    hidden |= _numbers_that_fit_date_format(survey, plan, sorted(untyped))
    if not hidden:
        return plan
    plan = plan._replace(as_text=plan.as_text | hidden)
    survey.look_through(plan)
    return plan


def _is_mixed(tally: FieldTally, plan: Plan) -> bool:
    """Whether the cells that the source has read by itself must be seen beside the field's other cells."""
    unknown = plan.spelling.unknown
    if tally.temporal is not None:
        return bool(tally.numbers or known_entries(tally.entries, unknown))
    # The numbers may all be codes for unknown, among dates or labels.
    has_codes = any(cell_number(word) is not None for word in unknown)
    return bool(has_codes and tally.numbers and known_entries(tally.entries, unknown))


def _numbers_that_fit_date_format(survey: Survey, plan: Plan, fields: list[int]) -> set[int]:
    """The fields that the source has read as numbers, though they may be dates such as 20230504."""
    fields = [field for field in fields if plan.date_format(field)]
    numeric = [field for field in fields if field not in survey.tallies or survey.tallies[field].numbers]
    if not numeric:
        return set()
    samples = zip(numeric, survey.first_cells(numeric, _CELLS_SAMPLED), strict=True)
    return {
        field
        for field, cells in samples
        if any(fits_pattern(cell, plan.date_format(field)) for cell in cells)
    }


def _verdicts(survey: Survey, plan: Plan) -> dict[int, Verdict]:
    """By field, the verdict on each untyped field that holds more than plain numbers."""
    verdicts = {}
    for field in sorted((plan.inferred | plan.measured) & survey.tallies.keys()):
        if field in plan.inferred:
            verdict = infer_type(plan.attributes[field], survey.tallies[field], plan.date_format(field))
            _check_few_enough_labels(survey, field, verdict)
        else:
            verdict = _measured_verdict(survey, plan, field)
        verdicts[field] = verdict
    return verdicts


def _measured_verdict(survey: Survey, plan: Plan, field: int) -> Verdict:
    """The verdict on a field that the user calls continuous: dates if it holds them, and else numbers."""
    attribute = plan.attributes[field]
    tally = survey.tallies[field]
    dates = dates_in(attribute, tally, plan.date_format(field))
    is_mostly_numbers = 2 * tally.numbers > survey.rows
    if dates is None or is_mostly_numbers:
        return Verdict(attribute)
    if dates.notation is not None:
        return as_dates(attribute, tally, dates)
    first = dates.evidence.first if dates.evidence else 0
    raise survey.refusal(Problem(first, dates_obstacle(attribute, dates), dates.remedy + "."))


def _check_few_enough_labels(survey: Survey, field: int, verdict: Verdict) -> None:
    """Refuses too many labels that were nearly numbers or dates, and says what kept them from being so."""
    has_too_many = (
        verdict.attribute.kind == "discrete" and len(survey.tallies[field].entries) > 2 * MAX_VALUES
    )
    if has_too_many and verdict.evidence:
        cause = f"{quoted(verdict.attribute.name)} has more distinct values than the limit of {MAX_VALUES:,}"
        remedy = "Leave it out with " + parameter("ignore") + ", or mend this: " + verdict.warning
        raise survey.refusal(Problem(verdict.evidence.first, cause, remedy))


def _check_date_format(survey: Survey, plan: Plan, verdicts: dict[int, Verdict], notify: Notify) -> None:
    """Refuses a date format that fits no column, if some column has dates that need one. Else warns of it."""
    pattern = plan.spelling.date_format
    notations = [verdict.attribute.notation for verdict in verdicts.values()]
    if not pattern or any(notation.pattern == pattern for notation in notations):
        return
    for field, verdict in verdicts.items():
        entries = known_entries(survey.tallies[field].entries, plan.spelling.unknown)
        is_read_as_iso = verdict.attribute.notation.is_temporal and not verdict.attribute.notation.pattern
        if not is_read_as_iso and field not in plan.date_formats and find_dates(entries, "") is not None:
            raise _misfit_error(survey, verdict.attribute, entries, pattern)
    if not any(notation.is_temporal for notation in notations):
        notify(
            warning(survey.place() + parameter("date_format") + " has no effect, since it fits no column.")
        )


def _misfit_error(survey: Survey, attribute: Attribute, entries: Sequence[Entry], pattern: str) -> InputError:
    """The error that shows the first of an attribute's cells that the user's `pattern` cannot read."""
    misfit = next((entry for entry in entries if not fits_pattern(entry.cell, pattern)), entries[0])
    cause = f"{shown(misfit)} in {quoted(attribute.name)} does not fit the date format {quoted(pattern)}"
    remedy = "Correct the cell or " + parameter("date_format") + ". If it stands for a missing value, name it"
    return survey.refusal(Problem(misfit.first, cause, remedy + " with " + parameter("unknown") + "."))


def _warn_of_verdicts(survey: Survey, verdicts: list[Verdict], notify: Notify) -> None:
    """Gives the first few warnings in full, and then counts and names the other columns."""
    for verdict in verdicts[:SHOWN_IN_FULL]:
        first = verdict.evidence.first if verdict.evidence else None
        notify(warning(survey.place(first) + verdict.warning))
    others = [verdict.attribute.name for verdict in verdicts[SHOWN_IN_FULL:]]
    if others:
        count = count_of(len(others), "more column")
        names = quoted_list(others, MOST_NAMED)
        notify(warning(f"{survey.place()}{count} may not be read as you meant, for such reasons: {names}."))


def _with_other_date_formats(survey: Survey, plan: Plan) -> Plan:
    """`plan`, with the pattern that the user or the source gives for each field of dates that it fits."""
    changed = {}
    for field, tally in survey.tallies.items():
        attribute = plan.attributes[field]
        pattern = plan.date_format(field)
        if not pattern or not attribute.notation.is_temporal:
            continue
        if reads_a_day(pattern) != attribute.notation.is_moment:
            continue
        entries = known_entries(tally.entries, attribute.notation.unknown)
        # A cell that then cannot be read is refused later, by name.
        has_no_pattern = not attribute.notation.pattern
        if has_no_pattern or find_by_pattern(entries, pattern) is not None:
            changed[field] = replace(attribute, notation=replace(attribute.notation, pattern=pattern))
    return plan.with_attributes(changed)
