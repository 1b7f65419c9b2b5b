"""The stated limits, and the refusal of what is past them."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator

from c45py.errors import InputError

MAX_CASES = 16_777_216
"""Counts of cases are float32, which is exact up to here."""
MAX_ATTRIBUTES = MAX_VALUES = MAX_CLASSES = 32_767
"""The tree file stores these as int16."""
MAX_LINE_BYTES = 16 * 2**20

_SMALL = 64 * 2**20  # Not worth asking the system about.


class NotEnoughMemory(InputError, MemoryError):
    """Input that needs more memory than this process may use."""


def check_limit(
    count: int, limit: int, what: str, remedy: str, path: str | None = None, line: int | None = None
) -> None:
    """Refuse `count` of `what`, a plural such as "classes", if that is more than `limit`."""
    if count > limit:
        raise InputError(f"{count:,} {what} are more than the limit of {limit:,}", remedy, path, line)


def check_cases(count: int, path: str | None = None) -> None:
    check_limit(count, MAX_CASES, "cases", "Use a sample of them, or split the file.", path)


def check_attributes(count: int, path: str | None = None) -> None:
    """`count` need not be the whole number, so a reader may stop counting once it is past the limit."""
    if count > MAX_ATTRIBUTES:
        cause = f"there are more attributes than the limit of {MAX_ATTRIBUTES:,}"
        raise InputError(cause, "Remove some columns.", path)


@contextlib.contextmanager
def memory_for(what: str, size: int, path: str | None = None) -> Iterator[None]:
    """Guards a block that allocates `size` bytes. A system that overcommits would kill us later instead."""
    try:
        if size > _SMALL and size > _memory_ceiling():
            raise MemoryError
        yield
    except MemoryError:
        raise NotEnoughMemory(
            f"not enough memory for {what}: about {-(-size // 10**6):,} MB are needed",
            "Use fewer cases or attributes, or more memory.",
            path,
        ) from None


def _memory_ceiling() -> int:
    """The machine's memory, or its container's if that is less."""
    ceiling = sys.maxsize
    if sys.platform != "win32":
        with contextlib.suppress(OSError, ValueError):
            ceiling = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    for path in ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"):
        with contextlib.suppress(OSError, ValueError), open(path, "rb") as stream:
            ceiling = min(ceiling, int(stream.read()))
    return ceiling
