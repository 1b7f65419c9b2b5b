"""Describes a finished draft in the schema's terms."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from c45py.data.table import Integers
from c45py.engine.layout import NO_BRANCH
from c45py.small.draft import Draft
from c45py.tree.building import Blueprint


def blueprint_of(draft: Draft, arity: Integers, possible: Mapping[int, Any]) -> Blueprint:
    """`possible` marks the values that can still arrive, for each discrete attribute tested above."""
    if draft.leaves == 1:
        return Blueprint(draft.root_class_weights)
    attribute = draft.objective.table.attribute_of(draft.root_column)
    branches = draft.branches()
    if arity[attribute] == 0:
        blueprints = [blueprint_of(branch, arity, possible) for branch in branches]
        return Blueprint(draft.root_class_weights, blueprints, attribute, threshold=draft.root_threshold)
    can_arrive = possible.get(attribute, np.ones(arity[attribute], bool))
    # The branch of the first value comes first.
    first_side = draft.root_sides[np.argmax(can_arrive)]
    groups = np.where(can_arrive, draft.root_sides != first_side, NO_BRANCH)
    blueprints = [
        blueprint_of(branches[side], arity, {**possible, attribute: groups == group})
        for group, side in enumerate([first_side, 1 - first_side])
    ]
    has_a_branch_for_each_value = arity[attribute] == 2
    return Blueprint(
        draft.root_class_weights,
        blueprints,
        attribute,
        groups=None if has_a_branch_for_each_value else groups,
    )
