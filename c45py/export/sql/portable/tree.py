"""A tree as one SQL query.

An unknown value takes every branch, which would make nested CASEs grow exponentially, and databases limit
their depth. So the tree is rows of constants, and a recursive query of a fixed size walks them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from c45py.data.schema import Schema
from c45py.export.sql.portable.cases import ROW, check_width, cleaned_cell, reading_guide, reading_tables
from c45py.export.sql.portable.tree_rows import START, branch_rows, leaf_rows, subset_rows, values_table
from c45py.export.sql.syntax import identifier, number_literal, rounded, simple_case, text_literal
from c45py.tree.importances import tested_attributes
from c45py.tree.tree import Tree

_PURPOSE = "-- It gives each row of the table cases a prediction and each class's probability.\n"
_GUIDE = """\
-- An unknown value goes down every branch, shared as the training cases were.
-- Multiplying by 536870913 and 536870912, and subtracting, rounds a number to float32.
"""
_BRANCHES = """\
-- A value above low and up to high goes from parent to node, which tests the attribute. Of an unknown
-- value, part / whole goes. A discrete value is its position.
"""
_SLOPES = "-- Where span is not 0, the value is near a soft threshold, and only a share of the case goes.\n"
_SUBSETS = "-- The branch of each value, at a test on groups of values.\n"
_LEAVES = "-- Each leaf gives part / whole of what reaches it to a class.\n"
_COSTS = "-- Each total is weighted by the cost of missing its class, which a probability leaves out.\n"

_VERDICTS = f"""\
votes AS (
  SELECT {ROW}, label, turn, {rounded("weight * part")} / whole AS vote
  FROM paths JOIN leaves ON leaves.node = paths.node
),
sums AS (
  SELECT {ROW}, label, SUM(vote) AS total, MAX(SUM(vote)) OVER (PARTITION BY {ROW}) AS best
  FROM votes GROUP BY {ROW}, label
),
-- Where classes nearly tie, their votes are added again as c45py adds them: in turn, and in float32.
close_calls AS (
  SELECT {ROW} FROM sums WHERE total > 0.999 * best GROUP BY {ROW} HAVING COUNT(*) > 1
),
close_votes AS (
  SELECT {ROW}, label, {rounded("vote")} AS vote,
    ROW_NUMBER() OVER (PARTITION BY {ROW}, label ORDER BY turn) AS term
  FROM votes WHERE {ROW} IN (SELECT {ROW} FROM close_calls)
),
recounts ({ROW}, label, terms, total) AS (
  SELECT {ROW}, label, term, vote FROM close_votes WHERE term = 1
  UNION ALL
  SELECT recounts.{ROW}, recounts.label, term, {rounded("(total + vote)")}
  FROM recounts JOIN close_votes
    ON close_votes.{ROW} = recounts.{ROW} AND close_votes.label = recounts.label AND term = terms + 1
),
totals AS (
  SELECT {ROW}, label, MAX(total) AS total
  FROM (
    SELECT {ROW}, label, total FROM sums WHERE {ROW} NOT IN (SELECT {ROW} FROM close_calls)
    UNION ALL
    SELECT {ROW}, label, total FROM recounts
  ) AS counted
  WHERE total > 0 GROUP BY {ROW}, label
),
-- The highest total wins, and the first class on a tie.
ranked AS (
  SELECT {ROW}, label, total,
    FIRST_VALUE(label) OVER (PARTITION BY {ROW} ORDER BY total DESC, label) AS winner
  FROM totals
)"""


def portable_tree_sql(tree: Tree) -> str:
    """A query that answers as `probabilities` and `predictions` do."""
    schema = tree.schema
    tested = sorted(tested_attributes(tree))
    check_width(len(schema.classes) + len(tested), "classes and tested attributes")
    soft = tree.is_soft
    columns = ["parent", "node", "attribute", "low", "high", "part", "whole"]
    if soft:
        columns += ["side", "base", "origin", "span"]
    subsets = list(subset_rows(tree))
    tables = [
        reading_tables(schema, tested, lambda _, position: str(position)),
        _BRANCHES
        + (_SLOPES if soft else "")
        + values_table("branches", columns, list(branch_rows(tree, soft))),
        *([_SUBSETS + values_table("subsets", ["test", "held", "branch"], subsets)] if subsets else []),
        _LEAVES + values_table("leaves", ["node", "turn", "label", "part", "whole"], list(leaf_rows(tree))),
        _paths(schema, tested, soft, bool(subsets)),
        _VERDICTS,
        _chances(schema),
    ]
    return (
        _PURPOSE
        + reading_guide(schema, tested)
        + _GUIDE
        + "WITH RECURSIVE\n"
        + ",\n".join(tables)
        + _result(schema.classes)
    )


def _paths(schema: Schema, tested: Sequence[int], soft: bool, subsets: bool) -> str:
    """Each node that each case reaches, with the weight that arrives and the case's value there."""
    cells = [(column, cleaned_cell(schema.attributes[column])) for column in tested]
    next_cell = simple_case("attribute", cells, "    ") if cells else "cell"
    taken = "cell"
    lookup = slope = ""
    if subsets:
        taken = "CASE WHEN test IS NULL THEN cell ELSE branch END"
        lookup = "    LEFT JOIN subsets ON test = paths.node AND held = cell\n"
    if soft:
        first = rounded(f"(base - 0.5 * ({rounded('cell')} - origin) / span)")
        share = rounded(f"ABS(side - {first})")
        slope = f"      WHEN span > 0 THEN {rounded(f'weight * {share}')}\n"
    portion = rounded(f"({rounded('weight * part')} / whole)")
    return f"""\
-- Each node that a case reaches, how much of the case arrives, and its value for the test there.
paths ({ROW}, node, weight, cell) AS (
  SELECT {ROW}, {START}, CAST(1 AS DOUBLE PRECISION), CAST(NULL AS DOUBLE PRECISION) FROM cleaned
  UNION ALL
  SELECT paths.{ROW}, branches.node,
    CASE WHEN {taken} IS NULL THEN {portion}
{slope}      ELSE weight END,
    {next_cell}
  FROM paths
{lookup}    JOIN branches ON parent = paths.node
    JOIN cleaned ON cleaned.{ROW} = paths.{ROW}
  WHERE CASE WHEN {taken} IS NULL THEN part > 0
    ELSE (low IS NULL OR {taken} > low) AND (high IS NULL OR {taken} <= high) END
)"""


def _chances(schema: Schema) -> str:
    """The totals are weighted by any costs. They choose the class, but a probability must be true."""
    source = "ranked"
    if schema.costs:
        cost = simple_case("label", enumerate(map(number_literal, schema.costs)), "    ")
        true_totals = f"SELECT {ROW}, label, winner, total / {cost} AS total FROM ranked"
        source = f"(\n    {_COSTS}    {true_totals}\n  ) AS true_totals"
    shares = "".join(
        f",\n    SUM(CASE label WHEN {at} THEN total ELSE 0 END) / SUM(total) AS p{at}"
        for at in range(len(schema.classes))
    )
    return f"chances AS (\n  SELECT {ROW}, MIN(winner) AS winner{shares}\n  FROM {source} GROUP BY {ROW}\n)"


def _result(classes: Sequence[str]) -> str:
    """A case to which no leaf gives any weight has no row in ``chances``, and its classes tie."""
    prediction = simple_case("COALESCE(chances.winner, 0)", enumerate(map(text_literal, classes)), "  ")
    seen: Counter[str] = Counter()
    columns = []
    for at, name in enumerate(classes):
        # Most databases do not tell "P(a)" from "P(A)".
        seen[name.lower()] += 1
        heading = f"P({name})" + (f" {seen[name.lower()]}" if seen[name.lower()] > 1 else "")
        columns.append(f"  COALESCE(chances.p{at}, 1e0 / {len(classes)}) AS {identifier(heading)},\n")
    return (
        f"\nSELECT\n  {prediction} AS prediction,\n{''.join(columns)}  numbered.*\n"
        f"FROM numbered LEFT JOIN chances ON chances.{ROW} = numbered.{ROW}\nORDER BY numbered.{ROW}\n"
    )
