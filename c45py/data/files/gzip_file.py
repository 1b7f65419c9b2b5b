"""Unpacks a gzip file, and refuses one that holds too much before it can fill the memory.

The size that a gzip file states is only right below 4 GB, and only for its last member. So the size is
estimated from what has been unpacked. If that is alarming, the text is measured without being kept.
"""

from __future__ import annotations

import io
import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from c45py.data import limits
from c45py.errors import InputError

_PACKED_STEP = 2**14  # This many bytes unpack to 17 MB at most.
_ALWAYS_KEPT = 2**26  # So much text is kept without a question.
_ALARMING_SIZE = 2**30
# Not every line is a case, and a character may take four bytes. But past these, a refusal is certain.
_HOPELESS_LINES = 4 * limits.MAX_CASES
_HOPELESS_LINE_BYTES = 4 * limits.MAX_LINE_BYTES
_STATED_SIZE_WRAPS_AT = 2**32
_GZIP_FORMAT = 16 + zlib.MAX_WBITS  # As zlib names it.
_PADDING = re.compile(rb"[\0\s\x1a]*")
_WHAT = "the file's unpacked text"


class _Chunk(NamedTuple):
    """A part of the unpacked text."""

    text: bytes
    packed_end: int
    """How many of the file's bytes have been used up to here."""
    ends_member: bool
    """Files that were joined are the *members* of one gzip file."""


def unpack(packed: bytes, path: str) -> bytes:
    """The text in a gzip file."""
    unpacked = io.BytesIO()
    alarming_size = min(_ALARMING_SIZE, limits.memory_ceiling())
    is_measured = False
    try:
        for chunk in _chunks(packed, path):
            unpacked.write(chunk.text)
            size = unpacked.tell()
            expected_size = size * len(packed) // chunk.packed_end
            if size > _ALWAYS_KEPT and expected_size > alarming_size and not is_measured:
                _measure(packed, path)
                is_measured = True
        return unpacked.getvalue()
    except limits.NotEnoughMemory:
        raise
    except MemoryError:
        unpacked.close()
        raise limits.not_enough_memory(_WHAT, _measure(packed, path), path=path) from None


def _chunks(packed: bytes, path: str) -> Iterator[_Chunk]:
    """Unpack the file's members, a little at a time. Blanks and zeros may follow each."""
    offset = 0
    while offset < len(packed):
        if not packed.startswith(b"\x1f\x8b", offset):
            cause = f"is compressed with gzip, but {len(packed) - offset:,} other bytes follow its end"
            raise InputError(cause, "Unpack it, add any further cases, and compress it again.", path)
        for chunk in _member_chunks(packed, offset, path):
            yield chunk
            offset = chunk.packed_end
        padding = _PADDING.match(packed, offset)
        offset = padding.end() if padding else offset


def _member_chunks(packed: bytes, offset: int, path: str) -> Iterator[_Chunk]:
    """Unpack the one member that starts at `offset`."""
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
    """The size of the text, which is not kept. As soon as that is sure to be too much, it is refused."""
    ceiling = limits.memory_ceiling()
    size = 0
    lines = 0
    bytes_without_line_end = 0
    whole_members = None  # Their size, unpacked and packed.
    for chunk in _chunks(packed, path):
        size += len(chunk.text)
        line_ends = chunk.text.count(b"\n" if b"\n" in chunk.text else b"\r")
        lines += line_ends
        bytes_without_line_end = 0 if line_ends else bytes_without_line_end + len(chunk.text)
        if chunk.ends_member:
            whole_members = (size, chunk.packed_end)
        has_hopeless_line = bytes_without_line_end > _HOPELESS_LINE_BYTES
        if size > ceiling or lines > _HOPELESS_LINES or has_hopeless_line:
            total = _estimated_size(packed, size, chunk.packed_end, whole_members)
            limits.check_memory(_WHAT, total, path=path)
            raise _past_limit(total, has_hopeless_line, path)
    return size


def _estimated_size(packed: bytes, size: int, packed_size: int, whole_members: tuple[int, int] | None) -> int:
    """The size of the whole text, given that the first `packed_size` bytes of the file hold `size`."""
    estimate = size * len(packed) // packed_size
    # Whole members give a truer ratio, since each starts afresh.
    if whole_members is not None and whole_members[0] > size / 2:
        members_size, members_packed_size = whole_members
        return max(members_size * len(packed) // members_packed_size, size)

    stated = int.from_bytes(packed[-4:], "little")
    wraps = round((estimate - stated) / _STATED_SIZE_WRAPS_AT)
    exact_if_one_member = stated + wraps * _STATED_SIZE_WRAPS_AT
    agrees_with_estimate = abs(exact_if_one_member - estimate) < estimate / 20
    return max(exact_if_one_member if agrees_with_estimate else estimate, size)


def _past_limit(size: int, has_hopeless_line: bool, path: str) -> InputError:
    """The error for a text of `size` bytes that has far too long a line, or else far too many lines."""
    holds = f"holds about {-(-size // 10**6):,} MB of text"
    if has_hopeless_line:
        cause = f"{holds}, with a line that is longer than the limit of {limits.MAX_LINE_BYTES:,} bytes"
        return InputError(cause, "Put each case or declaration on a line of its own.", path)
    cause = f"{holds}, with far more lines than the limit of {limits.MAX_CASES:,} cases"
    return InputError(cause, "Use a sample of them, or split the file.", path)
