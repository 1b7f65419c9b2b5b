"""Which of some rival figures is the best, and counts of wins, ties and losses."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from c45py.multilabel.experiment.results import Result
from c45py.multilabel.measures import MEASURES
from c45py.multilabel.report.grid import GridCell

DECIMALS = 4
"""Figures that agree to this many places are a tie, so the tables can be checked by eye."""
OUTCOMES = {"Wins": 1, "Ties": 0, "Losses": -1}

Rivals = Sequence[Result]
"""Results of one data set at one noise level that stand side by side: the learners, or else the methods."""


def outcomes(key: str, means: Sequence[float]) -> list[int | None]:
    """1 for a rival that alone is best, 0 for those that share the lead, and -1 for the rest.

    None where there is no contest.
    """
    if len(means) < 2 or any(map(math.isnan, means)):
        return [None] * len(means)
    merits = [MEASURES[key].sign * round(mean, DECIMALS) for mean in means]
    best = max(merits)
    return [-1 if merit < best else int(merits.count(best) == 1) for merit in merits]


def contest(key: str, rivals: Rivals) -> list[int | None]:
    return outcomes(key, [result.mean(key) for result in rivals])


def tally(contests: Iterable[Sequence[int | None]], wanted: int) -> list[int]:
    """How often each rival had the outcome `wanted`."""
    return [column.count(wanted) for column in zip(*contests, strict=True)]


def score(pairs: Iterable[Rivals], keys: Iterable[str] = MEASURES) -> str:
    """The second of each pair's wins, ties and losses, as in "9 / 0 / 7"."""
    contests = [contest(key, pair) for pair in pairs for key in keys]
    return " / ".join(str(tally(contests, wanted)[1]) for wanted in OUTCOMES.values())


def marked_figures(key: str, means: Sequence[float]) -> list[GridCell]:
    return [GridCell(figure(mean), won == 1) for mean, won in zip(means, outcomes(key, means), strict=True)]


def figure(value: float) -> str:
    return "n/a" if math.isnan(value) else f"{value:.{DECIMALS}f}"
