"""The settings of one fit."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

from c45py.errors import OptionError
from c45py.learn.declarations import check_fields, declarations, declare
from c45py.notices import note
from c45py.phrases import parameter
from c45py.ranges import POSITIVE_COUNT, SEED, Range, RangeOrWord

SLIP_NOTE = note(
    "an attribute had no known value at some node, so "
    + parameter("min_cases")
    + " fell to 1 from there on, as it does in Release 8 under "
    + parameter("subsets", True)
    + ". "
    + parameter("keep_min_cases", True)
    + " keeps it as given."
)
_SMALL_TREES = ("max_leaves", "max_depth")
_WINDOWING = ("trials", "window", "increment")


@dataclass(frozen=True)
class Options:
    """How to learn a tree. The defaults are Release 8's.

    Pickles hold these. A field that an older pickle lacks reads as its default.
    """

    gain: bool = declare(
        False,
        "Choose tests by gain, not by gain ratio.",
        short="g",
        echo="Gain criterion used",
        idle_with=("textbook", *_SMALL_TREES),
        in_chains=True,
    )
    subsets: bool = declare(
        False,
        "Test discrete attributes by groups of values.",
        short="s",
        echo="Tests on discrete attribute groups",
        in_chains=True,
        idle_with=_SMALL_TREES,
    )
    min_cases: int | None = declare(
        None,
        "A test needs two branches with at least N cases. The default is 2.",
        POSITIVE_COUNT,
        short="m",
        echo="Sensible test requires 2 branches with >={value} cases",
        in_chains=True,
    )
    confidence: float = declare(
        25.0,
        "The pruning confidence, from 0.001 to 100. Lower prunes more. The default is 25.",
        Range(False, 0.001, 100),
        placeholder="PERCENT",
        short="c",
        echo="Pruning confidence level {value:g}%",
        idle_with=("prune", "textbook"),
        used_by=_SMALL_TREES,
        in_chains=True,
    )
    soft_thresholds: bool = declare(
        False, "Soften the thresholds of continuous tests.", short="p", echo="Probability thresholds used"
    )
    trials: int | None = declare(
        None,
        "Grow N trees by windowing. The default is 10.",
        Range(True, 1, 10_000),
        short="t",
        echo="Windowing enabled with {value} trials",
        group="windowing",
    )
    window: int | None = declare(
        None,
        "Start each window with N cases.",
        POSITIVE_COUNT,
        short="w",
        echo="Initial window size of {value} items",
        group="windowing",
    )
    increment: int | None = declare(
        None,
        "Add about N cases at most in each cycle.",
        POSITIVE_COUNT,
        short="i",
        echo="Maximum window increment of {value} items",
        group="windowing",
    )
    credal: bool = declare(
        False,
        "Grow Credal C4.5 trees, which resist label noise.",
        short="C",
        alias="-credal",
        echo="Credal gain used (s={settings.credal_s:g})",
        in_chains=True,
        idle_with=_SMALL_TREES,
    )
    credal_s: float = declare(
        1.0,
        "Credal C4.5's caution, above 0. The default is 1. Implies -C.",
        Range(False, math.ulp(0), 1e15),
        placeholder="S",
        implies="credal",
        idle_without=("credal",),
        in_chains=True,
        idle_with=_SMALL_TREES,
    )
    all_cuts: bool = declare(
        False,
        "Try every cut that leaves -m cases on each side, however close its two values.",
        echo="All cuts tried",
        idle_with=("textbook", *_SMALL_TREES),
        in_chains=True,
    )
    textbook: bool = declare(
        False,
        "Grow the tree that courses work by hand: highest gain, midpoints, -m 1 and no pruning.",
        echo="Textbook tree (ties broken with seed {settings.seed})",
        idle_with=_SMALL_TREES,
    )
    gain_ratio: bool = declare(
        False,
        "With --textbook, choose tests by gain ratio.",
        echo="Textbook tests chosen by gain ratio",
        idle_without=("textbook",),
        idle_with=_SMALL_TREES,
    )
    midpoints: bool = declare(
        False,
        "Put thresholds midway between values.",
        echo="Thresholds at midpoints",
        idle_with=("textbook", *_SMALL_TREES),
    )
    prune: bool = declare(
        True, "Keep the tree as it was grown.", echo="Pruning disabled", idle_with=("textbook", *_SMALL_TREES)
    )
    keep_min_cases: bool = declare(
        False,
        "Keep -m as given where Release 8 slips to 1 under -s.",
        echo="Minimum cases kept as given",
        idle_without=("subsets",),
        in_chains=True,
        idle_with=_SMALL_TREES,
    )
    seed: int = declare(
        0,
        "Seed the random choices. The default is 0.",
        SEED,
        group="general",
        idle_without=("textbook",),
        used_by=_SMALL_TREES,
        in_chains=True,
    )
    max_leaves: int | Literal["auto"] | None = declare(
        None,
        "Search for the best tree with at most N leaves, in place of C4.5's. With auto, "
        "cross-validation chooses N.",
        RangeOrWord(POSITIVE_COUNT, "auto"),
        echo="Small tree, not C4.5's tree (most leaves: {value})",
        group="small",
    )
    max_depth: int | None = declare(
        None,
        "Search for the best tree with at most N tests on a path. Alone, it chooses the leaves as auto does.",
        POSITIVE_COUNT,
        echo="Small tree, not C4.5's tree (most tests on a path: {value})",
        group="small",
    )

    def __post_init__(self) -> None:
        check_fields(self)
        if self.is_small and self.windowing:
            given = next(name for name in _WINDOWING if getattr(self, name) is not None)
            cause = "windowing does not go with the search for a small tree"
            raise OptionError(cause, "Leave out " + parameter(given) + ".")

    @property
    def min_cases_or_default(self) -> int:
        return self.min_cases or (1 if self.textbook else 2)

    @property
    def windowing(self) -> bool:
        return (self.trials, self.window, self.increment) != (None, None, None)

    @property
    def is_small(self) -> bool:
        """Whether they ask for the search for a small tree, in place of C4.5."""
        return self.max_leaves is not None or self.max_depth is not None


def chain_options() -> list[str]:
    """The fields that ensembles of chains take."""
    return [name for name, declared in declarations(Options).items() if declared.in_chains]
