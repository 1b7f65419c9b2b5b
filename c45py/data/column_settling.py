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
from c45py.data.schema import Attribute, Notation
from c45py.data.shapes import shown
from c45py.data.survey import MOST_NAMED, SHOWN_IN_FULL, Entry, FieldTally, Problem, Survey
from c45py.errors import InputError
from c45py.notices import Notify, warning
from c45py.phrases import parameter
from c45py.wording import count_of, quoted, quoted_list

_CELLS_SAMPLED = 50


def settle_training(survey: Survey, plan: Plan, notify: Notify) -> Plan:
    """The plan with the types and notations that training's cells give.

    `survey` is changed to suit that plan: it is redone where it read cells in a way that no longer holds.
    """
    plan = _with_hidden_texts(survey, plan)
    verdicts = _verdicts(survey, plan)
    _check_date_format(survey, plan, verdicts, notify)
    _keep_entry_seconds(survey, verdicts)
    plan = with_decimal_marks(survey, _with_verdicts(plan, verdicts), training=True, notify=notify)
    _survey_again_if_misread(survey, plan)
    _warn_of_verdicts(survey, [verdict for verdict in verdicts.values() if verdict.evidence], notify)
    return plan


def settle_new_cases(survey: Survey, plan: Plan, notify: Notify) -> Plan:
    """The plan for a model's new cases, which may spell their dates or decimals in another way.

    `survey` is redone if it read numbers in a way that no longer holds.
    """
    plan = _with_other_date_formats(survey, plan)
    plan = with_decimal_marks(survey, plan, training=False, notify=notify)
    _survey_again_if_misread(survey, plan)
    return plan


def _with_verdicts(plan: Plan, verdicts: dict[int, Verdict]) -> Plan:
    """`plan` with the attributes that the verdicts give. The discrete ones take their values from cells."""
    attributes = {field: verdict.attribute for field, verdict in verdicts.items()}
    discrete = {field for field, attribute in attributes.items() if attribute.kind == "discrete"}
    return plan.with_attributes(attributes)._replace(collected=plan.collected | discrete)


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
    """`plan`, with those untyped fields marked `as_text` whose type shows only in the cells as written.

    The source reads numbers and ISO dates by itself, and so would hide that 20230504 is a date, say.
    If there are such fields, `survey` is redone by the new plan.
    """
    untyped = plan.inferred | plan.measured
    hidden = {field for field in untyped & survey.tallies.keys() if _is_mixed(survey.tallies[field], plan)}
    hidden |= _numbers_that_fit_date_format(survey, plan, sorted(untyped))
    if not hidden:
        return plan
    plan = plan._replace(as_text=plan.as_text | hidden)
    survey.look_through(plan)
    return plan


def _is_mixed(tally: FieldTally, plan: Plan) -> bool:
    """Whether a field mixes cells that the source has read by itself with others that bear on its type.

    That is so if its dates stand beside anything else that is known. It is also so if its numbers stand
    beside words, and the user has named a number such as -999 as unknown.
    """
    unknown = plan.spelling.unknown
    if tally.temporal is not None:
        return bool(tally.numbers or known_entries(tally.entries, unknown))
    # The numbers may all be codes for unknown, among dates or labels.
    has_codes = any(cell_number(word) is not None for word in unknown)
    return bool(has_codes and tally.numbers and known_entries(tally.entries, unknown))


def _numbers_that_fit_date_format(survey: Survey, plan: Plan, fields: list[int]) -> set[int]:
    """The fields that the source has read as numbers, though they may be dates such as 20230504."""
    fields = [field for field in fields if plan.date_format(field)]
    # A field that holds only numbers has no tally.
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
    """By field, the type that is decided for each untyped field that holds more than plain numbers."""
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
    """The verdict on a field that the user calls continuous: dates if it holds them, and else numbers.

    Dates that cannot all be read are refused, since the field may not become one of labels.
    """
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
    """Refuses a column of far too many labels, if its verdict tells why they are not numbers or dates.

    The general check of the limit comes later, and could not give that reason.
    """
    if verdict.attribute.kind != "discrete" or not verdict.evidence:
        return
    # Several entries may be spellings of one value, so only twice the limit counts as too many here.
    if len(survey.tallies[field].entries) > 2 * MAX_VALUES:
        cause = f"{quoted(verdict.attribute.name)} has more distinct values than the limit of {MAX_VALUES:,}"
        remedy = "Leave it out with " + parameter("ignore") + ", or mend this: " + verdict.warning
        raise survey.refusal(Problem(verdict.evidence.first, cause, remedy))


def _check_date_format(survey: Survey, plan: Plan, verdicts: dict[int, Verdict], notify: Notify) -> None:
    """Objects to a user's date format that fits no column.

    That is an error if some column has dates that need a format, and a warning if no column has dates.
    """
    pattern = plan.spelling.date_format
    notations = [verdict.attribute.notation for verdict in verdicts.values()]
    if not pattern or any(notation.pattern == pattern for notation in notations):
        return
    for field, verdict in verdicts.items():
        notation = verdict.attribute.notation
        is_read_as_iso = notation.is_temporal and not notation.pattern
        has_own_format = field in plan.date_formats
        if is_read_as_iso or has_own_format:
            continue
        entries = known_entries(survey.tallies[field].entries, plan.spelling.unknown)
        if find_dates(entries, date_format="") is not None:
            raise _misfit_error(survey, verdict.attribute, entries, pattern)
    if not any(notation.is_temporal for notation in notations):
        finding = parameter("date_format") + " has no effect, since it fits no column."
        notify(warning(survey.place() + finding))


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
        if pattern and _takes_pattern(attribute.notation, pattern, tally):
            changed[field] = replace(attribute, notation=replace(attribute.notation, pattern=pattern))
    return plan.with_attributes(changed)


def _takes_pattern(notation: Notation, pattern: str, tally: FieldTally) -> bool:
    """Whether new cases' cells are to be read by `pattern`, in place of the one in training's `notation`."""
    is_of_same_kind = notation.is_temporal and reads_a_day(pattern) == notation.is_moment
    if not is_of_same_kind:
        return False
    if not notation.pattern:  # Nothing is lost, since ISO is always read too. A misfit is refused later.
        return True
    return find_by_pattern(known_entries(tally.entries, notation.unknown), pattern) is not None
