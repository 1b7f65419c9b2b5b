"""What one command line asks for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from c45py.cli.kit.command import Command, Option, long_name, names_of
from c45py.cli.kit.process import say
from c45py.cli.kit.progress import ProgressBar
from c45py.errors import OptionError
from c45py.learn.declarations import declarations
from c45py.learn.idle_options import confidence_warning, idle_warning
from c45py.notices import Notice

Settings = TypeVar("Settings")


class Request(NamedTuple):
    command: Command
    given: Sequence[tuple[str, Any]]
    """Each option's long name and value, in order. A switch has the value True."""
    operands: Sequence[str] = ()
    bar: ProgressBar = ProgressBar(wanted=False)
    """The run's bar, which reading moves and a notice clears. A run that has one prints through it."""

    def has(self, *names: str) -> bool:
        """Whether any of these options is given."""
        return any(name in names for name, _ in self.given)

    def get(self, name: str, default: Any = None) -> Any:
        """An option's last value."""
        return dict(self.given).get(name, default)

    def every(self, name: str) -> list[Any]:
        """The values of an option that may be repeated."""
        return [value for given, value in self.given if given == name]

    def joined(self, name: str) -> tuple[Any, ...]:
        """All the entries of an option that takes a list, and may be repeated."""
        return tuple(entry for entries in self.every(name) for entry in entries)

    def settings(self, kind: type[Settings], **overrides: Any) -> Settings:
        """The dataclass of declared fields, such as `Options`, that the options fill in."""
        values = {}
        for name, declared in declarations(kind).items():
            turns_off = declared.default is True
            if self.has(long := long_name(name, turns_off)):
                values[name] = False if turns_off else self.get(long)
        return kind(**(values | overrides))

    def echoes(self, stem: str, settings: object) -> list[str]:
        """The lines under "Options:" in the report. `stem` is what the last ``-f`` was taken to mean."""
        templates = {option.long: option.echo for option in self.command.options}
        lines = []
        for name, value in self.given:
            if name == "file" and value == self.get("file"):
                value = stem
            if templates[name]:
                # Release 8 holds these numbers in float32, and prints what it holds.
                held = float(np.float32(value)) if isinstance(value, float) else value
                lines.append(templates[name].format(value=held, settings=settings))
        return lines

    def words(self) -> list[str]:
        """The options as they could be typed."""
        words = []
        for name, value in self.given:
            words.append(self.command.flag(name))
            if value is not True:
                words.append(f"{value:g}" if isinstance(value, float) else str(value))
        return words

    def notify(self, notice: Notice) -> None:
        """The command's `Notify`: writes to stderr, after the command's name."""
        self.bar.hide()
        say(self.command.name, notice.line(self.command.spell))

    def checked(self) -> Request:
        """Refuse options that clash, add the switches that others imply, and warn of those without effect."""
        self._refuse_clashes()
        implied = []
        for option in self._given_options():
            self._refuse_misuse(option)
            if option.implies and not self.has(option.implies):
                implied.append((option.implies, True))
        complete = self._replace(given=[*self.given, *implied])
        for notice in complete._warnings():
            self.notify(notice)
        return complete

    def _given_options(self) -> list[Option]:
        return [option for option in self.command.options if self.has(option.long)]

    def _refuse_clashes(self) -> None:
        flag = self.command.flag
        for clash in self.command.clashes:
            rivals = [name for name, _ in self.given if name in clash.rivals]
            if rivals and self.has(clash.option):
                raise OptionError(f"{flag(rivals[0])} does not go with {flag(clash.option)}", clash.remedy)

    def _refuse_misuse(self, option: Option) -> None:
        this = self.command.flag(option.long)
        if option.needed and not self.has(*option.needed):
            needed = " or ".join(map(self.command.flag, option.needed))
            raise OptionError(f"{this} needs {needed}", f"Add {needed}, or leave {this} out.")
        if option.once and len(self.every(option.long)) > 1:
            raise OptionError(f"{this} is given twice", option.once)

    def _warnings(self) -> Iterator[Notice]:
        known = names_of(self.command.options)
        # -v 0 is no more use to an option that needs -v than no -v at all.
        in_force = [name for name in known if self.get(name)]
        for option in self._given_options():
            if self.has(*option.used_by):
                continue
            needed = [name for name in option.idle_without if name in known]
            yield from idle_warning(option.long, option.idle_with, needed, in_force, self.command.flag)
        yield from confidence_warning(self.get("confidence"))
