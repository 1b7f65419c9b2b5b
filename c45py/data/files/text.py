"""A text file's content as UTF-8 with plain line ends and spaces. Every reader of files starts here."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from c45py.data import limits
from c45py.data.files.decoding import ARFF_START, as_utf8, is_plain_ascii
from c45py.data.files.file_bytes import PARQUET_START, name_of, read_file_bytes, refuse_binary_kinds
from c45py.data.files.source import format_of
from c45py.data.read_options import ReadOptions
from c45py.data.survey import SHOWN_IN_FULL, Problem
from c45py.errors import InputError
from c45py.notices import Notify
from c45py.phrases import Phrase
from c45py.wording import count_of, excerpt

if TYPE_CHECKING:
    from c45py.data.files.parquet_file import ParquetFile

_CONTROL_Z = b"\x1a"


class Text(NamedTuple):
    """A file's content, which ends in a newline. Places in it are offsets; lines are counted on demand."""

    path: str
    content: bytes

    @property
    def is_arff(self) -> bool:
        """Whether it starts as an ARFF file does."""
        return bool(ARFF_START.match(self.content))

    def line_number(self, offset: int) -> int:
        """The number of this offset's line, from 1."""
        return self.content.count(b"\n", 0, offset) + 1

    def start_of_line(self, number: int) -> int | None:
        """The offset at which the line of this number starts, or None if there are fewer lines."""
        offset = 0
        for _ in range(number - 1):
            offset = self.line_end(offset)
            if offset == len(self.content):
                return None
        return offset

    def line_end(self, offset: int) -> int:
        """Where the line after this offset's starts."""
        newline = self.content.find(b"\n", offset)
        return len(self.content) if newline < 0 else newline + 1

    def line(self, offset: int) -> str:
        """The text of this offset's line, without its newline."""
        start = self.content.rfind(b"\n", 0, offset) + 1
        return self.content[start : self.line_end(offset) - 1].decode()

    def place(self, offset: int) -> str:
        """The file and the line of this offset, as a message gives them."""
        return f"{self.path}:{self.line_number(offset)}"

    def error(self, offset: int, cause: str | Phrase, remedy: str | Phrase) -> InputError:
        """An error about this offset's line."""
        return InputError(cause, remedy, self.path, self.line_number(offset))

    def refusal(self, problems: Iterable[Problem], total: int, noun: str = "row") -> InputError:
        """One error for all `total` bad lines, each of which is called a `noun`.

        It points to the earliest of the `problems`. Below that it shows the next few, and then the remedies.
        """
        shown = sorted(problems, key=lambda problem: problem.first)[:SHOWN_IN_FULL]
        earliest, *others = shown
        lines: list[str | Phrase] = []
        for problem in others:
            lines.append(f"{self.place(problem.first)}: " + problem.cause)
            lines.append(self._shown_line(problem.first))
        if total > 1:
            lines.append(f"In all, {count_of(total, noun)} cannot be read.")
        different_remedies = {str(problem.remedy): problem.remedy for problem in shown}
        lines.extend(different_remedies.values())

        details = Phrase(self._shown_line(earliest.first))
        for line in lines:
            details += "\n  " + line
        return self.error(earliest.first, earliest.cause, details)

    def _shown_line(self, offset: int) -> str:
        """This offset's line as a message quotes it: indented, and shortened if it is long."""
        return "  " + excerpt(self.line(offset))


def read_text(path: str | os.PathLike[str], notify: Notify, encoding: str | None = None) -> Text:
    """Read a file, or standard input for "-", whichever encoding and line ends it was saved with."""
    return _as_text(read_file_bytes(path), name_of(path), notify, encoding)


def read_text_or_parquet(path: str, notify: Notify, options: ReadOptions) -> Text | ParquetFile:
    """Read a file of cases: as Parquet if its name or its first bytes say so, and otherwise as text."""
    is_named_parquet = format_of(path) == "parquet"
    if is_named_parquet and os.path.isdir(path):  # Spark and Dask write a table so.
        remedy = "Name one of the files in it, or join them, as pandas.read_parquet and then to_parquet do."
        raise InputError("is a folder of Parquet files, not one file", remedy, path)
    content = read_file_bytes(path)
    if is_named_parquet or content.startswith(PARQUET_START):
        from c45py.data.files.parquet_file import ParquetFile  # It brings all the code for frames.

        return ParquetFile(name_of(path), content, options.progress)
    return _as_text(content, name_of(path), notify, options.encoding)


def _as_text(content: bytes, name: str, notify: Notify, encoding: str | None) -> Text:
    """A file's bytes as UTF-8 with plain line ends. Binary content and overlong lines are refused."""
    refuse_binary_kinds(content, name)
    needs_decoding = encoding is not None or not is_plain_ascii(content)
    with limits.memory_for("the file's text", len(content), name):
        if needs_decoding:
            content = as_utf8(content, name, notify, encoding)
        text = Text(name, _with_plain_line_ends(content))
    if needs_decoding:
        _check_no_zero_byte(text)
    _check_line_lengths(text)
    return text


def _with_plain_line_ends(content: bytes) -> bytes:
    """The content with a newline, and nothing else, at the end of every line."""
    if b"\r" in content:
        for line_end in (b"\r\r\n", b"\r\n", b"\r"):
            content = content.replace(line_end, b"\n")
    # Ctrl-Z closed files under DOS, and stays where such files were joined.
    content = content.replace(_CONTROL_Z, b"")
    return content if content.endswith(b"\n") else content + b"\n"


def _check_no_zero_byte(text: Text) -> None:
    offset = text.content.find(b"\0")
    if offset >= 0:
        raise text.error(offset, "holds a zero byte, so it is not plain text", "Save it as UTF-8 text.")


def _check_line_lengths(text: Text) -> None:
    """Refuse a line that is past the limit. Each step goes to the last line end within the limit's reach."""
    start = 0
    while len(text.content) - start > limits.MAX_LINE_BYTES:
        last_newline = text.content.rfind(b"\n", start, start + limits.MAX_LINE_BYTES + 1)
        if last_newline < 0:
            cause = f"the line is longer than the limit of {limits.MAX_LINE_BYTES:,} bytes"
            raise text.error(start, cause, "Put each case or declaration on a line of its own.")
        start = last_newline + 1
