"""Reads the columns that tell which cases belong together, such as a patient's number."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from c45py.data.cells import is_named_unknown, is_unknown, value_name
from c45py.data.plan import NOWHERE, PASSED_OVER, Plan
from c45py.data.schema import Attribute
from c45py.data.sparse import as_dense
from c45py.data.survey import Entry, FieldTally, Survey
from c45py.data.table import NO_IDENTITY, Identity


def read_identities(survey: Survey, plan: Plan) -> dict[str, Identity]:
    """By name, the cells of each field that tells which cases belong together, as `plan.identified` lists.

    No limit on values applies to them. `survey` is redone for each, so its earlier tallies are lost.
    """
    return {plan.attributes[field].name: _identity(survey, plan, field) for field in sorted(plan.identified)}


def _identity(survey: Survey, plan: Plan, field: int) -> Identity:
    """Surveys the source again for this field alone, and gives each different cell a code."""
    survey.look_through(_plan_for_one_field(plan, field))
    entries = survey.tallies.get(field, FieldTally()).entries
    names = [value_name(entry.cell) if _is_known(entry, plan) else None for entry in entries]
    texts = _in_order_of_appearance(names, entries)
    code_of: dict[str | None, float] = {text: code for code, text in enumerate(texts)}
    entry_codes = [code_of.get(name, np.nan) for name in names]
    rows = survey.filled({field: entry_codes}, problems=[], notify=lambda _notice: None)
    row_codes = as_dense(rows.values)[:, 0]
    return Identity(np.nan_to_num(row_codes, nan=NO_IDENTITY).astype(np.int32), texts)


def _in_order_of_appearance(names: list[str | None], entries: Sequence[Entry]) -> tuple[str, ...]:
    """Each of the entries' `names` once, in the order in which the source has them. None is left out."""
    positions = sorted(range(len(entries)), key=lambda position: entries[position].first)
    known_names = filter(None, (names[position] for position in positions))
    return tuple(dict.fromkeys(known_names))


def _plan_for_one_field(plan: Plan, field: int) -> Plan:
    """A plan that reads this field as discrete, into a table of one column, and passes over the others."""
    attributes = [PASSED_OVER] * len(plan.attributes)
    attributes[field] = Attribute(plan.attributes[field].name, "discrete")
    places = np.full(len(attributes), NOWHERE, np.int32)
    places[field] = 0
    return Plan(attributes, places, width=1)


def _is_known(entry: Entry, plan: Plan) -> bool:
    """Whether some row holds this entry, and it is not unknown."""
    if not entry.times or is_unknown(entry.cell):
        return False
    return not is_named_unknown(entry.cell, plan.spelling.unknown)
