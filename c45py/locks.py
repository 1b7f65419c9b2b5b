"""A lock on a folder, between processes. It leaves no file, and it ends with its holder.

Where no lock can be had, as on some network disks, the work goes ahead without one.
"""

from __future__ import annotations

import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator

from c45py.notices import Notify, warn, warning
from c45py.wording import printable

_PATIENCE_SECONDS = 2.0
_PAUSE_SECONDS = 0.005
_notify_of_wait: Notify = warn


def report_long_waits_to(notify: Notify) -> None:
    """Say who hears of a long wait for a lock. Until a command calls this, it is a Python warning."""
    global _notify_of_wait
    _notify_of_wait = notify


def _wait_until(try_to_lock: Callable[[], bool], folder: str) -> None:
    """Try until the lock is taken, and say once what a long wait is for."""
    due = time.monotonic() + _PATIENCE_SECONDS
    has_spoken = False
    while not try_to_lock():
        if not has_spoken and time.monotonic() > due:
            has_spoken = True
            _notify_of_wait(
                warning(
                    f"waiting for the lock on the folder {printable(folder)}, which another process holds. "
                    "That may be a stopped run of c45py, or a program such as flock. Ctrl-C ends the wait."
                )
            )
        time.sleep(_PAUSE_SECONDS)


if sys.platform == "win32":
    _WAIT_TIMEOUT = 0x102

    @contextlib.contextmanager
    def folder_lock(folder: str) -> Iterator[None]:
        """Hold the lock during the block. Windows cannot lock a folder, so it is a mutex named after it."""
        import ctypes
        import zlib

        system = ctypes.WinDLL("kernel32")
        system.CreateMutexW.restype = ctypes.c_void_p
        name = f"c45py-{zlib.crc32(os.fsencode(os.path.normcase(folder))):08x}"
        mutex = ctypes.c_void_p(system.CreateMutexW(None, False, name))
        try:
            _wait_until(lambda: system.WaitForSingleObject(mutex, 100) != _WAIT_TIMEOUT, folder)
            yield
        finally:
            system.ReleaseMutex(mutex)
            system.CloseHandle(mutex)

else:
    import fcntl

    # A forked child gets a copy of each descriptor, and a lock lasts as long as any copy of its descriptor.
    # So the child closes them. The guard keeps a fork from falling between opening one and listing it.
    _descriptors: set[int] = set()
    _guard = threading.RLock()

    def _close_in_child() -> None:
        while _descriptors:
            os.close(_descriptors.pop())
        _guard.release()

    os.register_at_fork(before=_guard.acquire, after_in_parent=_guard.release, after_in_child=_close_in_child)

    @contextlib.contextmanager
    def folder_lock(folder: str) -> Iterator[None]:
        """Hold the lock during the block."""
        with contextlib.ExitStack() as cleanup:
            with contextlib.suppress(OSError):
                with _guard:
                    descriptor = os.open(folder, os.O_RDONLY)
                    _descriptors.add(descriptor)
                    cleanup.callback(_release, descriptor)
                if not try_to_lock(descriptor) and not _was_handed_down(descriptor):
                    _wait_until(lambda: try_to_lock(descriptor), folder)
            yield

    def try_to_lock(descriptor: int) -> bool:
        """Lock an open file or folder. False if another holds it, and `OSError` if its disk has no locks."""
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def _release(descriptor: int) -> None:
        with _guard:
            if descriptor in _descriptors:
                _descriptors.remove(descriptor)
                with contextlib.suppress(OSError):
                    fcntl.flock(descriptor, fcntl.LOCK_UN)
                os.close(descriptor)

    def _was_handed_down(descriptor: int) -> bool:
        """Whether the program that started this one left the folder open for it, as ``flock . c45`` does.

        That program holds the lock on this run's behalf, and waiting for it would never end.
        """
        with contextlib.suppress(OSError):
            return any(_is_inherited_copy(int(name), descriptor) for name in os.listdir("/dev/fd"))
        return False

    def _is_inherited_copy(other: int, descriptor: int) -> bool:
        try:
            return os.get_inheritable(other) and os.path.sameopenfile(other, descriptor)
        except OSError:  # It has been closed since it was listed.
            return False
