"""A command's options as a table, read the way getopt reads them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from c45py.errors import OptionError
from c45py.learn.options import RANGES, describe_range


class Option(NamedTuple):
    long: str
    """Without its dashes."""
    short: str
    """One letter, or nothing."""
    value: str
    """What the manual calls its value. A switch has none."""
    help: str
    convert: Callable[[str], Any] = str
    """Raises ValueError with a description of what is wanted."""
    alias: str = ""
    """One more spelling, with its dash, matched as a whole word."""

    @property
    def spellings(self) -> list[str]:
        return [s for s in (self.short and f"-{self.short}", f"--{self.long}", self.alias) if s]


class Command(NamedTuple):
    name: str
    purpose: str
    synopsis: Sequence[str]
    description: str
    groups: dict[str, Sequence[Option]]
    """The options under their headings."""
    closing: dict[str, str]
    """Further sections of the help, shown as they are written."""

    @property
    def options(self) -> list[Option]:
        return [option for group in self.groups.values() for option in group]


HELP = Option("help", "h", "", "Show this help.")
VERSION = Option("version", "", "", "Show the version.")


def number(whole: bool, lowest: float, highest: float) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            value = int(text) if whole else float(text)
        except ValueError:
            value = float("nan")
        if not lowest <= value <= highest:
            raise ValueError(describe_range(whole, lowest, highest))
        return value

    return convert


def setting(name: str) -> Callable[[str], float]:
    """A number in the range of the field `name` of `Options`."""
    return number(*RANGES[name])


def one_of(*choices: str) -> Callable[[str], str]:
    def convert(text: str) -> str:
        if text not in choices:
            raise ValueError("one of " + ", ".join(choices))
        return text

    return convert


def parse(command: Command, words: Sequence[str]) -> list[tuple[str, Any]]:
    """Each option's long name and value, in the order given. A switch has the value True."""
    known = {spelling: option for option in command.options for spelling in option.spellings}
    given: list[tuple[str, Any]] = []
    rest = iter(words)
    for word in rest:
        if word == "--" and (word := next(rest, "--")) == "--":
            break
        if not word.startswith("-") or word == "-":
            raise OptionError(f"{word!r} is not an option", f"To read a file, type: {command.name} -f {word}")
        for spelling, attached in _split(word, known):
            if spelling not in known:
                raise OptionError(f"there is no option {spelling!r}", _advice(command, word, known))
            option = known[spelling]
            try:
                given.append((option.long, _value(option, spelling, attached, rest)))
            except OptionError as error:
                if f"-{word}" in known:
                    raise OptionError(error.cause, f"Did you mean -{word}?") from None
                raise
    return given


def _split(word: str, known: dict[str, Option]) -> Iterator[tuple[str, str | None]]:
    """The options in one word, each with the value that is attached to it."""
    if word in known:
        yield word, None
    elif word.startswith("--"):
        spelling, equals, value = word.partition("=")
        yield spelling, value if equals else None
    else:
        for at, letter in enumerate(word[1:], start=2):
            spelling = f"-{letter}"
            if spelling in known and known[spelling].value:
                yield spelling, word[at:] or None
                return
            yield spelling, None


def _value(option: Option, spelling: str, attached: str | None, rest: Iterator[str]) -> Any:
    if not option.value:
        if attached is not None:
            raise OptionError(f"{spelling} takes no value", f"Type {spelling} alone.")
        return True
    text = next(rest, None) if attached is None else attached
    if not text:
        raise OptionError(f"{spelling} needs a value", f"Type {spelling} {option.value}.")
    try:
        return option.convert(text)
    except OptionError:
        raise
    except ValueError as wanted:
        raise OptionError(f"{spelling} cannot be {text!r}", f"Give {wanted}.") from None


def _advice(command: Command, word: str, known: dict[str, Option]) -> str:
    from difflib import get_close_matches

    near = get_close_matches("--" + word.lstrip("-").partition("=")[0], known, n=1, cutoff=0.75)
    return (f"Did you mean {near[0]}? " if near else "") + f"`{command.name} --help` lists the options."
