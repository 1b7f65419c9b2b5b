"""One row of the table from which a tree's size was chosen. Pickles of models hold these."""

from __future__ import annotations

from typing import NamedTuple


class TriedSize(NamedTuple):
    """How trees of one size did on the held-out cases of the cross-validation that chose the size."""

    max_leaves: int
    error: float
    """The share of the cases that were misclassified, counted by their weights and costs."""
    loss: float
    """The error, and a price for poor probabilities. The choice goes by this."""
    standard_error: float
    """That of the amount by which `loss` exceeds the least in the table."""
    chosen: bool
