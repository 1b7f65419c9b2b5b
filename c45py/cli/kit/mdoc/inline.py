"""The macros that make words, such as ``.Op Fl m Ar N``, which gives ``[-m N]``."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence

HARD_SPACE = "\N{NO-BREAK SPACE}"
_GLUE = "\0"
"""Takes away the spaces on either side of it, even where they come from the end of a line."""

_OPENING, _CLOSING = {"(", "["}, {".", ",", ":", ";", ")", "]", "?", "!"}
_ENCLOSURES = {"Op": "[]", "Bq": "[]", "Pq": "()", "Aq": "<>", "Dq": '""', "Qq": '""', "Ql": "''", "Sq": "''"}
_MARKS = {"Ns": _GLUE, "Oo": "[" + _GLUE, "Oc": _GLUE + "]", "Ap": _GLUE + "'" + _GLUE}
_WITHOUT_WORDS = {"Fl": "-", "Ar": "file ...", "Pa": "~"}
_FONTS = {"Ar", "Cm", "Dv", "Em", "Ev", "Fl", "Ic", "Li", "Nm", "No", "Pa", "Sx", "Sy", "Va", "Xr"}
_MACROS = {*_ENCLOSURES, *_MARKS, *_FONTS}

_ESCAPE = re.compile(r"\\(?:\((..)|\[([^]]*)\]|(.))")
_CHARACTERS = {
    **{"&": "", "e": "\\", " ": HARD_SPACE, "~": HARD_SPACE},
    **{"aq": "'", "dq": '"', "lq": '"', "rq": '"', "en": "-", "em": "--", "mu": "x", "ha": "^", "ti": "~"},
}
_ACCENTS = {"'": "\u0301", "`": "\u0300", ":": "\u0308", "~": "\u0303", "^": "\u0302", ",": "\u0327"}


def split_words(line: str) -> list[str]:
    """A macro's name and arguments. One in double quotes may hold spaces, and is never a macro."""
    return [
        bare or ("\\&" if quoted in _MACROS else "") + quoted.replace('""', '"')
        for quoted, bare in re.findall(r'"((?:[^"]|"")*)"?|((?:\\.|\S)+)', line)
    ]


def phrase(words: Sequence[str], command: str) -> str:
    """The text of some macros and their arguments, for `join`. `command` is what a bare ``Nm`` means."""
    pieces, font, rest = [], "No", list(words)
    while rest:
        word = rest.pop(0)
        if word in _ENCLOSURES:
            # It encloses the rest of the line, but for the punctuation at its end.
            end = len(rest)
            while end and rest[end - 1] in _CLOSING:
                end -= 1
            opening, closing = _ENCLOSURES[word][0], _ENCLOSURES[word][1]
            inside = join([phrase(rest[:end], command)])
            pieces.append(opening + (inside.replace(" ", HARD_SPACE) if word == "Op" else inside) + closing)
            del rest[:end]
        elif word in _MARKS:
            pieces.append(_MARKS[word])
            font = "No"
        elif word == "Xr" and len(rest) > 1:
            pieces.append(f"{unescape(rest.pop(0))}({rest.pop(0)})")
            font = "No"
        elif word in _FONTS:
            font = word
            if not rest or rest[0] in _MACROS or rest[0] in _CLOSING or rest[0] == "|":
                pieces.append(command if word == "Nm" else _WITHOUT_WORDS.get(word, ""))
        elif word in _OPENING:
            pieces.append(word + _GLUE)
        elif word in _CLOSING:
            pieces.append(_GLUE + word)
        else:
            pieces.append(("-" if font == "Fl" and word != "|" else "") + unescape(word))
    return " ".join(filter(None, pieces))


def join(phrases: Iterable[str]) -> str:
    return re.sub(f" *{_GLUE} *", "", " ".join(phrases))


def unescape(text: str) -> str:
    return _ESCAPE.sub(lambda escape: _character(escape[1] or escape[2] or escape[3]), text)


def _character(name: str) -> str:
    if re.fullmatch("u[0-9A-F]{4,6}", name):
        return chr(int(name[1:], 16))
    if len(name) == 2 and name[0] in _ACCENTS:
        return unicodedata.normalize("NFC", name[1] + _ACCENTS[name[0]])
    return _CHARACTERS.get(name, name)
