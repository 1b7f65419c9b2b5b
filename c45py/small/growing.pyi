from collections.abc import Callable

from c45py.small.draft import Draft
from c45py.small.parts import Parts
from c45py.small.problem import Problem

def best_stumps(problem: Problem, cases: Parts, count: int) -> list[Draft]: ...
def grown(
    problem: Problem,
    cases: Parts,
    leaves: int,
    depth: int,
    pulse: Callable[[int], None] | None = None,
    stump: Draft | None = None,
) -> Draft: ...
