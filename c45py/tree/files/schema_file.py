"""``STEM.schema.json``: the names for a tree file that has no names file.

It holds the tree file's digest, so it is never used with another tree.
"""

from __future__ import annotations

import contextlib
import os
from typing import Any

from c45py.data.files.json_file import decode_document, encode_document, read_bytes
from c45py.data.files.schema_json import schema_from_json, schema_to_json
from c45py.data.schema import Schema
from c45py.errors import InputError

SCHEMA_SUFFIX = ".schema.json"
SCHEMA_FORMAT, _VERSION = "c45py schema", 1


def schema_versions(stem: str, schema: Schema, tree_file: bytes) -> tuple[bytes, bytes]:
    """The file for a new tree, twice: with the entry of the tree that it replaces, and without."""
    fields = _entry(schema, tree_file)
    earlier = None
    with contextlib.suppress(InputError):
        old_tree = read_bytes(f"{stem}.tree", "")
        earlier = _entry(schema_for(stem, old_tree, ""), old_tree)
    for_new = encode_document(SCHEMA_FORMAT, _VERSION, fields)
    if earlier is None:
        return for_new, for_new
    return encode_document(SCHEMA_FORMAT, _VERSION, {**fields, "earlier": earlier}), for_new


def schema_for(stem: str, tree_file: bytes, remedy: str) -> Schema:
    """The schema that was saved with the tree file whose content is `tree_file`."""
    path, document, digest = stem + SCHEMA_SUFFIX, _read_document(stem), _digest(tree_file)
    for entry in (document, document.get("earlier")):
        if isinstance(entry, dict) and entry.get("tree_sha256") == digest:
            return schema_from_json(entry.get("schema"), path)
    raise InputError(f"was saved with another tree, or {stem}.tree is damaged", remedy, path)


def discard_schema(stem: str) -> None:
    """Remove the schema file of a tree that has been replaced. Someone else's file of that name stays."""
    with contextlib.suppress(InputError, OSError):
        _read_document(stem)
        os.remove(stem + SCHEMA_SUFFIX)


def _entry(schema: Schema, tree_file: bytes) -> dict[str, Any]:
    return {"tree_sha256": _digest(tree_file), "schema": schema_to_json(schema)}


def _read_document(stem: str) -> dict[str, Any]:
    path = stem + SCHEMA_SUFFIX
    return decode_document(read_bytes(path, "Grow the tree again."), SCHEMA_FORMAT, _VERSION, path)


def _digest(content: bytes) -> str:
    import hashlib  # Slow to import, and a run on C4.5 files never needs it.

    return hashlib.sha256(content).hexdigest()
