"""Which class a prediction names. Exported Python holds a copy, so this needs no imports of its own."""

from __future__ import annotations

from typing import Any


def winning_class(weights: Any) -> Any:
    """The position of the heaviest class, and of the first on a tie. A 2-D array gives one for each row."""
    if hasattr(weights, "argmax"):
        return weights.argmax(axis=-1)
    return list(weights).index(max(weights))
