"""Turns a text file's bytes into UTF-8 with plain spaces."""

from __future__ import annotations

import codecs
import math
import re

from c45py.data.cells import INVISIBLE, ODD_SPACES, PLAIN_SPACES
from c45py.errors import InputError, OptionError
from c45py.notices import Notify, warning
from c45py.phrases import parameter

# Any comment lines, which start with %, and then a first declaration.
ARFF_START = re.compile(rb"(?i)\s*(%.*\n\s*)*@(relation|attribute)\b")

_NARROW_ENCODINGS = ["utf_8", "cp1252"]
_ALL_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_CHARACTERS_THAT_TELL_ARFF = 2**16
# Blanks separate ARFF's fields, so an odd space inside a name must stay. These are the others.
_ARFF_SEPARATING_SPACES = (
    rf"(?m)^@\w+[{ODD_SPACES}].*"  # A line whose keyword is followed by one.
    rf"|(?<![^\s,{{}}])[{ODD_SPACES}]+"  # Those after a separator.
    rf"|[{ODD_SPACES}](?![^\s,{{}}])"  # One before a separator.
)
_NAME_IT = "name its encoding with " + parameter("encoding") + "."


def is_plain_ascii(content: bytes) -> bool:
    """Whether the content needs no decoding. With zero bytes, it may be ASCII text in UTF-16."""
    return content.isascii() and b"\0" not in content


def as_utf8(content: bytes, path: str, notify: Notify, encoding: str | None) -> bytes:
    """The content in UTF-8, with plain spaces and no invisible characters.

    Unless the user gives its `encoding`, it is taken to be Unicode or Windows-1252.
    """
    text = _decoded(content, path, notify, encoding)
    for character in INVISIBLE:
        text = text.replace(character, "")
    return _with_plain_spaces(text).encode()


def _decoded(content: bytes, path: str, notify: Notify, encoding: str | None) -> str:
    """The content as text, in the user's `encoding` or the best guess. It warns if that is Windows-1252."""
    import charset_normalizer  # Slow to import, and ASCII files never need it.

    # Nearly any bytes pass for UTF-16, but real UTF-16 has a zero byte in every separator and line end.
    may_be_wide = b"\0" in content
    if encoding is not None:
        allowed = [_codec_name(encoding)]
    else:
        allowed = _ALL_ENCODINGS if may_be_wide else _NARROW_ENCODINGS

    # The library ranks the readings by how much they look like prose, and drops those past a threshold.
    # Tables are not prose, so none is dropped, and valid UTF-8 wins unless the text may be UTF-16.
    readings = list(charset_normalizer.from_bytes(content, threshold=math.inf, cp_isolation=allowed))
    if not readings:
        raise _not_text(content, path, encoding, allowed)
    in_utf8 = [reading for reading in readings if reading.encoding == "utf_8"]
    best = in_utf8[0] if in_utf8 and not may_be_wide else readings[0]
    if encoding is None and best.encoding == "cp1252":
        notify(warning(f"{path}: is read as Windows-1252. If its names look wrong, " + _NAME_IT))
    return str(best)


def _codec_name(encoding: str) -> str:
    """Python's own name for the encoding that the user gave."""
    try:
        "".encode(encoding)  # This refuses the codecs that are not for text, such as hex.
        return codecs.lookup(encoding).name.removesuffix("-sig")  # utf-8-sig is UTF-8 with a mark in front.
    except (LookupError, TypeError, ValueError):
        cause = parameter("encoding") + f" names {encoding!r}, which is not an encoding"
        raise OptionError(cause, "Give a name such as utf-8, gbk, shift-jis or windows-1251.") from None


def _not_text(content: bytes, path: str, encoding: str | None, tried: list[str]) -> InputError:
    """The error for content that none of the `tried` encodings reads. It gives the line at fault."""
    kinds = encoding or "UTF-8, UTF-16 or Windows-1252"
    save_it = "Save it again as UTF-8, or " + _NAME_IT
    # The encoding that gets the furthest is the likeliest one, and so it finds the true fault.
    faults = [fault for codec in tried if (fault := _first_fault(content, codec))]
    if not faults:
        return InputError(f"is not text in {kinds}", save_it, path)
    offset, line = max(faults)

    if b"\0" in content:
        return InputError(f"is damaged or cut off, or is not text in {kinds}", save_it, path, line)
    cause = f"the byte 0x{content[offset]:02X} is not text in {kinds}"
    read_it_anyway = " With " + parameter("encoding", "latin-1") + ", any byte is read."
    return InputError(cause, save_it + read_it_anyway, path, line)


def _first_fault(content: bytes, codec: str) -> tuple[int, int] | None:
    """The offset and the line of the first byte that this codec cannot read, if there is one."""
    try:
        content.decode(codec)
    except UnicodeDecodeError as fault:
        text_before = content[: fault.start].decode(codec, "replace")
        line_ends = text_before.count("\n") or text_before.count("\r")  # Old Macs end lines with \r alone.
        return fault.start, line_ends + 1
    except UnicodeError:  # A few codecs do not say where.
        pass
    return None


def _with_plain_spaces(text: str) -> str:
    """The text with a plain space for each no-break or other odd one, except inside ARFF's names."""
    odd_spaces = "".join(space for space in ODD_SPACES if space in text)
    if not odd_spaces:
        return text
    is_arff = ARFF_START.match(text[:_CHARACTERS_THAT_TELL_ARFF].encode())
    pattern = _ARFF_SEPARATING_SPACES if is_arff else f"[{odd_spaces}]"
    return re.sub(pattern, lambda found: found[0].translate(PLAIN_SPACES), text)
