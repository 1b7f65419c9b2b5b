"""The arithmetic from a table of class weights to its gain, written out as one would do it by hand."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from c45py.learn.options import Options


class ScoredTable(NamedTuple):
    """A table of the trace, and what the engine scored it with."""

    unknown: Sequence[float]
    rows: Sequence[tuple[str, Sequence[float]]]
    """Each outcome's name, and its weight of each class."""
    base: float
    """The entropy of the known cases."""
    known: float
    cases: float
    known_share: float
    minimum: float
    is_sensible: float
    """Whether two rows reach the minimum."""


def number(weight: float) -> str:
    return f"{max(weight, 0):.3f}".rstrip("0").removesuffix(".")


def entropy(weights: Sequence[float]) -> float:
    total = sum(weight for weight in weights if weight > 0)
    return sum(weight / total * math.log2(total / weight) for weight in weights if weight > 0)


def table_lines(table: ScoredTable, options: Options, with_ratio: bool) -> list[str]:
    if not table.is_sensible:
        return [f"fewer than two rows have a weight of {number(table.minimum)}, so -0.001 stands for no gain"]
    lines, before, after = _credal_terms(table, options.credal_s) if options.credal else _plain_terms(table)
    gain, working = table.known_share * (before - after), f"{before:.3f} - {after:.3f}"
    if any(table.unknown):
        lines.append(f"known share = {number(table.known)} / {number(table.cases)} = {table.known_share:.3f}")
        working = f"{table.known_share:.3f} * ({working})"
    lines.append(f"gain = {working} = {_bits(gain)}")
    return lines + _ratio_lines(table, gain, options) if with_ratio else lines


def cost_line(
    cuts: Sequence[tuple[float, float]],
    cases: float,
    cost: float,
    least: float,
    options: Options,
    cut_text: Callable[[float], str],
) -> str:
    """How an attribute's gain follows from those of its `cuts`, each a midpoint and a gain."""
    if not cuts:
        apart = "different" if options.all_cuts or options.textbook else "more than 0.00001 apart"
        return f"no cut lies between values that are {apart} and leaves {number(least)} cases on each side"
    at, gain = max(cuts, key=lambda cut: cut[1])
    best = f"best cut {cut_text(at)}"
    if options.textbook:
        return f"{best}: gain = {gain:.3f}, with no threshold cost"
    working = f"{gain:.3f} - log2({len(cuts)}) / {number(cases)} = {_bits(gain - cost)}"
    return f"{best}: gain less threshold cost = {working}" + ("" if gain > cost else ", which is no gain")


def _plain_terms(table: ScoredTable) -> tuple[list[str], float, float]:
    """The lines that find the entropy before and after the test, and those two."""
    rows = [(name, weights) for name, weights in table.rows if sum(weights) > 0]
    totals = _class_totals(table)
    # A table of subsets leaves out the values that have next to no cases, but the entropy before has them.
    source = f"{_entropy_of(totals)} = " if math.isclose(sum(totals), table.known, abs_tol=1e-3) else ""
    lines = [f"before = {source}{_bits(table.base)}"]
    lines += [f"{name}: {_entropy_of(weights)} = {entropy(weights):.3f}" for name, weights in rows]
    terms = [(sum(weights), entropy(weights)) for _, weights in rows]
    after = sum(weight * bits for weight, bits in terms) / table.known
    return [*lines, f"after = ({_sum_of(terms)}) / {number(table.known)} = {after:.3f}"], table.base, after


def _credal_terms(table: ScoredTable, s: float) -> tuple[list[str], float, float]:
    """As `_plain_terms`, with s more cases wherever they raise each entropy most."""

    def working(weights: Sequence[float]) -> tuple[str, float]:
        poured = _pour(weights, s)
        bits = entropy(poured)
        return f"with {s:g} more in the smallest classes, {_entropy_of(poured)} = {bits:.3f}", bits

    text, before = working(_class_totals(table))
    lines, terms = [f"before: {text}"], []
    for name, weights in table.rows:
        text, bits = working(weights)
        lines.append(f"{name}: {text}")
        terms.append((sum(max(weight, 0) for weight in weights), bits))
    terms.append((s, max(bits for _, bits in terms)))
    total = sum(weight for weight, _ in terms)
    after = sum(weight * bits for weight, bits in terms) / total
    working_out = f"({_sum_of(terms)}) / {number(total)} = {after:.3f}"
    return [*lines, f"after, with {s:g} more in the row of highest entropy = {working_out}"], before, after


def _pour(weights: Sequence[float], s: float) -> list[float]:
    """Share s among the smallest weights, so that they reach one level."""
    rising = sorted(max(weight, 0) for weight in weights)
    level, covered = math.inf, s
    for count, weight in enumerate(rising, 1):
        covered += weight
        level = min(level, covered / count)
    return [max(weight, level) for weight in weights]


def _ratio_lines(table: ScoredTable, gain: float, options: Options) -> list[str]:
    sizes = [size for size in (sum(table.unknown), *(sum(weights) for _, weights in table.rows)) if size > 0]
    split_info, working = entropy(sizes) * sum(sizes) / table.cases, _entropy_of(sizes)
    if not math.isclose(sum(sizes), table.cases, abs_tol=1e-3):
        working += f" * {number(sum(sizes))} / {number(table.cases)}"
    lines = [f"inf = {working} = {split_info:.3f}"]
    if (options.gain_ratio if options.textbook else not options.gain) and split_info >= 0.001:
        lines.append(f"gain ratio = {_bits(gain)} / {split_info:.3f} = {_bits(gain / split_info)}")
    return lines


def _class_totals(table: ScoredTable) -> list[float]:
    return [sum(column) for column in zip(*(weights for _, weights in table.rows), strict=True)]


def _entropy_of(weights: Sequence[float]) -> str:
    return f"entropy({', '.join(map(number, weights))})"


def _sum_of(terms: Sequence[tuple[float, float]]) -> str:
    return " + ".join(f"{number(weight)} * {bits:.3f}" for weight, bits in terms)


def _bits(value: float) -> str:
    return f"{value:.3f}".replace("-0.000", "0.000")
