"""The best cut of a continuous attribute, and the threshold that stands for it."""

import math

from reference.arithmetic import NONE, f, info, lg, total, usable
from reference.scoring import Row, Scorer, Split


def best_cut(options, cases, stretch, attribute, minimum):
    items = cases.weight(stretch)
    unknowns, others = cases.gather_unknown(stretch, attribute)
    unknown = total(cases.class_weights(unknowns))
    known = f(items - unknown)
    if known < f(2 * minimum):
        return Split()
    cases.sort(others, attribute)
    above = cases.class_weights(others)
    scorer = Scorer(options, items, unknown, known, f(1 - f(known / items)), f(info(above) / known))
    cuts = list(_candidates(scorer, cases[others], attribute, above, minimum))
    if options.textbook:
        best = max(cuts, key=lambda cut: cut.gain, default=Split())
        return best if usable(best.gain) else Split()
    cost = f(lg(len(cuts)) / items)
    best = max(
        (cut._replace(gain=f(cut.gain - cost)) for cut in cuts), key=lambda cut: cut.gain, default=Split()
    )
    return best if best.gain > 0 else Split(NONE)


def _candidates(scorer, ordered, attribute, above, minimum):
    all_cuts = scorer.options.all_cuts or scorer.options.textbook
    least = f(0.1 * scorer.known / len(above))
    least = f(minimum) if all_cuts or least <= f(minimum) else min(least, 25)
    below, low = [0.0] * len(above), 0.0
    for case, following in zip(ordered, ordered[1:], strict=False):
        low = f(low + case.weight)
        below[case.label] = f(below[case.label] + case.weight)
        above[case.label] = f(above[case.label] - case.weight)
        if low < least:
            continue
        if low > f(scorer.known - least):
            return
        a, b = case.values[attribute], following.values[attribute]
        if a < (b if all_cuts else b - 1e-5):
            rows = [Row(below, low), Row(above, f(scorer.known - low))]
            yield Split(scorer.gain(rows, minimum), scorer.inf(rows), (a, b))


def threshold(options, cases, stretch, attribute, between):
    def known_values(among):
        return [case.values[attribute] for case in cases[among] if case.values[attribute] is not None]

    a, b = between
    midpoint = f(f(a + b) / 2)
    # A midpoint that has rounded up may leave nothing above it.
    too_high = b if options.textbook else max(known_values(stretch))
    if math.isinf(midpoint) or midpoint >= too_high:
        return a
    if options.textbook or options.midpoints:
        return midpoint
    return max(value for value in known_values(cases.everything) if value <= midpoint)
