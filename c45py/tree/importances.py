"""How much each attribute contributes to a tree."""

from __future__ import annotations

import numpy as np

from c45py.engine.layout import LEAF
from c45py.tree.probabilities import Doubles
from c45py.tree.tree import Tree


def importances(tree: Tree) -> Doubles:
    """Each attribute's share of the information that the tests gain on the training cases.

    The shares add up to 1, or are all 0 if nothing is gained.
    """
    nodes = tree.nodes
    weights = tree.class_weights.astype(np.float64).clip(min=0) * (nodes["items"] > 0)[:, None]
    bits = _n_log_n(weights.sum(axis=1)) - _n_log_n(weights).sum(axis=1)
    is_test = nodes["kind"] != LEAF
    tests = nodes[is_test]
    # Breadth first, the nodes after the root are the tests' branches, in the tests' order.
    owner = np.repeat(np.arange(len(tests)), tests["n_branches"])
    gains = (bits[is_test] - np.bincount(owner, bits[1:], len(tests))).clip(min=0)
    totals = np.bincount(tests["attribute"], gains, len(tree.schema.attributes)).astype(np.float64)
    return totals / totals.sum() if totals.any() else totals


def _n_log_n(weights: Doubles) -> Doubles:
    products: Doubles = weights * np.log2(np.where(weights > 0, weights, 1))
    return products


def tested_attributes(tree: Tree) -> set[int]:
    """The positions of the attributes that some node tests."""
    return set(tree.nodes["attribute"][tree.nodes["kind"] != LEAF].tolist())
