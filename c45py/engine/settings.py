"""What the engine is told about a fit, besides its cases and its options."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol


class Tuning(NamedTuple):
    """Chooses among methods that give the same tree. Tests use it to force each one on small data."""

    ranked: bool = True
    """Where order cannot matter, keep ranked columns instead of sorting at each node."""
    estimates: bool = True
    """Score only the cuts and the merges that an estimate cannot rule out."""
    vectors: bool = True
    """Use vector instructions if the processor has them."""
    shared_work: int = 1 << 18
    """The fewest values (cases times attributes) that are worth several threads."""


class Listener(Protocol):
    """Hears from the engine while it works."""

    level: int
    """The verbosity."""
    annotating: bool
    """Whether the events should also say where each node is, and how each table was scored."""
    events: Callable[[list[int], list[float]], None]
    """Gets each batch of events, and their numbers. An event is ``kind | subject << 8 | detail << 32``."""

    def pulse(self, settled: float) -> None:
        """Called often, with the weight that has reached leaves since the last call. Raise to stop."""
