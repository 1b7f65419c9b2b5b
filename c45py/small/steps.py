"""The ways to improve a draft at its root. All but `widen_margin` return a draft that costs no more."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial, reduce
from typing import NamedTuple

from c45py.small.dividing import divided, recounted
from c45py.small.draft import Draft
from c45py.small.effort import JURY, RIVALS, RIVALS_GROWTH, SAMPLE, Effort
from c45py.small.growing import best_stumps, grown
from c45py.small.margins import with_widest_margin
from c45py.small.objective import Objective
from c45py.small.parts import Parts
from c45py.small.pruning import Prunings
from c45py.small.refining import with_better_test
from c45py.small.thresholds import with_exact_threshold
from c45py.threads import run_pieces, stop_if_abandoned

# A leaf grows to this many when it bids for leaves that are better spent there.
_SHOOTS = 4
# A share of the cost that is not worth another pass over the cases.
_TRIFLE = 1e-4
_CASES_WORTH_A_THREAD = 8192
# A wider margin is worth this many errors' cost. More would let it spoil the ranking of a rare class.
_WORTH_OF_A_MARGIN = 1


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
    return _on_branches(partial(from_the_root, improve), draft, place)


def _on_branches(improve: Improve, draft: Draft, place: Place) -> Draft:
    branches = list(draft.branches())
    halves = divided(draft, place.cases)
    both_are_large = min(map(len, halves)) > _CASES_WORTH_A_THREAD
    at_once = min(place.threads, 2) if both_are_large else 1

    def descend(side: int, _: int) -> None:
        below = Place(halves[side], place.depth - 1, place.threads // at_once)
        branches[side] = improve(branches[side], below)

    run_pieces(descend, 2, at_once)
    return draft.with_branches(*branches)


def pruned(draft: Draft, leaves: int) -> Draft:
    return Prunings(draft, leaves).cheapest(leaves)


def is_cheaper(one: Draft, other: Draft) -> bool:
    """Whether it is cheaper by more than a rounding."""
    return one.cost < other.cost * (1 - 1e-9)


def look_ahead(effort: Effort, draft: Draft, place: Place) -> Draft:
    """Try each of the best columns as the first test, with a new subtree of the same size beneath it.

    At a large node the rivals grow on a sample, and a larger one picks the best, which must then win on all
    the cases. They grow by Gini's index, which finds other trees than entropy did. A thorough search
    tries both.
    """
    if draft.leaves > effort.most_leaves:
        return draft
    jury = place.cases.sample(JURY, draft.objective.n_classes)
    best = _best_rival(effort, draft.objective, draft.leaves, place._replace(cases=jury))
    if best is None:
        return draft
    if jury is not place.cases:
        best = recounted(best, place.cases)
    return best if is_cheaper(best, draft) else draft


def _best_rival(effort: Effort, objective: Objective, leaves: int, place: Place) -> Draft | None:
    sample = place.cases.sample(SAMPLE, objective.n_classes)
    criteria = (True, False) if effort.is_thorough else (True,)
    starts = [(stump, gini) for gini in criteria for stump in best_stumps(objective, sample, RIVALS, gini)]
    rivals = [stump for stump, _ in starts]

    def complete(number: int, _: int) -> None:
        stump, by_gini = starts[number]
        large = grown(objective, sample, RIVALS_GROWTH * leaves, place.depth, None, stump, by_gini)
        rival = recounted(pruned(large, leaves), place.cases)
        if effort.is_thorough:
            rival = from_the_root(refine, rival, place._replace(threads=1))
        rivals[number] = rival

    run_pieces(complete, len(starts), place.threads if len(sample) * leaves > SAMPLE else 1)
    return reduce(lambda best, rival: rival if is_cheaper(rival, best) else best, rivals) if rivals else None


def with_shoots(draft: Draft, place: Place) -> Draft:
    """The draft with every leaf grown a little further, so that pruning can move leaves between branches."""
    if draft.leaves == 1:
        return grown(draft.objective, place.cases, _SHOOTS, place.depth)
    return _on_branches(with_shoots, draft, place)


def refine(draft: Draft, place: Place) -> Draft:
    """Put the test that best suits the two subtrees above them."""
    changed = with_better_test(draft, place.cases, _TRIFLE * draft.cost)
    if changed is None:
        return draft
    changed = recounted(changed, place.cases)
    return changed if is_cheaper(changed, draft) else draft


def make_exact(draft: Draft, place: Place) -> Draft:
    """Give a continuous test a training value as its threshold. No other step may follow at this node."""
    if draft.objective.table.is_discrete(draft.root_column):
        return draft
    moved = recounted(with_exact_threshold(draft, place.cases, may_move=True), place.cases)
    lost_its_test = math.isnan(moved.root_threshold)
    if lost_its_test or is_cheaper(draft, moved):
        return with_exact_threshold(draft, place.cases, may_move=False)
    return moved


def widen_margin(draft: Draft, place: Place) -> Draft:
    """`make_exact`, but any threshold with as few errors may take the test's place, for a wider margin.

    The cost cannot see a margin, since only new cases fall in it.
    """
    if draft.objective.table.is_discrete(draft.root_column):
        return draft
    widened = with_widest_margin(draft, place.cases)
    if widened is not None:
        widened = recounted(widened, place.cases)
        keeps_every_leaf = widened.leaves == draft.leaves
        added_cost = (widened.cost - draft.cost) / draft.objective.case_weight
        if keeps_every_leaf and added_cost <= _WORTH_OF_A_MARGIN:
            return widened
    return make_exact(draft, place)
