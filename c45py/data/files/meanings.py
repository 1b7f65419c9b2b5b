"""Decides what each distinct word of a scan means, and keeps what must be said about it."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import partial

from c45py.data.files.problems import SHOWN_IN_FULL, Problem
from c45py.data.files.scanner.scan import BAD, Word
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.value_order import NUMBER, ordered_values
from c45py.notices import Notify, warning
from c45py.wording import count_of, quoted, quoted_list, suggestion

MISSING_NUMBERS = frozenset({"na", "n/a", "#n/a", "<na>", "nan", "null", "none"})
"""In any case, what other programs write for an unknown number in a CSV file."""
_FLOAT32_OVERFLOW = 2.0**128 - 2.0**103


class Meanings:
    """Sets `Word.meaning`, a column at a time. A value that is not declared is bad only in `training`."""

    def __init__(self, sheet: Sheet, training: bool) -> None:
        self._sheet = sheet
        self._training = training
        self._bad: list[tuple[Word, partial[tuple[str, str]]]] = []
        self._empty: list[Word] = []
        self._recased: list[tuple[Word, str]] = []
        self._unseen: list[tuple[Word, str, Sequence[str]]] = []

    def numbers(self, words: Iterable[Word], name: str) -> None:
        for word in words:
            text = self._sheet.meaning(word.typed)
            if not self._is_unknown(word, text):
                word.meaning = number_meant(text, self._sheet.dialect)
                if word.meaning == BAD:
                    self._bad.append((word, partial(_not_a_number, text, name, self._sheet.dialect)))

    def weights(self, words: Iterable[Word]) -> None:
        self._bad += [(word, partial(_not_a_weight, word.typed.decode())) for word in words]

    def declared(self, words: Iterable[Word], name: str, values: Sequence[str], is_class: bool) -> None:
        codes = {value: code for code, value in enumerate(values)}
        spellings: _Spellings | None = None
        for word in words:
            text = self._sheet.meaning(word.typed)
            # Release 8 lets `?` be the name of a class, and a data frame may have an empty level.
            if not (text in codes and (is_class or not text)) and self._is_unknown(word, text):
                continue
            if text not in codes:
                spellings = spellings or _Spellings(values)
                value, recased = spellings.match(text)
                if value is None:
                    self._undeclared(word, text, name, values)
                    continue
                if recased:
                    self._recased.append((word, value))
                text = value
            word.meaning = codes[text]

    def collected(self, words: Iterable[Word], in_order: bool) -> tuple[str, ...]:
        """The values that the words spell, sorted if `in_order`, else as they appear."""
        texts = ((word, self._sheet.meaning(word.typed)) for word in words)
        known = [(word, text) for word, text in texts if not self._is_unknown(word, text)]
        values = tuple(dict.fromkeys(text for _, text in known))
        values = ordered_values(values) if in_order else values
        codes = {value: code for code, value in enumerate(values)}
        for word, text in known:
            word.meaning = codes[text]
        return values

    def _is_unknown(self, word: Word, text: str) -> bool:
        empty = not (word.typed if self._sheet.dialect == Dialect.ARFF else text)
        if empty and self._sheet.dialect != Dialect.CSV:
            self._empty.append(word)
        if empty or self._sheet.is_unknown(word.typed):
            word.meaning = math.nan
            return True
        return False

    def _undeclared(self, word: Word, text: str, name: str, values: Sequence[str]) -> None:
        if self._training:
            self._bad.append((word, partial(_not_declared, text, name, values)))
        else:
            word.meaning = math.nan
            self._unseen.append((word, name, values))

    def problems(self) -> list[Problem]:
        """The first few bad words. Only they are worded, since finding a suggestion is slow."""
        problems = []
        for word, describe in sorted(self._bad, key=lambda bad: bad[0].offset)[:SHOWN_IN_FULL]:
            cause, remedy = describe()
            again = f" (on {count_of(word.count, 'row')})" if word.count > 1 else ""
            problems.append(Problem(word.offset, cause + again, remedy))
        return problems

    def report(self, notify: Notify) -> None:
        """One warning for each kind of thing that was worked around."""
        if self._empty:
            notify(
                warning(self._warning(self._empty, "empty field") + " read as unknown; write ? to say so.")
            )
        if self._recased:
            word, value = min(self._recased, key=lambda found: found[0].offset)
            notify(
                warning(
                    self._warning([found[0] for found in self._recased], "value")
                    + f" in another letter case, such as {self._shown(word)}, read as {quoted(value)}."
                )
            )
        if self._unseen:
            word, name, values = min(self._unseen, key=lambda found: found[0].offset)
            notify(
                warning(
                    self._warning([found[0] for found in self._unseen], "value")
                    + f" not declared, so read as unknown, such as {self._shown(word)} of {quoted(name)}"
                    + (suggestion(self._sheet.meaning(word.typed), values) or ".")
                )
            )

    def _warning(self, words: Sequence[Word], noun: str) -> str:
        place = self._sheet.text.place(min(word.offset for word in words))
        return f"{place}: {count_of(sum(word.count for word in words), noun)}"

    def _shown(self, word: Word) -> str:
        return quoted(self._sheet.meaning(word.typed))


def number_meant(text: str, dialect: Dialect) -> float:
    """What a word in a column of numbers stands for: NaN, `BAD`, or a number that was oddly written."""
    if dialect == Dialect.CSV and (text in ("", "?") or text.casefold() in MISSING_NUMBERS):
        return math.nan
    text = text.replace("\u2212", "-")
    if dialect == Dialect.C45 and not NUMBER.fullmatch(text):
        text = text.removesuffix(".")
    if not NUMBER.fullmatch(text) or abs(float(text)) >= _FLOAT32_OVERFLOW:
        return BAD
    return float(text) if abs(float(text)) > 2.0**-150 else 0.0


def loose(text: str) -> str:
    """The text without what typing or saving may add: quotes, a closing period, spaces, split accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(
            {0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'}
        )
    text = text.removesuffix(".")
    if len(text) > 2 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    return " ".join(text.split())


def folded(text: str) -> str:
    """The same for every letter case and width of the text."""
    return (loose(text) if text.isascii() else unicodedata.normalize("NFKC", loose(text))).casefold()


class _Spellings:
    """Finds the one declared value that a text must mean."""

    def __init__(self, values: Sequence[str]) -> None:
        self._loose: dict[str, list[str]] = {}
        self._folded: dict[str, list[str]] = {}
        for value in values:
            self._loose.setdefault(loose(value), []).append(value)
            self._folded.setdefault(folded(value), []).append(value)

    def match(self, text: str) -> tuple[str | None, bool]:
        """The value, if there is just one, and whether its letter case differs."""
        same = self._loose.get(loose(text))
        found = same or self._folded.get(folded(text), [])
        return found[0] if len(found) == 1 else None, not same


def _not_declared(text: str, name: str, values: Sequence[str]) -> tuple[str, str]:
    cause = f"{quoted(text)} is not a declared value of {quoted(name)}{suggestion(text, values)}"
    return cause, f"Correct it, write ? for unknown, or declare it. {quoted(name)} has {quoted_list(values)}."


def _not_a_weight(text: str) -> tuple[str, str]:
    return f"the weight {quoted(text)} is not a number", "Write a weight as in {2.5}."


def _not_a_number(text: str, name: str, dialect: Dialect) -> tuple[str, str]:
    if NUMBER.fullmatch(text):
        return f"{quoted(text)} in {quoted(name)} is too large for float32", "Rescale it to within 3.4e38."
    if re.fullmatch(r"(?i)[+-]?(inf|infinity|nan)", text):
        return f"{quoted(text)} in {quoted(name)} is not a finite number", "Write a number, or ? for unknown."
    way_out = "name the column with --discrete" if dialect == Dialect.CSV else "declare its values"
    remedy = f"Write a plain number such as 1234.5, or ? for unknown; if it is not numeric, {way_out}."
    return f"{quoted(text)} is not a number, but {quoted(name)} is continuous", remedy
