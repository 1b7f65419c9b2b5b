"""``--class-weight``."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from c45py.cli.kit.command import Option
from c45py.cli.kit.request import Request
from c45py.errors import OptionError
from c45py.learn.class_weights import WEIGHT
from c45py.wording import printable, quoted

if TYPE_CHECKING:
    from c45py.learn.class_weights import ClassWeight


class _NamedWeight(NamedTuple):
    name: str
    weight: float

    def __str__(self) -> str:
        return f"{self.weight:g} for {printable(self.name)}"


def _convert(text: str) -> str | _NamedWeight:
    if text == "balanced":
        return text
    # A class's name may hold "=", and a number cannot.
    name, _, number = text.rpartition("=")
    try:
        if name:
            return _NamedWeight(name, WEIGHT.parse(number))
    except ValueError:
        pass
    raise ValueError(f"balanced, or NAME=W, where W is {WEIGHT}")


CLASS_WEIGHT = Option(
    "class-weight",
    "",
    "NAME=W",
    """Count each case of this class W times in learning. Repeat it for other classes, or give
    `balanced` to make all classes weigh alike.""",
    _convert,
    echo="Class weight {value}",
)


def requested_class_weight(request: Request) -> ClassWeight:
    given = list(dict.fromkeys(request.every("class-weight")))
    if "balanced" in given:
        if len(given) > 1:
            raise OptionError(
                "--class-weight balanced sets every class's weight", "Give it alone, or leave it out."
            )
        return "balanced"
    weights: dict[str, float] = {}
    for name, weight in given:
        if name in weights:
            raise OptionError(f"--class-weight gives {quoted(name)} two weights", "Leave one of them out.")
        weights[name] = weight
    return weights or None
