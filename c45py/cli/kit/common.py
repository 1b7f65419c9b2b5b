"""What the commands' options have in common: lists of columns, and files to be written."""

from __future__ import annotations

import os
from collections.abc import Iterable

from c45py.errors import OptionError, OutputError


def name_list(text: str) -> tuple[str, ...]:
    """Names with commas between them. One that holds a comma is in double quotes."""
    import csv

    try:
        names = tuple(filter(None, map(str.strip, next(csv.reader([text], skipinitialspace=True)))))
    except csv.Error:
        names = ()
    if not names:
        raise ValueError("names, with commas between them")
    return names


def check_destination(path: str, inputs: Iterable[str]) -> None:
    """Refuse before the work a file that could not be written after it, or that is being read."""
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path) or not (os.path.exists(path) or os.access(folder, os.W_OK)):
        raise OutputError("cannot be written", "Name a file in a folder that exists and is writable.", path)
    if os.path.exists(path) and any(os.path.exists(read) and os.path.samefile(path, read) for read in inputs):
        raise OptionError("is one of the files to be read", "Give the output a name of its own.", path)
