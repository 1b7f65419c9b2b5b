"""Soft thresholds (``-p``): how far each could move before it costs one standard error."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from c45py.data.sparse import cells_at
from c45py.data.table import Floats, Integers, Table
from c45py.engine.layout import CONTINUOUS, DISCRETE, LEAF
from c45py.learn.observer import Observer, Softening
from c45py.threads import stop_if_abandoned
from c45py.tree.tree import Tree


def soften(tree: Tree, table: Table, training_rows: Integers, threads: int, observer: Observer) -> Tree:
    """`table` has the classes and the weights that the tree was grown with."""
    nodes = tree.nodes.copy()
    waiting = [(0, training_rows)]
    while waiting:
        stop_if_abandoned()
        index, rows = waiting.pop()
        node = nodes[index]
        if node["kind"] == LEAF:
            continue
        tested = cells_at(table.values, rows, node["attribute"])
        rows, tested = rows[~np.isnan(tested)], tested[~np.isnan(tested)]
        if node["kind"] == CONTINUOUS:
            test = _soften_test(tree, node, table.take(rows), tested, threads)
            node["lower"], node["upper"] = test.lower, test.upper
            observer.softened(test)
        branches = _branches(tree, node, tested)
        order = np.argsort(branches, kind="stable")
        ends = np.searchsorted(branches[order], np.arange(node["n_branches"] + 1))
        for branch in np.flatnonzero(np.diff(ends))[::-1]:
            waiting.append((node["first_branch"] + branch, rows[order[ends[branch] : ends[branch + 1]]]))
    return Tree(tree.schema, tree.arrays._replace(nodes=nodes), tree.arity)


def _branches(tree: Tree, node: Any, known: Floats) -> Any:
    if node["kind"] == CONTINUOUS:
        return (known > node["threshold"]).astype(np.int16)
    codes = known.astype(np.int16)
    return codes if node["kind"] == DISCRETE else tree.subsets[node["subset"] :][codes]


def _soften_test(tree: Tree, node: Any, cases: Table, tested: Floats, threads: int) -> Softening:
    threshold = node["threshold"]
    weights = np.ones(len(cases)) if cases.weights is None else cases.weights.astype(np.float64)
    values, places = np.unique(tested, return_inverse=True)

    def up_to_each_value(amounts: Any) -> Any:
        """Running sums that start with 0, for no value at all."""
        return np.concatenate([[0.0], np.cumsum(np.bincount(places, amounts, len(values)))])

    wrong_below, wrong_above = (
        up_to_each_value(weights * (tree.classify(cases.values, threads, branch) != cases.classes))
        for branch in (node["first_branch"], node["first_branch"] + 1)
    )
    errors = wrong_below + (wrong_above[-1] - wrong_above)
    counts = up_to_each_value(weights)
    n_below = int(np.count_nonzero(values.astype(np.float64) <= float(threshold) + 1e-6))
    base, total = errors[n_below], counts[-1]
    deviation = np.float32(math.sqrt((base + 0.5) * (total - base + 0.5) / (total + 1)))
    lower, upper = _bounds(
        threshold, values, errors[1:].astype(np.float32), np.float32(base) + deviation, n_below
    )
    return Softening(
        attribute=int(node["attribute"]),
        threshold=float(threshold),
        lower=lower,
        upper=upper,
        cases=total,
        base_errors=base,
        standard_error=float(deviation),
        errors_if_all_above=errors[0],
        values=values,
        errors=errors[1:],
        moved=np.abs(counts[1:] - counts[n_below]),
    )


def _bounds(threshold: Any, values: Floats, errors: Floats, limit: Any, n_below: int) -> tuple[float, float]:
    """Interpolate, in float32, where the errors first fall to the limit and last rise past it."""
    lower, upper = values.min(initial=threshold), values.max(initial=threshold)
    over = errors > limit
    falls = np.flatnonzero(over[:-1] & ~over[1:])
    rises = np.flatnonzero(~over[:-1] & over[1:])
    with np.errstate(over="ignore", invalid="ignore"):
        if len(falls) and (a := falls[0]) + 1 < n_below:
            gap = values[a + 1] - values[a]
            lower = values[a + 1] - gap * (limit - errors[a + 1]) / (errors[a] - errors[a + 1])
            lower = lower if np.isfinite(lower) else values[a]
        if len(rises) and (a := rises[-1]) + 1 >= n_below:
            gap = values[a + 1] - values[a]
            upper = values[a] + gap * (limit - errors[a]) / (errors[a + 1] - errors[a])
            upper = max(threshold, upper if np.isfinite(upper) else values[a + 1])
    return float(lower), float(upper)
