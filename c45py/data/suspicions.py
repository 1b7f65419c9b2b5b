"""Finds what training cases say plainly, but their author probably did not mean."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from c45py.data.cells import NUMBER, UNKNOWN, UNKNOWN_NUMBERS, cell_number, float32, folded
from c45py.data.limits import check_memory
from c45py.data.plan import Plan
from c45py.data.schema import Attribute
from c45py.data.survey import Rows, Survey
from c45py.data.table import Floats
from c45py.phrases import Phrase, parameter
from c45py.wording import quoted, quoted_list

_SAMPLE = 2000
FEWEST_IDENTIFIERS = 10
NEARLY_ALL = 0.9
_IDENTIFIER_NAME = re.compile(r"(?i:(^|[\W_])id)$|[a-z]I[dD]$")
_COARSE = 128  # From here on, float32's steps are wider than the 0.00001 that C4.5 can split.


def suspicions(survey: Survey, rows: Rows) -> Iterator[str | Phrase]:
    """At most one warning of each kind."""
    plan, target, values = rows.plan, rows.plan.attributes[rows.plan.target or 0], rows.values
    gathered = [each for f in sorted(plan.collected) if not (each := plan.attributes[f]).capacity]
    names = [attribute.name for attribute in gathered if len(attribute.values) >= NEARLY_ALL * survey.rows]
    if plan.target in plan.collected and (warning := _measured_class(survey, target)):
        names = [name for name in names if name != target.name]
        yield warning
    if isinstance(values, np.ndarray):
        numeric = [field for field in sorted(plan.inferred) if plan.attributes[field].kind == "continuous"]
        columns = ((plan.attributes[field].name, values[:, plan.places[field]]) for field in numeric)
        names += [name for name, cells in columns if _numbers_identify(name, cells)]
        yield from _merged_numbers(survey, plan, values[:_SAMPLE])
    if names and survey.rows >= FEWEST_IDENTIFIERS:
        remedy = "An identifier misleads a tree: leave it out with " + parameter("ignore")
        yield f"nearly every case has its own value of {quoted_list(names)}. " + remedy + "."
    for kind in (_alike_values, _unknown_as_value):
        if found := next(kind(gathered), None):
            yield found


def _measured_class(survey: Survey, target: Attribute) -> Phrase | None:
    """A class with so many values that it seems to be a measurement or an identifier."""
    count, rows = len(target.values), survey.rows
    numeric = all(map(NUMBER.fullmatch, target.values))
    if numeric and any(float(value) % 1 for value in target.values):
        many = count > min(10, max(rows / 2, 2))
    else:
        many = (numeric and count > max(20, math.sqrt(rows))) or count >= max(NEARLY_ALL * rows, 10)
    if not many:
        return None
    cause = f"the class {quoted(target.name)} has {count:,} different {'numbers' if numeric else 'values'}"
    remedy = "C4.5 predicts categories: group them, or name the class column with " + parameter("target")
    # Such a tree has about a node for each case. Each holds every class's weight, in up to three copies.
    check_memory(f"a tree, since {cause}", 12 * count * rows, remedy + ".", survey.path)
    return f"{cause} in {rows:,} cases, and each becomes a class. " + remedy + "."


def _numbers_identify(name: str, cells: Floats) -> bool:
    """Whether the numbers count the rows, or go by an identifier's name and are nearly all distinct."""
    if cells[-1] == float(cells[0]) + len(cells) - 1 and (cells[1:] == cells[:-1] + 1).all():
        return True
    sample = cells[:_SAMPLE]
    return bool(_IDENTIFIER_NAME.search(name)) and len(np.unique(sample)) >= NEARLY_ALL * len(sample)


def _merged_numbers(survey: Survey, plan: Plan, sample: Floats) -> Iterator[str]:
    """Rounding to float32 matters if it takes away more than a tenth of a column's distinct numbers."""
    large = np.flatnonzero(np.fmax(np.fmax.reduce(sample), -np.fmin.reduce(sample)) >= _COARSE)
    ordered = np.sort(sample[:, large], axis=0).astype(np.float64)
    # Where numbers have merged, those that are left are all equal, or some are next to each other.
    steps = np.diff(ordered, axis=0)
    crowded = ~(steps > 0).any(axis=0) | ((steps > 0) & (steps <= abs(ordered[1:]) * 2**-22)).any(axis=0)
    suspects = np.flatnonzero(np.isin(plan.places, large[crowded])).tolist()
    fields, merged = [field for field in suspects if plan.attributes[field].kind == "continuous"], {}
    for field, cells in zip(fields, survey.first_cells(fields, _SAMPLE) if fields else (), strict=True):
        exact = {round(n, 5) for n in map(cell_number, set(cells)) if n is not None and math.isfinite(n)}
        if (left := len(set(map(float32, exact)))) < NEARLY_ALL * len(exact):
            merged[plan.attributes[field].name] = f"{len(exact):,} different numbers become {left:,}"
    for example in list(merged.values())[:1]:
        yield (
            f"float32 keeps only about seven digits, and so merges values of {quoted_list(list(merged))}:"
            f" {example}. Subtract a round number that is near them, or count from the first date or time."
        )


def _alike_values(attributes: Sequence[Attribute]) -> Iterator[str]:
    for attribute in attributes:
        spellings: dict[str, str] = {}
        for value in attribute.values:
            essence = re.sub(r"^(-?[0-9]+)\.0+$", r"\1", folded(value))
            if (other := spellings.setdefault(essence, value)) != value:
                example = f"{quoted(other)} and {quoted(value)} of {quoted(attribute.name)}"
                cause = f"values that differ only in letter case or spelling are kept apart, as {example} are"
                yield f"{cause}. If they are one value, write it one way."


def _unknown_as_value(attributes: Sequence[Attribute]) -> Iterator[str]:
    suspects = set(UNKNOWN_NUMBERS) - {*UNKNOWN, "none"}
    for attribute in attributes:
        for value in attribute.values:
            if value.casefold() in suspects:
                cause = f"{quoted(value)} of {quoted(attribute.name)} is read as a value."
                yield f"{cause} If it means unknown, write ? or leave the cell empty."
