"""Writes a file whole or not at all."""

from __future__ import annotations

import contextlib
import os
import stat

from c45py.errors import OutputError


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace `path` with `content`. A crash, a full disk or a rival writer leaves a whole file."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe, such as /dev/stdout, must be written to and not replaced.
            with open(path, "wb") as stream:
                stream.write(content)
        else:
            _replace(os.path.realpath(path), content)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(
            f"cannot be written: {error.strerror or error}",
            "Check that the folder exists, is writable and has free space. No earlier file was changed.",
            path,
        ) from None


def _replace(target: str, content: bytes) -> None:
    draft = os.path.join(os.path.dirname(target), f".c45py-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        with contextlib.suppress(OSError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        raise
