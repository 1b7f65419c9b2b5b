"""The backslash escapes and the comments of C4.5's files.

An escaped character must not split a line or be trimmed. So while C4.5 text is taken apart, each escaped
ASCII character is *hidden* as a lone surrogate, which no file can hold. `plain_name` brings it back.
"""

from __future__ import annotations

import re

_FIRST_SURROGATE = 0xD800
_ASCII_CHARACTERS = 128
# Stands before an escaped character that is not ASCII, which needs no hiding.
_ESCAPE_MARK = chr(_FIRST_SURROGATE + _ASCII_CHARACTERS)
_REVEALED = {_FIRST_SURROGATE + code: code for code in range(_ASCII_CHARACTERS)} | {ord(_ESCAPE_MARK): None}
_ESCAPE = r"(?s)\\(.)"  # A backslash and any character, even a newline.
_ESCAPE_OR_COMMENT = _ESCAPE + r"|\|[^\n]*"  # A comment runs from | to the end of its line.

HIDDEN_NEWLINE = chr(_FIRST_SURROGATE + ord("\n"))


def hide_escapes(text: str, comments: bool = False) -> str:
    """Replace each escaped character of C4.5 text by a stand-in, so that it is not taken for syntax.

    With `comments`, remove those too.
    """
    if "\\" not in text and "|" not in text:
        return text
    return re.sub(_ESCAPE_OR_COMMENT if comments else _ESCAPE, _hidden, text)


def _hidden(match: re.Match[str]) -> str:
    """What takes the place of a match: nothing for a comment, and a stand-in for an escaped character."""
    character = match[1]
    is_comment = character is None
    if is_comment:
        return ""
    if character.isascii():
        return chr(_FIRST_SURROGATE + ord(character))
    return _ESCAPE_MARK + character


def plain_name(hidden: str) -> str:
    """The name that a text from `hide_escapes` means: trimmed, single-spaced, with its escaped text back."""
    name = " ".join(hidden.split())
    return name if name.isascii() else name.translate(_REVEALED)
