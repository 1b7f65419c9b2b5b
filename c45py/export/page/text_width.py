"""Estimates the room that text takes in the drawing, where no browser is at hand to measure it."""

from __future__ import annotations

import unicodedata

_NARROW = frozenset(" !'(),-./:;I[]fijlrt|")
_WIDE = frozenset("%@MWmw…")


def text_width(text: str, size: float) -> float:
    """About the width of `text` in bold Arial of `size` pixels, and seldom less."""
    return size * sum(map(_character_width, text))


def clipped(text: str, size: float, width: float) -> str:
    """`text`, or as much of it as fits `width` with an ellipsis."""
    if text_width(text, size) <= width:
        return text
    return text[: _fitting_length(text, size, width - text_width("…", size))] + "…"


def wrapped(text: str, size: float, width: float, most_lines: int) -> list[str]:
    """`text` in lines that fit `width`. If they are too many, the last ends in an ellipsis."""
    lines: list[str] = []
    while len(lines) < most_lines - 1 and (length := _fitting_length(text, size, width)) < len(text):
        end = _line_end(text, length)
        lines.append(text[:end].rstrip())
        text = text[end:].lstrip()
    return [*lines, clipped(text, size, width)]


def _line_end(text: str, length: int) -> int:
    """Where to break a line that has room for `length` characters: between values or words, if it can be."""
    after_value = text.rfind(", ", 0, length + 1) + 1
    after_space = text.rfind(" ", 0, length + 1) + 1
    after_joint = max(text.rfind(joint, 0, length) for joint in "_-/") + 1
    return after_value or after_space or after_joint or length


def _fitting_length(text: str, size: float, width: float) -> int:
    used = 0.0
    for length, character in enumerate(text):
        used += size * _character_width(character)
        if used > width:
            return length
    return len(text)


def _character_width(character: str) -> float:
    if character in _NARROW:
        return 0.34
    if character in _WIDE:
        return 0.95
    if unicodedata.east_asian_width(character) in ("W", "F"):
        return 1.2
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if character.isupper():
        return 0.75
    return 0.59 if character.isascii() else 0.68
