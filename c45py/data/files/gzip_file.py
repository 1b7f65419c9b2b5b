"""Unpacks a gzip file, and refuses one that holds too much before it can fill the memory.

The size that a gzip file states is only right below 4 GB, and only for its last member. So the size is
estimated from what has been unpacked. If that is alarming, the text is measured without being kept.
"""

from __future__ import annotations

import io
import math
import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from c45py.data import limits
from c45py.data.files.file_bytes import GZIP_START
from c45py.errors import InputError

_PACKED_STEP = 2**14  # This many bytes unpack to 17 MB at most.
_ALWAYS_KEPT = 2**26  # So much text is kept without a question.
_ALARMING_SIZE = 2**30
# Not every line is a case, and a character may take four bytes. But past these, a refusal is certain.
_HOPELESS_LINES = 4 * limits.MAX_CASES
_HOPELESS_LINE_BYTES = 4 * limits.MAX_LINE_BYTES
_STATED_SIZE_BYTES = 4  # A member ends with the size of its text, in this many bytes.
_STATED_SIZE_WRAPS_AT = 2**32
_GZIP_FORMAT = 16 + zlib.MAX_WBITS  # As zlib names it.
_PADDING = re.compile(rb"[\0\s\x1a]*")  # Zero bytes, white space and Ctrl-Z.
_WHAT = "the file's unpacked text"


class _Chunk(NamedTuple):
    """A part of the unpacked text."""

    text: bytes
    packed_end: int
    """How many of the file's bytes have been used up to here."""
    ends_member: bool
    """Files that were joined are the *members* of one gzip file."""


class _Sample(NamedTuple):
    """The sizes of a first part of the file, from which to estimate the whole."""

    text_size: int
    packed_size: int

    def scaled_to(self, packed: bytes) -> int:
        """The size of the text in all of `packed`, if the rest is compressed as well as this part is."""
        return self.text_size * len(packed) // self.packed_size


def unpack(packed: bytes, path: str) -> bytes:
    """The text in a gzip file. One that promises to be huge is measured first, and refused if too large."""
    unpacked = io.BytesIO()
    alarming_size = min(_ALARMING_SIZE, limits.memory_ceiling())
    is_measured = False
    try:
        for chunk in _chunks(packed, path):
            unpacked.write(chunk.text)
            size = unpacked.tell()
            expected_size = _Sample(size, chunk.packed_end).scaled_to(packed)
            is_alarming = size > _ALWAYS_KEPT and expected_size > alarming_size
            if is_alarming and not is_measured:
                _measure(packed, path)  # It raises an error if there is too much.
                is_measured = True
        return unpacked.getvalue()
    except limits.NotEnoughMemory:  # A MemoryError too, but one that already has its message.
        raise
    except MemoryError:
        unpacked.close()
        raise limits.not_enough_memory(_WHAT, _measure(packed, path), path=path) from None


def _chunks(packed: bytes, path: str) -> Iterator[_Chunk]:
    """Unpack the file, a little at a time. It may be several joined *members*, with padding after each."""
    offset = 0
    while offset < len(packed):
        if not packed.startswith(GZIP_START, offset):
            cause = f"is compressed with gzip, but {len(packed) - offset:,} other bytes follow its end"
            raise InputError(cause, "Unpack it, add any further cases, and compress it again.", path)
        for chunk in _member_chunks(packed, offset, path):
            yield chunk
            offset = chunk.packed_end
        padding = _PADDING.match(packed, offset)
        offset = padding.end() if padding else offset


def _member_chunks(packed: bytes, offset: int, path: str) -> Iterator[_Chunk]:
    """Unpack, a little at a time, the one member of a gzip file that starts at `offset`."""
    member = zlib.decompressobj(_GZIP_FORMAT)
    while not member.eof:
        step = packed[offset : offset + _PACKED_STEP]
        if not step:
            raise InputError("is compressed with gzip, but cut off", "Fetch it again.", path)
        try:
            text = member.decompress(step)
        except zlib.error:
            cause = "is compressed with gzip, but damaged or cut off"
            raise InputError(cause, "Fetch it again.", path) from None
        offset += len(step) - len(member.unused_data)
        yield _Chunk(text, offset, member.eof)


def _measure(packed: bytes, path: str) -> int:
    """Unpack the file without keeping its text, and return that text's size.

    It is refused as soon as it is sure to need too much memory, or to have too many or too long lines.
    """
    ceiling = limits.memory_ceiling()
    size = 0
    lines = 0
    bytes_without_line_end = 0
    whole_members = None  # The sample up to the end of the last complete member.
    for chunk in _chunks(packed, path):
        size += len(chunk.text)
        so_far = _Sample(size, chunk.packed_end)
        line_ends = chunk.text.count(b"\n" if b"\n" in chunk.text else b"\r")
        lines += line_ends
        bytes_without_line_end = 0 if line_ends else bytes_without_line_end + len(chunk.text)
        if chunk.ends_member:
            whole_members = so_far
        has_hopeless_line = bytes_without_line_end > _HOPELESS_LINE_BYTES
        if size > ceiling or lines > _HOPELESS_LINES or has_hopeless_line:
            total = _estimated_size(packed, so_far, whole_members)
            limits.check_memory(_WHAT, total, path=path)
            raise _past_limit(total, has_hopeless_line, path)
    return size


def _estimated_size(packed: bytes, so_far: _Sample, whole_members: _Sample | None) -> int:
    """The size of the whole text, judged by what has been unpacked `so_far`, and never less than that."""
    # Whole members give a truer ratio, since each starts afresh.
    if whole_members is not None and whole_members.text_size > so_far.text_size / 2:
        estimate = whole_members.scaled_to(packed)
    else:
        estimate = _sharpened(so_far.scaled_to(packed), packed)
    return max(estimate, so_far.text_size)


def _sharpened(estimate: int, packed: bytes) -> int:
    """The size that the file states for its text, if that is within 5% of `estimate`. Else the estimate.

    The stated size starts again from 0 at every 4 GB, so the estimate says how often that has happened.
    """
    stated = int.from_bytes(packed[-_STATED_SIZE_BYTES:], "little")
    wraps = round((estimate - stated) / _STATED_SIZE_WRAPS_AT)
    exact_if_one_member = stated + wraps * _STATED_SIZE_WRAPS_AT
    agrees_with_estimate = abs(exact_if_one_member - estimate) < estimate / 20
    return exact_if_one_member if agrees_with_estimate else estimate


def _past_limit(size: int, has_hopeless_line: bool, path: str) -> InputError:
    """The error for a text of `size` bytes that has far too long a line, or else far too many lines."""
    holds = f"holds about {math.ceil(size / 10**6):,} MB of text"
    if has_hopeless_line:
        cause = f"{holds}, with a line that is longer than the limit of {limits.MAX_LINE_BYTES:,} bytes"
        return InputError(cause, "Put each case or declaration on a line of its own.", path)
    cause = f"{holds}, with far more lines than the limit of {limits.MAX_CASES:,} cases"
    return InputError(cause, "Use a sample of them, or split the file.", path)
