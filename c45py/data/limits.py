"""The stated limits, and the refusal of what is past them."""

from __future__ import annotations

import contextlib
import math
import os
import sys
from collections import Counter
from collections.abc import Iterator

from c45py.errors import InputError
from c45py.phrases import Phrase
from c45py.wording import quoted

MAX_CASES = 16_777_216
"""Counts of cases are float32, which is exact up to here."""
MAX_ATTRIBUTES = 1_000_000
# Release 8's files store these three as int16.
MAX_CLASSIC_ATTRIBUTES = 32_767
MAX_VALUES = 32_767
MAX_CLASSES = 32_767
MAX_LINE_BYTES = 16 * 2**20

_SMALL = 64 * 2**20  # Not worth asking the system about.
# Where Linux's control groups, of version 2 and of version 1, give a container's memory.
_CONTAINER_LIMIT_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_USE_LESS = "Use fewer cases or attributes, or more memory."


class NotEnoughMemory(InputError, MemoryError):
    """Input that needs more memory than this process may use."""


def check_limit(count: int, limit: int, what: str, remedy: str | Phrase, path: str | None = None) -> None:
    """Refuse `count` of `what`, a plural such as "classes", if that is more than `limit`."""
    if count > limit:
        raise InputError(f"{count:,} {what} are more than the limit of {limit:,}", remedy, path)


def checked_values(values: tuple[str, ...], what: str) -> tuple[str, ...]:
    """Returns a declared list of `what`, such as "classes", unless it is too long or repeats one."""
    check_limit(len(values), MAX_VALUES, what, "Merge the rare ones.")
    if len(set(values)) < len(values):
        repeated, _ = Counter(values).most_common(1)[0]
        raise InputError(f"{quoted(repeated)} stands twice among the {what}", "Remove one.")
    return values


def check_cases(count: int, path: str | None = None) -> None:
    """Refuse more cases than the limit."""
    check_limit(count, MAX_CASES, "cases", "Use a sample of them, or split the file.", path)


def check_attributes(count: int, path: str | None = None) -> None:
    """Refuse more attributes than the limit. A reader may stop counting them once it is past that."""
    if count > MAX_ATTRIBUTES:
        cause = f"there are more attributes than the limit of {MAX_ATTRIBUTES:,}"
        raise InputError(cause, "Remove some columns.", path)


def check_classic_width(
    count: int, path: str | None = None, remedy: str | Phrase = "Remove some columns."
) -> None:
    """Refuse more attributes than a names, tree or rules file can hold."""
    if count > MAX_CLASSIC_ATTRIBUTES:
        cause = f"there are more attributes than the limit of {MAX_CLASSIC_ATTRIBUTES:,} in Release 8's files"
        raise InputError(cause, remedy, path)


def check_memory(what: str, size: int, remedy: str | Phrase = _USE_LESS, path: str | None = None) -> None:
    """Refuse to take `size` bytes that are not there. A system that overcommits would kill us later."""
    if size > _SMALL and size > memory_ceiling():
        raise not_enough_memory(what, size, remedy, path)


@contextlib.contextmanager
def memory_for(what: str, size: int, path: str | None = None) -> Iterator[None]:
    """Runs a block that allocates `size` bytes for `what`, or refuses it for lack of memory."""
    check_memory(what, size, path=path)
    try:
        yield
    except MemoryError:
        raise not_enough_memory(what, size, path=path) from None


def not_enough_memory(
    what: str, size: int, remedy: str | Phrase = _USE_LESS, path: str | None = None
) -> NotEnoughMemory:
    """The error that says how many bytes `what` needs."""
    megabytes = math.ceil(size / 10**6)
    cause = f"not enough memory for {what}: about {megabytes:,} MB are needed"
    return NotEnoughMemory(cause, remedy, path)


def memory_ceiling() -> int:
    """The bytes that can be had at most: the least of the machine's, its container's and this process's."""
    ceiling = sys.maxsize
    if sys.platform != "win32":
        with contextlib.suppress(OSError, ValueError):
            ceiling = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        import resource

        allowed, _ = resource.getrlimit(resource.RLIMIT_AS)
        if allowed != resource.RLIM_INFINITY:
            ceiling = min(ceiling, allowed)
    for path in _CONTAINER_LIMIT_FILES:
        # Such a file may be absent, or hold "max" for no limit.
        with contextlib.suppress(OSError, ValueError), open(path, "rb") as stream:
            ceiling = min(ceiling, int(stream.read()))
    return ceiling
