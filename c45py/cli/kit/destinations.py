"""Where a command's files go."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable

from c45py.cli.kit.request import Request
from c45py.data.files.source import Source
from c45py.errors import OptionError, OutputError
from c45py.notices import note


def saved_stem(request: Request, source: Source) -> str:
    """The stem of the files that are saved from `source`."""
    stem: str = request.get("output", source.stem)
    base, suffix = os.path.splitext(stem)
    if request.has("output") and (os.path.isdir(stem) or not os.path.basename(stem)):
        return os.path.join(stem, os.path.basename(source.stem))
    return base if request.has("output") and suffix in (".tree", ".unpruned", ".rules") else stem


class Saver:
    """Use it in a ``with`` block. A file that cannot be written fails the run only at the block's end.

    So a read-only folder or a full disk costs neither the report nor the other files.
    """

    def __init__(self, request: Request) -> None:
        self._request = request
        self._failures: list[OutputError] = []

    def __enter__(self) -> Saver:
        return self

    def __exit__(self, raised: object, *_: object) -> None:
        if self._failures and raised is None:
            first, *others = self._failures
            also = "".join(f"\n  {other.path}: {other.cause}" for other in others)
            raise OutputError(first.cause + also, first.remedy, first.path)

    def save(self, source: Source, write: Callable[[str], None]) -> bool:
        """Call `write` with the stem to save under, unless nothing is to be saved. True if it succeeded."""
        if self._request.has("no-save"):
            return False
        if source.path == "-" and not self._request.has("output"):
            self._request.notify(note("nothing is saved from standard input without --output STEM."))
            return False
        advice = "\n  Save elsewhere with --output STEM, or not at all with --no-save."
        return self.attempt(lambda: write(saved_stem(self._request, source)), advice)

    def attempt(self, write: Callable[[], None], advice: str = "") -> bool:
        try:
            write()
        except OutputError as error:
            self._failures.append(OutputError(error.cause, error.remedy + advice, error.path))
            return False
        return True


def check_destination(path: str, inputs: Iterable[str]) -> None:
    """Refuse before the work a file that could not be written after it, or that is being read."""
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path) or not (os.path.exists(path) or os.access(folder, os.W_OK)):
        raise OutputError("cannot be written", "Name a file in a folder that exists and is writable.", path)
    if os.path.exists(path) and any(os.path.exists(read) and os.path.samefile(path, read) for read in inputs):
        raise OptionError("is one of the files to be read", "Give the output a name of its own.", path)
