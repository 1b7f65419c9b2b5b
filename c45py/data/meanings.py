"""Turns each field's distinct cells into numbers, and says what was wrong or worked around."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from c45py.data import cells
from c45py.data.cells import NUMBER, cell_text, is_named_unknown
from c45py.data.plan import Plan
from c45py.data.schema import Attribute, Notation, is_plain, value_names
from c45py.data.survey import BAD, MOST_NAMED, SHOWN_IN_FULL, Entry, FieldTally, Problem, Survey
from c45py.phrases import Phrase, parameter
from c45py.wording import count_of, quoted, quoted_list, suggestion

_OR_NAME_IT_UNKNOWN = " If it stands for a missing value, name it with " + parameter("unknown") + "."
_ISO_EXAMPLES = {
    "date": "2023-05-04",
    "timestamp": "2023-05-04 08:45:00",
    "time": "08:45:00",
    "duration": "26:03:00",
}


def new_values(found: Iterable[object], attribute: Attribute) -> tuple[str, ...]:
    """The names of the values that the cells `found` have, and that `attribute` still lacks.

    They are sorted: numbers by size, then texts by code point.
    """
    known = cells.value_positions(attribute.values)
    names = []
    for cell in found:
        if cells.is_unknown(cell) or is_named_unknown(cell, attribute.notation.unknown):
            continue
        is_new = not known or math.isnan(cells.value_position(cell, known))
        if is_new:
            names.append(cells.value_name(cell))
    if attribute.capacity:  # Those of a ``discrete n`` keep their order of appearance.
        return tuple(dict.fromkeys(names))
    return tuple(sorted(set(names), key=_sorting_key))


def _sorting_key(name: str) -> tuple[float, str]:
    """Puts numbers first, by size, and then texts."""
    return (float(name) if NUMBER.fullmatch(name) else math.inf), name


class _Finding(NamedTuple):
    """An entry that needs a message, and its field."""

    entry: Entry
    field: int


class Meanings:
    """Works out the number that each of a survey's distinct cells stands for, into `by_field`.

    A discrete value that its attribute lacks is a fault in `training`. In new cases it is read as unknown.
    """

    def __init__(self, survey: Survey, plan: Plan, training: bool) -> None:
        self._survey = survey
        self._plan = plan
        self._training = training
        self._bad: list[_Finding] = []
        self._recased: list[_Finding] = []
        self._unseen: list[_Finding] = []
        self.by_field = {field: self._meanings(field, tally) for field, tally in survey.tallies.items()}

    def _meanings(self, field: int, tally: FieldTally) -> list[float]:
        """The number that each of a field's entries stands for: NaN if it is unknown, and `BAD` if none.

        The entries that need a message are remembered for `problems` and `warnings`.
        """
        attribute = self._plan.attributes[field]
        if attribute.kind != "continuous" or attribute.notation.levels:
            return self._positions(field, tally.entries)
        meanings = []
        for entry, number in zip(tally.entries, _read_numbers(tally, attribute), strict=True):
            meaning = self._rounded(number, entry.cell, attribute.notation)
            if meaning == BAD and entry.times:
                self._bad.append(_Finding(entry, field))
            meanings.append(meaning)
        return meanings

    def _rounded(self, number: float | None, cell: object, notation: Notation) -> float:
        """The float32 of the `number` that was read in a continuous column's `cell`.

        It is `BAD` if none was read, if it is too large, or if the source may not spell unknown so.
        """
        if number is None:
            return BAD
        if math.isnan(number):
            return math.nan if self._may_be_unknown(cell, notation) else BAD
        rounded = cells.float32(number)
        return BAD if math.isinf(rounded) else rounded + 0.0  # Adding 0 turns -0 into 0.

    def _may_be_unknown(self, cell: object, notation: Notation) -> bool:
        """Whether a cell that was read as unknown may be so in this source. C4.5's files have no NA, say."""
        if not isinstance(cell, str) or notation.is_temporal:
            return True
        if is_named_unknown(cell, notation.unknown):
            return True
        text = cells.value_name(cell).strip().lower()
        is_foreign_word = text in cells.UNKNOWN_NUMBERS and text not in self._survey.unknown_numbers
        return not is_foreign_word

    def _positions(self, field: int, entries: Sequence[Entry]) -> list[float]:
        """Each entry's position among its attribute's values or levels, or NaN if it is unknown.

        One that matches none is `BAD` in training. The entries that need a message are remembered.
        """
        attribute = self._plan.attributes[field]
        names = value_names(attribute)
        exact = {name: position for position, name in enumerate(names)}
        positions = []
        for entry in entries:
            if is_named_unknown(entry.cell, attribute.notation.unknown):
                positions.append(math.nan)
                continue
            # The other spellings of many values take a while to work out, so only do that if needed.
            spellings = exact if cell_text(entry.cell) in exact else cells.value_positions(names)
            position, way = cells.match_value(entry.cell, spellings)
            is_refused = way == "unseen" and self._training
            positions.append(BAD if is_refused else position)
            if entry.times:
                self._remember(_Finding(entry, field), way)
        return positions

    def _remember(self, finding: _Finding, way: str) -> None:
        """Keeps an entry for a message, if the `way` in which it matched calls for one."""
        if way == "unseen":
            (self._bad if self._training else self._unseen).append(finding)
        elif way == "letter case" and isinstance(finding.entry.cell, str):  # A boolean has no letter case.
            self._recased.append(finding)

    def problems(self) -> list[Problem]:
        """The faults of the first few unreadable entries. Wording them all would be slow."""
        first_few = sorted(self._bad, key=_first_place)[:SHOWN_IN_FULL]
        return [self._problem(entry, field) for entry, field in first_few]

    def _problem(self, entry: Entry, field: int) -> Problem:
        """Words why an entry cannot be read."""
        attribute = self._plan.attributes[field]
        text = cell_text(entry.cell)
        if attribute.kind == "discrete":
            cause, remedy = _undeclared_value(text, attribute, field in self._plan.ordered)
        elif attribute.notation.is_temporal:
            cause, remedy = _not_a_date(attribute)
        else:
            cause, remedy = _not_a_number(text, attribute, self._training)
        again = f" (on {count_of(entry.times, 'row')})" if entry.times > 1 else ""
        return Problem(entry.first, f"{quoted(text)} {cause}{again}", remedy)

    def warnings(self) -> Iterator[str]:
        """One warning for values in another letter case, and one for those that training never saw."""
        if self._recased:
            yield self._letter_case_warning()
        if self._unseen:
            yield self._unseen_warning()

    def _letter_case_warning(self) -> str:
        """Counts the cells that match a value only in another letter case, and shows the first."""
        entry, attribute = self._first_of(self._recased)
        names = value_names(attribute)
        position = cells.value_position(entry.cell, cells.value_positions(names))
        example = f"{quoted(cells.value_name(entry.cell))}, read as {quoted(names[int(position)])}"
        others = self._other_columns(self._recased, attribute)
        return f"{self._counted(self._recased)} in another letter case, such as {example}{others}."

    def _unseen_warning(self) -> str:
        """Counts the cells that match none of their attribute's values, and shows the first."""
        entry, attribute = self._first_of(self._unseen)
        text = cells.value_name(entry.cell)
        example = f"{quoted(text)} of {quoted(attribute.name)}"
        others = self._other_columns(self._unseen, attribute)
        end = suggestion(text, value_names(attribute)) or "."
        fault = "not declared or seen in training, so read as unknown"
        return f"{self._counted(self._unseen)} {fault}, such as {example}{others}{end}"

    def _first_of(self, findings: list[_Finding]) -> tuple[Entry, Attribute]:
        """The entry that stands first in the source, and its attribute."""
        entry, field = min(findings, key=_first_place)
        return entry, self._plan.attributes[field]

    def _counted(self, findings: list[_Finding]) -> str:
        """The start of a warning: where the first of the findings stands, and how many cells they are."""
        place = self._survey.place(min(map(_first_place, findings)))
        return place + count_of(sum(finding.entry.times for finding in findings), "value")

    def _other_columns(self, findings: list[_Finding], shown: Attribute) -> str:
        """A clause that names the findings' columns other than `shown`. It is empty if there are none."""
        names = sorted({self._plan.attributes[finding.field].name for finding in findings} - {shown.name})
        return f" (and others of {quoted_list(names, MOST_NAMED)})" if names else ""


def _read_numbers(tally: FieldTally, attribute: Attribute) -> Iterator[float | None]:
    """The number in each entry of a continuous attribute: NaN if it is unknown, None if it is unreadable."""
    if is_plain(attribute):
        return (cells.cell_number(entry.cell) for entry in tally.entries)
    from c45py.data.notations import notated_number, number_of_seconds  # C4.5's files never need them.

    if tally.entry_seconds is not None:
        return (number_of_seconds(seconds, attribute.notation) for seconds in tally.entry_seconds.tolist())
    return (notated_number(entry.cell, attribute.notation) for entry in tally.entries)


def _first_place(finding: _Finding) -> int:
    """Where a finding's entry first stands in the source."""
    return finding.entry.first


def _undeclared_value(text: str, attribute: Attribute, is_ordered: bool) -> tuple[str, str | Phrase]:
    """The cause and the remedy for a training cell that is none of its attribute's values."""
    what = "one of the ordered levels" if is_ordered else "a declared value"
    cause = f"is not {what} of {quoted(attribute.name)}{suggestion(text, attribute.values)}"
    remedy = f"Correct it, write ? for unknown, or add it to {quoted_list(attribute.values)}."
    return cause, remedy + _OR_NAME_IT_UNKNOWN


def _not_a_date(attribute: Attribute) -> tuple[str, str | Phrase]:
    """The cause and the remedy for a cell that a column of dates or times cannot read."""
    notation = attribute.notation
    cause = f"is not a {notation.measure}, but {quoted(attribute.name)} holds {notation.measure}s"
    own_pattern = f" or as {notation.pattern}" if notation.pattern else ""
    remedy = f"Write it as in {_ISO_EXAMPLES[notation.measure]}{own_pattern}, or read the cases with "
    return cause, remedy + parameter("date_format") + "." + _OR_NAME_IT_UNKNOWN


def _not_a_number(text: str, attribute: Attribute, training: bool) -> tuple[str, str | Phrase]:
    """The cause and the remedy for a cell that a column of numbers cannot read."""
    from c45py.data.amounts import split_amount  # Only an error needs it.

    name = quoted(attribute.name)
    if NUMBER.fullmatch(text):  # A well-written number can fail only by its size.
        return f"in {name} is too large for float32", "Rescale it to within 3.4e38."
    if text.lower().lstrip("+-") in ("inf", "infinity", "nan"):
        return f"in {name} is not a finite number", "Write a number, or ? for unknown." + _OR_NAME_IT_UNKNOWN
    amount = split_amount(cells.value_name(text))
    cell_unit = amount.unit if amount else ""
    column_unit = attribute.notation.unit
    if cell_unit and column_unit and cell_unit != column_unit:
        return f"in {name} is not in {column_unit}, as the others are", "Convert it to that unit."
    return f"is not a number, but {name} is continuous", _remedy_for_word(amount is not None, training)


def _remedy_for_word(is_amount: bool, training: bool) -> Phrase:
    """What to do about a word, or an amount such as $5, in a column of numbers."""
    remedy = "Write a plain number such as 1234.5, or ? for unknown."
    if training:
        advice = " If the column is not numeric, declare its values or name it with " + parameter("discrete")
        return remedy + _OR_NAME_IT_UNKNOWN + advice + "."
    if is_amount:
        advice = " This model takes amounts only if the cases are read with " + parameter("decimal_mark")
        return remedy + advice + "."
    return remedy + _OR_NAME_IT_UNKNOWN
