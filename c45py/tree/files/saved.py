"""Saves and finds the trees of a stem, with the schema that gives their numbers names.

A tree file holds no names. They are in the names file or, where there is none beside it, in a schema file.
"""

from __future__ import annotations

import os
from collections.abc import Sequence

from c45py.atomic import taking_turns
from c45py.data.files.json_file import read_bytes
from c45py.data.files.load import read_schema
from c45py.data.files.source import Source, sibling
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.data.schema import Schema, has_notations
from c45py.errors import InputError
from c45py.notices import Notify, warning
from c45py.tree.files.schema_file import SchemaFile
from c45py.tree.files.tree_file import decode_trees, encode_trees
from c45py.tree.tree import Tree

_SAME_MOMENT_SECONDS = 2


def save_trees(source: Source, stem: str, unpruned: Sequence[Tree], tree: Tree, options: ReadOptions) -> None:
    """Write ``stem.unpruned``, ``stem.tree`` and, unless a names file beside them tells it, the schema."""
    files = [(f"{stem}.unpruned", encode_trees(unpruned)), (f"{stem}.tree", encode_trees([tree]))]
    as_declared = names_suffice(source, stem, tree.schema) and not (
        options.ignore or options.weights or options.groups
    )
    with taking_turns(f"{stem}.tree"):
        SchemaFile(stem, "tree").write_with(files, None if as_declared else tree.schema)


def names_suffice(source: Source, stem: str, schema: Schema) -> bool:
    """Whether a names file beside a model can tell its `schema`. It has no place for costs or notations."""
    is_beside_names = source.format == "c45" and os.path.realpath(stem) == os.path.realpath(source.stem)
    return is_beside_names and not schema.costs and not has_notations(schema)


def load_tree(path: str, notify: Notify, options: ReadOptions = DEFAULT_READING) -> Tree:
    """The tree in a ``.tree`` file, the first in an ``.unpruned`` file, or the one in a JSON model."""
    # Only loading needs these, and each import slows the start of a run that grows a tree.
    from c45py.file_kinds import refuse_other_kinds
    from c45py.tree.files.tree_json import decode_json

    refuse_other_kinds(path, "tree")
    stem, suffix = os.path.splitext(path)
    if suffix.lower() in (".tree", ".unpruned"):
        source = Source(stem, "c45", sibling(stem, ".data"))
        return load_trees(source, stem, suffix.lower(), notify, options)[0]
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
        schema = _saved_schema(source, SchemaFile(stem, "rules" if suffix == ".rules" else "tree"), remedy)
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


def _saved_schema(source: Source, saved: SchemaFile, remedy: str) -> Schema | None:
    """None if the model goes with the names file."""
    if not os.path.exists(saved.path):
        if source.format == "c45":
            return None
        cause = f"there is no such file, so {saved.model_path} is not from {source.path}"
        raise InputError(cause, remedy, saved.path)
    try:
        return saved.schema(remedy)
    except InputError as error:
        if source.format != "c45" or not os.path.exists(sibling(saved.stem, ".names")):
            raise
        if not saved.mentions_costs():
            return None
        # With the names file alone, weighted counts would pass for true ones.
        remedy = f"If {saved.model_path} was made without costs, remove this file, which has some. {remedy}"
        raise InputError(error.cause, remedy, saved.path) from None
