"""A lock on a folder, between processes. It leaves no file, and the system frees it if its holder dies.

Where no lock can be had, as on some network disks, the work goes ahead without one.
"""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator

if sys.platform == "win32":
    _WAIT_TIMEOUT = 0x102

    @contextlib.contextmanager
    def folder_lock(folder: str) -> Iterator[None]:
        """Windows cannot lock a folder, so this is a mutex that is named after it."""
        import ctypes
        import zlib

        system = ctypes.WinDLL("kernel32")
        system.CreateMutexW.restype = ctypes.c_void_p
        name = f"c45py-{zlib.crc32(os.fsencode(os.path.normcase(folder))):08x}"
        mutex = ctypes.c_void_p(system.CreateMutexW(None, False, name))
        try:
            # Short waits, because Ctrl-C does not interrupt one.
            while system.WaitForSingleObject(mutex, 100) == _WAIT_TIMEOUT:
                pass
            yield
        finally:
            system.ReleaseMutex(mutex)
            system.CloseHandle(mutex)

else:

    @contextlib.contextmanager
    def folder_lock(folder: str) -> Iterator[None]:
        import fcntl

        with contextlib.ExitStack() as cleanup:
            with contextlib.suppress(OSError):
                descriptor = os.open(folder, os.O_RDONLY)
                cleanup.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
