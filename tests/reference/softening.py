"""Soft thresholds (``-p``): how far a threshold can move before the errors rise by a standard error."""

import math
from itertools import pairwise

from reference.arithmetic import f
from reference.trees import CONTINUOUS, classify


def soften(node, cases):
    """Sets the bounds of each continuous test, in place. `cases` is a plain list."""
    if node.test is None:
        return
    cases = [case for case in cases if case.values[node.test.attribute] is not None]
    if node.test.kind == CONTINUOUS and cases:
        node.test.lower, node.test.upper = _bounds(node, cases)
    for number, branch in enumerate(node.branches):
        soften(branch, [case for case in cases if node.test.branch_of(case.values) == number])


def _bounds(node, cases):
    """Interpolates between neighbouring values. Where that overflows, the outer one is the bound."""
    t = node.test.threshold
    outcomes = [
        (
            case.values[node.test.attribute],
            [case.start_weight * (classify(branch, case.values) != case.label) for branch in node.branches],
        )
        for case in cases
    ]

    def errors(cut):
        return math.fsum(first if value <= cut else second for value, (first, second) in outcomes)

    edge = t + 1e-6
    base, n = errors(edge), math.fsum(case.start_weight for case in cases)
    limit = f(f(base) + f(math.sqrt((base + 0.5) * (n - base + 0.5) / (n + 1))))
    curve = [(value, f(errors(value))) for value in sorted({value for value, _ in outcomes})]
    lowers, uppers = [], [max(t, curve[-1][0])]
    for (a, at_a), (b, at_b) in pairwise(curve):
        if at_a > limit >= at_b and b <= edge:
            lower = f(b - f(f(f(b - a) * f(limit - at_b)) / f(at_a - at_b)))
            lowers.append(lower if math.isfinite(lower) else a)
        if at_a <= limit < at_b and b > edge:
            upper = f(a + f(f(f(b - a) * f(limit - at_a)) / f(at_b - at_a)))
            uppers.append(max(t, upper if math.isfinite(upper) else b))
    return lowers[0] if lowers else min(t, curve[0][0]), uppers[-1]
