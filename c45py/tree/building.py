"""Turns the nodes of any learner into a `Tree`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from c45py.data.schema import Schema
from c45py.engine.assembling import assembled
from c45py.engine.layout import CONTINUOUS, DISCRETE, LEAF, NODE, SUBSET, Arrays
from c45py.tree.tree import Tree, arities


class Blueprint(NamedTuple):
    """A node as a learner describes it. A leaf gives only its class weights, which must not all be 0."""

    class_weights: ArrayLike
    branches: Sequence[Blueprint] = ()
    attribute: int = 0
    threshold: float | None = None
    """Of a continuous test."""
    groups: ArrayLike | None = None
    """Of a test on groups of values: each value's branch, or `NO_BRANCH`."""


def build_tree(schema: Schema, root: Blueprint, confidence: float | None) -> Tree:
    """The tree's errors are pessimistic at this `confidence`, or if it is None, those in training."""
    blueprints = [root]
    records = []
    subsets = [np.empty(0, np.int16)]
    n_subsets = 0
    for blueprint in blueprints:
        records.append(_record(blueprint, len(blueprints), n_subsets))
        blueprints.extend(blueprint.branches)
        if blueprint.groups is not None:
            subsets.append(np.asarray(blueprint.groups, np.int16))
            n_subsets += len(subsets[-1])
    class_weights = np.array([blueprint.class_weights for blueprint in blueprints], np.float64)
    nodes = np.concatenate(records)
    nodes["items"] = class_weights.sum(axis=1)
    arrays = Arrays(nodes, class_weights.astype(np.float32), np.concatenate(subsets))
    arity = arities(schema)
    return Tree(schema, assembled(arrays, arity, confidence), arity)


def _record(
    blueprint: Blueprint, first_branch: int, first_subset: int
) -> np.ndarray[tuple[int], np.dtype[np.void]]:
    record = np.zeros(1, NODE)
    if not blueprint.branches:
        record["kind"] = LEAF
        return record
    record["attribute"] = blueprint.attribute
    record["first_branch"] = first_branch
    record["n_branches"] = len(blueprint.branches)
    if blueprint.threshold is not None:
        record["kind"] = CONTINUOUS
        record["threshold"] = record["lower"] = record["upper"] = blueprint.threshold
    elif blueprint.groups is not None:
        record["kind"] = SUBSET
        record["subset"] = first_subset
    else:
        record["kind"] = DISCRETE
    return record
