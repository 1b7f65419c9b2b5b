"""Groups of cases, such as a patient's visits, which cross-validation keeps in one fold."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from c45py.data.cells import EXACT_IN_FLOAT32
from c45py.data.column_names import chosen_columns
from c45py.data.schema import Attribute
from c45py.data.sparse import as_dense, take_columns
from c45py.data.table import NO_IDENTITY, Integers, Table
from c45py.errors import OptionError
from c45py.notices import Notify, warning
from c45py.phrases import parameter
from c45py.wording import count_of, quoted


def with_groups(cases: Table, identities: Integers, notify: Notify) -> Table:
    """The same cases, in the groups that `identities` number. One with `NO_IDENTITY` is a group by itself.

    Groups are renumbered as they first appear, so the folds do not depend on what the groups are called.
    """
    groups = identities.astype(np.int64)
    is_unknown = groups == NO_IDENTITY
    if unknown := int(is_unknown.sum()):
        notify(warning(f"the group is unknown in {count_of(unknown, 'case')}. Each is a group by itself."))
        groups[is_unknown] = groups.max() + 1 + np.arange(unknown)
    _, first_cases, group_of = np.unique(groups, return_index=True, return_inverse=True)
    return replace(cases, groups=first_cases.argsort().argsort().astype(np.int32)[group_of])


def grouped_by(cases: Table, name: str, notify: Notify) -> Table:
    """The same cases, grouped by the column of this name, which is then ignored."""
    attributes = list(cases.schema.attributes)
    (column,) = chosen_columns(name, [attribute.name for attribute in attributes], "groups")
    identities = column_identities(cases, column)
    if identities is None:
        cause = f"the cases do not hold the exact cells of {quoted(attributes[column].name)}"
        raise OptionError(cause, "Give " + parameter("groups", name) + " when they are read.")
    attributes[column] = Attribute(attributes[column].name, "ignored")
    schema = replace(cases.schema, attributes=tuple(attributes))
    return with_groups(replace(cases, schema=schema), identities, notify)


def grouped_test_cases(cases: Table, name: str, notify: Notify) -> Table:
    """The same test cases, grouped by the column of this name if they were read with it."""
    if not cases.identities:
        notify(warning(f"the test cases lack {quoted(name)}, so the intervals take them to be independent."))
        return cases
    (identity,) = cases.identities.values()
    return with_groups(cases, identity.codes, notify)


def column_identities(cases: Table, column: int) -> Integers | None:
    """A number for each case's cell in this column. None if the table cannot tell its cells apart."""
    attribute = cases.schema.attributes[column]
    if attribute.name in cases.identities:
        return cases.identities[attribute.name].codes
    cells = as_dense(take_columns(cases.values, np.array([column], np.int32)))[:, 0]
    may_have_merged = (np.abs(cells) >= EXACT_IN_FLOAT32).any()
    if attribute.kind == "ignored" or may_have_merged:
        return None
    identities = np.unique(cells, return_inverse=True)[1].astype(np.int32)
    identities[np.isnan(cells)] = NO_IDENTITY
    return identities
