"""Writes files whole or not at all."""

from __future__ import annotations

import contextlib
import os
import signal
import stat
import sys
from collections.abc import Iterator, Sequence

from c45py.errors import OutputError

Path = str | os.PathLike[str]
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` with `content`. A crash, a full disk or a rival writer leaves a whole file."""
    write_together([(path, content)])


def write_together(files: Sequence[tuple[Path, bytes]]) -> None:
    """Replace these files in order, but none of them until the content of all is safely on disk."""
    regular = []
    for path, content in files:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe, such as /dev/stdout, must be written to and not replaced.
            with _reporting_failure(path, []), open(path, "wb") as stream:
                stream.write(content)
        else:
            regular.append((path, content))
    with _signals_held_back(), contextlib.ExitStack() as cleanup:
        drafts = [_write_draft(path, content, cleanup) for path, content in regular]
        replaced: list[str] = []
        for (path, _), draft in zip(regular, drafts, strict=True):
            with _reporting_failure(path, replaced):
                os.replace(draft, os.path.realpath(path))
            replaced.append(os.fspath(path))


@contextlib.contextmanager
def taking_turns(path: Path) -> Iterator[None]:
    """Keeps other runs out of the files that belong with `path`, while this one reads or replaces them."""
    with contextlib.ExitStack() as cleanup:
        if sys.platform != "win32":
            import fcntl

            # The lock is on the folder, so that no lock file is left. Some network disks have no locks.
            with contextlib.suppress(OSError):
                folder = os.open(os.path.dirname(os.path.realpath(path)), os.O_RDONLY)
                cleanup.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)
        yield


def _write_draft(path: Path, content: bytes, cleanup: contextlib.ExitStack) -> str:
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".c45py-{os.urandom(6).hex()}.tmp")
    with _reporting_failure(path, []), open(draft, "xb") as stream:
        cleanup.callback(_discard, draft)
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    with contextlib.suppress(OSError):
        os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
    return draft


def _discard(draft: str) -> None:
    with contextlib.suppress(OSError):
        os.unlink(draft)


@contextlib.contextmanager
def _reporting_failure(path: Path, replaced: list[str]) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        outcome = f"Only {', '.join(replaced)} changed." if replaced else "No earlier file was changed."
        raise OutputError(
            f"cannot be written: {error.strerror or error}",
            f"Check that the folder exists, is writable and has free space. {outcome}",
            path,
        ) from None


@contextlib.contextmanager
def _signals_held_back() -> Iterator[None]:
    """Ctrl-C and `kill` take effect after the block, so they leave no draft and no half-replaced set."""
    received: list[int] = []
    earlier = {}
    with contextlib.suppress(ValueError):  # Only the main thread may handle signals.
        for number in _ENDING_SIGNALS:
            if signal.getsignal(number) is not None:  # None is a handler that Python could not put back.
                earlier[number] = signal.signal(number, lambda number, _: received.append(number))
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
        for number in received:
            signal.raise_signal(number)
