"""Drafts: the hidden files that hold new content until it is safely on disk.

A run that is killed leaves its drafts behind. A writer locks each of its own, so a later run can tell
the abandoned ones and remove them.
"""

from __future__ import annotations

import contextlib
import os
import re
import sys
import time
from typing import BinaryIO

_DRAFT_NAME = r"\.c45py-[0-9a-f]{12}\.tmp"
# Where there are no locks, only a draft's age can show that it is abandoned.
_ABANDONED_AFTER_SECONDS = 3600


def write_draft(folder: str, content: bytes, cleanup: contextlib.ExitStack) -> str:
    """Write `content` to a new draft, and give its path. `cleanup` removes it, unless it has been renamed."""
    path, stream = _new_draft(folder, cleanup)
    remaining = memoryview(content)
    while remaining:
        remaining = remaining[stream.write(remaining) :]
    os.fsync(stream.fileno())
    if sys.platform == "win32":  # Windows renames no file that is open.
        stream.close()
    return path


def remove_abandoned_drafts(folder: str) -> None:
    """Remove the drafts that no running process is writing."""
    try:
        names = [name for name in os.listdir(folder) if name.startswith(".c45py-")]
    except OSError:
        return
    for name in names:
        path = os.path.join(folder, name)
        if re.fullmatch(_DRAFT_NAME, name) and os.path.isfile(path):
            with contextlib.suppress(OSError):
                _remove_if_abandoned(path)


def _new_draft(folder: str, cleanup: contextlib.ExitStack) -> tuple[str, BinaryIO]:
    while True:
        path = os.path.join(folder, f".c45py-{os.urandom(6).hex()}.tmp")
        stream = open(path, "xb", buffering=0)  # noqa: SIM115  It stays open, and so locked, until `cleanup`.
        cleanup.callback(_discard, path, stream)
        # Another run may take the new file for abandoned in the moment before it is locked.
        was_taken = _lock(stream) is False or not os.path.exists(path)
        if not was_taken:
            return path, stream


def _discard(path: str, stream: BinaryIO) -> None:
    with contextlib.suppress(OSError):
        stream.close()
    with contextlib.suppress(OSError):
        os.unlink(path)


def _remove_if_abandoned(path: str) -> None:
    with open(path, "rb") as stream:
        is_free = _lock(stream)
        if is_free:
            os.unlink(path)
    if is_free is None and time.time() - os.path.getmtime(path) > _ABANDONED_AFTER_SECONDS:
        os.unlink(path)


def _lock(stream: BinaryIO) -> bool | None:
    """Lock a draft until it is closed. False if another process holds it, and None if there are no locks."""
    if sys.platform == "win32":
        return None
    from c45py.locks import try_to_lock

    try:
        return try_to_lock(stream.fileno())
    except OSError:
        return None
