"""May this file be replaced? Every writer asks here, in the commands and in the library.

Nothing replaces a file that this run read, or a file of ours of another kind.
"""

from __future__ import annotations

import contextlib
import os
import stat

from c45py.errors import C45Error, OptionError, OutputError

Path = str | os.PathLike[str]

_protected: set[tuple[int, ...]] = set()


def protect(path: Path | int) -> None:
    """Keep this file or descriptor from being replaced, since the run reads it.

    A library's run is its process.
    """
    if (identity := _identity(path)) is not None:
        _protected.add(identity)


def start_run() -> None:
    """Forget the files that an earlier command read in this process."""
    _protected.clear()


def check_replaceable(path: Path, family: str, refusal: type[C45Error] = OptionError) -> None:
    """Raise `refusal` unless `path` may get a file of this `family`, as `FileKind.family` names them."""
    identity = _identity(path)
    if identity is None:
        return
    if identity in _protected:
        raise refusal("is one of the files to be read", "Give the output a name of its own.", path)
    from c45py.file_kinds import kind_of_file  # Only a file that exists needs it.

    # Writing follows a link, and some kinds are known only by their own name.
    kind = kind_of_file(os.path.realpath(path))
    if kind is not None and kind.family != family:
        cause = f"{kind.statement}, and a file of another kind would replace it"
        raise refusal(cause, "It is left as it is. Rename or remove it, or write to another name.", path)


def check_destination(path: Path, family: str) -> None:
    """Refuse before the work a file that could not be written after it, or must not be."""
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path) or not (os.path.exists(path) or os.access(folder, os.W_OK)):
        raise OutputError("cannot be written", "Name a file in a folder that exists and is writable.", path)
    check_replaceable(path, family)


def _identity(path: Path | int) -> tuple[int, ...] | None:
    """The same under any name or link, and different once the file is rewritten.

    None where there is nothing to lose: no file, an empty one, a device or a pipe.
    """
    with contextlib.suppress(OSError, ValueError):
        found = os.stat(path)
        if stat.S_ISREG(found.st_mode) and found.st_size:
            return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns
    return None
