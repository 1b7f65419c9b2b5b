"""Places a small tree's nodes from left to right, as close together as their widths allow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class _Extent(NamedTuple):
    """What a subtree takes up at one depth, measured from the centre of its root."""

    left: float
    right: float


def centres(children: Sequence[range], widths: Sequence[float], gap: float) -> list[float]:
    """The centre of each node, given breadth first. The leftmost edge is at 0.

    A test is centred over its branches. A shallow subtree may lie above part of a deep neighbour.
    """
    offsets = [0.0] * len(widths)
    outlines: dict[int, list[_Extent]] = {}
    for node in reversed(range(len(widths))):
        below: list[_Extent] = []
        for child in children[node]:
            offsets[child] = _clearance(below, outlines[child], gap)
            below = _joined(below, _shifted(outlines[child], offsets[child]))
        middle = offsets[children[node][-1]] / 2 if children[node] else 0
        for child in children[node]:
            offsets[child] -= middle
        outlines[node] = [_Extent(-widths[node] / 2, widths[node] / 2), *_shifted(below, -middle)]

    places = [-min(extent.left for extent in outlines[0])] * len(widths)
    for node, branches in enumerate(children):
        for child in branches:
            places[child] = places[node] + offsets[child]
    return places


def _clearance(placed: list[_Extent], added: list[_Extent], gap: float) -> float:
    """How far to the right `added` must go to clear `placed` at every depth."""
    return max((old.right + gap - new.left for old, new in zip(placed, added, strict=False)), default=0)


def _shifted(outline: list[_Extent], distance: float) -> list[_Extent]:
    return [_Extent(extent.left + distance, extent.right + distance) for extent in outline]


def _joined(left: list[_Extent], right: list[_Extent]) -> list[_Extent]:
    shared = [_Extent(first.left, second.right) for first, second in zip(left, right, strict=False)]
    deeper = max(left, right, key=len)
    return shared + deeper[len(shared) :]
