"""The checks that a stored ensemble and a checkpoint's trials share. Each failure is an `InputError`."""

from __future__ import annotations

import json
from typing import Any

from c45py.data.files.json_fields import list_field, require
from c45py.errors import InputError

DIGEST_BYTES = 32
"""Both kinds of file end in a SHA-256."""


def json_object(text: bytes, what: str) -> dict[str, Any]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(f"{what} is not JSON") from None
    require(isinstance(document, dict), f"{what} is not a JSON object")
    return dict(document)


def counts(record: object, key: str) -> tuple[int, ...]:
    numbers = list_field(record, key, int)
    require(min(numbers, default=0) >= 0, f'"{key}" has a negative count')
    return tuple(numbers)


def chain_counts(entry: object, labels: int, *keys: str) -> list[tuple[int, ...]]:
    """A chain's order of labels, then under each key a count for each of its trees."""
    order, *others = (counts(entry, key) for key in ("order", *keys))
    require(sorted(order) == list(range(labels)), "a chain does not hold each label once")
    require(all(len(each) == labels for each in others), "a chain does not have a tree for each label")
    return [order, *others]
