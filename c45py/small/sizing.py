"""Chooses a tree's number of leaves by cross-validation on its training cases."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from c45py.data.rare_classes import rare_class
from c45py.data.table import Floats, Integers
from c45py.small.draft import Draft
from c45py.small.effort import first_growth
from c45py.small.growing import grown
from c45py.small.judging import held_out_losses
from c45py.small.objective import Objective
from c45py.small.parts import Parts
from c45py.small.pruning import Prunings
from c45py.small.tried_size import TriedSize
from c45py.threads import run_pieces, stop_if_abandoned

FOLDS = 3
# The sizes up to the next of these are tried only if the largest so far would be chosen.
_CEILINGS = (192, 768, 3072, 12288)
# More cases than this are likely to need the second, so they start there.
_MANY_CASES = 50_000
# The usual rule allows one. But the folds have a third fewer cases, so their best size is already too small.
_STANDARD_ERRORS = 0.5


class FoldedCases(NamedTuple):
    """Each has an entry for every row of the objective's table."""

    labels: Integers
    weights: Floats
    folds: Integers

    def parts(self, is_chosen: np.ndarray[tuple[int, ...], np.dtype[np.bool_]]) -> Parts:
        rows = np.flatnonzero(is_chosen).astype(np.int32)
        return Parts.of(rows, self.labels[rows], self.weights[rows])


class _HeldOut(NamedTuple):
    """How the trees of one size did on the cases that they were not grown on."""

    errors: float
    losses: Floats
    """Each case's."""


def tried_sizes(
    objective: Objective, cases: FoldedCases, depth: int, threads: int, progress: Callable[[float], None]
) -> tuple[TriedSize, ...]:
    """The sizes that were tried, from the smallest, with one of them chosen."""
    for ceiling in _CEILINGS[1:] if len(cases.labels) > _MANY_CASES else _CEILINGS:
        results = _cross_validated(objective, cases, min(ceiling, 2**depth), depth, threads, progress)
        tried = _with_choice(results, cases.weights, objective.case_weight)
        chosen = next(size.max_leaves for size in tried if size.chosen)
        if chosen < ceiling or ceiling >= 2**depth:
            break
    return tried


def _sizes_up_to(largest: int) -> list[int]:
    """1, 2, 3, 4, 6, 8, 12 and so on."""
    powers = [2**exponent for exponent in range(largest.bit_length())]
    return sorted({size for power in powers for size in (power, power * 3 // 2) if size <= largest})


def _cross_validated(
    objective: Objective,
    cases: FoldedCases,
    largest: int,
    depth: int,
    threads: int,
    progress: Callable[[float], None],
) -> dict[int, _HeldOut]:
    """Each fold grows one tree, which is pruned to each size. Sizes that no fold reaches are left out."""
    n_folds = int(cases.folds.max()) + 1
    most = first_growth(largest)
    large: dict[int, Draft] = {}
    grown_so_far = np.zeros(n_folds)

    def grow_fold(fold: int, _: int) -> None:
        def pulse(leaves: int) -> None:
            grown_so_far[fold] = leaves
            progress(float(grown_so_far.mean()) / most / 2)

        large[fold] = grown(objective, cases.parts(cases.folds != fold), most, depth, pulse)

    # Three folds share two cores best if all run at once.
    run_pieces(grow_fold, n_folds, n_folds if threads > 1 else 1)
    sizes = _sizes_up_to(largest)
    sizes = sizes[: bisect_left(sizes, max(draft.leaves for draft in large.values())) + 1]
    # One leaf ranks nothing. A fold may have too few cases of a rare class to show the worth of a test,
    # so the final search, which has them all, is left to decide whether there is one.
    if len(sizes) > 1 and rare_class(np.bincount(cases.labels, cases.weights)) is not None:
        sizes.remove(1)
    prunings = [Prunings(large[fold], largest) for fold in range(n_folds)]
    held_out_rows = [np.flatnonzero(cases.folds == fold) for fold in range(n_folds)]
    held_out = [cases.parts(cases.folds == fold) for fold in range(n_folds)]
    results: dict[int, _HeldOut] = {}

    def judge_size(number: int, _: int) -> None:
        stop_if_abandoned()
        errors = 0.0
        losses = np.empty(len(cases.labels), np.float32)
        for fold, rows in enumerate(held_out_rows):
            draft = prunings[fold].with_exactly(sizes[number])
            errors_in_fold, losses[rows] = held_out_losses(draft, held_out[fold])
            errors += errors_in_fold
        results[sizes[number]] = _HeldOut(errors, losses)
        progress((1 + len(results) / len(sizes)) / 2)

    run_pieces(judge_size, len(sizes), threads)
    return {size: results[size] for size in sizes}


def _with_choice(results: dict[int, _HeldOut], weights: Floats, case_weight: float) -> tuple[TriedSize, ...]:
    """Choose the smallest size whose mean loss exceeds the least by no more than half a standard error.

    It is the standard error of that excess, case by case. That of the loss itself would hide the steady
    small gains of ranking a rare class.
    """
    weight = float(weights.sum(dtype=np.float64))

    def mean(amounts: Floats) -> float:
        return float((amounts * weights).sum(dtype=np.float64)) / weight

    means = {size: mean(result.losses) for size, result in results.items()}
    best = min(means, key=means.__getitem__)
    tried = []
    for size, (errors, losses) in results.items():
        variance = mean((losses - results[best].losses) ** 2) - (means[size] - means[best]) ** 2
        standard_error = math.sqrt(max(variance, 0) * case_weight / weight)
        tried.append(TriedSize(size, errors / weight, means[size], standard_error, chosen=False))
    chosen = next(size for size in tried if size.loss <= means[best] + _STANDARD_ERRORS * size.standard_error)
    return tuple(size._replace(chosen=size is chosen) for size in tried)
