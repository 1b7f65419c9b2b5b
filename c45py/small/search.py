"""The search for the cheapest tree with at most so many leaves: grow, prune, look ahead and refine."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Literal, NamedTuple

from c45py.small.dividing import recounted
from c45py.small.draft import Draft
from c45py.small.growing import grown
from c45py.small.problem import Problem
from c45py.small.steps import (
    Improve,
    Place,
    from_the_root,
    is_cheaper,
    look_ahead,
    make_exact,
    pruned,
    refine,
)

# The first tree grows to this many times the leaves that it may keep.
GROWTH = 4
MOST_REFINEMENTS = 5
MOST_LEAVES_LOOKED_AHEAD = 64

Stage = Literal["grown", "pruned", "looked ahead", "refined", "made exact", "ranked"]


class SearchStep(NamedTuple):
    """The tree after one step of the search."""

    stage: Stage
    leaves: int
    errors: float
    cost: float


class Search:
    """`tell` hears of each step. `progress` gets the share of the work that is done, from any thread."""

    def __init__(
        self,
        problem: Problem,
        place: Place,
        tell: Callable[[SearchStep], None],
        progress: Callable[[float], None],
    ) -> None:
        self._problem = problem
        self._place = place
        self._tell = tell
        self._progress = progress

    def best_tree(self, leaves: int) -> Draft:
        draft = self._grow_and_prune(leaves)
        draft = self._told("looked ahead", self._everywhere(_look_ahead_if_small, draft, 0.3, 0.5))
        for number in range(MOST_REFINEMENTS):
            start = 0.5 + 0.4 * number / MOST_REFINEMENTS
            before = draft
            draft = self._everywhere(refine, draft, start, start + 0.4 / MOST_REFINEMENTS)
            draft = self._told("refined", pruned(draft, leaves))
            if not is_cheaper(draft, before):
                break
        return self._told("made exact", pruned(self._everywhere(make_exact, draft, 0.9, 1), leaves))

    def _grow_and_prune(self, leaves: int) -> Draft:
        cases, depth, _ = self._place

        def pulse(leaves_so_far: int) -> None:
            self._progress(0.3 * leaves_so_far / (GROWTH * leaves))

        large = self._told("grown", grown(self._problem, cases, GROWTH * leaves, depth, pulse))
        return self._told("pruned", recounted(pruned(large, leaves), cases))

    def _everywhere(self, improve: Improve, draft: Draft, start: float, end: float) -> Draft:
        """Improve every test, while the progress goes from `start` to `end`."""
        visits = itertools.count()

        def improve_and_count(subtree: Draft, place: Place) -> Draft:
            self._progress(start + (end - start) * next(visits) / draft.leaves)
            return improve(subtree, place)

        return from_the_root(improve_and_count, draft, self._place)

    def _told(self, stage: Stage, draft: Draft) -> Draft:
        self._tell(SearchStep(stage, draft.leaves, draft.errors, draft.cost))
        return draft


def _look_ahead_if_small(draft: Draft, place: Place) -> Draft:
    return look_ahead(draft, place) if draft.leaves <= MOST_LEAVES_LOOKED_AHEAD else draft
