"""What a typed reply means, and how one that is half typed may go on."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence

from c45py.consult.answers import NEGLIGIBLE, Chances, Interval, total
from c45py.data.cells import cell_number, float32, value_position, value_positions
from c45py.data.files.sheet import hide_escapes, plain_name
from c45py.wording import printable

_NOT_A_RANGE = "Must be a continuous value or range\n"
_BAD_SUM = "Probability values must sum to 1\n"
_ROUNDING = 1e-6  # In float32, .3 + .3 + .4 is a little over 1.
# A dash that is not the sign of the first number, nor of an exponent.
_RANGE_DASH = re.compile(r"(?<=[^eE])[-\u2013]")
_ESCAPE_OR_SEPARATOR = re.compile(r"\\.|[,|]")


class Refusal(Exception):
    """A reply that is no answer. `text` is Release 8's complaint, and `advice` adds what that leaves out."""

    def __init__(self, text: str, advice: str = "") -> None:
        super().__init__(text, advice)
        self.text, self.advice = text, advice


def read_interval(reply: str) -> Interval:
    """A number, or two with a dash between them."""
    ends = [_number(end) for end in _RANGE_DASH.split(reply.strip(), maxsplit=1)]
    low, high = ends[0], ends[-1]
    if math.isnan(low) or math.isnan(high):
        raise Refusal(_NOT_A_RANGE)
    if math.isinf(low) or math.isinf(high):
        raise Refusal(_NOT_A_RANGE, "a number must lie between -3.4e38 and 3.4e38.")
    if low > high:
        raise Refusal(_NOT_A_RANGE, "a range starts with its lower end.")
    return Interval(low, high)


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
            raise Refusal(f"\tPermissible values are {', '.join(map(printable, self._values))}\n")
        if not (probability := _number(chance)) >= 0:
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


def _number(text: str) -> float:
    """NaN if it is no number. Adding 0 turns -0 into 0."""
    number = cell_number(text)
    return math.nan if number is None else float32(number) + 0.0


def _entries(reply: str) -> Iterator[str]:
    """The parts between commas, up to any comment, with their escapes still in them."""
    start, end = 0, len(reply)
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
    rest, others = total((-chance for chance in given), start=1.0), len(chances) - len(given)
    if rest < -_ROUNDING or (not others and rest > NEGLIGIBLE):
        raise Refusal(_BAD_SUM)
    share = float32(max(rest, 0.0) / others) if others else 0.0
    return Chances(tuple(chance if chance > NEGLIGIBLE else share for chance in chances))
