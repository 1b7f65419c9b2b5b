from collections.abc import Callable

from c45py.small.draft import Draft
from c45py.small.objective import Objective
from c45py.small.parts import Parts

def best_stumps(objective: Objective, cases: Parts, count: int, by_gini: bool = False) -> list[Draft]: ...
def grown(
    objective: Objective,
    cases: Parts,
    leaves: int,
    depth: int,
    pulse: Callable[[int], None] | None = None,
    stump: Draft | None = None,
    by_gini: bool = False,
) -> Draft: ...
