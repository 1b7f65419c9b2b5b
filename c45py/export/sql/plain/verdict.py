"""The first class's probability and the prediction, from the columns of the other classes' probabilities."""

from __future__ import annotations

from collections.abc import Sequence

from c45py.data.schema import Schema
from c45py.export.sql.plain import literals
from c45py.export.sql.plain.dialects import SqlDialect
from c45py.export.sql.plain.expressions import Choice, Expression, atom, case, short_case
from c45py.export.sql.syntax import chained

_SLACK = 1e-10
"""More than the query's rounding, and far less than float32's. It leaves a tie with the earlier class."""
_MOST_ARGUMENTS = 100  # SQLite's MAX takes 127.


def first_probability(others: Sequence[str], dialect: SqlDialect) -> Expression:
    """What the others leave, which is exactly 0 where they leave only their rounding."""
    if not others:
        return atom(literals.share(1, dialect))
    total = _total(others)
    return short_case(f"{total} > {literals.share(1 - _SLACK, dialect)}", "0", f"1 - {total}")


def prediction(schema: Schema, others: Sequence[str], dialect: SqlDialect) -> Expression:
    """The class with the highest probability times cost, and the first on a tie."""
    first, *names = (atom(literals.text(name, dialect)) for name in schema.classes)
    if not others:
        return first
    costs = schema.costs or (1, 1)
    remark = "the first class wins a tie"
    if schema.costs:
        remark = f"a miss costs {', '.join(f'{cost:g}' for cost in costs)}, class by class; {remark}"
    if len(others) == 1:
        cutoff = literals.share(costs[0] / sum(costs) + _SLACK, dialect)
        return case([Choice(f"{others[0]} > {cutoff}", names[0]), Choice(None, first, remark)])
    scores = [f"({literals.share(1 + _SLACK, dialect)} - {_total(others)})", *others]
    for at, cost in enumerate(schema.costs):
        scores[at] += f" * {literals.share(cost * (1 - at * _SLACK), dialect)}"
    choices = [Choice(score, name) for score, name in zip(scores[1:], names, strict=True)]
    return case([*choices, Choice(None, first, remark)], subject=_greatest(scores, dialect))


def _total(columns: Sequence[str]) -> str:
    return columns[0] if len(columns) == 1 else f"({chained(' + ', columns)})"


def _greatest(scores: Sequence[str], dialect: SqlDialect) -> str:
    if dialect.greatest == "VALUES":
        rows = ", ".join(f"({score})" for score in scores)
        return f"(SELECT MAX(score) FROM (VALUES {rows}) AS scores (score))"
    if len(scores) == 1:
        return scores[0]
    if len(scores) > _MOST_ARGUMENTS:
        starts = range(0, len(scores), _MOST_ARGUMENTS)
        scores = [_greatest(scores[at : at + _MOST_ARGUMENTS], dialect) for at in starts]
    return f"{dialect.greatest}({', '.join(scores)})"
