"""How many training cases a tree's nodes hold, once its costs are taken out of their weights."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from c45py.engine.layout import Arrays
from c45py.tree.tree import Tree

if TYPE_CHECKING:  # Every run prints a tree, and each import slows the start.
    from c45py.tree.probabilities import Doubles


def case_weights(tree: Tree) -> Doubles:
    """What the tree's costs made one case of each class weigh. Without costs, that is 1."""
    if not tree.schema.costs:
        return np.ones(len(tree.schema.classes))
    costs = np.array(tree.schema.costs, np.float64)
    root = tree.class_weights[0].astype(np.float64)
    if not root.any():
        return costs
    # Weights that averaged below 1 were scaled up, until they added up to the number of cases.
    scale = max(1.0, float((root / costs).sum() / root.sum()))
    return costs * scale


def true_class_counts(tree: Tree) -> Doubles:
    """The training cases of each class at each node. A leaf that no case reached has none.

    They are weights, and not cases, if `Tree.weighted` says so.
    """
    counts: Doubles = tree.class_weights.astype(np.float64)
    counts[tree.nodes["items"] == 0] = 0
    if not tree.schema.costs:
        return counts
    counts /= case_weights(tree)
    whole = np.rint(counts)
    return np.where(np.abs(counts - whole) <= _rounding(tree) * whole, whole, counts)


def true_nodes(tree: Tree) -> Arrays:
    """The tree's arrays with true counts, for showing. Cases are classified by the tree's own."""
    if not tree.schema.costs:
        return tree.arrays
    counts = true_class_counts(tree)
    nodes = tree.nodes.copy()
    nodes["items"] = counts.sum(axis=1)
    nodes["errors"] = _true_errors(tree, counts)
    return Arrays(nodes, counts.astype(np.float32), tree.subsets)


def _true_errors(tree: Tree, counts: Doubles) -> list[float]:
    """A leaf's misclassified cases, with what pruning added to them. A test has the sum of its branches'."""
    nodes = tree.nodes
    own_class = (np.arange(len(tree)), nodes["label"])
    cases = counts.sum(axis=1)
    weights = nodes["items"].astype(np.float64)
    added_weight = nodes["errors"] - (weights - tree.class_weights[own_class])
    added_share = np.divide(added_weight, weights, out=np.zeros(len(tree)), where=weights > 0)
    added_share[added_share < _rounding(tree)] = 0
    errors: list[float] = np.minimum(cases - counts[own_class] + added_share * cases, cases).tolist()
    for index in reversed(np.flatnonzero(nodes["n_branches"]).tolist()):
        first = int(nodes["first_branch"][index])
        errors[index] = sum(errors[first : first + int(nodes["n_branches"][index])])
    return errors


def _rounding(tree: Tree) -> float:
    """The relative error to expect in a weight. Sums are float32, and drift if their terms are fractions."""
    has_fractions = any(cost % 1 for cost in tree.schema.costs)
    return 1e-4 if has_fractions else 1e-6
