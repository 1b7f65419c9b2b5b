"""Reads the bytes of a file of cases or of standard input, and tells by them what it is."""

from __future__ import annotations

import os

from c45py.data import limits
from c45py.data.files.source import STANDARD_INPUT
from c45py.errors import InputError
from c45py.replacing import protect

PARQUET_START = b"PAR1\x15"
GZIP_START = b"\x1f\x8b"
_STANDARD_INPUT_DESCRIPTOR = 0
# The first bytes of each kind of file.
_BINARY_KINDS = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"\x1f\x9d": "compressed with compress",
    b"\xfd7zXZ": "compressed with xz",
    PARQUET_START: "a Parquet file",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "rich text",
}


def name_of(path: str | os.PathLike[str]) -> str:
    """What messages call this file."""
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


def protect_input(path: str | os.PathLike[str]) -> None:
    """Keep a file that the run reads from being replaced. For "-", that is any file behind standard input."""
    protect(_STANDARD_INPUT_DESCRIPTOR if path == STANDARD_INPUT else path)


def read_file_bytes(path: str | os.PathLike[str]) -> bytes:
    """Read a whole file, or standard input for "-", and unpack it if it is compressed with gzip."""
    name = name_of(path)
    is_standard_input = path == STANDARD_INPUT
    path_or_descriptor = _STANDARD_INPUT_DESCRIPTOR if is_standard_input else path
    protect_input(path)
    try:
        with open(path_or_descriptor, "rb", closefd=not is_standard_input) as stream:
            size = os.fstat(stream.fileno()).st_size
            with limits.memory_for("the file's text", size, name):
                content = stream.read()
    except OSError as error:
        cause = f"cannot be read: {error.strerror or error}"
        raise InputError(cause, "Check the name, folder and permissions.", name) from None
    if content.startswith(GZIP_START):
        from c45py.data.files.gzip_file import unpack  # Few runs need zlib.

        return unpack(content, name)
    return content


def refuse_binary_kinds(content: bytes, name: str) -> None:
    """Refuse content that starts as one of the well-known kinds of file that are not text."""
    for start, kind in _BINARY_KINDS.items():
        if content.startswith(start):
            raise InputError(f"is {kind}, not plain text", "Unpack it, or save it as CSV.", name)
