"""The file that ``ecc45 --save`` writes. ecc45(1) describes it.

It holds numbers and names only. Nothing in it is compressed, and every count is checked against the
bytes that are really there, so loading takes memory in proportion to the file's size.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from c45py.atomic import write_atomically
from c45py.data.files.json_fields import field, require
from c45py.data.files.schema_json import schema_to_json, schema_version
from c45py.data.schema import Schema
from c45py.data.table import Integers
from c45py.engine.layout import LEAF, NODE, Arrays
from c45py.errors import C45Error, InputError, OptionError, OutputError
from c45py.file_kinds import refuse_other_kinds
from c45py.learn.declarations import changed_fields, declarations
from c45py.learn.options import Options
from c45py.multilabel.chain import Chain, chain_schema
from c45py.multilabel.data import THRESHOLD
from c45py.multilabel.ensemble import THRESHOLDS, Ensemble, check_method
from c45py.multilabel.files.checks import DIGEST_BYTES, chain_counts, counts, json_object
from c45py.multilabel.files.wide_schema import wide_schema_from_json, wide_schema_to_json
from c45py.multilabel.limits import MOST_HEADER_BYTES, MOST_MODEL_BYTES, check_size
from c45py.phrases import parameter
from c45py.replacing import check_replaceable
from c45py.tree.tree import Tree, arities
from c45py.wording import excerpt, quoted

FORMAT_VERSION = 3
_FIRST_LINE = re.compile(rb"ecc45 model (\d{1,9})\n")
_PARTS: tuple[np.dtype[Any], ...] = (NODE, np.dtype(np.float32), np.dtype(np.int16))
# Format 1's own list, so that a new field of `Options` changes no file of a model that does not use it.
_FORMAT_1_OPTIONS = (
    *("gain", "subsets", "min_cases", "confidence", "soft_thresholds", "trials", "window", "increment"),
    *("credal", "credal_s", "textbook", "midpoints", "prune", "keep_min_cases", "seed"),
)
# Format 2 adds any other option, the threshold and wider schemas. A model that needs none is still format 1.
# Format 3 adds the notations of dates, amounts and ordered levels, and is written only for those.
_WIDEST_IN_FORMAT_1 = 32_767
_UPGRADE = "Upgrade c45py, or train and save the model again."


class _LaterOption(InputError):
    """The file is sound, but a later release wrote it."""


class SavedModel(NamedTuple):
    ensemble: Ensemble
    label_columns: tuple[int, ...]
    """Where the labels stood among the training file's columns, for files that do not name theirs."""


def save_model(model: SavedModel, path: str | os.PathLike[str]) -> None:
    ensemble = model.ensemble
    changed = changed_fields(ensemble.options)
    later = {name: changed[name] for name in changed if name not in _FORMAT_1_OPTIONS}
    threshold = {} if ensemble.threshold == THRESHOLD else {"threshold": ensemble.threshold}
    if shared := set(ensemble.label_names).intersection(map(attrgetter("name"), ensemble.attributes)):
        cause = f"the ensemble cannot be saved, since {quoted(min(shared))} names an attribute and a label"
        raise OptionError(cause, "Rename one of them, and fit again.", path)
    schema = chain_schema(ensemble.attributes, ensemble.label_names)
    wide = len(schema.attributes) > _WIDEST_IN_FORMAT_1
    header = {
        "schema": wide_schema_to_json(schema) if wide else schema_to_json(schema),
        "label_columns": model.label_columns,
        "method": ensemble.method,
        "seed": ensemble.seed,
        "options": {name: getattr(ensemble.options, name) for name in _FORMAT_1_OPTIONS} | later,
        **threshold,
        "chains": [
            {
                "order": chain.order,
                "nodes": [len(tree) for tree in chain.trees],
                "subsets": [len(tree.subsets) for tree in chain.trees],
            }
            for chain in ensemble.chains
        ],
    }
    version = 2 if later or threshold or wide else 1
    if schema_version(schema) > 1:
        version = 3
    parts = [b"ecc45 model %d\n" % version, json.dumps(header).encode("ascii") + b"\n"]
    for chain in ensemble.chains:
        parts += [
            part.astype(part.dtype.newbyteorder("<")).tobytes()
            for tree in chain.trees
            for part in tree.arrays
        ]
    if len(parts[1]) > MOST_HEADER_BYTES or sum(map(len, parts)) + DIGEST_BYTES > MOST_MODEL_BYTES:
        raise OutputError(
            "the model would be too big to load again",
            "Use fewer chains, or a higher " + parameter("min_cases") + ".",
            path,
        )
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    check_replaceable(path, "ensemble")
    write_atomically(path, b"".join([*parts, digest.digest()]))


def load_model(path: str | os.PathLike[str]) -> SavedModel:
    """The stored model. Any other content raises an `InputError` that names `path`."""
    refuse_other_kinds(path, "ensemble")
    first_line, header, body = _read(path)
    try:
        digest = hashlib.sha256(first_line + header)
        digest.update(memoryview(body)[:-DIGEST_BYTES])
        require(digest.digest() == body[-DIGEST_BYTES:], "it was cut short or changed")
        return _decode(json_object(header, "its header"), _Body(memoryview(body)[:-DIGEST_BYTES]))
    except _LaterOption as fault:
        raise InputError(fault.cause, _UPGRADE, path) from None
    except C45Error as fault:
        cause = excerpt(fault.cause, 200)
        raise InputError(f"the model is damaged: {cause}", "Train and save it again.", path) from None


def _read(path: str | os.PathLike[str]) -> tuple[bytes, bytes, bytes]:
    try:
        with open(path, "rb") as stream:
            first_line = stream.readline(32)
            _check_version(first_line, path)
            size = os.fstat(stream.fileno()).st_size
            if size > MOST_MODEL_BYTES:
                raise InputError(f"has {size:,} bytes", f"A model has at most {MOST_MODEL_BYTES:,}.", path)
            # A pipe has no size.
            return first_line, stream.readline(MOST_HEADER_BYTES), stream.read(size or MOST_MODEL_BYTES)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", "Give a saved ensemble.", path) from None


def _check_version(first_line: bytes, path: str | os.PathLike[str]) -> None:
    found = _FIRST_LINE.fullmatch(first_line)
    if not found:
        raise InputError("is not an ecc45 model", "Give a saved ensemble, copied byte for byte.", path)
    if not 1 <= int(found[1]) <= FORMAT_VERSION:
        raise InputError(
            f"is a model of format {int(found[1])}, and this c45py reads formats up to {FORMAT_VERSION}",
            _UPGRADE,
            path,
        )


class _Body:
    """Hands out the trees' numbers in turn."""

    def __init__(self, content: memoryview) -> None:
        self.rest = content

    def tree_arrays(self, nodes: int, subsets: int) -> Arrays:
        parts = []
        for dtype, count in zip(_PARTS, (nodes, 2 * nodes, subsets), strict=True):
            size = count * dtype.itemsize
            require(size <= len(self.rest), "its trees are shorter than its header says")
            parts.append(np.frombuffer(self.rest[:size], dtype.newbyteorder("<")).astype(dtype))
            self.rest = self.rest[size:]
        return Arrays(parts[0], parts[1].reshape(nodes, 2), parts[2])


def _decode(header: dict[str, Any], body: _Body) -> SavedModel:
    schema = wide_schema_from_json(header.get("schema"))
    columns = counts(header, "label_columns")
    entries = field(header, "chains", list)
    options = field(header, "options", dict)
    if unknown := options.keys() - declarations(Options).keys():
        raise _LaterOption(f"has the option {quoted(min(unknown))}, which this c45py lacks")
    method, chains, seed = check_method(header.get("method"), len(entries), header.get("seed"))
    require(chains == len(entries), "its method has one chain only")
    first_label = max(0, len(schema.attributes) - len(columns))
    check_size(1, first_label, len(columns), chains)
    require(list(columns) == sorted(set(columns)), "its label columns are out of order")
    require(columns[-1] < len(schema.attributes), "a label column does not exist")
    attributes = schema.attributes[:first_label]
    label_names = tuple(label.name for label in schema.attributes[first_label:])
    require(schema == chain_schema(attributes, label_names), "its labels are not on or off")
    arity = arities(schema)
    fitted = tuple(_chain(entry, body, schema, arity, first_label) for entry in entries)
    require(not body.rest, "its trees are longer than its header says")
    threshold = THRESHOLDS.check("threshold", header.get("threshold", THRESHOLD))
    ensemble = Ensemble(attributes, label_names, fitted, method, Options(**options), seed, threshold)
    return SavedModel(ensemble, columns)


def _chain(entry: object, body: _Body, schema: Schema, arity: Integers, first_label: int) -> Chain:
    order, nodes, subsets = chain_counts(entry, len(schema.attributes) - first_label, "nodes", "subsets")
    testable = np.arange(len(schema.attributes)) < first_label
    trees = []
    for label, *sizes in zip(order, nodes, subsets, strict=True):
        tree = Tree(schema, body.tree_arrays(*sizes), arity)
        tested = tree.nodes["attribute"][tree.nodes["kind"] != LEAF]
        require(testable[tested].all(), "a tree tests a label that is not yet predicted")
        testable[first_label + label] = True
        trees.append(tree)
    return Chain(order, tuple(trees))
