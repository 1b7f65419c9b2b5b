"""The checks that a stored ensemble and a checkpoint's trials share. Each failure is an `InputError`."""

from __future__ import annotations

import json
from typing import Any

from c45py.errors import InputError

DIGEST_BYTES = 32
"""Both kinds of file end in a SHA-256."""


def require(condition: object, cause: str) -> None:
    if not condition:
        raise InputError(cause)


def json_object(text: bytes, what: str) -> dict[str, Any]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(f"{what} is not JSON") from None
    require(isinstance(document, dict), f"{what} is not a JSON object")
    return dict(document)


def counts(value: object, what: str) -> tuple[int, ...]:
    if not isinstance(value, list) or not all(type(count) is int and count >= 0 for count in value):
        raise InputError(f"its list of {what} is missing or wrong")
    return tuple(value)


def chain_counts(entry: object, labels: int, *keys: str) -> list[tuple[int, ...]]:
    """A chain's order of labels, then under each key a count for each of its trees."""
    if not isinstance(entry, dict):
        raise InputError("a chain is not a JSON object")
    order, *others = (counts(entry.get(key), key) for key in ("order", *keys))
    require(sorted(order) == list(range(labels)), "a chain does not hold each label once")
    require(all(len(each) == labels for each in others), "a chain does not have a tree for each label")
    return [order, *others]
