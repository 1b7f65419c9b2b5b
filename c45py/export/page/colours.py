"""The colour of each class. A colour always goes with the class's name, and never stands for it."""

from __future__ import annotations

from html import escape
from typing import NamedTuple

INK = "#1b2733"


class Colours(NamedTuple):
    bar: str
    ground: str
    """What lies behind the class's name."""
    ink: str = INK


# Dark orange against pale blue differs in lightness too, so it survives grey print and colour blindness.
_RATED = Colours("#d9660f", "#b34a00", "#ffffff")
_NOT_RATED = Colours("#0072b2", "#d9e8f5")
# The bars have the hues of Okabe and Ito's palette for the colour-blind.
_PALETTE = (
    Colours("#0072b2", "#cfe4f3"),
    Colours("#e69f00", "#fbe7b9"),
    Colours("#009e73", "#c8ebdf"),
    Colours("#cc79a7", "#f3dbe9"),
    Colours("#d55e00", "#f8d8c0"),
    Colours("#56b4e9", "#e3f3fc"),
    Colours("#6b7785", "#e2e6ea"),
)


def class_colours(label: int, rated: int | None) -> Colours:
    """`rated` is the class whose rate the page shows throughout, if there is one."""
    if rated is None:
        return _PALETTE[label % len(_PALETTE)]
    return _RATED if label == rated else _NOT_RATED


def rate_colour(label: int, rated: int | None) -> str:
    """The colour of the bar of a node or a segment that predicts `label`."""
    return class_colours(label if rated is None else rated, rated).bar


def class_chip(name: str, label: int, rated: int | None) -> str:
    """A class's shown `name` on its colour."""
    colours = class_colours(label, rated)
    return f'<span class="chip" style="background:{colours.ground};color:{colours.ink}">{escape(name)}</span>'
