"""Writes files whole or not at all."""

from __future__ import annotations

import contextlib
import os
import signal
import stat
import sys
import time
from collections.abc import Iterator, Sequence

from c45py.drafts import remove_abandoned_drafts, write_draft
from c45py.errors import OutputError
from c45py.locks import folder_lock

Path = str | os.PathLike[str]
_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]
_ON_WINDOWS = sys.platform == "win32"
_PAUSES_FOR_A_BUSY_FILE = (0.01, 0.03, 0.1, 0.2, 0.4, 0.8)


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
                _replace(draft, os.path.realpath(path))
            replaced.append(os.fspath(path))


def taking_turns(path: Path) -> contextlib.AbstractContextManager[None]:
    """Keeps other runs out of the files that belong with `path`, while this one reads or replaces them."""
    return folder_lock(os.path.dirname(os.path.realpath(path)))


def _replace(draft: str, target: str) -> None:
    # Windows replaces no file that is open. Another run or a virus scanner will soon have closed it.
    for pause in _PAUSES_FOR_A_BUSY_FILE if _ON_WINDOWS else ():
        with contextlib.suppress(PermissionError):
            os.replace(draft, target)
            return
        time.sleep(pause)
    os.replace(draft, target)


def _write_draft(path: Path, content: bytes, cleanup: contextlib.ExitStack) -> str:
    target = os.path.realpath(path)
    folder = os.path.dirname(target)
    remove_abandoned_drafts(folder)
    with _reporting_failure(path, []):
        draft = write_draft(folder, content, cleanup)
    if not _ON_WINDOWS:  # There a mode is only the read-only mark, and a draft with it cannot be discarded.
        with contextlib.suppress(OSError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
    return draft


@contextlib.contextmanager
def _reporting_failure(path: Path, replaced: list[str]) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        outcome = f"Only {', '.join(replaced)} changed." if replaced else "It is left as it was."
        remedy = "Check that the folder exists, is writable and has free space."
        if _ON_WINDOWS and isinstance(error, PermissionError):
            remedy = "Close it in any other program, and check that it and its folder are writable."
        raise OutputError(
            f"cannot be written: {error.strerror or error}", f"{remedy} {outcome}", path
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
