"""Wrong classes, put in on purpose to see how a learner copes."""

from __future__ import annotations

import numpy as np

from c45py.data.table import Integers


def with_class_noise(
    classes: Integers, rows: Integers, percent: float, random: np.random.RandomState
) -> Integers:
    """A copy of `classes` in which `percent` of `rows` have another class, drawn evenly from theirs."""
    noisy = classes.copy()
    present = np.unique(classes[rows])
    if len(present) > 1:
        chosen = random.permutation(rows)[: int(len(rows) * percent / 100 + 0.5)]
        shifts = random.randint(1, len(present), len(chosen))
        noisy[chosen] = present[(np.searchsorted(present, classes[chosen]) + shifts) % len(present)]
    return noisy
