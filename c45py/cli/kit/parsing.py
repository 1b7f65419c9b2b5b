"""Reads a command line with argparse, and keeps the options in the order given."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from c45py.cli.kit.command import Command, Option
from c45py.cli.kit.request import Request
from c45py.errors import OptionError


def parse(command: Command, words: Sequence[str]) -> Request:
    try:
        return _parse(command, words)
    except OptionError as error:
        from c45py.cli.kit.weka import weka_advice

        if advice := weka_advice(command, words):
            raise OptionError(error.cause, advice) from None
        raise


def _parse(command: Command, words: Sequence[str]) -> Request:
    options, operands = _sort_words(command, words)
    parser, found = _parser(command), argparse.Namespace(given=[])
    # One word at a time, so that an error can name the word that caused it.
    for word, flags, value in options:
        found.value = value
        try:
            _, unknown = parser.parse_known_args([flags], found)
        except argparse.ArgumentError:
            unknown = [word]
        except OptionError as error:
            if any(word == f"-{option.long}" for option in command.options):
                raise OptionError(error.cause, f"Did you mean -{word}?") from None
            raise
        if unknown:
            raise _refusal(command, word)
    if operands and not command.takes_operands:
        raise _stray(command, words, operands[0])
    return Request(command, found.given, operands)


class _Word(NamedTuple):
    typed: str
    flags: str
    """One option, or several short ones joined."""
    value: str = ""
    """That of the last of them."""


def _sort_words(command: Command, words: Sequence[str]) -> tuple[list[_Word], list[str]]:
    """The words that are options, each with its value set apart, and the other words.

    Release 8 takes any text for a value. argparse never sees one, since it would take "-3x" for an
    option, drop "--", and strip the "=" from "-f=x".
    """
    aliases = {option.alias: f"--{option.long}" for option in command.options if option.alias}
    switches = "".join(option.short for option in command.options if not option.value)
    with_value = {spelling for option in command.options if option.value for spelling in option.spellings}
    options, operands, rest = [], [], iter(words)
    for typed in rest:
        word = aliases.get(typed, typed)
        if word.startswith("--"):
            flags, equals, value = word.partition("=")
            last, is_attached = flags, bool(equals)
        else:
            tail = word[1:].lstrip(switches)
            last, value = f"-{tail[:1]}", tail[1:]
            flags, is_attached = word.removesuffix(value), bool(value)
        if not word.startswith("-") or word == "-":
            operands.append(word)
        elif last in with_value:
            options.append(_Word(typed, flags, value if is_attached else next(rest, "")))
        elif word != "--":
            options.append(_Word(typed, word))
    return options, operands


def _parser(command: Command) -> argparse.ArgumentParser:
    # A fixed width spares argparse from importing shutil, which would slow every start.
    formatter = partial(argparse.HelpFormatter, width=80)
    parser = argparse.ArgumentParser(
        command.name, add_help=False, allow_abbrev=False, exit_on_error=False, formatter_class=formatter
    )
    for option in command.options:
        spellings = [spelling for spelling in option.spellings if spelling != option.alias]
        parser.add_argument(*spellings, action=_Record, nargs=0, default=option)
    return parser


class _Record(argparse.Action):
    """Adds an option and its converted value to ``given``. The action's default holds the `Option`."""

    def __call__(self, _: object, found: argparse.Namespace, __: Any, spelling: str | None = None) -> None:
        option: Option = self.default
        text: str = found.value
        if option.value and not text:
            raise OptionError(f"{spelling} needs a value", f"Type {spelling} {option.value}.")
        try:
            found.given.append((option.long, option.convert(text) if option.value else True))
        except OptionError:
            raise
        except ValueError as wanted:
            raise OptionError(f"{spelling} cannot be {text!r}", f"Give {wanted}.") from None


def _refusal(command: Command, word: str) -> OptionError:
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
    """A number after a switch was meant for its value. Any other word is likely to be a file."""
    switches = {spelling for option in command.options if not option.value for spelling in option.spellings}
    before = next((first for first, second in pairwise(words) if second == word and first in switches), "")
    if before and word.replace(".", "", 1).isdigit():
        return OptionError(f"{before} takes no value", f"Leave {word} out.")
    return OptionError(f"{word!r} is not an option", f"To read a file, type: {command.name} -f {word}")
