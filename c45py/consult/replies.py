"""What a typed reply means, and how one that is half typed may go on."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from c45py.consult.answers import NEGLIGIBLE, Chances, Interval, Steps, total
from c45py.data.cells import cell_number, float32, value_position, value_positions
from c45py.data.files.escapes import hide_escapes, plain_name
from c45py.data.notations import notated_number
from c45py.data.schema import Attribute
from c45py.data.value_text import expected_text
from c45py.wording import printable

_NOT_A_RANGE = "Must be a continuous value or range\n"
_BAD_SUM = "Probability values must sum to 1\n"
_ROUNDING = 1e-6  # In float32, .3 + .3 + .4 is a little over 1.
_DASH = re.compile(r"[-\u2013]")
_SPACED_DASH = re.compile(r" [-\u2013] ")
# Two timestamps with zones have seven dashes in all. Trying every one of a huge reply's would take hours.
_MOST_DASHES = 20
_ESCAPE_OR_SEPARATOR = re.compile(r"\\.|[,|]")


class Refusal(Exception):
    """A reply that is no answer. `text` is Release 8's complaint, and `advice` adds what that leaves out."""

    def __init__(self, text: str, advice: str = "") -> None:
        super().__init__(text, advice)
        self.text = text
        self.advice = advice


class Scale:
    """The values of one continuous attribute, as replies name them: numbers, dates, times or levels."""

    def __init__(self, attribute: Attribute) -> None:
        self._attribute = attribute
        self._levels = attribute.notation.levels
        self._shown_levels = {printable(level): at for at, level in enumerate(self._levels)}

    def holds(self, reply: str) -> bool:
        """Whether the reply is a level to the letter, and so cannot mean anything else."""
        return reply.strip() in self._shown_levels

    def read(self, reply: str) -> Interval | Steps:
        """One value, or two with a dash between them."""
        low, high = self._ends(reply.strip())
        if math.isinf(low) or math.isinf(high):
            raise Refusal(_NOT_A_RANGE, "a number must lie between -3.4e38 and 3.4e38.")
        if low > high:
            raise Refusal(_NOT_A_RANGE, "a range starts with its lower end.")
        if self._attribute.notation.measure in ("date", "level"):
            return Steps(int(low), int(high))
        return Interval(low, high)

    def completions(self, start: str) -> list[str]:
        """The replies that finish the level which is being typed, alone or as the end of a range."""
        levels = list(self._shown_levels)
        low, dash, begun = start.rpartition(" - ")
        return _starting_with(start, levels) or [low + dash + end for end in _starting_with(begun, levels)]

    def _ends(self, reply: str) -> tuple[float, float]:
        for texts in self._readings(reply):
            low, high = map(self._number, texts)
            if not math.isnan(low) and not math.isnan(high):
                return low, high
        if self._levels:
            raise Refusal(_permissible_text(self._levels))
        if self._attribute.notation.is_numeric:
            raise Refusal(_NOT_A_RANGE)
        expected = expected_text(self._attribute)
        raise Refusal(_NOT_A_RANGE, f"give {expected}, or two with a dash between them.")

    def _readings(self, reply: str) -> Iterator[tuple[str, str]]:
        """The ways to take a reply as a low end and a high one, the likeliest first.

        A dash may also be a sign, or a part of a date or of a level's name. A range comes before a single
        value, or else 08:00-09:00 would be a time and its zone.
        """
        if self._levels:
            yield reply, reply
        for pattern in (_SPACED_DASH, _DASH):
            for dash in islice(pattern.finditer(reply), _MOST_DASHES):
                yield reply[: dash.start()], reply[dash.end() :]
        yield reply, reply

    def _number(self, text: str) -> float:
        if self.holds(text):
            return self._shown_levels[text.strip()]
        return _in_float32(notated_number(text.strip(), self._attribute.notation))


class Choices:
    """The values of one discrete attribute, as replies name them."""

    def __init__(self, values: tuple[str, ...]) -> None:
        self._values = values
        self._positions = value_positions(values)
        self._typed = [_as_list_entry(value) for value in values]
        # Whatever the interview shows for a value may be typed back. The value's own text comes first.
        self._exact = {
            text: at
            for texts in (self._typed, map(printable, values), values)
            for at, text in enumerate(texts)
        }

    def holds(self, reply: str) -> bool:
        """Whether the reply is a value to the letter, and so cannot mean anything else."""
        return reply in self._exact or reply.strip() in self._exact

    def read(self, reply: str) -> Chances:
        """One value, or a list of values that may each have a probability after a colon."""
        whole = self._literal(reply)
        named = dict(map(self._entry, _entries(reply))) if whole is None else {whole: 1.0}
        return _with_rest_shared([named.get(at, 0.0) for at in range(len(self._values))])

    def completions(self, start: str) -> list[str]:
        """The replies that finish the value which is being typed at the end of `start`."""
        *_, entry = _entries(start)
        begun = entry.lstrip()
        before = start[: len(start) - len(begun)]
        # A value that holds a comma needs no escape if it is the whole reply.
        wholes = [printable(value) for value in self._values if before.strip() and "," in value]
        replies = [before + value for value in _starting_with(begun, self._typed)]
        return list(dict.fromkeys(replies + _starting_with(start, wholes)))

    def _entry(self, entry: str) -> tuple[int, float]:
        if (position := self._named(entry)) is not None:
            return position, 1.0
        name, colon, chance = entry.rpartition(":")
        if not colon or (position := self._named(name)) is None:
            raise Refusal(_permissible_text(self._values))
        probability = _in_float32(cell_number(chance))
        if math.isnan(probability) or probability < 0:
            raise Refusal(_BAD_SUM, "a probability is a number from 0 to 1.")
        return position, probability

    def _named(self, text: str) -> int | None:
        """The value that `text` is, as it stands or else as a names file would read it."""
        position = self._literal(text)
        return self._literal(plain_name(hide_escapes(text))) if position is None else position

    def _literal(self, text: str) -> int | None:
        if self.holds(text):
            return self._exact[text if text in self._exact else text.strip()]
        position = value_position(text.strip(), self._positions)
        return None if math.isnan(position) else int(position)


def _permissible_text(values: Sequence[str]) -> str:
    return f"\tPermissible values are {', '.join(map(printable, values))}\n"


def _in_float32(number: float | None) -> float:
    """NaN stands for what is no number. Adding 0 turns -0 into 0."""
    return math.nan if number is None else float32(number) + 0.0


def _entries(reply: str) -> Iterator[str]:
    """The parts between commas, up to any comment, with their escapes still in them."""
    start = 0
    end = len(reply)
    for mark in _ESCAPE_OR_SEPARATOR.finditer(reply):
        if mark[0] == "|":
            end = mark.start()
            break
        if mark[0] == ",":
            yield reply[start : mark.start()]
            start = mark.end()
    yield reply[start:end]


def _as_list_entry(value: str) -> str:
    return printable(re.sub(r"[\\,|]|^ | $", r"\\\g<0>", value))


def _starting_with(start: str, texts: Sequence[str]) -> list[str]:
    """Letter case is disregarded only if nothing starts exactly so."""
    exactly = [text for text in texts if text.startswith(start)]
    return exactly or [text for text in texts if text.casefold().startswith(start.casefold())]


def _with_rest_shared(chances: list[float]) -> Chances:
    """The values that have no probability share equally what the others leave."""
    given = [chance for chance in chances if chance > NEGLIGIBLE]
    rest = total((-chance for chance in given), start=1.0)
    others = len(chances) - len(given)
    if rest < -_ROUNDING or (not others and rest > NEGLIGIBLE):
        raise Refusal(_BAD_SUM)
    share = float32(max(rest, 0.0) / others) if others else 0.0
    return Chances(tuple(chance if chance > NEGLIGIBLE else share for chance in chances))
