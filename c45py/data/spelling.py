"""What the user says about how cells are written: dates, the decimal mark, unknown words and levels."""

from __future__ import annotations

import datetime
import numbers
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, Literal, NamedTuple

from c45py.data.cells import is_unknown, value_name
from c45py.data.column_names import chosen_columns
from c45py.data.limits import checked_values
from c45py.data.read_options import ReadOptions
from c45py.errors import OptionError
from c45py.phrases import parameter
from c45py.wording import quoted

DecimalMark = Literal[".", ","]


class CellSpelling(NamedTuple):
    """The options on how cells are written, checked."""

    date_format: str = ""
    decimal_mark: DecimalMark | None = None
    unknown: tuple[str, ...] = ()


def checked_spelling(options: ReadOptions) -> CellSpelling:
    """The spelling that `options` give, or an `OptionError`."""
    return CellSpelling(
        _checked_date_format(options.date_format),
        _checked_decimal_mark(options.decimal_mark),
        _checked_unknown(options.unknown),
    )


def chosen_levels(ordered: Any, names: Sequence[str], path: str | None) -> dict[int, tuple[str, ...]]:
    """By field, the levels of each column that the option `ordered` names.

    The option is a choice of columns, or a mapping from columns to levels. A column for which it gives no
    levels gets an empty tuple, and takes them from its cells.
    """
    if not isinstance(ordered, Mapping):
        return dict.fromkeys(chosen_columns(ordered, names, "ordered", path), ())
    chosen = {}
    for column, levels in ordered.items():
        (field,) = chosen_columns([column], names, "ordered", path)
        chosen[field] = () if levels is None else _checked_levels(levels, names[field])
    return chosen


def _checked_levels(levels: Any, column: str) -> tuple[str, ...]:
    """The names of the levels that the user gives a column. They must be a list with no repeats."""
    keeps_order = isinstance(levels, Iterable) and not isinstance(levels, (str, bytes, Set))
    if not keeps_order:
        cause = parameter("ordered") + f" gives {quoted(column)} the levels {levels!r}"
        raise OptionError(cause, "Give a list of them, from the lowest to the highest.")
    names = tuple(value_name(level) for level in levels if not is_unknown(level))
    return checked_values(names, f"levels of {quoted(column)}")


def _checked_date_format(pattern: Any) -> str:
    """The user's ``strptime`` pattern, or the empty text if there is none."""
    if pattern is None:
        return ""
    if not isinstance(pattern, str) or not _is_strptime_pattern(pattern):
        cause = parameter("date_format") + f" is {pattern!r}, which is not a strptime pattern"
        raise OptionError(cause, "Give one such as %d/%m/%Y, or %m/%d/%Y %H:%M.")
    return pattern


def _is_strptime_pattern(pattern: str) -> bool:
    """Whether `pattern` has a directive such as %d, and can read back a moment that it has written."""
    sample = datetime.datetime(2001, 2, 3, 4, 5, 6, tzinfo=datetime.timezone.utc)
    try:
        datetime.datetime.strptime(sample.strftime(pattern), pattern)
    except (ValueError, re.error):
        return False
    return "%" in pattern.replace("%%", "")


def _checked_decimal_mark(mark: Any) -> DecimalMark | None:
    """The user's decimal mark, or None if there is none."""
    if mark is None:
        return None
    if not isinstance(mark, str) or mark not in (".", ","):
        raise OptionError(parameter("decimal_mark") + f" is {mark!r}", "Give a point or a comma.")
    return "," if mark == "," else "."


def _checked_unknown(words: Any) -> tuple[str, ...]:
    """The user's words for an unknown value as texts, from one word or number, or from several."""
    if words is None:
        return ()
    is_several = isinstance(words, Iterable) and not isinstance(words, (str, bytes))
    names = []
    for word in words if is_several else [words]:
        if not isinstance(word, (str, numbers.Real)) or isinstance(word, bool):
            remedy = "Give a word or a number, or a list of them."
            raise OptionError(parameter("unknown") + f" holds {word!r}", remedy)
        if not is_unknown(word):
            names.append(value_name(word))
    # A set has no order of its own, and a stored model must be the same in every run.
    return tuple(sorted(set(names)))
