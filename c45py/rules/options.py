"""The settings for making rules from trees."""

from __future__ import annotations

import math
from dataclasses import dataclass

from c45py.learn.declarations import check_fields, declarations, declare
from c45py.learn.options import Options
from c45py.ranges import PERCENT, Range

_TREE_CONFIDENCE = declarations(Options)["confidence"]
PRUNED_TREE_OPTIONS = ("confidence", "prune", "soft_thresholds")
"""The trees' options that mean nothing to rules, which come from the unpruned tree."""


@dataclass(frozen=True)
class RuleOptions:
    """How to prune and select rules. The defaults are Release 8's."""

    confidence: float = declare(
        _TREE_CONFIDENCE.default,
        "The confidence for pruning rules, from 0.001 to 100. Lower prunes more. The default is 25.",
        _TREE_CONFIDENCE.within,
        placeholder="PERCENT",
        short="c",
        echo=_TREE_CONFIDENCE.echo,
    )
    redundancy: float = declare(
        1.0,
        "How many times over the attributes say the same thing. Higher keeps more rules. The default is 1.",
        Range(False, math.ulp(0), 10_000),
        placeholder="FACTOR",
        short="r",
        echo="Redundancy factor {value:g}",
    )
    significance: float | None = declare(
        None,
        "Go on pruning a rule until each condition is significant at this level.",
        PERCENT,
        placeholder="PERCENT",
        short="F",
        echo="Significance test in rule pruning, threshold {value:g}%",
    )
    annealing: bool = declare(
        False,
        "Select each class's rules by simulated annealing, not by hill climbing.",
        short="a",
        echo="Simulated annealing for selecting rules",
    )

    def __post_init__(self) -> None:
        check_fields(self)
