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


class Outline(NamedTuple):
    """A node as a learner describes it. A leaf gives only its class weights, which must not all be 0."""

    class_weights: ArrayLike
    branches: Sequence[Outline] = ()
    attribute: int = 0
    threshold: float | None = None
    """Of a continuous test."""
    groups: ArrayLike | None = None
    """Of a test on groups of values: each value's branch, or `NO_BRANCH`."""


def build_tree(schema: Schema, root: Outline, confidence: float | None) -> Tree:
    """The tree's errors are pessimistic at this `confidence`, or if it is None, those in training."""
    outlines = [root]
    records = []
    subsets = [np.empty(0, np.int16)]
    n_subsets = 0
    for outline in outlines:
        records.append(_record(outline, len(outlines), n_subsets))
        outlines.extend(outline.branches)
        if outline.groups is not None:
            subsets.append(np.asarray(outline.groups, np.int16))
            n_subsets += len(subsets[-1])
    class_weights = np.array([outline.class_weights for outline in outlines], np.float64)
    nodes = np.concatenate(records)
    nodes["items"] = class_weights.sum(axis=1)
    arrays = Arrays(nodes, class_weights.astype(np.float32), np.concatenate(subsets))
    arity = arities(schema)
    return Tree(schema, assembled(arrays, arity, confidence), arity)


def _record(
    outline: Outline, first_branch: int, first_subset: int
) -> np.ndarray[tuple[int], np.dtype[np.void]]:
    record = np.zeros(1, NODE)
    if not outline.branches:
        record["kind"] = LEAF
        return record
    record["attribute"] = outline.attribute
    record["first_branch"] = first_branch
    record["n_branches"] = len(outline.branches)
    if outline.threshold is not None:
        record["kind"] = CONTINUOUS
        record["threshold"] = record["lower"] = record["upper"] = outline.threshold
    elif outline.groups is not None:
        record["kind"] = SUBSET
        record["subset"] = first_subset
    else:
        record["kind"] = DISCRETE
    return record
