"""Selects, for each class, the rules that describe its cases in the fewest bits."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from c45py.data.cells import float32
from c45py.rules.branches import Candidate
from c45py.rules.engine.choice import RuleSubset
from c45py.rules.engine.coverage import Coverage
from c45py.rules.engine.layout import Flags
from c45py.rules.trace import RuleTrace, SearchTrace
from c45py.rules.workspace import Workspace
from c45py.threads import run_pieces, stop_if_abandoned

Draw = Callable[[], float]
"""The next random number, from 0 up to 1."""

_MOST_RULES_TO_TRY_ALL = 10
_TRIALS = 11
_FIRST_TEMPERATURE, _LAST_TEMPERATURE, _COOLING = 1000.0, 0.001, 0.95
_PICKS_PER_TEMPERATURE = 100
_RULES_PER_PIECE = 128
_STEPS_BETWEEN_CHECKS = 512


def select_rules(
    work: Workspace, candidates: Sequence[Candidate], draw: Draw, trace: RuleTrace
) -> list[list[Candidate]]:
    """Each class's selected rules, in the order of their numbers."""
    by_class: list[list[Candidate]] = [[] for _ in work.schema.classes]
    for candidate in candidates:
        by_class[candidate.label].append(candidate)
    selected, done = [], 0
    for label, rules in enumerate(by_class):
        trace.class_started(label)
        if rules:

            def progress(fraction: float, done: int = done, count: int = len(rules)) -> None:
                work.progress("Selecting rules", (done + fraction * count) / len(candidates))

            search = _Search(_coverage(work, rules, label), draw, trace.search(rules), progress)
            cost, members = search.run(work.options.annealing, work.threads)
            trace.class_ended(cost)
            rules, done = [rules[place] for place in np.flatnonzero(members).tolist()], done + len(rules)
        selected.append(rules)
    return selected


def _coverage(work: Workspace, rules: Sequence[Candidate], label: int) -> Coverage:
    packed = work.branches.pack(rules)
    bits = work.condition_bits(packed.conditions)
    coverage = Coverage(work.index, work.logarithms, packed, bits, work.classes != label)
    run_pieces(
        lambda piece, _: coverage.find_cases(piece * _RULES_PER_PIECE, (piece + 1) * _RULES_PER_PIECE),
        math.ceil(len(rules) / _RULES_PER_PIECE),
        work.threads,
    )
    coverage.invert()
    return coverage


class _Search:
    """Among the sets of one class's rules. Of the cheapest sets that it values, it keeps the first."""

    def __init__(
        self, coverage: Coverage, draw: Draw, trace: SearchTrace | None, progress: Callable[[float], None]
    ) -> None:
        self._coverage, self._draw, self._trace, self._progress = coverage, draw, trace, progress
        self._count = coverage.n_rules

    def run(self, annealing: bool, threads: int) -> tuple[float, Flags]:
        self._progress(0)
        if self._count > _MOST_RULES_TO_TRY_ALL and not annealing:
            return self._climb_from_random_sets(threads)
        choice = RuleSubset(self._coverage)
        choice.start_from(np.zeros(self._count, bool))
        if self._count > _MOST_RULES_TO_TRY_ALL:
            self._anneal(choice)
        else:
            self._try_all(choice, self._count)
        return choice.best_cost, choice.best

    def _try_all(self, choice: RuleSubset, count: int) -> None:
        """Value every set of the first `count` rules, with the others as they are."""
        if count == 0:
            self._value(choice, in_full=False)
            return
        for _ in ("without", "with"):
            self._try_all(choice, count - 1)
            self._flip(choice, count - 1)
        if self._trace:
            self._trace.write("\n")

    def _climb_from_random_sets(self, threads: int) -> tuple[float, Flags]:
        # Once the draws are taken, in order, the climbs have nothing to do with each other.
        starts = [
            np.array([self._draw() for _ in range(self._count)]) < float32(trial / (_TRIALS - 1))
            for trial in range(_TRIALS)
        ]
        bests: dict[int, tuple[float, Flags]] = {}

        def climb(trial: int) -> None:
            if self._trace:
                self._trace.write(f"\n    Trial {trial}:")
            choice = RuleSubset(self._coverage)
            self._climb(choice, starts[trial])
            bests[trial] = choice.best_cost, choice.best
            self._progress(len(bests) / _TRIALS)

        if self._trace:
            for trial in range(_TRIALS):
                climb(trial)
        else:
            # The last trials start with the most rules and take longest, so they go first.
            run_pieces(lambda piece, _: climb(_TRIALS - 1 - piece), _TRIALS, threads)
        return min((bests[trial] for trial in range(_TRIALS)), key=lambda best: best[0])

    def _climb(self, choice: RuleSubset, start: Flags) -> None:
        choice.start_from(start)
        if not self._trace:
            while not choice.climb(_STEPS_BETWEEN_CHECKS):
                stop_if_abandoned()
            return
        self._value(choice)
        while (rule := choice.step()) >= 0:
            self._trace.flipped(choice, rule)
            self._value(choice)

    def _anneal(self, choice: RuleSubset) -> None:
        temperature = _FIRST_TEMPERATURE
        while temperature > _LAST_TEMPERATURE:
            self._value(choice)
            rule = self._acceptable_rule(choice, temperature)
            if rule is None:
                break
            self._flip(choice, rule)
            temperature = float32(_COOLING * temperature)
        if self._trace:
            self._trace.write("Polish: ")
        self._climb(choice, choice.best.copy())

    def _acceptable_rule(self, choice: RuleSubset, temperature: float) -> int | None:
        for _ in range(_PICKS_PER_TEMPERATURE):
            rule = int(self._count * self._draw() + 1) - 1
            gain = choice.gain(rule)
            if gain > 0 or self._draw() < math.exp(float32(gain / temperature)):
                return rule
        return None

    def _value(self, choice: RuleSubset, in_full: bool = True) -> None:
        stop_if_abandoned()
        choice.revalue()
        if self._trace:
            self._trace.valued(choice, in_full)

    def _flip(self, choice: RuleSubset, rule: int) -> None:
        choice.flip(rule)
        if self._trace:
            self._trace.flipped(choice, rule)
