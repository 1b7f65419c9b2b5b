"""Warns of what training cases say plainly, but their author probably did not mean."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from c45py.data.cells import NUMBER, UNKNOWN, UNKNOWN_NUMBERS, float32, folded
from c45py.data.limits import check_memory
from c45py.data.plan import Plan
from c45py.data.schema import Attribute, holds_numbers
from c45py.data.survey import MOST_NAMED, Rows, Survey
from c45py.data.table import Floats
from c45py.phrases import Phrase, parameter
from c45py.wording import count_of, quoted, quoted_list

FEWEST_IDENTIFIERS = 10
NEARLY_ALL = 0.9
_SAMPLE = 2000
# Such as id, patient_id, Patient ID or patientId.
_IDENTIFIER_NAME = re.compile(r"(?i:(^|[\W_])id)$|[a-z]I[dD]$")
_COARSE = 128  # From here on, float32's steps are wider than the 0.00001 that C4.5 can split.
_TWO_STEPS = 2**-22  # As a share of a float32, the distance to its neighbours is at most half of this.
_DECIMALS_TOLD_APART = 5  # C4.5 puts no cut between numbers that are closer than 0.00001.
# A tree of very many classes has about a node for each case. Each node holds a float32 for every class, in
# up to three copies.
_BYTES_PER_CASE_AND_CLASS = 3 * 4
_MOST_FRACTIONS_AS_CLASSES = 10
_MOST_WHOLE_NUMBERS_AS_CLASSES = 20  # Or the square root of the number of cases, if that is more.
_LIKELY_UNKNOWN = frozenset(UNKNOWN_NUMBERS) - {*UNKNOWN, "none"}


def training_warnings(survey: Survey, rows: Rows) -> Iterator[str | Phrase]:
    """The warnings about training's cases: at most one of each kind."""
    plan = rows.plan
    # Only values that the cells gave are in doubt. The author of a ``discrete n`` expects them.
    gathered_fields = [field for field in sorted(plan.collected) if not plan.attributes[field].capacity]
    gathered = [plan.attributes[field] for field in gathered_fields]
    may_identify = [field for field in gathered_fields if field not in plan.ordered]
    if plan.target is not None and plan.target in plan.collected:
        class_warning = _too_many_classes(survey, plan.attributes[plan.target])
        if class_warning:
            yield class_warning
            may_identify = [field for field in may_identify if field != plan.target]  # One warning will do.
    column_warnings = (
        _merged_numbers(survey, rows),
        _identifiers(rows, may_identify),
        _alike_values(gathered),
        _unknown_as_value(gathered),
    )
    yield from filter(None, column_warnings)


def _too_many_classes(survey: Survey, target: Attribute) -> Phrase | None:
    """The warning of a class with so many values that it seems to be a measurement or an identifier.

    It raises an error instead if a tree with all those classes would not fit in memory.
    """
    if not _are_unlikely_classes(target.values, survey.rows):
        return None
    count = len(target.values)
    noun = "numbers" if all(map(NUMBER.fullmatch, target.values)) else "values"
    cause = f"the class {quoted(target.name)} has {count:,} different {noun}"
    remedy = "C4.5 predicts categories: group them, or name the class column with " + parameter("target")
    tree_bytes = _BYTES_PER_CASE_AND_CLASS * count * survey.rows
    check_memory(f"a tree, since {cause}", tree_bytes, remedy + ".", survey.path)
    return f"{cause} in {survey.rows:,} cases, and each becomes a class. " + remedy + "."


def _are_unlikely_classes(classes: tuple[str, ...], cases: int) -> bool:
    """Whether so many classes are unlikely. The bound is lowest for fractions, and highest for words."""
    count = len(classes)
    are_numbers = all(map(NUMBER.fullmatch, classes))
    has_fractions = are_numbers and any(float(name) % 1 for name in classes)
    if has_fractions:
        are_mostly_distinct = count > 2 and count > cases / 2  # Two classes are never too many.
        return are_mostly_distinct or count > _MOST_FRACTIONS_AS_CLASSES
    if are_numbers and count > max(_MOST_WHOLE_NUMBERS_AS_CLASSES, math.sqrt(cases)):
        return True
    return count >= max(NEARLY_ALL * cases, FEWEST_IDENTIFIERS)


def _identifiers(rows: Rows, discrete_fields: list[int]) -> Phrase | None:
    """The warning of the columns that have a value for nearly every case."""
    plan = rows.plan
    cases = len(rows.values)
    if cases < FEWEST_IDENTIFIERS:
        return None
    discrete = (plan.attributes[field] for field in discrete_fields)
    names = [attribute.name for attribute in discrete if len(attribute.values) >= NEARLY_ALL * cases]
    if isinstance(rows.values, np.ndarray):
        for field in sorted(plan.inferred):
            attribute = plan.attributes[field]
            is_plain_number = attribute.kind == "continuous" and attribute.notation.measure == "plain"
            if is_plain_number and _numbers_identify(attribute.name, rows.values[:, plan.places[field]]):
                names.append(attribute.name)
    if not names:
        return None
    remedy = "An identifier misleads a tree: leave it out with " + parameter("ignore") + "."
    return f"nearly every case has its own value of {quoted_list(names, MOST_NAMED)}. " + remedy


def _numbers_identify(name: str, cells: Floats) -> bool:
    """Whether the numbers count the rows, or go by an identifier's name and are nearly all distinct."""
    # The two ends rule out most columns at once.
    spans_the_rows = cells[-1] == float(cells[0]) + len(cells) - 1
    counts_the_rows = spans_the_rows and (cells[1:] == cells[:-1] + 1).all()
    if counts_the_rows:
        return True
    sample = cells[:_SAMPLE]
    return bool(_IDENTIFIER_NAME.search(name)) and len(np.unique(sample)) >= NEARLY_ALL * len(sample)


def _merged_numbers(survey: Survey, rows: Rows) -> str | None:
    """The warning of the columns that lose more than a tenth of their distinct numbers in float32."""
    losses = _losses_in_float32(survey, rows)
    if not losses:
        return None
    names = list(losses)
    return (
        f"float32 keeps only about seven digits, and so merges values of {quoted_list(names, MOST_NAMED)}:"
        f" {losses[names[0]]}. Subtract a round number that is near them,"
        " or count from the first date or time."
    )


def _losses_in_float32(survey: Survey, rows: Rows) -> dict[str, str]:
    """By column's name, a clause on how many distinct numbers of the first rows float32 merges, if many."""
    if not isinstance(rows.values, np.ndarray):
        return {}
    fields = _crowded_fields(rows.plan, rows.values[:_SAMPLE])
    if not fields:
        return {}
    losses = {}
    for field, cells in zip(fields, survey.first_cells(fields, _SAMPLE), strict=True):
        attribute = rows.plan.attributes[field]
        exact = _distinct_numbers(cells, attribute)
        left = len(set(map(float32, exact)))
        if left < NEARLY_ALL * len(exact):
            losses[attribute.name] = f"{len(exact):,} different numbers become {left:,}"
    return losses


def _crowded_fields(plan: Plan, sample: Floats) -> list[int]:
    """The fields of numbers or amounts in which float32 may have merged some, to judge by these rows."""
    fields = []
    for field in np.flatnonzero(np.isin(plan.places, _crowded_columns(sample))).tolist():
        if holds_numbers(plan.attributes[field]):
            fields.append(field)
    return fields


def _crowded_columns(sample: Floats) -> np.ndarray[Any, Any]:
    """The columns of large numbers that show the marks of having been merged in float32.

    Where numbers have merged, those that are left are all equal, or some are neighbours in float32.
    """
    highest = np.fmax.reduce(sample)  # Unlike max and min, these two pass over NaN.
    lowest = np.fmin.reduce(sample)
    large_columns = np.flatnonzero(np.fmax(highest, -lowest) >= _COARSE)
    ascending = np.sort(sample[:, large_columns], axis=0).astype(np.float64)
    steps = np.diff(ascending, axis=0)
    is_rise = steps > 0
    is_tiny = steps <= abs(ascending[1:]) * _TWO_STEPS
    are_all_equal = ~is_rise.any(axis=0)
    have_neighbours = (is_rise & is_tiny).any(axis=0)
    crowded: np.ndarray[Any, Any] = large_columns[are_all_equal | have_neighbours]
    return crowded


def _distinct_numbers(cells: Sequence[Any], attribute: Attribute) -> set[float]:
    """The different finite numbers in `cells`, to the five decimals that C4.5 tells apart."""
    from c45py.data.notations import notated_number  # Most runs never need it.

    numbers = (notated_number(cell, attribute.notation) for cell in set(cells))
    finite = (number for number in numbers if number is not None and math.isfinite(number))
    return {round(number, _DECIMALS_TOLD_APART) for number in finite}


def _alike_values(attributes: Sequence[Attribute]) -> str | None:
    """The warning of values that may be one value in two spellings."""
    pairs = {attribute.name: _first_alike_pair(attribute.values) for attribute in attributes}
    found = {name: pair for name, pair in pairs.items() if pair is not None}
    if not found:
        return None
    names = list(found)
    name = names[0]
    one, other = found[name]
    example = f"{quoted(one)} and {quoted(other)} of {quoted(name)}"
    cause = f"values that differ only in letter case or spelling are kept apart, as {example} are"
    return f"{cause}. If they are one value, write it one way.{_likewise(names)}"


def _first_alike_pair(values: tuple[str, ...]) -> tuple[str, str] | None:
    """The first two values that differ only in letter case, spacing, or a closing ".0", if any do."""
    by_essence: dict[str, str] = {}
    for value in values:
        essence = re.sub(r"^(-?[0-9]+)\.0+$", r"\1", folded(value))  # 3.00 becomes 3.
        if essence in by_essence:
            return by_essence[essence], value
        by_essence[essence] = value
    return None


def _unknown_as_value(attributes: Sequence[Attribute]) -> Phrase | None:
    """The warning of values, such as NA, that usually mean unknown."""
    found: dict[str, str] = {}
    for attribute in attributes:
        likely = [value for value in attribute.values if value.casefold() in _LIKELY_UNKNOWN]
        if likely:
            found[attribute.name] = likely[0]
    if not found:
        return None
    name, value = next(iter(found.items()))
    remedy = "If it means unknown, write ? or leave the cell empty, or name it with " + parameter("unknown")
    return f"{quoted(value)} of {quoted(name)} is read as a value. " + remedy + "." + _likewise(list(found))


def _likewise(names: list[str]) -> str:
    """A sentence that counts and names the columns after the first, which a warning has shown."""
    others = names[1:]
    if not others:
        return ""
    return f" The same goes for {count_of(len(others), 'more column')}: {quoted_list(others, MOST_NAMED)}."
