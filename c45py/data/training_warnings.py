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
from c45py.data.schema import Attribute
from c45py.data.survey import MOST_NAMED, Rows, Survey
from c45py.data.table import Floats
from c45py.phrases import Phrase, parameter
from c45py.wording import count_of, quoted, quoted_list

FEWEST_IDENTIFIERS = 10
NEARLY_ALL = 0.9
_SAMPLE = 2000
_IDENTIFIER_NAME = re.compile(r"(?i:(^|[\W_])id)$|[a-z]I[dD]$")
_COARSE = 128  # From here on, float32's steps are wider than the 0.00001 that C4.5 can split.
_TWO_STEPS = 2**-22  # As a share of a float32, the distance to its neighbours is at most half of this.
_LIKELY_UNKNOWN = frozenset(UNKNOWN_NUMBERS) - {*UNKNOWN, "none"}


def training_warnings(survey: Survey, rows: Rows) -> Iterator[str | Phrase]:
    """The warnings about training's cases: at most one of each kind."""
    plan = rows.plan
    fields = [field for field in sorted(plan.collected) if not plan.attributes[field].capacity]
    gathered = [plan.attributes[field] for field in fields]
    may_identify = [field for field in fields if field not in plan.ordered]
    if plan.target is not None and plan.target in plan.collected:
        measured_class = _measured_class(survey, plan.attributes[plan.target])
        if measured_class:
            may_identify = [field for field in may_identify if field != plan.target]
            yield measured_class
    column_warnings = (
        _merged_numbers(survey, rows),
        _identifiers(rows, may_identify),
        _alike_values(gathered),
        _unknown_as_value(gathered),
    )
    yield from filter(None, column_warnings)


def _measured_class(survey: Survey, target: Attribute) -> Phrase | None:
    """The warning of a class with so many values that it seems to be a measurement or an identifier."""
    if not _has_too_many_classes(target.values, survey.rows):
        return None
    count = len(target.values)
    noun = "numbers" if all(map(NUMBER.fullmatch, target.values)) else "values"
    cause = f"the class {quoted(target.name)} has {count:,} different {noun}"
    remedy = "C4.5 predicts categories: group them, or name the class column with " + parameter("target")
    # Such a tree has about a node for each case. Each holds every class's weight, in up to three copies.
    check_memory(f"a tree, since {cause}", 12 * count * survey.rows, remedy + ".", survey.path)
    return f"{cause} in {survey.rows:,} cases, and each becomes a class. " + remedy + "."


def _has_too_many_classes(classes: tuple[str, ...], cases: int) -> bool:
    """Whether so many classes are unlikely. The bound is lowest for fractions, and highest for words."""
    count = len(classes)
    are_numbers = all(map(NUMBER.fullmatch, classes))
    if are_numbers and any(float(name) % 1 for name in classes):
        return count > min(10, max(cases / 2, 2))
    if are_numbers and count > max(20, math.sqrt(cases)):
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
    spans_the_rows = cells[-1] == float(cells[0]) + len(cells) - 1
    if spans_the_rows and (cells[1:] == cells[:-1] + 1).all():
        return True
    sample = cells[:_SAMPLE]
    return bool(_IDENTIFIER_NAME.search(name)) and len(np.unique(sample)) >= NEARLY_ALL * len(sample)


def _merged_numbers(survey: Survey, rows: Rows) -> str | None:
    """The warning of the columns that lose more than a tenth of their distinct numbers in float32."""
    if not isinstance(rows.values, np.ndarray):
        return None
    fields = _crowded_fields(rows.plan, rows.values[:_SAMPLE])
    if not fields:
        return None
    losses = {}
    for field, cells in zip(fields, survey.first_cells(fields, _SAMPLE), strict=True):
        attribute = rows.plan.attributes[field]
        exact = _distinct_numbers(cells, attribute)
        left = len(set(map(float32, exact)))
        if left < NEARLY_ALL * len(exact):
            losses[attribute.name] = f"{len(exact):,} different numbers become {left:,}"
    if not losses:
        return None
    names = list(losses)
    return (
        f"float32 keeps only about seven digits, and so merges values of {quoted_list(names, MOST_NAMED)}:"
        f" {losses[names[0]]}. Subtract a round number that is near them,"
        " or count from the first date or time."
    )


def _crowded_fields(plan: Plan, sample: Floats) -> list[int]:
    """The numeric fields in which float32 may have merged numbers, judging by what is left of them.

    Where numbers have merged, those that are left are all equal, or some are next to each other.
    """
    magnitudes = np.fmax(np.fmax.reduce(sample), -np.fmin.reduce(sample))
    large_columns = np.flatnonzero(magnitudes >= _COARSE)
    ascending = np.sort(sample[:, large_columns], axis=0).astype(np.float64)
    steps = np.diff(ascending, axis=0)
    are_all_equal = ~(steps > 0).any(axis=0)
    have_neighbours = ((steps > 0) & (steps <= abs(ascending[1:]) * _TWO_STEPS)).any(axis=0)
    crowded = np.isin(plan.places, large_columns[are_all_equal | have_neighbours])
    attributes = ((field, plan.attributes[field]) for field in np.flatnonzero(crowded).tolist())
    return [field for field, each in attributes if each.kind == "continuous" and each.notation.is_numeric]


def _distinct_numbers(cells: Sequence[Any], attribute: Attribute) -> set[float]:
    """The different finite numbers in `cells`, to the five decimals that C4.5 tells apart."""
    from c45py.data.notations import notated_number  # Most runs never need it.

    numbers = (notated_number(cell, attribute.notation) for cell in set(cells))
    return {round(number, 5) for number in numbers if number is not None and math.isfinite(number)}


def _alike_values(attributes: Sequence[Attribute]) -> str | None:
    """The warning of values that may be one value in two spellings."""
    pairs = {attribute.name: _first_alike_pair(attribute.values) for attribute in attributes}
    found = {name: pair for name, pair in pairs.items() if pair is not None}
    if not found:
        return None
    name, (one, other) = next(iter(found.items()))
    example = f"{quoted(one)} and {quoted(other)} of {quoted(name)}"
    cause = f"values that differ only in letter case or spelling are kept apart, as {example} are"
    return f"{cause}. If they are one value, write it one way.{_likewise(list(found))}"


def _first_alike_pair(values: tuple[str, ...]) -> tuple[str, str] | None:
    """Two values that differ only in letter case, spacing, or a closing ".0"."""
    by_essence: dict[str, str] = {}
    for value in values:
        essence = re.sub(r"^(-?[0-9]+)\.0+$", r"\1", folded(value))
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
