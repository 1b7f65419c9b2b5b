"""Random numbers that a seed fixes for good."""

from __future__ import annotations

import numpy as np


def random_stream(seed: int, *purpose: int) -> np.random.RandomState:
    """Each purpose has its own stream, so no draw depends on which others were made, or where."""
    # numpy promises that RandomState's methods never change; Generator's may.
    return np.random.RandomState(np.random.PCG64(np.random.SeedSequence(seed, spawn_key=purpose)))
