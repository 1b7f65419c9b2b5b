"""How big a multi-label job may be. ecc45(1) states the same figures."""

from __future__ import annotations

from c45py.data.limits import MAX_ATTRIBUTES, check_limit
from c45py.errors import InputError

MOST_LABELS = 10_000
MOST_CHAINS = 1_000
MOST_FOLDS = 10_000
MOST_TREES = 200_000
"""In one ensemble that is held in memory. An experiment holds only a chain for each thread."""
MOST_MODEL_BYTES = 2**31
MOST_HEADER_BYTES = 2**28


def check_size(cases: int, attributes: int, labels: int, chains: int = 1, path: str | None = None) -> None:
    """Refuse data that is too small or too big to learn from."""
    for count, what in ((cases, "cases"), (attributes, "attributes"), (labels, "labels")):
        if not count:
            raise InputError(f"there are no {what}", "Give at least one case, attribute and label.", path)
    for count, most, what in (
        (labels, MOST_LABELS, "labels"),
        (attributes, MAX_ATTRIBUTES, "attributes"),
        (chains * labels, MOST_TREES, "trees (chains times labels)"),
    ):
        check_limit(count, most, what, "Use fewer.", path)
