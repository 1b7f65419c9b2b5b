"""Grouping a discrete attribute's values (``-s``) by merging rows of its table."""

from itertools import combinations
from typing import NamedTuple

from reference.arithmetic import NONE, f, first_highest, usable
from reference.scoring import Row, Split, worth


class Score(NamedTuple):
    gain: float
    inf: float
    worth: float


def best_subsets(scorer, rows, minimum):
    current = _score(scorer, rows)
    blocks = [row for row in rows if row.total > 0.5]
    rest = {value for row in rows if row.total <= 0.5 for value in row.values}
    fewer = _merge_pure(blocks)
    if len(fewer) < len(blocks):
        blocks, current = fewer, _score(scorer, fewer)
    blocks, current = _merge_greedily(scorer, blocks, current, minimum)
    if not (usable(current.worth) if scorer.options.textbook else current.worth > 0):
        return Split()
    groups = [set(block.values) for block in blocks] + ([rest] if rest else [])
    return Split(scorer.gain(blocks, minimum), current.inf, groups=groups)


def _score(scorer, rows):
    gain, inf = scorer.gain(rows, 1), scorer.inf(rows)
    return Score(gain, inf, worth(scorer.options, inf, gain))


def _merged(rows, x, y):
    """Row y joins row x, and the last row takes its place."""
    rows = list(rows)
    weights = [f(a + b) for a, b in zip(rows[x].weights, rows[y].weights, strict=True)]
    rows[x] = Row(weights, f(rows[x].total + rows[y].total), rows[x].values | rows[y].values)
    rows[y] = rows[-1]
    return rows[:-1]


def _merge_pure(rows):
    def pure(row, label):
        return label is not None and row.weights[label] >= row.total - 0.1

    x = 0
    while x < len(rows) - 1:
        label = next((label for label, weight in enumerate(rows[x].weights) if weight >= 0.1), None)
        if pure(rows[x], label):
            y = x + 1
            while y < len(rows):
                if pure(rows[y], label):
                    rows = _merged(rows, x, y)
                else:
                    y += 1
        x += 1
    return rows


def _merge_greedily(scorer, rows, current, minimum):
    half = f(current.gain / 2)
    while len(rows) > 2:
        big = sum(row.total >= f(minimum) for row in rows)
        barred = first_highest([row.total for row in rows]) if big < 3 else None
        must_merge = scorer.options.gain or scorer.options.textbook or big < 2
        best_rows, best = None, Score(NONE, 0.0, 0.0)
        for pair in combinations(range(len(rows)), 2):
            if barred in pair:
                continue
            merged = _merged(rows, *pair)
            score = _score(scorer, merged)
            if score.gain >= half > best.gain or score.worth >= best.worth or (must_merge and not best_rows):
                best_rows, best = merged, score
        if not must_merge and (not best_rows or best.worth < current.worth + 1e-5):
            break
        rows, current = best_rows, best
    return rows, current
