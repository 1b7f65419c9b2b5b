"""Chooses a tree's number of leaves by cross-validation on its training cases."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from c45py.data.table import Floats, Integers
from c45py.small.growing import grown
from c45py.small.judging import held_out_losses
from c45py.small.parts import Parts
from c45py.small.problem import Problem
from c45py.small.pruning import Prunings
from c45py.small.tried_size import TriedSize
from c45py.threads import run_pieces

FOLDS = 3
# The sizes up to the next of these are tried only while the largest so far are the best.
_CEILINGS = (256, 1024, 4096)
_GROWTH = 2


class FoldedCases(NamedTuple):
    """Each has an entry for every row of the problem's table."""

    labels: Integers
    weights: Floats
    folds: Integers

    def parts(self, is_chosen: np.ndarray[tuple[int, ...], np.dtype[np.bool_]]) -> Parts:
        rows = np.flatnonzero(is_chosen).astype(np.int32)
        return Parts.of(rows, self.labels[rows], self.weights[rows])


class _Sums(NamedTuple):
    """Weighted sums over the held-out cases, for one size."""

    errors: float
    losses: float
    squared_losses: float


def tried_sizes(
    problem: Problem, cases: FoldedCases, depth: int, threads: int, progress: Callable[[float], None]
) -> tuple[TriedSize, ...]:
    """The sizes that make a difference, from the smallest, with one of them chosen."""
    for ceiling in _CEILINGS:
        sums = _cross_validated(problem, cases, min(ceiling, 2**depth), depth, threads, progress)
        tried = _with_choice(sums, cases.weights)
        best = min(tried, key=lambda size: size.cost)
        if best.max_leaves <= ceiling // 2 or ceiling >= 2**depth:
            break
    return tried


def _sizes_up_to(largest: int) -> list[int]:
    """1, 2, 3, 4, 6, 8, 12 and so on."""
    powers = [2**exponent for exponent in range(largest.bit_length())]
    return sorted({size for power in powers for size in (power, power * 3 // 2) if size <= largest})


def _cross_validated(
    problem: Problem,
    cases: FoldedCases,
    largest: int,
    depth: int,
    threads: int,
    progress: Callable[[float], None],
) -> dict[int, _Sums]:
    """Each fold grows one tree, which is pruned to each size."""
    sizes = _sizes_up_to(largest)
    n_folds = int(cases.folds.max()) + 1
    sums = np.zeros((n_folds, len(sizes), len(_Sums._fields)))
    leaves = np.zeros((n_folds, len(sizes)), int)
    done = np.zeros(n_folds)

    def run_fold(fold: int, _: int) -> None:
        def advance(share: float) -> None:
            done[fold] = share
            progress(float(done.mean()))

        is_held_out = cases.folds == fold
        most = _GROWTH * largest
        large = grown(
            problem, cases.parts(~is_held_out), most, depth, lambda count: advance(count / most / 2)
        )
        prunings = Prunings(large, largest)
        held_out = cases.parts(is_held_out)
        for number, size in enumerate(sizes):
            draft = prunings.cheapest(size)
            leaves[fold, number] = draft.leaves
            sums[fold, number] = held_out_losses(draft, held_out)
            advance((1 + (number + 1) / len(sizes)) / 2)

    run_pieces(run_fold, n_folds, n_folds if threads > 1 else 1)
    # Past the size that every fold stops at by itself, the trees are all the same.
    needed = int(np.searchsorted(sizes, leaves.max())) + 1
    return {size: _Sums(*row) for size, row in zip(sizes[:needed], sums.sum(axis=0).tolist(), strict=False)}


def _with_choice(sums: dict[int, _Sums], weights: Floats) -> tuple[TriedSize, ...]:
    """The smallest size whose cost is within one standard error of the least."""
    weight = float(weights.sum(dtype=np.float64))
    # Weights count as cases.
    tried = [_tried_size(size, each, weight) for size, each in sums.items()]
    best = min(tried, key=lambda size: size.cost)
    chosen = next(size for size in tried if size.cost <= best.cost + best.standard_error)
    return tuple(size._replace(chosen=size is chosen) for size in tried)


def _tried_size(size: int, sums: _Sums, weight: float) -> TriedSize:
    cost = sums.losses / weight
    variance = max(sums.squared_losses / weight - cost**2, 0)
    return TriedSize(size, sums.errors / weight, cost, math.sqrt(variance / weight), chosen=False)
