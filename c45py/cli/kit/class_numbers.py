"""``--cost`` and ``--class-weight``, which each give a class a number as NAME=W."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from c45py.cli.kit.command import Option
from c45py.cli.kit.request import Request
from c45py.errors import OptionError
from c45py.learn.class_weights import WEIGHT
from c45py.learn.costs import COST, with_costs
from c45py.ranges import Range
from c45py.wording import printable, quoted

if TYPE_CHECKING:
    from c45py.data.table import Table
    from c45py.learn.class_weights import ClassWeight


class _ClassNumber(NamedTuple):
    name: str
    number: float

    def __str__(self) -> str:
        return f"{self.number:g} for {printable(self.name)}"


def _class_number(allowed: Range, text: str, wanted: str = "NAME=W") -> _ClassNumber:
    # A class's name may hold "=", and a number cannot.
    name, _, number = text.rpartition("=")
    try:
        if name:
            return _ClassNumber(name, allowed.parse(number))
    except ValueError:
        pass
    raise ValueError(f"{wanted}, where W is {allowed}")


def _class_weight(text: str) -> str | _ClassNumber:
    return text if text == "balanced" else _class_number(WEIGHT, text, "balanced, or NAME=W")


COSTS = Option(
    "cost",
    "",
    "NAME=W",
    """Misclassifying a case of this class costs W, where the others cost 1. The tree predicts the class
    of least expected cost, and its counts and probabilities stay true. Repeat it for other classes.""",
    partial(_class_number, COST),
    echo="Misclassification cost {value}",
    keyword="costs",
)
CLASS_WEIGHT = Option(
    "class-weight",
    "",
    "NAME=W",
    """Count each case of this class W times in learning. Repeat it for other classes, or give
    `balanced` to make all classes weigh alike.""",
    _class_weight,
    echo="Class weight {value}",
)


def with_requested_costs(request: Request, cases: Table) -> Table:
    """The cases, with the costs of ``--cost`` if it is given, and else with those that they have."""
    if not request.has("cost"):
        return cases
    return with_costs(cases, _by_name(request.every("cost"), "--cost", "costs"))


def requested_class_weight(request: Request) -> ClassWeight:
    given = request.every("class-weight")
    if "balanced" not in given:
        return _by_name(given, "--class-weight", "weights") or None
    if len(set(given)) > 1:
        cause = "--class-weight balanced sets every class's weight"
        raise OptionError(cause, "Give it alone, or leave it out.")
    return "balanced"


def _by_name(given: Iterable[_ClassNumber], flag: str, nouns: str) -> dict[str, float]:
    numbers: dict[str, float] = {}
    for name, number in given:
        if numbers.setdefault(name, number) != number:
            raise OptionError(f"{flag} gives {quoted(name)} two {nouns}", "Leave one of them out.")
    return numbers
