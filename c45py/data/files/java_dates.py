"""Translates the pattern of an ARFF ``date`` attribute, which is Java's, into one for ``strptime``."""

from __future__ import annotations

import re

# Quoted text, a run of one letter, or any other character.
_PART = r"'(?P<quoted>[^']*)'|(?P<letters>(?P<letter>[A-Za-z])(?P=letter)*)|(?P<other>.)"
_DIRECTIVES = {
    **{"d": "%d", "D": "%j", "E": "%a", "a": "%p"},
    **{"H": "%H", "h": "%I", "m": "%M", "s": "%S", "S": "%f"},
    **{"X": "%z", "Z": "%z", "z": "%Z"},
}
# The ``strptime`` patterns of ISO's forms: a date, perhaps with a time, its seconds, a fraction and a zone.
_ISO = r"%Y-%m-%d([T ]%H:%M(:%S(\.%f)?)?(%z|Z)?)?"


def strptime_pattern(java_pattern: str) -> str:
    """Java's pattern of a date as one for ``strptime``, such as %d/%m/%Y for dd/MM/yyyy.

    It is empty for an ISO form, which is read without a pattern, and if ``strptime`` has no equivalent.
    """
    pattern = ""
    for part in re.finditer(_PART, java_pattern):
        if part["letters"]:
            directive = _directive(part["letters"])
            if directive is None:
                return ""
            pattern += directive
        else:
            text = part["other"] or part["quoted"] or "'"  # Two quotes stand for one.
            pattern += text.replace("%", "%%")
    return "" if re.fullmatch(_ISO, pattern) else pattern


def _directive(letters: str) -> str | None:
    """The ``strptime`` directive for a run of one of Java's letters, such as %b for MMM, if there is one."""
    if letters[0] in "yY":
        return "%y" if len(letters) == 2 else "%Y"
    if letters[0] in "ML":
        return "%m" if len(letters) <= 2 else "%b"
    return _DIRECTIVES.get(letters[0])
