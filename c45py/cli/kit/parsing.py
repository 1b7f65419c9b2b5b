"""Reads a command line as Release 8's getopt does, and keeps the options in the order given.

argparse cannot: Release 8 takes any text for a value, and argparse would take "-3x" for an option,
drop "--", and strip the "=" from "-f=x".
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from c45py.cli.kit.command import Command, Option
from c45py.cli.kit.request import Request
from c45py.errors import OptionError


class _Typed(NamedTuple):
    """One option, as it was typed."""

    option: Option
    spelling: str
    attached: str | None
    """The value that stands in the same word, as in ``-m4`` and ``--file=golf``."""


def parse(command: Command, words: Sequence[str]) -> Request:
    """The request that `words` make. A wrong one gets an error, with advice if it is a habit from Weka."""
    try:
        return _parse(command, words)
    except OptionError as error:
        from c45py.cli.kit.weka import weka_advice

        if advice := weka_advice(command, words):
            raise OptionError(error.cause, advice) from None
        raise


def _parse(command: Command, words: Sequence[str]) -> Request:
    given: list[tuple[str, Any]] = []
    operands = []
    remaining = iter(words)
    for word in remaining:
        if word == "-" or not word.startswith("-"):
            operands.append(word)
        elif word != "--":
            given += _read_word(command, word, remaining)
    if operands and not command.takes_operands:
        raise _stray(command, words, operands[0])
    return Request(command, given, operands)


def _read_word(command: Command, word: str, remaining: Iterator[str]) -> list[tuple[str, Any]]:
    """The long name and value of each option in `word`. A value that it lacks is the next word."""
    options = _options_in(command, word)
    try:
        return [(typed.option.long, _value(typed, remaining)) for typed in options]
    except OptionError as error:
        lacks_a_dash = any(word == f"-{option.long}" for option in command.options)
        if lacks_a_dash:
            raise OptionError(error.cause, f"Did you mean -{word}?") from None
        raise


def _options_in(command: Command, word: str) -> list[_Typed]:
    """The one long option that `word` is, or the short ones that it joins."""
    known = {spelling: option for option in command.options for spelling in option.spellings}
    if word in known:
        return [_Typed(known[word], word, None)]
    if word.startswith("--"):
        spelling, _, attached = word.partition("=")
        if spelling not in known or not known[spelling].value:
            raise _refusal(command, word)
        return [_Typed(known[spelling], spelling, attached)]
    joined: list[_Typed] = []
    for at in range(1, len(word)):
        spelling = f"-{word[at]}"
        if spelling not in known:
            raise _refusal(command, word)
        if known[spelling].value:
            return [*joined, _Typed(known[spelling], spelling, word[at + 1 :] or None)]
        joined.append(_Typed(known[spelling], spelling, None))
    return joined


def _value(typed: _Typed, remaining: Iterator[str]) -> Any:
    """An option's value, converted and checked. A switch has the value True."""
    option, spelling, attached = typed
    if not option.value:
        return True
    text = next(remaining, "") if attached is None else attached
    if not text:
        raise OptionError(f"{spelling} needs a value", f"Type {spelling} {option.value}.")
    try:
        return option.convert(text)
    except OptionError:
        raise
    except ValueError as wanted:
        raise OptionError(f"{spelling} cannot be {text!r}", f"Give {wanted}.") from None


def _refusal(command: Command, word: str) -> OptionError:
    """The error for a word that starts with a dash and is no option."""
    from difflib import get_close_matches

    known = [spelling for option in command.options for spelling in option.spellings]
    spelling = word.partition("=")[0]
    if spelling in known:
        return OptionError(f"{spelling} takes no value", f"Type {spelling} alone.")
    if not word.startswith("--"):
        spelling = next((f"-{letter}" for letter in word[1:] if f"-{letter}" not in known), word)
    near = get_close_matches("--" + word.lstrip("-").partition("=")[0], known, n=1, cutoff=0.75)
    advice = (f"Did you mean {near[0]}? " if near else "") + f"`{command.name} --help` lists the options."
    if command.takes_operands and spelling in ("-f", "--file"):
        advice = f"Type {command.name} {command.synopsis[0]}."
    return OptionError(f"there is no option {spelling!r}", advice)


def _stray(command: Command, words: Sequence[str], word: str) -> OptionError:
    """The error for a word without a dash: a value that was given to a switch, or else a file's name."""
    switches = {spelling for option in command.options if not option.value for spelling in option.spellings}
    before = next((first for first, second in pairwise(words) if second == word and first in switches), "")
    if before and word.replace(".", "", 1).isdigit():
        return OptionError(f"{before} takes no value", f"Leave {word} out.")
    return OptionError(f"{word!r} is not an option", f"To read a file, type: {command.name} -f {word}")
