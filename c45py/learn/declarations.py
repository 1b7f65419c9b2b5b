"""How a learner's option is declared: once, as a field of a dataclass.

The library's checks, the commands' flags and help, and the report's echo all follow from that field.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field, fields
from typing import Any, NamedTuple, TypeVar

from c45py.errors import OptionError
from c45py.ranges import Range, RangeOrWord, check_flag

Settings = TypeVar("Settings")


class Declaration(NamedTuple):
    default: Any
    help: str
    within: Range | RangeOrWord | None = None
    """A switch has none. One that is on by default is typed as ``--no-NAME``."""
    placeholder: str = "N"
    """What the help calls the number."""
    short: str = ""
    """The letter of its short flag."""
    alias: str = ""
    echo: str = ""
    """Its line in the report. ``{value}`` is the value given, and ``{settings}`` has every field."""
    implies: str = ""
    """A switch that typing this option turns on."""
    group: str = "learning"
    in_chains: bool = False
    """Whether ``ecc45`` takes it too."""
    idle_without: tuple[str, ...] = ()
    """Switches of which one must be on, or this option has no effect."""
    idle_with: tuple[str, ...] = ()
    """Switches that leave this option without effect, once they are changed from their default."""
    used_by: tuple[str, ...] = ()
    """Options that have a use for this one, whatever `idle_with` and `idle_without` say."""


def declare(default: Any, help: str, within: Range | RangeOrWord | None = None, **details: Any) -> Any:
    """A dataclass field. `details` are the other members of `Declaration`."""
    return field(default=default, metadata={"declaration": Declaration(default, help, within, **details)})


def declarations(settings: Any) -> dict[str, Declaration]:
    return {each.name: each.metadata["declaration"] for each in fields(settings)}


def changed_fields(settings: Any) -> dict[str, Any]:
    """The values that are not the default."""
    values = {name: getattr(settings, name) for name in declarations(settings)}
    return {
        name: values[name] for name, each in declarations(settings).items() if values[name] != each.default
    }


def check_fields(settings: Any) -> None:
    """Refuse a value of the wrong type or range, and turn numpy's numbers into Python's."""
    for name, declared in declarations(settings).items():
        value = getattr(settings, name)
        if value is not None or declared.default is not None:
            check = declared.within.check if declared.within else check_flag
            object.__setattr__(settings, name, check(name, value))


def from_keywords(kind: type[Settings], keywords: Mapping[str, Any]) -> Settings:
    """The settings that a library call asks for. An unknown name gets the nearest known one."""
    known = declarations(kind)
    for name in keywords:
        if name not in known:
            from difflib import get_close_matches

            near = get_close_matches(name, known, n=1)
            remedy = f"Did you mean {near[0]}?" if near else f"The options are {', '.join(known)}."
            raise OptionError(f"there is no option {name!r}", remedy)
    return kind(**keywords)
