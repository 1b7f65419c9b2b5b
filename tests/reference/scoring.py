"""The gain and worth of a table of class weights."""

from dataclasses import dataclass
from typing import NamedTuple

from reference.arithmetic import EPSILON, NONE, f, info, lg, total, usable
from reference.credal import credal_gain


class Row(NamedTuple):
    """The cases of one outcome of a test."""

    weights: list
    total: float
    values: frozenset = frozenset()


class Split(NamedTuple):
    """The best that one attribute offers at a node."""

    gain: float = NONE
    inf: float = 0.0
    between: tuple = ()
    """The neighbouring values at a continuous attribute's cut."""
    groups: tuple = ()
    """The sets of values of a subset test."""


def worth(options, inf, gain, floor=None):
    if options.gain or options.textbook:
        return gain if inf > 0 and usable(gain) else NONE
    floor = f(EPSILON) if floor is None else floor
    return f(gain / inf) if gain >= floor - EPSILON and inf > EPSILON else NONE


@dataclass
class Scorer:
    """What stays the same while one attribute's tables are scored at one node."""

    options: object
    items: float
    unknown: float
    known: float
    unknown_fraction: float
    base: float

    def gain(self, rows, minimum):
        if self.known == 0 or sum(row.total >= f(minimum) for row in rows) < 2:
            return NONE
        if self.options.credal:
            return f(credal_gain([row.weights for row in rows], self.options.credal_s, self.unknown_fraction))
        remaining = f(total(info(row.weights) for row in rows) / self.known)
        return f(f(1 - self.unknown_fraction) * f(self.base - remaining))

    def inf(self, rows):
        return f(info([self.unknown, *(row.total for row in rows)]) / self.items)


def tabulate(options, cases, stretch, items, attribute, n_values):
    """A discrete attribute's row for each value, and their scorer."""
    table = [[0.0] * cases.n_classes for _ in range(n_values + 1)]
    for case in cases[stretch]:
        value = case.values[attribute]
        row = table[0 if value is None else int(value) + 1]
        row[case.label] = f(row[case.label] + case.weight)
    unknown = total(table[0])
    known = f(items - unknown)
    parts = 0.0
    for column in zip(*table[1:], strict=True):
        parts += total(column) * lg(total(column))
    base = f((known * lg(known) - parts) / known) if known > 0 else 0.0
    rows = [Row(weights, total(weights), frozenset([value])) for value, weights in enumerate(table[1:])]
    return rows, Scorer(options, items, unknown, known, f(unknown / cases.weight(stretch)), base)
