"""What a fit reports as it goes, and what it gives back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from c45py.tree.tree import Tree

if TYPE_CHECKING:
    from c45py.small.search import SearchStep
    from c45py.small.tried_size import TriedSize


class Trial(NamedTuple):
    unpruned: Tree
    pruned: Tree
    simplified: bool


class Fit(NamedTuple):
    trials: tuple[Trial, ...]
    """One, unless windowing made more."""
    best: int
    tree: Tree
    """The best trial's pruned tree, softened if that was asked for."""
    slipped: bool
    """Whether `min_cases` fell to 1 on the way, as it can in Release 8 under ``-s``."""
    sizes: tuple[TriedSize, ...] = ()
    """The sizes that were tried, if the size of a small tree was left to choose."""

    @property
    def unpruned(self) -> Tree:
        return self.trials[self.best].unpruned


class Cycle(NamedTuple):
    """One tree of windowing."""

    number: int
    size: int
    window: int
    others: int
    errors_inside: int
    errors_outside: int


class Softening(NamedTuple):
    """How one threshold's bounds were found. The arrays have an entry for each distinct value."""

    attribute: int
    threshold: float
    lower: float
    upper: float
    cases: float
    base_errors: float
    standard_error: float
    errors_if_all_above: float
    values: np.ndarray[tuple[int, ...], np.dtype[np.float32]]
    errors: np.ndarray[tuple[int, ...], np.dtype[np.float64]]
    moved: np.ndarray[tuple[int, ...], np.dtype[np.float64]]
    """How many cases would change sides, were the threshold at that value."""


class Observer:
    """Hears of each step of a fit, in order. This one does nothing."""

    level = 0
    """How much `events` gets: the verbosity, from 0 to 3."""
    annotating = False
    """Whether `events` also gets those that `report.annotations` words."""

    def events(self, events: list[int], numbers: list[float]) -> None:
        """A batch of the engine's events; see `engine.support.trace`."""

    def progress(self, activity: str, fraction: float) -> None:
        """Called now and then during long work, from any thread."""

    def trial_started(self, number: int) -> None:
        """Only when windowing."""

    def cycle_ended(self, cycle: Cycle) -> None:
        """Only when windowing."""

    def sizes_tried(self, sizes: Sequence[TriedSize], is_weighted: bool) -> None:
        """Only when the size of a small tree is left to choose."""

    def searched(self, step: SearchStep) -> None:
        """Only for a small tree, after each step of the search."""

    def grown(self, tree: Tree) -> None:
        """A trial's tree, before pruning."""

    def pruning_started(self) -> None:
        """Not called if pruning is off."""

    def trial_ended(self, trial: Trial) -> None:
        """After pruning."""

    def trials_ended(self, best: int) -> None:
        """Softening follows, if it is on."""

    def softened(self, test: Softening) -> None:
        """One continuous test."""
