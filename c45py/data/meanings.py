"""Turns each field's distinct cells into numbers, and says what was wrong or worked around."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from c45py.data import cells
from c45py.data.cells import NUMBER, cell_text
from c45py.data.limits import MAX_VALUES, check_limit
from c45py.data.schema import Attribute
from c45py.data.survey import BAD, SHOWN_IN_FULL, Entry, Problem, Survey
from c45py.errors import InputError
from c45py.phrases import parameter
from c45py.wording import count_of, quoted, quoted_list, suggestion


def checked_values(values: tuple[str, ...], what: str) -> tuple[str, ...]:
    """A declared list of `what`, such as "classes", unless it is too long or repeats one."""
    check_limit(len(values), MAX_VALUES, what, "Merge the rare ones.")
    if len(set(values)) < len(values):
        twice = Counter(values).most_common(1)[0][0]
        raise InputError(f"{quoted(twice)} stands twice among the {what}", "Remove one.")
    return values


def new_values(found: Iterable[object], attribute: Attribute) -> tuple[str, ...]:
    """The values that the cells `found` add: numbers by size, then texts by code point."""
    known = cells.value_positions(attribute.values)
    found = [cell for cell in found if not cells.is_unknown(cell)]
    names = [cells.value_name(c) for c in found if not known or math.isnan(cells.value_position(c, known))]
    if attribute.capacity:  # Those of a ``discrete n`` keep their order of appearance.
        return tuple(dict.fromkeys(names))
    return tuple(sorted(set(names), key=lambda t: (0, float(t), t) if NUMBER.fullmatch(t) else (1, 0.0, t)))


class Meanings:
    """The meaning of each entry of a survey. A value that its attribute lacks is bad only in `training`."""

    def __init__(self, survey: Survey, attributes: list[Attribute], training: bool) -> None:
        self._survey, self._training = survey, training
        self._found: dict[str, list[tuple[Entry, Attribute]]] = defaultdict(list)
        self.by_field = {f: self._meanings(t.entries, attributes[f]) for f, t in survey.tallies.items()}

    def _meanings(self, entries: Iterable[Entry], attribute: Attribute) -> list[float]:
        meanings, exact = [], {value: at for at, value in enumerate(attribute.values)}
        for entry in entries:
            if attribute.kind == "continuous":
                meaning = self._number(entry.cell)
                way = "bad" if meaning == BAD else "exact"
            else:  # The other spellings of many values take a while to work out.
                is_exact = cell_text(entry.cell) in exact
                positions = exact if is_exact else cells.value_positions(attribute.values)
                meaning, way = cells.match_value(entry.cell, positions)
            if way == "unseen" and self._training:
                meaning, way = BAD, "bad"
            # A boolean has no letter case to get wrong.
            recased = way == "letter case" and isinstance(entry.cell, str)
            if entry.times and (recased or way in ("bad", "unseen")):
                self._found[way].append((entry, attribute))
            meanings.append(meaning)
        return meanings

    def _number(self, cell: object) -> float:
        number = cells.cell_number(cell)
        if number is None or math.isinf(cells.float32(number)):
            return BAD
        if math.isnan(number) and isinstance(cell, str):
            return number if cells.value_name(cell).strip().lower() in self._survey.unknown_numbers else BAD
        return cells.float32(number) + 0.0  # Adding 0 turns -0 into 0.

    def problems(self) -> list[Problem]:
        """The first few bad entries. Only they are worded, since finding a suggestion is slow."""
        first = sorted(self._found["bad"], key=lambda found: found[0].first)[:SHOWN_IN_FULL]
        return [self._problem(entry, attribute) for entry, attribute in first]

    def _problem(self, entry: Entry, attribute: Attribute) -> Problem:
        text, name = cell_text(entry.cell), quoted(attribute.name)
        again = f" (on {count_of(entry.times, 'row')})" if entry.times > 1 else ""
        if attribute.kind == "discrete":
            cause = f"is not a declared value of {name}{suggestion(text, attribute.values)}"
            remedy = f"Correct it, write ? for unknown, or add it to {quoted_list(attribute.values)}."
        elif NUMBER.fullmatch(text):
            cause, remedy = f"in {name} is too large for float32", "Rescale it to within 3.4e38."
        elif text.lower().lstrip("+-") in ("inf", "infinity", "nan"):
            cause, remedy = f"in {name} is not a finite number", "Write a number, or ? for unknown."
        else:
            cause = f"is not a number, but {name} is continuous"
            remedy = "Write a plain number such as 1234.5, or ? for unknown."
            if self._training:
                way_out = " If it is not numeric, declare its values or name it with " + parameter("discrete")
                return Problem(entry.first, f"{quoted(text)} {cause}{again}", remedy + way_out + ".")
        return Problem(entry.first, f"{quoted(text)} {cause}{again}", remedy)

    def warnings(self) -> Iterator[str]:
        """One for values in another letter case, and one for those that training never saw."""
        for way in filter(self._found.get, ("letter case", "unseen")):
            entry, attribute = min(self._found[way], key=lambda found: found[0].first)
            times = sum(found[0].times for found in self._found[way])
            start = self._survey.place(entry.first) + count_of(times, "value")
            text = cells.value_name(entry.cell)
            if way == "letter case":
                position = cells.value_position(text, cells.value_positions(attribute.values))
                value = attribute.values[int(position)]
                yield f"{start} in another letter case, such as {quoted(text)}, read as {quoted(value)}."
                continue
            others = sorted({other.name for _, other in self._found[way]} - {attribute.name})
            also = f" (and others of {quoted_list(others, 20)})" if others else ""
            end = suggestion(text, attribute.values) or "."
            example = f"{quoted(text)} of {quoted(attribute.name)}{also}{end}"
            yield f"{start} not declared or seen in training, so read as unknown, such as {example}"
