"""How the dialects that depart from standard SQL write text and names."""

from __future__ import annotations

import re

from c45py.export.sql.syntax import text_literal

_LINE_CONTINUATION = re.compile(r"(?<=\\)(?=[\r\n])")
# A dollar sign and a brace would start one of Spark's variables, even inside quotes.
_NEEDS_ESCAPE = re.compile(r"[\\'\x00-\x1f]|\$(?=\{)")
_SHORT_ESCAPES = {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def escaped_text(text: str) -> str:
    """For BigQuery, Snowflake and Spark, where a backslash starts an escape."""
    return "'" + _NEEDS_ESCAPE.sub(_escape, text) + "'"


def postgresql_text(text: str) -> str:
    """An E string means the same whatever ``standard_conforming_strings`` is."""
    if "\\" in text:
        return "E" + text_literal(text.replace("\\", "\\\\"))
    return text_literal(text)


def mysql_text(text: str) -> str:
    """A backslash escapes in one SQL mode and not in another, so text that has one goes in hexadecimal."""
    if "\\" in text or not text.isprintable():
        return f"_utf8mb4 X'{text.encode().hex().upper()}'"
    return "_utf8mb4" + text_literal(text)


def sqlserver_text(text: str) -> str:
    """A backslash and the line end after it would both vanish, so the text is cut between them."""
    pieces = ["N" + text_literal(piece) for piece in _LINE_CONTINUATION.split(text)]
    return pieces[0] if len(pieces) == 1 else f"({' + '.join(pieces)})"


def backticked_name(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def bracketed_name(name: str) -> str:
    return "[" + name.replace("]", "]]") + "]"


def _escape(found: re.Match[str]) -> str:
    character = found.group()
    return _SHORT_ESCAPES.get(character, f"\\u{ord(character):04x}")
