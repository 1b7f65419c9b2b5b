"""What the plain queries of trees and of rules share: the opening comment, and the check of the limits."""

from __future__ import annotations

from collections.abc import Iterable

from c45py.errors import OutputError
from c45py.export.sql.plain.columns import SqlColumn
from c45py.export.sql.plain.dialects import SqlDialect
from c45py.export.sql.plain.expressions import Depth
from c45py.export.sql.syntax import comment
from c45py.phrases import Phrase, parameter
from c45py.tree.requirements import Requirement, RoundedWording
from c45py.wording import quoted

ADDED_COLUMNS = ("prediction", "segment")


def expectations(columns: Iterable[SqlColumn], dialect: SqlDialect) -> str:
    """Comments that say what the query trusts each column to hold."""
    lines = [comment(f"  {quoted(column.attribute.name)}: {column.expectation()}") for column in columns]
    if not lines:
        return f"-- It is written for {dialect.title}, and tests no column.\n"
    return (
        f"-- It is written for {dialect.title}, and expects these columns, with these types and spellings:\n"
        + "".join(f"{line}\n" for line in lines)
        + "-- An unknown value must be NULL, not NaN or a word. Other spellings count as unknown too.\n"
        "-- Numbers were learned as float32, so a bound is the last float64 that rounds to its threshold.\n"
        "-- The comment beside it has the threshold as the model's pictures show it.\n"
    )


def remark_on(requirement: Requirement, wording: RoundedWording) -> str:
    """A comparison's comment. It keeps to ASCII where the user's names do, for the sake of old clients."""
    return wording.condition(requirement).replace(" ≤ ", " <= ")


def excess_of_depth(depth: Depth, dialect: SqlDialect) -> str | None:
    """How `depth` passes the database's limits, in words, or None if it does not."""
    limits = dialect.limits
    for needed, limit, what in (
        (depth.nested_cases, limits.nested_cases, "CASEs inside one another"),
        (depth.open_symbols, limits.open_symbols, "places on the parser's stack"),
        (depth.levels, limits.levels, "levels in an expression"),
    ):
        if limit is not None and needed > limit:
            return f"it needs {needed:,} {what}, and the limit is {limit:,}"
    return None


def check_size(size: int, dialect: SqlDialect, smaller: str | Phrase) -> None:
    if size > dialect.limits.size:
        raise refusal(
            "large", f"its query passes the limit of {dialect.limits.size:,} bytes", dialect, smaller
        )


def refusal(
    fault: str, reason: str, dialect: SqlDialect, smaller: str | Phrase, portable_helps: bool = True
) -> OutputError:
    """`smaller` says how to learn a smaller model."""
    remedy = smaller + ", or export Python."
    if portable_helps and dialect.runs_portable_query:
        remedy = remedy + " The query without " + parameter("dialect") + " has no such limit."
    return OutputError(f"the model is too {fault} for {dialect.title}: {reason}", remedy)
