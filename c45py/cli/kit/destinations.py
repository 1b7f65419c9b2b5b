"""Where a command's files go."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable

from c45py.cli.kit.reading import requested_source
from c45py.cli.kit.request import Request
from c45py.data.files.file_bytes import protect_input
from c45py.data.files.source import Source, find_test
from c45py.errors import InputError, OutputError
from c45py.formats import ModelKind
from c45py.notices import note
from c45py.tree.files.schema_file import SchemaFile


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
        self._written: list[str] = []

    def __enter__(self) -> Saver:
        return self

    def __exit__(self, raised: object, *_: object) -> None:
        if self._failures and raised is None:
            first, *others = self._failures
            also = "".join(f"\n  {other.path}: {other.cause}" for other in others)
            written = f"\n  This run did write {', '.join(self._written)}." if self._written else ""
            raise OutputError(first.cause + also, first.remedy + written, first.path)

    def will_save(self, source: Source) -> bool:
        has_a_name = source.path != "-" or self._request.has("output")
        return has_a_name and not self._request.has("no-save")

    def check(self, source: Source, kind: ModelKind) -> None:
        """Refuse before the work if saving a model of this kind would replace a file that must stay."""
        if self.will_save(source):
            saved = SchemaFile(saved_stem(self._request, source), kind)
            saved.check_replaceable(with_schema=source.format != "c45")

    def save(self, source: Source, suffix: str, write: Callable[[str], None]) -> bool:
        """Call `write` with the stem to save under, unless nothing is to be saved. True if it succeeded.

        `suffix` is that of the chief file that it writes.
        """
        if not self.will_save(source):
            if not self._request.has("no-save"):
                self._request.notify(note("nothing is saved from standard input without --output STEM."))
            return False
        advice = "\n  Save elsewhere with --output STEM, or not at all with --no-save."
        stem = saved_stem(self._request, source)
        return self.attempt(stem + suffix, lambda: write(stem), advice)

    def attempt(self, path: str, write: Callable[[], None], advice: str = "") -> bool:
        """Call `write`, which writes `path`. True if it succeeded."""
        try:
            write()
        except OutputError as error:
            self._failures.append(OutputError(error.cause, error.remedy + advice, error.path))
            return False
        self._written.append(path)
        return True


def check_output_folder(request: Request) -> None:
    """Refuse before the work an ``--output`` whose folder is not there."""
    folder = os.path.dirname(request.get("output", ""))
    if folder and not os.path.isdir(folder):
        raise OutputError("there is no such folder", "Make it first, or give --output another.", folder)


def protect_inputs(request: Request) -> None:
    """Make known the files that the run will read, so that an output is refused before the work."""
    for name in ("predict", "model", "test"):
        for path in request.every(name):
            protect_input(path)
    if request.has("model"):
        return
    source = requested_source(request)
    protect_input(source.path)
    if request.has("unseen"):
        with contextlib.suppress(InputError):  # Reading it says that it is missing.
            protect_input(find_test(source))
