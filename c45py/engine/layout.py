"""How a tree lies in memory. `nodes.pxd` declares the same record for compiled code."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

LEAF, DISCRETE, CONTINUOUS, SUBSET = range(4)
NO_BRANCH = -1
IGNORED = -1
"""The arity of an ignored attribute. A continuous one has 0, a discrete one its number of values."""

NODE = np.dtype(
    [
        ("kind", "i4"),
        ("label", "i4"),  # the node's class
        ("attribute", "i4"),
        ("first_branch", "i4"),  # branches are consecutive nodes
        ("n_branches", "i4"),
        ("subset", "i4"),  # where this node's map starts in `subsets`
        ("items", "f4"),
        ("errors", "f4"),
        ("threshold", "f4"),
        ("lower", "f4"),
        ("upper", "f4"),
    ]
)


class Arrays(NamedTuple):
    """A tree's numbers. Fields that a node's kind does not use are 0."""

    nodes: np.ndarray[Any, np.dtype[np.void]]
    """`NODE` records, breadth first from the root."""
    class_weights: np.ndarray[Any, np.dtype[np.float32]]
    """A row for each node. A leaf with no items holds its parent's."""
    subsets: np.ndarray[Any, np.dtype[np.int16]]
    """For each subset test, the branch of each of the attribute's values, or `NO_BRANCH`."""
