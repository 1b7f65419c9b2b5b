"""Groups of cases, such as a patient's visits, which cross-validation keeps in one fold."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from c45py.data.sparse import as_dense, take_columns
from c45py.data.table import Integers, Table
from c45py.notices import Notify, warning
from c45py.wording import count_of

NO_GROUP = -1


def with_groups(cases: Table, identities: Integers, notify: Notify) -> Table:
    """The same cases, in the groups that `identities` number. A case with `NO_GROUP` is a group by itself.

    Groups are renumbered as they first appear, so the folds do not depend on what the groups are called.
    """
    groups = identities.astype(np.int64)
    is_unknown = groups == NO_GROUP
    if unknown := int(is_unknown.sum()):
        notify(warning(f"the group is unknown in {count_of(unknown, 'case')}. Each is a group by itself."))
        groups[is_unknown] = groups.max() + 1 + np.arange(unknown)
    _, first_cases, group_of = np.unique(groups, return_index=True, return_inverse=True)
    return replace(cases, groups=first_cases.argsort().argsort().astype(np.int32)[group_of])


def column_identities(cases: Table, column: int) -> Integers | None:
    """A number for each case's cell in this column. None if the column is ignored, and was not kept."""
    if cases.schema.attributes[column].kind == "ignored":
        return None
    cells = as_dense(take_columns(cases.values, np.array([column], np.int32)))[:, 0]
    identities = np.unique(cells, return_inverse=True)[1].astype(np.int32)
    identities[np.isnan(cells)] = NO_GROUP
    return identities
