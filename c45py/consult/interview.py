"""The dialogue: questions, the answers that it remembers, and one case after another."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from c45py.consult.answers import Answer, answer_text
from c45py.consult.replies import Choices, Refusal, Scale
from c45py.data.cells import is_named_unknown
from c45py.data.schema import Attribute, Schema
from c45py.notices import Notify, note
from c45py.wording import printable

Complete = Callable[[str], list[str]]
"""From the start of a reply, the ways to go on, each with that start."""

_BETWEEN_CASES = f"\n{'-' * 43}\n\n"


class Console(NamedTuple):
    """How the interview reaches its user."""

    ask: Callable[[str, Complete | None], str]
    """Shows a prompt, and gives the reply without its line end. Raises EOFError if there are no more."""
    write: Callable[[str], object]
    notify: Notify


class Interview:
    def __init__(self, schema: Schema, console: Console) -> None:
        self._attributes = schema.attributes
        self._console = console
        self._reader = cache(lambda attribute: _reply_reader(schema.attributes[attribute]))
        self._answers: dict[int, Answer | None] = {}
        self._asked: set[int] = set()

    def run(self, decide: Callable[[Interview], str]) -> None:
        """Until the user quits, show what `decide` makes of a case. It calls `answer` for what it needs."""
        write = self._console.write
        write("\n")
        with contextlib.suppress(EOFError):
            while True:
                write(decide(self))
                if (choice := self._what_next()) == "q":
                    return
                self._asked.clear()
                if choice == "n":
                    self._answers.clear()
                write(_BETWEEN_CASES)
        write("\n")

    def answer(self, attribute: int, subtree: Callable[[], str] = str) -> Answer | None:
        """The user is asked once for each decision. `subtree` gives the text that ``?t`` shows."""
        if attribute not in self._asked:
            self._asked.add(attribute)
            while not self._ask(attribute, subtree):
                pass
        return self._answers.get(attribute)

    def _ask(self, attribute: int, subtree: Callable[[], str]) -> bool:
        """Put the question once. True if the reply settles it."""
        reader = self._reader(attribute)
        reply = self._console.ask(self._question(attribute), reader.completions)
        if not reply.strip():
            return True
        is_query = reply.lstrip().startswith("?") and not reader.holds(reply)
        if is_query and reply.lstrip().startswith("?t"):
            self._console.write(subtree())
            return False
        self._answers[attribute] = None
        if is_query or is_named_unknown(reply, self._attributes[attribute].notation.unknown):
            return True
        try:
            self._answers[attribute] = reader.read(reply)
        except Refusal as refusal:
            self._console.write(refusal.text)
            if refusal.advice:
                self._console.notify(note(refusal.advice))
            return False
        return True

    def _question(self, attribute: int) -> str:
        about = self._attributes[attribute]
        known = self._answers.get(attribute)
        return printable(about.name) + ("" if known is None else f" [ {answer_text(known, about)} ]") + ": "

    def _what_next(self) -> str:
        while True:
            self._console.write("\n")
            choice = self._console.ask("Retry, new case or quit [r,n,q]: ", None)[:1]
            if choice in ("r", "n", "q"):
                return choice
            self._console.write("Please enter 'r', 'n' or 'q'")


def _reply_reader(attribute: Attribute) -> Choices | Scale:
    return Choices(attribute.values) if attribute.values else Scale(attribute)
