from typing import Any

from c45py.data.table import Floats, Integers
from c45py.rules.branches import Branches
from c45py.rules.engine.case_index import CaseIndex
from c45py.rules.engine.logarithms import Logarithms
from c45py.rules.options import RuleOptions

Round = tuple[list[tuple[int, int, int, float, float]], int]
Pruned = tuple[tuple[int, ...], int, float]

def leaves_in_order(nodes: Any) -> tuple[Integers, int]: ...

class LeafPruner:
    def __init__(
        self,
        index: CaseIndex,
        logarithms: Logarithms,
        branches: Branches,
        classes: Integers,
        bars: Floats,
        deepest: int,
        options: RuleOptions,
    ) -> None: ...
    def prune(self, leaves: Integers, rounds: dict[int, list[Round]] | None = None) -> list[Pruned]: ...
