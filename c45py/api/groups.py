"""The library's `groups`: a column's name, or a label for each case."""

from __future__ import annotations

from typing import Any

from c45py.data.frames.series import as_column
from c45py.data.table import Table
from c45py.errors import InputError
from c45py.learn.groups import with_groups
from c45py.notices import Notify


def in_groups(cases: Table, groups: Any, notify: Notify) -> Table:
    """The same cases, in these groups. None leaves them as they are."""
    if groups is None:
        return cases
    identities = as_column(groups, "groups").with_levels().cells
    if len(identities) != len(cases):
        cause = f"there are {len(cases):,} cases but {len(identities):,} groups"
        raise InputError(cause, "Give each case one group, or give the name of their column.")
    return with_groups(cases, identities, notify)
