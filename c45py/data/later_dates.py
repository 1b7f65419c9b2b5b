"""Warns when a model that tests a date is given cases from after all of training's."""

from __future__ import annotations

import numpy as np

from c45py.data.sparse import as_dense, take_columns
from c45py.data.survey import Rows
from c45py.data.value_text import exact_text
from c45py.notices import Notify, warning
from c45py.wording import count_of, quoted

_ADVICE = (
    "The model tests this column, and treats every later date as it does that one."
    " Train on recent cases, or on an age or a month in place of the date."
)


def warn_of_later_dates(rows: Rows, place: str, notify: Notify) -> None:
    """Warns of each column of dates that the model tests, if most cases are after training's last date.

    Each warning starts with `place`, which names the source.
    """
    is_tested = np.isin(rows.plan.places, list(rows.plan.tested))
    for field in np.flatnonzero(is_tested).tolist():
        attribute = rows.plan.attributes[field]
        latest = attribute.notation.latest
        if latest is None:
            continue
        column = as_dense(take_columns(rows.values, [rows.plan.places[field]]))
        later = int(np.count_nonzero(column > latest))
        are_mostly_later = 2 * later > len(column)
        if are_mostly_later:
            cases = f"in {later:,} of {count_of(len(column), 'case')}"
            finding = f"{quoted(attribute.name)} is later than all of training's dates"
            notify(warning(f"{place}{cases}, {finding}, after {exact_text(attribute, latest)}. {_ADVICE}"))
