"""Sends one case down a tree of node records, with the engine's arithmetic.

Explanations use it, and exported Python holds a copy, so it needs the standard library alone.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from c45py.data.cells import float32


def descend(node_at: Callable[[int], Any], values: Sequence[float]) -> Iterator[tuple[int, float]]:
    """Each node that a case reaches, depth first, with the weight that arrives there."""
    waiting = [(0, 1.0)]
    while waiting:
        index, weight = waiting.pop()
        yield index, weight
        node = node_at(index)
        if "test" in node:
            waiting.extend(reversed(take_branches(node_at, node, values[node["attribute"]], weight)))


def take_branches(
    node_at: Callable[[int], Any], node: Any, value: float, weight: float
) -> list[tuple[int, float]]:
    """The branches that `value` takes at a test, each with its part of `weight`."""
    branches = node["branches"]
    is_known = not math.isnan(value)
    if is_known and node["test"] == "continuous":
        first = first_share(value, float32(node["lower"]), float32(node["threshold"]), float32(node["upper"]))
        shares = zip(branches, (first, float32(1 - first)), strict=True)
        return [(branch, float32(weight * share)) for branch, share in shares if share > 0]
    if is_known:
        position = node["groups"][int(value)] if node["test"] == "subset" else int(value)
        if 0 <= position < len(branches):
            return [(branches[position], weight)]
    # A value that is unknown, or that no branch holds, is shared as the training cases were.
    return [(branch, portion(weight, node_at(branch)["cases"], node["cases"])) for branch in branches]


def first_share(value: float, lower: float, threshold: float, upper: float) -> float:
    """How much of a case takes the first branch of a continuous test. Soft bounds make it gradual."""
    if value <= lower:
        return 1.0
    if value <= threshold:
        return float32(1 - 0.5 * (value - lower) / (threshold - lower + 0.001))
    if value < upper:
        return float32(0.5 - 0.5 * (value - threshold) / (upper - threshold + 0.001))
    return 0.0


def portion(weight: float, part: float, whole: float) -> float:
    """`weight` times `part` over `whole`, rounded as the engine rounds it."""
    return float32(float32(weight * float32(part)) / float32(whole)) if whole else 0.0


def leaf_votes(leaf: Any, weight: float) -> dict[int, float]:
    """What a leaf adds to the sum of each class that it holds."""
    if not leaf["cases"]:
        return {leaf["class"]: weight}
    return {at: portion(weight, part, leaf["cases"]) for at, part in leaf["class_weights"].items()}
