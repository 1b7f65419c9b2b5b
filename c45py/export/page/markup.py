"""Users' text and figures, as the page shows them."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from html import escape
from importlib.resources import files

from c45py.data.schema import Attribute, Schema
from c45py.report.columns import UNDEFINED
from c45py.wording import count_of, printable, weight_text

_RIGHT_TO_LEFT = ("R", "AL", "AN")
_START_ISOLATE = "\u2068"
_END_ISOLATE = "\u2069"


def asset(name: str) -> str:
    """One of the page's HTML, CSS and script files."""
    return (files("c45py.export.page.assets") / name).read_text(encoding="utf-8")


def shown(name: str) -> str:
    """A user's name as plain text that cannot reorder the signs and numbers beside it."""
    name = printable(name)
    if name.isascii() or not any(unicodedata.bidirectional(each) in _RIGHT_TO_LEFT for each in name):
        return name
    return _START_ISOLATE + name + _END_ISOLATE


def name_html(name: str) -> str:
    return escape(shown(name))


def quoted_html(name: str) -> str:
    """A class's name within a sentence, where a word such as "no" could be misread."""
    return f"“{name_html(name)}”"


def shown_schema(schema: Schema, tested: Collection[int]) -> Schema:
    """`schema` with the names of its classes and its `tested` attributes as they are `shown`."""
    attributes = list(schema.attributes)
    for column in tested:
        attributes[column] = _shown_attribute(attributes[column])
    classes = tuple(map(shown, schema.classes))
    return replace(schema, attributes=tuple(attributes), classes=classes, target=shown(schema.target))


def _shown_attribute(attribute: Attribute) -> Attribute:
    notation = replace(attribute.notation, levels=tuple(map(shown, attribute.notation.levels)))
    values = tuple(map(shown, attribute.values))
    return replace(attribute, name=shown(attribute.name), values=values, notation=notation)


def percent(share: float) -> str:
    """To one decimal, for tables."""
    return UNDEFINED if math.isnan(share) else f"{share:.1%}"


def short_percent(share: float) -> str:
    """Whole, except near the ends, where a decimal matters. `shortPercent` in the script is its twin."""
    is_near_an_end = 0 < share < 0.095 or 0.995 <= share < 1
    return f"{share:.1%}" if is_near_an_end else f"{share:.0%}"


def amount_text(amount: float, weighted: bool) -> str:
    """As in "12 cases", or "weight 12" where the counts are not cases."""
    return f"weight {weight_text(amount)}" if weighted else count_of(amount, "case")


def bar_style(share: float, colour: str) -> str:
    """The attribute that fills `share` of an element's bar."""
    return f'style="--share:{0 if math.isnan(share) else share:.3f};--colour:{colour}"'
