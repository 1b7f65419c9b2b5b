"""Reads a command line with argparse, and keeps the options in the order given."""

from __future__ import annotations

import argparse
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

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
    for word in options:
        try:
            _, unknown = parser.parse_known_args([word], found)
        except argparse.ArgumentError:
            unknown = [word]
        except OptionError as error:
            if any(word == f"-{option.long}" for option in command.options):
                raise OptionError(error.cause, f"Did you mean -{word}?") from None
            raise
        if unknown:
            raise _refusal(command, word)
    if operands and not command.takes_operands:
        word = operands[0]
        raise OptionError(f"{word!r} is not an option", f"To read a file, type: {command.name} -f {word}")
    return Request(command, found.given, operands)


def _sort_words(command: Command, words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words that are options, each joined to its value, and the other words.

    Release 8 takes the word after ``-f`` for its value even if it starts with a dash. argparse does
    that only if the two are joined.
    """
    aliases = {option.alias: f"--{option.long}" for option in command.options if option.alias}
    letters = "".join(option.short for option in command.options if not option.value)
    with_value = {spelling for option in command.options if option.value for spelling in option.spellings}
    options, operands, rest = [], [], iter(words)
    for word in rest:
        cluster = re.fullmatch(rf"(-[{letters}]+)(\w)", word)
        if cluster and f"-{cluster[2]}" in with_value:
            options.append(cluster[1])
            word = f"-{cluster[2]}"
        if word in with_value:
            value = next(rest, "")
            options.append(f"{word}={value}" if value else word)
        elif word.startswith("-") and word not in ("-", "--"):
            options.append(aliases.get(word, word))
        elif word != "--":
            operands.append(word)
    return options, operands


def _parser(command: Command) -> argparse.ArgumentParser:
    # A fixed width spares argparse from importing shutil, which would slow every start.
    formatter = partial(argparse.HelpFormatter, width=80)
    parser = argparse.ArgumentParser(
        command.name, add_help=False, allow_abbrev=False, exit_on_error=False, formatter_class=formatter
    )
    for option in command.options:
        spellings = [spelling for spelling in option.spellings if spelling != option.alias]
        parser.add_argument(*spellings, action=_Record, nargs="?" if option.value else 0, default=option)
    return parser


class _Record(argparse.Action):
    """Adds an option and its converted value to ``given``. The action's default holds the `Option`."""

    def __call__(self, _: object, found: argparse.Namespace, text: Any, spelling: str | None = None) -> None:
        option: Option = self.default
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
    return OptionError(f"there is no option {spelling!r}", advice)
