"""Checks the fields of stored JSON, for every format that has some.

Each failure is an `InputError` that has only a cause. The format's reader adds the file and the remedy.
"""

from __future__ import annotations

from typing import Any

from c45py.errors import InputError

_REQUIRED: Any = object()


def require(condition: object, cause: str) -> None:
    """Raise an `InputError` with this `cause` unless the condition holds."""
    if not condition:
        raise InputError(cause)


def field(record: object, key: str, *types: type, default: Any = _REQUIRED) -> Any:
    """The value under `key` in a JSON object, or `default` if one is given and the key is missing.

    It is refused unless its type is exactly one of `types`, so ``true`` is no number.
    """
    if not isinstance(record, dict):
        raise InputError(f'what should hold "{key}" is not a JSON object')
    if key not in record and default is not _REQUIRED:
        return default
    require(type(record.get(key)) in types, f'"{key}" is missing, or of the wrong type')
    return record[key]


def list_field(
    record: object, key: str, *types: type, length: int | None = None, default: Any = _REQUIRED
) -> list[Any]:
    """The list under `key`, whose items must be of `types`. If `length` is given, it must have so many."""
    items: list[Any] = field(record, key, list, default=default)
    require(set(map(type, items)) <= set(types), f'"{key}" has an item of the wrong type')
    require(length in (None, len(items)), f'"{key}" is not a list of {length}')
    return items


def position_field(record: object, key: str, end: int) -> int:
    """The whole number under `key`, which must be at least 0 and less than `end`."""
    position: int = field(record, key, int)
    require(0 <= position < end, f'"{key}" is out of range')
    return position
