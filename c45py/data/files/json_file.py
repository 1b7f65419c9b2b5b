"""Writes and reads the JSON files that name their format and its version."""

from __future__ import annotations

import os
from typing import Any

from c45py.errors import InputError


def read_bytes(path: str | os.PathLike[str], remedy: str) -> bytes:
    """Read a saved model's file, or raise an `InputError` that ends in `remedy`."""
    try:
        with open(path, "rb") as stream:
            return stream.read()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", remedy, path) from None


def encode_document(kind: str, version: int, fields: dict[str, Any]) -> bytes:
    """The bytes of a JSON file that holds its format, which is `kind`, its `version`, and these `fields`.

    There is a line for each field, and for each object in a list.
    """
    text = _laid_out({"format": kind, "version": version, **fields}, "") + "\n"
    # A lone surrogate becomes \udXXX, which is also JSON's escape for it.
    return text.encode("utf-8", "backslashreplace")


def decode_document(content: bytes, kind: str, version: int, path: str | os.PathLike[str]) -> dict[str, Any]:
    """The fields of a file that `encode_document` wrote for `kind`, in any version up to `version`."""
    import json  # Slow to import, and a run on C4.5 files never needs it.

    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as fault:
        raise _not_json(fault, path) from None
    if not isinstance(document, dict) or document.get("format") != kind:
        raise InputError(f"is not a {kind} file", f'Give a file whose "format" is "{kind}".', path)
    known_versions = range(1, version + 1)
    if document.get("version") not in known_versions:
        known = " or ".join(map(str, known_versions))
        cause = f"is not in version {known} of the {kind} format"
        raise InputError(cause, "Upgrade c45py, or save the file again with this version.", path)
    return document


def _not_json(fault: Exception, path: str | os.PathLike[str]) -> InputError:
    """The error for content that cannot be parsed. Only a fault of syntax has a reason and a line."""
    reason = getattr(fault, "msg", "it cannot be parsed")
    line = getattr(fault, "lineno", None)
    remedy = "Check the file's name, or save it again."
    return InputError(f"is cut off or is not JSON ({reason})", remedy, path, line)


def _laid_out(value: object, margin: str) -> str:
    """`value` as JSON, spread over lines if it is an object or a list of them.

    `margin` is the indentation of its closing bracket.
    """
    inner = margin + "  "
    if isinstance(value, dict):
        lines = [f"{inner}{_on_one_line(key)}: {_laid_out(part, inner)}" for key, part in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{margin}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):  # A list of objects.
        lines = [inner + _on_one_line(part) for part in value]
        return "[\n" + ",\n".join(lines) + f"\n{margin}]"
    return _on_one_line(value)


def _on_one_line(value: object) -> str:
    """`value` as JSON without line breaks."""
    import json

    return json.dumps(value, ensure_ascii=False, allow_nan=False)
