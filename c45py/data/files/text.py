"""Reads any text file as UTF-8 with plain line ends and spaces. Every reader starts here."""

from __future__ import annotations

import codecs
import io
import os
from collections.abc import Iterator

from c45py.data import limits
from c45py.data.files.buffers import unfilled, unify_line_ends
from c45py.errors import InputError

_HEAD = 2**16
_BLOCK = 2**20
_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"\x1f\x8b": "compressed with gzip",
    b"\x1f\x9d": "compressed with compress",
    b"\xfd7zXZ": "compressed with xz",
    b"PAR1\x15": "a Parquet file",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "rich text",
}
# Bytes that are not UTF-8 are Windows-1252, which holds Latin-1. Joined files may mix the two.
_WESTERN = "c45py-western"
ODD_SPACES = "\xa0\u1680\x85\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"


class Text:
    """A file's content, which ends in a newline. Places in it are offsets; lines are counted on demand."""

    def __init__(self, path: str, content: bytearray) -> None:
        self.path = path
        self.content = content

    def line_number(self, offset: int) -> int:
        return self.content.count(b"\n", 0, offset) + 1

    def line_end(self, offset: int) -> int:
        """Where the line after this offset's starts."""
        return self.content.find(b"\n", offset) + 1 or len(self.content)

    def line(self, offset: int) -> str:
        start = self.content.rfind(b"\n", 0, offset) + 1
        return self.content[start : self.line_end(offset) - 1].decode()

    def line_starts(self) -> Iterator[int]:
        offset = 0
        while offset < len(self.content):
            yield offset
            offset = self.line_end(offset)

    def place(self, offset: int) -> str:
        return f"{self.path}:{self.line_number(offset)}"

    def error(self, offset: int, cause: str, remedy: str) -> InputError:
        return InputError(cause, remedy, self.path, self.line_number(offset))


def read_text(path: str | os.PathLike[str]) -> Text:
    """The file, in whichever encoding and with whichever line ends it was saved."""
    path = os.fspath(path)
    try:
        with open(path, "rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            with limits.memory_for("the file's text", size, path):
                content = _read_content(stream, size, path)
                unify_line_ends(content)
    except OSError as error:
        raise InputError(
            f"cannot be read: {error.strerror or error}", "Check the name, folder and permissions.", path
        ) from None
    if b"\x1a" in content:  # Ctrl-Z closed files under DOS, and stays where such files were joined.
        _drop_closing_marks(content)
    if not content.endswith(b"\n"):
        content += b"\n"
    text = Text(path, content)
    _check_plain(text)
    return text


def _read_content(stream: io.BufferedReader, size: int, path: str) -> bytearray:
    head = stream.read(_HEAD)
    encoding = _encoding(head, path)
    if size > _HEAD and head.isascii() and b"\0" not in head:
        stream.seek(0)
        content = unfilled(size + 1)  # The spare byte shows if the file has grown, or takes a last newline.
        del content[stream.readinto(content) :]
        if len(content) <= size and content.isascii():
            return content
        del content
        stream.seek(len(head))
    return _decode(stream, head, encoding, path)


def _decode(stream: io.BufferedReader, block: bytes, encoding: str, path: str) -> bytearray:
    """Block by block into one buffer, so that no second copy of a big file is ever held."""
    decoder = codecs.getincrementaldecoder(encoding)(_WESTERN)
    content = bytearray()
    unbroken = 0
    while block:
        following = stream.read(_BLOCK)
        if not (encoding == "utf-8" and block.isascii() and not decoder.getstate()[0]):
            block = _tidy(decoder, block, not following, path)
        content += block
        unbroken = 0 if b"\n" in block or b"\r" in block else unbroken + len(block)
        if unbroken > limits.MAX_LINE_BYTES or b"\0" in block:
            break  # The rest is not needed to refuse it.
        block = following
    return content


def _encoding(head: bytes, path: str) -> str:
    for mark, kind in _NOT_TEXT.items():
        if head.startswith(mark):
            raise InputError(
                f"is {kind}, not plain text", "Unpack it, or save it as CSV or plain text.", path
            )
    for mark, encoding in _WIDE_MARKS.items():
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero in every other byte.
    even, odd = head[0:400:2], head[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) / 2 > odd.count(0) else "utf-8"


def _tidy(decoder: codecs.IncrementalDecoder, block: bytes, final: bool, path: str) -> bytes:
    try:
        text = decoder.decode(block, final)
    except UnicodeError:
        raise InputError("is damaged or cut-off UTF-16 text", "Save it again, as UTF-8.", path) from None
    for character in ODD_SPACES:
        text = text.replace(character, " ")
    for character in INVISIBLE:
        text = text.replace(character, "")
    return text.encode()


def _read_as_western(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError) or error.encoding != "utf-8":
        raise error
    byte = error.object[error.start : error.start + 1]
    return byte.decode("cp1252", "ignore") or byte.decode("latin-1"), error.start + 1


codecs.register_error(_WESTERN, _read_as_western)


def _drop_closing_marks(content: bytearray) -> None:
    """In place, and in one pass."""
    kept = start = 0
    with memoryview(content) as view:
        while start < len(content):
            mark = content.find(b"\x1a", start)
            stop = len(content) if mark < 0 else mark
            view[kept : kept + stop - start] = view[start:stop]
            kept, start = kept + stop - start, stop + 1
    del content[kept:]


def _check_plain(text: Text) -> None:
    content = text.content
    if (zero := content.find(0)) >= 0:
        raise text.error(
            zero, "holds a zero byte, so it is not plain text", "Save it as plain text, in UTF-8."
        )
    start = 0
    while len(content) - start > limits.MAX_LINE_BYTES:
        end = content.rfind(b"\n", start, start + limits.MAX_LINE_BYTES + 1)
        if end < 0:
            cause = f"the line is longer than the limit of {limits.MAX_LINE_BYTES:,} bytes"
            raise text.error(start, cause, "Put each case or declaration on a line of its own.")
        start = end + 1
