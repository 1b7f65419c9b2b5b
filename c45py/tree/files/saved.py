"""Saves and finds the trees of a stem, with the schema that gives their numbers names.

A tree file holds no names. They are in the names file or, where there is none beside it, in a schema file.
"""

from __future__ import annotations

import os
from collections.abc import Sequence

from c45py.atomic import taking_turns, write_together
from c45py.data.files.json_file import read_bytes
from c45py.data.files.load import read_schema
from c45py.data.files.source import Source, sibling
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.data.schema import Schema
from c45py.errors import InputError
from c45py.file_kinds import refuse_other_kinds
from c45py.notices import Notify, warning
from c45py.tree.files.schema_file import SCHEMA_SUFFIX, discard_schema, schema_for, schema_versions
from c45py.tree.files.tree_file import decode_trees, encode_trees
from c45py.tree.files.tree_json import decode_json
from c45py.tree.tree import Tree

_SAME_MOMENT_SECONDS = 2


def save_trees(source: Source, stem: str, unpruned: Sequence[Tree], tree: Tree) -> None:
    """Write ``stem.unpruned``, ``stem.tree`` and, unless `source`'s names file is beside them, the schema."""
    tree_file = encode_trees([tree])
    files = [(f"{stem}.unpruned", encode_trees(unpruned)), (f"{stem}.tree", tree_file)]
    with taking_turns(f"{stem}.tree"):
        if source.format == "c45" and os.path.realpath(stem) == os.path.realpath(source.stem):
            write_together(files)
            discard_schema(stem)
        else:
            # Files are replaced one at a time. Until the tree is in place the schema file serves both the
            # old tree and the new, so a tree loads even after a power cut between two of these steps.
            for_both, for_new = schema_versions(stem, tree.schema, tree_file)
            write_together([(stem + SCHEMA_SUFFIX, for_both), *files, (stem + SCHEMA_SUFFIX, for_new)])


def load_tree(path: str, notify: Notify, options: ReadOptions = DEFAULT_READING) -> Tree:
    """The tree in a ``.tree`` file, the first in an ``.unpruned`` file, or the one in a JSON model."""
    refuse_other_kinds(path, "tree")
    stem, suffix = os.path.splitext(path)
    if suffix.lower() in (".tree", ".unpruned"):
        return load_trees(Source(stem, "c45", sibling(stem, ".data")), stem, suffix.lower(), notify, options)[
            0
        ]
    return decode_json(read_bytes(path, "Give a JSON model or a .tree file."), path)


def load_trees(
    source: Source, stem: str, suffix: str, notify: Notify, options: ReadOptions = DEFAULT_READING
) -> list[Tree]:
    """The trees that ``c45`` grew from `source`, and saved in ``stem.tree`` or ``stem.unpruned``."""
    content, schema = read_with_schema(source, stem, suffix, how_to_grow(source, stem), notify, options)
    return decode_trees(content, schema, sibling(stem, suffix))


def read_with_schema(
    source: Source, stem: str, suffix: str, remedy: str, notify: Notify, options: ReadOptions
) -> tuple[bytes, Schema]:
    """One of the stem's files in Release 8's formats, and its schema. `remedy` says how to make the file."""
    path, inputs = sibling(stem, suffix), [source.path]
    with taking_turns(path):
        content = read_bytes(path, remedy)
        schema = _saved_schema(source, stem)
    if schema is None:
        schema = read_schema(source, notify, options)
        inputs.insert(0, sibling(source.stem, ".names"))
    if changed := [name for name in inputs if is_newer(name, path)]:
        notify(warning(f"{changed[0]} is newer than {path}, which may be out of date. {remedy}"))
    return content, schema


def how_to_grow(source: Source, stem: str) -> str:
    elsewhere = "" if stem == source.stem else f" --output {stem}"
    return f"Grow the tree with: c45 -f {source.stem if source.format == 'c45' else source.path}{elsewhere}"


def is_newer(path: str, than: str) -> bool:
    try:
        return os.path.getmtime(path) > os.path.getmtime(than) + _SAME_MOMENT_SECONDS
    except OSError:
        return False


def _saved_schema(source: Source, stem: str) -> Schema | None:
    """The schema that was saved with ``stem.tree``, or None if the tree goes with the names file."""
    path, remedy = stem + SCHEMA_SUFFIX, how_to_grow(source, stem)
    if not os.path.exists(path):
        if source.format == "c45":
            return None
        raise InputError(f"there is no such file, so {stem}.tree is not from {source.path}", remedy, path)
    try:
        return schema_for(stem, read_bytes(sibling(stem, ".tree"), remedy), remedy)
    except InputError:
        if source.format == "c45" and os.path.exists(sibling(stem, ".names")):
            return None
        raise
