"""A command as a table: its options, how they combine, and the text of its help."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from c45py.learn.declarations import Declaration, declarations
from c45py.phrases import Parameter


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
    echo: str = ""
    """Its line under "Options:" in the report; see `Request.echoes`."""
    implies: str = ""
    """The long name of a switch that this option turns on."""
    needs: str | tuple[str, ...] = ()
    """The long name of an option without which this one is refused, or several of which any will do."""
    once: str = ""
    """If it may not be repeated, the remedy for repeating it."""
    keyword: str = ""
    """The library's name for it, where that is not the long name."""
    idle_without: tuple[str, ...] = ()
    """Options of which one must be given, or this one has no effect. Only the command's own count."""
    idle_with: tuple[str, ...] = ()
    """Options that leave this one without effect."""
    used_by: tuple[str, ...] = ()
    """Options that have a use for this one, whatever `idle_with` and `idle_without` say."""

    @property
    def needed(self) -> tuple[str, ...]:
        return (self.needs,) if isinstance(self.needs, str) else self.needs

    @property
    def spellings(self) -> list[str]:
        return [s for s in (self.short and f"-{self.short}", f"--{self.long}", self.alias) if s]


class Clash(NamedTuple):
    """An option, and the others that its job would have to disregard."""

    option: str
    rivals: Sequence[str]
    remedy: str


class Command(NamedTuple):
    name: str
    purpose: str
    synopsis: Sequence[str]
    description: str
    groups: Mapping[str, Sequence[Option]]
    """The options under their headings."""
    closing: Mapping[str, str]
    """Further sections of the help, shown as they are written."""
    clashes: Sequence[Clash] = ()
    takes_operands: bool = False
    """Whether it takes words that are not options."""

    @property
    def options(self) -> list[Option]:
        return [option for group in self.groups.values() for option in group]

    def flag(self, long: str) -> str:
        """An option's shortest spelling."""
        return next((option.spellings[0] for option in self.options if option.long == long), f"--{long}")

    def spell(self, mention: Parameter) -> str:
        """What to type for a parameter that a message mentions."""
        long = long_name(mention.name, turns_off=mention.value is False)
        flag = self.flag(
            next((option.long for option in self.options if option.keyword == mention.name), long)
        )
        return flag if mention.value is None or isinstance(mention.value, bool) else f"{flag} {mention.value}"


def long_name(parameter: str, turns_off: bool = False) -> str:
    return ("no-" if turns_off else "") + parameter.replace("_", "-")


def names_of(options: Sequence[Option]) -> list[str]:
    return [option.long for option in options]


def learner_options(settings: Any, wanted: Callable[[Declaration], bool] = lambda _: True) -> list[Option]:
    """The options for the declared fields of a dataclass such as `Options`."""
    fields = declarations(settings)
    longs = {name: long_name(name, turns_off=declared.default is True) for name, declared in fields.items()}
    return [
        Option(
            longs[name],
            declared.short,
            declared.placeholder if declared.within else "",
            declared.help,
            declared.within.parse if declared.within else str,
            declared.alias,
            declared.echo,
            long_name(declared.implies),
            idle_without=tuple(longs[other] for other in declared.idle_without),
            idle_with=tuple(longs[other] for other in declared.idle_with),
            used_by=tuple(longs[other] for other in declared.used_by),
        )
        for name, declared in fields.items()
        if wanted(declared)
    ]


def one_of(*choices: str) -> Callable[[str], str]:
    def convert(text: str) -> str:
        if text not in choices:
            raise ValueError("one of " + ", ".join(choices))
        return text

    return convert


def name_list(text: str) -> tuple[str, ...]:
    """Names with commas between them. One that holds a comma is in double quotes."""
    import csv

    try:
        names = tuple(filter(None, map(str.strip, next(csv.reader([text], skipinitialspace=True)))))
    except csv.Error:
        names = ()
    if not names:
        raise ValueError("names, with commas between them")
    return names
