"""The ways to improve a draft at its root. Each returns a draft that costs no more."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from c45py.small.dividing import divided, recounted
from c45py.small.draft import Draft
from c45py.small.growing import best_stumps, grown
from c45py.small.parts import Parts
from c45py.small.pruning import Prunings
from c45py.small.refining import with_better_test
from c45py.small.thresholds import with_exact_threshold
from c45py.threads import run_pieces, stop_if_abandoned

# Looking ahead tries so many first tests, and grows each to this many times the leaves that it may keep.
RIVALS = 4
RIVALS_GROWTH = 2
LOOK_AHEAD_SAMPLE = 4096
_CASES_WORTH_A_THREAD = 8192


class Place(NamedTuple):
    """What a subtree has to work with."""

    cases: Parts
    depth: int
    """The most tests that a path may still have."""
    threads: int


Improve = Callable[[Draft, Place], Draft]


def from_the_root(improve: Improve, draft: Draft, place: Place) -> Draft:
    """Improve the whole draft, then each of its branches, and so on down."""
    stop_if_abandoned()
    if draft.leaves > 1:
        draft = improve(draft, place)
    if draft.leaves <= 2:
        return draft
    branches = list(draft.branches())
    halves = divided(draft, place.cases)
    both_are_large = min(map(len, halves)) > _CASES_WORTH_A_THREAD
    at_once = min(place.threads, 2) if both_are_large else 1

    def descend(side: int, _: int) -> None:
        below = Place(halves[side], place.depth - 1, place.threads // at_once)
        branches[side] = from_the_root(improve, branches[side], below)

    run_pieces(descend, 2, at_once)
    return draft.with_branches(*branches)


def pruned(draft: Draft, leaves: int) -> Draft:
    return Prunings(draft, leaves).cheapest(leaves)


def is_cheaper(one: Draft, other: Draft) -> bool:
    """Whether it is cheaper by more than a rounding."""
    return one.cost < other.cost * (1 - 1e-9)


def look_ahead(draft: Draft, place: Place) -> Draft:
    """Try each of the best columns as the first test, with a new subtree of the same size beneath it.

    The rivals of a large node grow on a sample, and are then judged on all its cases.
    """
    problem = draft.problem
    sample = place.cases.sample(LOOK_AHEAD_SAMPLE, problem.n_classes)
    rivals = best_stumps(problem, sample, RIVALS)

    def complete(number: int, _: int) -> None:
        large = grown(problem, sample, RIVALS_GROWTH * draft.leaves, place.depth, stump=rivals[number])
        rivals[number] = recounted(pruned(large, draft.leaves), place.cases)

    run_pieces(complete, len(rivals), place.threads)
    best = draft
    for rival in rivals:
        if is_cheaper(rival, best):
            best = rival
    return best


def refine(draft: Draft, place: Place) -> Draft:
    """Put the test that best suits the two subtrees above them."""
    changed = with_better_test(draft, place.cases, 1e-6)
    if changed is None:
        return draft
    changed = recounted(changed, place.cases)
    return changed if is_cheaper(changed, draft) else draft


def make_exact(draft: Draft, place: Place) -> Draft:
    """Give a continuous test a training value as its threshold. No other step may follow at this node."""
    if draft.problem.table.is_discrete(draft.root_column):
        return draft
    moved = recounted(with_exact_threshold(draft, place.cases, may_move=True), place.cases)
    lost_its_test = math.isnan(moved.root_threshold)
    if lost_its_test or is_cheaper(draft, moved):
        return with_exact_threshold(draft, place.cases, may_move=False)
    return moved
