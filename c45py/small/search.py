"""The search for the cheapest tree with at most so many leaves: grow, prune, look ahead and refine."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from c45py.small.dividing import recounted
from c45py.small.draft import Draft
from c45py.small.effort import can_afford_margins, effort_for, first_growth, has_leaves_to_spare
from c45py.small.growing import grown
from c45py.small.objective import Objective
from c45py.small.ranking import with_ranking_tests
from c45py.small.steps import (
    Improve,
    Place,
    from_the_root,
    look_ahead,
    make_exact,
    pruned,
    refine,
    widen_margin,
    with_shoots,
)

# Refining ends once a pass saves less than this share of the cost.
_WORTH_ANOTHER_PASS = 0.003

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
        objective: Objective,
        place: Place,
        tell: Callable[[SearchStep], None],
        progress: Callable[[float], None],
    ) -> None:
        self._objective = objective
        self._place = place
        self._tell = tell
        self._progress = progress

    def best_tree(self, leaves: int) -> Draft:
        draft = self._grow_and_prune(leaves)
        effort = effort_for(self._objective, len(self._place.cases), draft.leaves)
        draft = self._told("looked ahead", self._everywhere(partial(look_ahead, effort), draft, 0.3, 0.6))
        for number in range(effort.refinements):
            cost = draft.cost
            start, end = (0.9 - 0.3 / 2**passes for passes in (number, number + 1))
            draft = self._everywhere(refine, draft, start, end)
            if effort.is_thorough or (number == 0 and has_leaves_to_spare(draft.leaves, leaves)):
                draft = recounted(pruned(with_shoots(draft, self._place), leaves), self._place.cases)
            draft = self._told("refined", pruned(draft, leaves))
            if cost - draft.cost <= _WORTH_ANOTHER_PASS * cost:
                break
        can_widen = can_afford_margins(self._objective, len(self._place.cases))
        draft = self._everywhere(widen_margin if can_widen else make_exact, draft, 0.9, 1)
        draft = self._told("made exact", pruned(draft, leaves))
        if not has_leaves_to_spare(draft.leaves, leaves):
            return draft
        ranked = with_ranking_tests(draft, self._place, leaves)
        return draft if ranked.leaves == draft.leaves else self._told("ranked", ranked)

    def _grow_and_prune(self, leaves: int) -> Draft:
        cases, depth, _ = self._place
        most = first_growth(leaves)

        def pulse(leaves_so_far: int) -> None:
            self._progress(0.3 * leaves_so_far / most)

        self._progress(0)
        large = self._told("grown", grown(self._objective, cases, most, depth, pulse))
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
