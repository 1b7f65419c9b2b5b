"""The library's `groups`: a column's name, or a label for each case."""

from __future__ import annotations

from typing import Any

from c45py.data.frames.columns import shape_of
from c45py.data.frames.series import as_column
from c45py.data.table import Table
from c45py.errors import InputError
from c45py.learn.groups import grouped_by, with_groups
from c45py.notices import Notify

_REMEDY = "Give each case one group, or give the name of their column."


def group_column(groups: Any) -> str | None:
    """The name of the column that holds the groups, if `groups` is one."""
    return groups if isinstance(groups, str) else None


def in_groups(cases: Table, groups: Any, notify: Notify) -> Table:
    """The same cases, in these groups. None leaves them as they are.

    Labels may go with the cases, or with the rows that were read, some of which had no class.
    """
    if groups is None:
        return cases
    if isinstance(groups, str):
        return grouped_by(cases, groups, notify)
    if len(shape_of(groups)) != 1:
        raise InputError("groups is not a list of labels", _REMEDY)
    identities = as_column(groups, "groups").with_levels().cells
    if cases.source_rows is not None and len(identities) > cases.source_rows[-1]:
        identities = identities[cases.source_rows]
    if len(identities) != len(cases):
        raise InputError(f"there are {len(cases):,} cases but {len(identities):,} groups", _REMEDY)
    return with_groups(cases, identities, notify)
