"""Reads any text file as UTF-8 with plain line ends and spaces. Every reader of files starts here."""

from __future__ import annotations

import codecs
import math
import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from c45py.data import limits
from c45py.data.cells import INVISIBLE, ODD_SPACES, PLAIN_SPACES
from c45py.data.survey import SHOWN_IN_FULL, Problem
from c45py.errors import InputError, OptionError
from c45py.notices import Notify, warning
from c45py.phrases import Phrase, parameter
from c45py.replacing import protect
from c45py.wording import count_of, excerpt

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"\x1f\x9d": "compressed with compress",
    b"\xfd7zXZ": "compressed with xz",
    b"PAR1\x15": "a Parquet file",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "rich text",
}
_ARFF = re.compile(rb"(?i)\s*(%.*\n\s*)*@(relation|attribute)\b")
# Blanks separate ARFF's fields. An odd one does so only beside a separator, or where it follows a keyword.
_ARFF_SEPARATING = rf"(?m)^@\w+[{ODD_SPACES}].*|(?<![^\s,{{}}])[{ODD_SPACES}]+|[{ODD_SPACES}](?![^\s,{{}}])"


class Text(NamedTuple):
    """A file's content, which ends in a newline. Places in it are offsets; lines are counted on demand."""

    path: str
    content: bytes

    @property
    def is_arff(self) -> bool:
        return bool(_ARFF.match(self.content))

    def line_number(self, offset: int) -> int:
        return self.content.count(b"\n", 0, offset) + 1

    def line_end(self, offset: int) -> int:
        """Where the line after this offset's starts."""
        return self.content.find(b"\n", offset) + 1 or len(self.content)

    def line(self, offset: int) -> str:
        return self.content[self.content.rfind(b"\n", 0, offset) + 1 : self.line_end(offset) - 1].decode()

    def place(self, offset: int) -> str:
        return f"{self.path}:{self.line_number(offset)}"

    def error(self, offset: int, cause: str | Phrase, remedy: str | Phrase) -> InputError:
        return InputError(cause, remedy, self.path, self.line_number(offset))

    def refusal(self, problems: Iterable[Problem], total: int, noun: str = "row") -> InputError:
        """One error for all `total` bad lines, with the first few in full."""
        shown = sorted(problems, key=lambda problem: problem.first)[:SHOWN_IN_FULL]
        lines: list[str | Phrase] = []
        for first, cause, _ in shown:
            lines += [f"{self.place(first)}: " + cause, "  " + excerpt(self.line(first))]
        if total > 1:
            lines.append(f"In all, {count_of(total, noun)} cannot be read.")
        lines += {str(problem.remedy): problem.remedy for problem in shown}.values()
        rest = sum(("\n  " + line for line in lines[2:]), Phrase() + lines[1])
        return self.error(shown[0].first, shown[0].cause, rest)


def read_text(path: str | os.PathLike[str], notify: Notify, encoding: str | None = None) -> Text:
    """The file, or standard input for "-", whichever encoding and line ends it was saved with."""
    name = "standard input" if path == "-" else os.fspath(path)
    try:
        protect(path)
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as stream:
            size = os.fstat(stream.fileno()).st_size
            with limits.memory_for("the file's text", size, name):
                content = _decoded(_unpacked(stream.read(), name), name, notify, encoding)
                if b"\r" in content:
                    content = content.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
                # Ctrl-Z closed files under DOS, and stays where such files were joined.
                content = content.replace(b"\x1a", b"")
                text = Text(name, content if content.endswith(b"\n") else content + b"\n")
    except OSError as error:
        cause = f"cannot be read: {error.strerror or error}"
        raise InputError(cause, "Check the name, folder and permissions.", name) from None
    _check_plain(text)
    return text


def _unpacked(content: bytes, path: str) -> bytes:
    if content.startswith(b"\x1f\x8b"):
        import gzip
        import zlib

        try:
            content = gzip.decompress(content)
        except (OSError, EOFError, zlib.error):
            raise InputError("is compressed with gzip, but cut off", "Fetch it again.", path) from None
    for mark in filter(content.startswith, _NOT_TEXT):
        raise InputError(f"is {_NOT_TEXT[mark]}, not plain text", "Unpack it, or save it as CSV.", path)
    return content


def _decoded(content: bytes, path: str, notify: Notify, encoding: str | None) -> bytes:
    if encoding is None and content.isascii() and b"\0" not in content:
        return content
    import charset_normalizer

    # Nearly any bytes pass for UTF-16, but real UTF-16 has a zero byte in every separator and line end.
    usual = _ENCODINGS if b"\0" in content else ["utf_8", "cp1252"]
    try:
        allowed = usual if encoding is None else [codecs.lookup(encoding).name.removesuffix("-sig")]
    except (LookupError, TypeError, ValueError):
        wrong = parameter("encoding") + f" names {encoding!r}, which is not an encoding"
        raise OptionError(wrong, "Give a name such as utf-8, gbk, shift-jis or windows-1251.") from None
    # Tables are not prose, so no reading is too messy. For the same reason UTF-8 wins whenever it is one.
    matches = charset_normalizer.from_bytes(content, threshold=math.inf, cp_isolation=allowed)
    match = min(matches, key=lambda match: match.encoding != "utf_8" or b"\0" in content, default=None)
    name_it = "name its encoding with " + parameter("encoding") + "."
    if match is None:
        cause = f"is damaged or cut off, or is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}"
        raise InputError(cause, "Save it again as UTF-8, or " + name_it, path)
    if encoding is None and match.encoding == "cp1252":
        notify(warning(f"{path}: is read as Windows-1252. If its names look wrong, " + name_it))
    text = str(match)
    for character in INVISIBLE:
        text = text.replace(character, "")
    if odd := [space for space in ODD_SPACES if space in text]:
        spaces = _ARFF_SEPARATING if _ARFF.match(text[: 2**16].encode()) else f"[{''.join(odd)}]"
        text = re.sub(spaces, lambda found: found[0].translate(PLAIN_SPACES), text)
    return text.encode()


def _check_plain(text: Text) -> None:
    content, start = text.content, 0
    if (zero := content.find(0)) >= 0:
        raise text.error(zero, "holds a zero byte, so it is not plain text", "Save it as UTF-8 text.")
    while len(content) - start > limits.MAX_LINE_BYTES:
        if (end := content.rfind(b"\n", start, start + limits.MAX_LINE_BYTES + 1)) < 0:
            cause = f"the line is longer than the limit of {limits.MAX_LINE_BYTES:,} bytes"
            raise text.error(start, cause, "Put each case or declaration on a line of its own.")
        start = end + 1
