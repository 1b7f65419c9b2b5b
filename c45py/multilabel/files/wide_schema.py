"""A schema as JSON in which a run of columns that differ only in name is described once.

Sparse text data has hundreds of thousands of such columns. An object for each would cost more time and
memory than growing the trees.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any

from c45py.data.files.json_fields import list_field, require
from c45py.data.files.schema_json import schema_from_json, schema_to_json
from c45py.data.schema import Schema
from c45py.data.sparse import attributes_like

_ALL_BUT_NAME = attrgetter(
    "kind", "values", "capacity", "notation", "notation.pattern", "notation.decimal_mark"
)
_FOLLOWERS = "followed_by"


def wide_schema_to_json(schema: Schema) -> dict[str, Any]:
    """The first column of each run, with the names of the others."""
    runs = groupby(schema.attributes, _ALL_BUT_NAME)
    followers = {next(run): [attribute.name for attribute in run] for _, run in runs}
    document = schema_to_json(replace(schema, attributes=tuple(followers)))
    for entry, names in zip(document["attributes"], followers.values(), strict=True):
        entry[_FOLLOWERS] = names
    return document


def wide_schema_from_json(document: Any) -> Schema:
    """Reads the form without runs too."""
    schema = schema_from_json(document, None)
    attributes = []
    for first, entry in zip(schema.attributes, document["attributes"], strict=True):
        names = list_field(entry, _FOLLOWERS, str, default=[])
        attributes += [first, *attributes_like(first, names)]
    require(len({each.name for each in attributes}) == len(attributes), "two columns have one name")
    return replace(schema, attributes=tuple(attributes))
