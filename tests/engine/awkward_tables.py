"""Small tables that reach the engine's corners, and options to learn them with.

Hypothesis draws a short recipe and numpy fills it in: that is quick, and a failure is short enough to paste.
"""

import os
from dataclasses import dataclass

import numpy as np
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from c45py.data.schema import Attribute, Schema
from c45py.data.table import Table
from c45py.learn.options import Options

CASES = int(os.environ.get("C45PY_CASES", 700))
"""How many tables the properties share among them. Set C45PY_CASES=5000 after changing the engine."""

LARGEST = float(np.finfo(np.float32).max)


def tried(percent):
    """Settings for a property: its share of `CASES`, the same examples on every run.

    Shrinking is off: nearly any change to a recipe gives another table, so it takes minutes and gains little.
    """
    examples = max(CASES * percent // 100, 2)
    return settings(
        max_examples=examples,
        derandomize=True,
        phases=[Phase.generate],
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def _floats_above(start, steps):
    return (np.float32(start).view(np.int32) + steps.astype(np.int32)).view(np.float32)


# Each turns positions in [0, 1) into a column's values, keeping their order.
CONTINUOUS = {
    "distinct": lambda at: at * 20 - 10,
    "ties": lambda at: np.floor(at * 12) / 4 - 1,
    "few": lambda at: np.floor(at * 3),
    "sparse": lambda at: np.floor(np.maximum(at - 0.75, 0) * 16),
    "sparse, both signs": lambda at: np.trunc((at - 0.5) * 5) ** 3 * np.where(abs(at - 0.5) > 0.35, 1, 0),
    "constant": lambda at: np.full_like(at, -999),
    "flag": lambda at: np.floor(at * 2),
    "negative flag": lambda at: np.floor(at * 2) - 1,
    "tiny flag": lambda at: np.floor(at * 2) * 1e-5,
    "adjacent": lambda at: _floats_above(1000, at * 8),
    "adjacent, large": lambda at: _floats_above(2**24, at * 30),
    "gaps of 1e-5": lambda at: np.floor(at * 10) * 1e-5,
    "gaps near 1e-5": lambda at: 1 + np.floor(at * 25) * 0.5e-5,
    "tiny": lambda at: np.floor(at * 8 - 4) * 1.4e-45,
    "huge": lambda at: (np.floor(at * 9) / 4 - 1) * LARGEST,
}
ARITIES = (1, 2, 2, 3, 3, 4, 5, 8, 9)
WEIGHTS = {
    "whole": lambda random, n: random.integers(0, 4, n),
    "heavy": lambda random, n: random.integers(1, 400, n) + 0.5,
    "fractions": lambda random, n: random.random(n) * 4,
    "boosting": lambda random, n: random.dirichlet(np.ones(n)),
    "uneven": lambda random, n: 10 ** random.uniform(-6, 1.5, n),
}


@dataclass(frozen=True)
class Recipe:
    seed: int
    cases: int
    classes: int
    columns: tuple
    """For each attribute: a key of `CONTINUOUS`, a number of values, "copy" of the first, or "ignored"."""
    unknown: float = 0.0
    noise: float = 0.2
    weights: str | None = None

    def table(self):
        random = np.random.default_rng(self.seed)
        positions = random.random((self.cases, len(self.columns)))
        kinds = [self.columns[0] if kind == "copy" else kind for kind in self.columns]
        positions[:, [kind == "copy" for kind in self.columns]] = positions[:, :1]
        if self.seed % 5 == 0:
            positions = positions[np.argsort(positions[:, 0])]
        attributes, columns = zip(*map(_column, range(len(kinds)), kinds, positions.T), strict=True)
        values = np.ascontiguousarray(np.array(columns, np.float32).T) + np.float32(0)  # no -0
        self._make_holes(random, positions, values)
        schema = Schema(attributes, tuple(f"c{label}" for label in range(self.classes)))
        return Table(schema, values, self._classes(random, positions), self._weights(random))

    def _make_holes(self, random, positions, values):
        for column in values.T:
            # Holes that follow the first attribute leave whole nodes without a known value.
            chance = positions[:, 0] if random.random() < 0.3 else random.random(self.cases)
            column[chance < self.unknown * random.choice([0, 1, 1, 2])] = np.nan

    def _classes(self, random, positions):
        score = positions @ random.normal(size=len(self.columns)) + np.sin(9 * positions[:, -1]) / 2
        edges = np.quantile(score, np.sort(random.uniform(0.15, 0.85, self.classes - 1)))
        guesses = random.integers(self.classes, size=self.cases)
        return np.where(random.random(self.cases) < self.noise, guesses, np.digitize(score, edges)).astype(
            np.int32
        )

    def _weights(self, random):
        if self.weights is None:
            return None
        weights = WEIGHTS[self.weights](random, self.cases).astype(np.float32)
        weights[0] = weights[0] or 1
        return weights


def _column(number, kind, at):
    if kind in CONTINUOUS:
        return Attribute(f"a{number}", "continuous"), CONTINUOUS[kind](at)
    if isinstance(kind, int):
        # Squaring makes some values rare, or absent.
        return Attribute(f"a{number}", "discrete", tuple(f"v{v}" for v in range(kind))), np.floor(
            at**2 * kind
        )
    return Attribute(f"a{number}", "ignored"), at


def one_of(*choices):
    return st.sampled_from(choices)


NUMERIC = one_of("distinct", "distinct", "ties", *CONTINUOUS)
ANY_COLUMN = NUMERIC | one_of(*ARITIES) | one_of("distinct", "ties", 3, 6, 17, "copy", "copy", "ignored")
KNOWN = st.just(0.0)
HOLES = one_of(0.03, 0.1, 0.25, 0.5)


def recipes(**fields):
    usual = {
        "seed": st.integers(0, 2**32),
        "cases": one_of(30, 50, 17, 24, 33, 41, 64, 65, 80, 100, 130, 12, 6),
        "classes": one_of(2, 2, 2, 3, 3, 3, 4, 5, 9, 33),
        "columns": columns_of(ANY_COLUMN, 6, fewest=3),
        "unknown": KNOWN | HOLES,
        "noise": one_of(0.2, 0.0, 0.05, 0.1, 0.3, 0.7),
    }
    return st.builds(Recipe, **{**usual, **fields})


def columns_of(kinds, most, fewest=1):
    return st.lists(kinds, min_size=fewest, max_size=most).map(tuple)


def settings_of_fit(**fields):
    sometimes = one_of(False, False, False, True)
    usual = {
        "gain": sometimes,
        "subsets": st.booleans(),
        "min_cases": one_of(None, None, 1, 1, 3, 5),
        "confidence": one_of(25, 25, 25, 0.001, 0.5, 10, 40, 75, 100),
        "soft_thresholds": sometimes,
        "credal": sometimes,
        "credal_s": one_of(1, 1, 0.01, 0.5, 2.5),
        "midpoints": sometimes,
        "all_cuts": sometimes,
        "gain_ratio": st.booleans(),
        "prune": one_of(True, True, True, False),
        "keep_min_cases": sometimes,
    }
    return st.builds(Options, **{**usual, **fields})
