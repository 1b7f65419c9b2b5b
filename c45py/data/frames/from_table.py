"""Turns a table's numbers back into cells, so that a model with another schema can read them."""

from __future__ import annotations

import datetime

import numpy as np

from c45py.data.dates import SECONDS_IN_A_DAY
from c45py.data.frames.columns import Frame
from c45py.data.frames.series import MISSING, Column, temporal_column
from c45py.data.schema import Attribute, Notation, value_names
from c45py.data.sparse import as_dense, take_columns
from c45py.data.table import Floats, Table


def frame_of_table(table: Table) -> Frame:
    """The attributes of `table` that are not ignored, as the columns of a frame."""
    attributes = table.schema.attributes
    used = [place for place, attribute in enumerate(attributes) if attribute.kind != "ignored"]

    def column(position: int) -> Column:
        numbers = as_dense(take_columns(table.values, [used[position]]))[:, 0]
        return column_of_numbers(numbers, attributes[used[position]])

    return Frame(len(table), [attributes[place].name for place in used], named=True, column=column)


def column_of_numbers(numbers: Floats, attribute: Attribute) -> Column:
    """Turn an attribute's numbers in a table back into the values, dates or times that they stand for."""
    notation = attribute.notation
    if attribute.kind == "discrete" or notation.levels:
        positions = np.nan_to_num(numbers, nan=MISSING).astype(np.int32)
        return Column(positions, value_names(attribute))
    if notation.is_moment:
        return _moments(numbers, notation)
    if notation.is_temporal:  # Times of day or durations, which the table holds as seconds.
        microseconds = np.rint(numbers.astype(np.float64) * 1e6).astype("timedelta64[us]")
        return temporal_column(microseconds, is_time_of_day=notation.measure == "time")
    return Column(numbers)


def _moments(numbers: Floats, notation: Notation) -> Column:
    """Turn a table's numbers back into dates or timestamps.

    A date is held as days since 1970, and a timestamp as seconds since the notation's origin. A model that
    has them as discrete values gets them spelt by the notation's pattern, as they once were.
    """
    exact = numbers.astype(np.float64)
    seconds_since_1970 = exact * SECONDS_IN_A_DAY if notation.measure == "date" else exact + notation.origin
    column = temporal_column(seconds_since_1970.astype("timedelta64[s]") + np.datetime64(0, "s"))
    if not notation.pattern:
        return column

    def labelled() -> Column:
        """The same column with a text for each distinct date, spelt by the pattern."""
        in_iso = column.with_levels()
        moments = map(datetime.datetime.fromisoformat, in_iso.levels or ())
        return Column(in_iso.cells, [moment.strftime(notation.pattern) for moment in moments])

    return column._replace(labelled=labelled)
