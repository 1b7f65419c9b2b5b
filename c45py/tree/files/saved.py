"""Finds and reads a saved tree, with the schema that gives its numbers their names.

A tree file holds no names. They are in the names file or, for CSV and ARFF input, in a schema file.
That holds the tree file's digest, so it is never used with another tree.
"""

from __future__ import annotations

import contextlib
import hashlib
import os

from c45py.atomic import write_atomically
from c45py.data.files.json_file import decode_document, encode_document, read_bytes
from c45py.data.files.load import read_schema
from c45py.data.files.schema_json import schema_from_json, schema_to_json
from c45py.data.files.source import Source, sibling
from c45py.data.schema import Schema
from c45py.errors import InputError, Notify
from c45py.tree.files.tree_file import decode_tree
from c45py.tree.files.tree_json import decode_json
from c45py.tree.tree import Tree

SCHEMA_SUFFIX = ".schema.json"
_FORMAT, _VERSION = "c45py schema", 1
_SAME_MOMENT_SECONDS = 2


def save_schema(stem: str, schema: Schema, tree_file: bytes) -> None:
    """Write the schema file that belongs to the tree file whose content is `tree_file`."""
    fields = {"tree_sha256": hashlib.sha256(tree_file).hexdigest(), "schema": schema_to_json(schema)}
    write_atomically(stem + SCHEMA_SUFFIX, encode_document(_FORMAT, _VERSION, fields))


def discard_schema(stem: str) -> None:
    """Remove the schema file of a tree that has been replaced. Someone else's file of that name stays."""
    with contextlib.suppress(InputError, OSError):
        _read_schema_file(stem + SCHEMA_SUFFIX)
        os.remove(stem + SCHEMA_SUFFIX)


def load_tree(path: str, notify: Notify) -> Tree:
    """The tree in a ``.tree`` file, or in a JSON file of any other name."""
    stem, suffix = os.path.splitext(path)
    if suffix.lower() == ".tree":
        return load_source_tree(Source(stem, "c45", sibling(stem, ".data")), notify)
    return decode_json(read_bytes(path, "Give a JSON model or a .tree file."), path)


def load_source_tree(source: Source, notify: Notify) -> Tree:
    """The tree that ``c45`` saved for `source`."""
    path = sibling(source.stem, ".tree")
    grow = f"Grow the tree with: c45 -f {source.stem if source.format == 'c45' else source.path}"
    content = read_bytes(path, grow)
    inputs = [source.path]
    if (schema := _schema_saved_with(content, source, grow)) is None:
        schema = read_schema(source, notify)
        inputs.insert(0, sibling(source.stem, ".names"))
    tree = decode_tree(content, schema, path)
    if changed := [name for name in inputs if _is_newer(name, path)]:
        notify(f"warning: {changed[0]} is newer than {path}, which may be out of date. {grow}")
    return tree


def _schema_saved_with(tree_file: bytes, source: Source, remedy: str) -> Schema | None:
    """The schema file's schema, or None if the tree goes with the names file."""
    path = source.stem + SCHEMA_SUFFIX
    has_names = source.format == "c45" and os.path.exists(sibling(source.stem, ".names"))
    if not os.path.exists(path):
        if source.format == "c45":
            return None
        raise InputError(
            f"there is no such file, so {source.stem}.tree is not from {source.path}", remedy, path
        )
    try:
        digest, schema = _read_schema_file(path)
        if digest != hashlib.sha256(tree_file).hexdigest():
            raise InputError(f"was saved with another tree, or {source.stem}.tree is damaged", remedy, path)
    except InputError:
        if has_names:
            return None
        raise
    return schema


def _read_schema_file(path: str) -> tuple[object, Schema]:
    document = decode_document(read_bytes(path, "Grow the tree again."), _FORMAT, _VERSION, path)
    return document.get("tree_sha256"), schema_from_json(document.get("schema"), path)


def _is_newer(path: str, than: str) -> bool:
    try:
        return os.path.getmtime(path) > os.path.getmtime(than) + _SAME_MOMENT_SECONDS
    except OSError:
        return False
