"""Users' names and case counts, as explanations and exports show them."""

from __future__ import annotations


def printable(text: str) -> str:
    """`text` with its line ends and other control characters escaped."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def weight_text(weight: float) -> str:
    """A weight to one decimal at most: 1,200 or 3.5."""
    return f"{weight:,.1f}".removesuffix(".0")


def counted(count: float, noun: str) -> str:
    """As in "1 case" and "3.5 cases"."""
    text = weight_text(count)
    return f"{text} {noun}" + ("" if text == "1" else "s")
