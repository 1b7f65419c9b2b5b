"""A tree as a plain query: one inner SELECT for the probabilities, and one round it that names the class."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from c45py.export.sql.plain import literals
from c45py.export.sql.plain.branches import SqlTree, reachable
from c45py.export.sql.plain.dialects import Dialect
from c45py.export.sql.plain.expressions import Choice, Expression, atom, bracketed, case, joined
from c45py.export.sql.plain.frame import check_size, excess_of_depth, expectations, refusal
from c45py.export.sql.plain.names import probability_headings
from c45py.export.sql.plain.sums import Summer
from c45py.export.sql.plain.votes import LeafVotes, leaf_votes
from c45py.phrases import parameter
from c45py.tree.segments import heaviest_branches, segment_classes, segment_numbers
from c45py.tree.tree import Tree

_GUIDE = """\
-- It gives each row of the table cases a prediction, a segment and each class's probability.
-- The segment is the number of a leaf. There, an unknown value takes the branch that most cases took.
-- A probability is the sum of share * subtree for each branch. A known value gives its branch a share of 1,
-- and an unknown one is shared among the branches as the training cases were.
"""
_SMALLER = "Learn a smaller tree with " + parameter("max_leaves")
# Each class counts this much less than the one before, so that rounding leaves a tie with the first.
_TILT = 1e-10
_MOST_ARGUMENTS = 100  # SQLite's MAX takes 127.
_ROOM_FOR_CASES = 100


class _TooDeep(Exception):
    """An expression passes the database's limits. The message says how."""


def plain_tree_sql(tree: Tree, dialect: Dialect) -> str:
    """A query that answers as `probabilities`, `predictions` and `segment_of` do."""
    _check_outline(tree, dialect)
    sql_tree = SqlTree(tree, dialect)
    try:
        query = _query(sql_tree, shallow=False)
    except _TooDeep:
        try:
            query = _query(sql_tree, shallow=True)
        except _TooDeep as excess:
            raise refusal("deep", str(excess), dialect, _SMALLER) from None
    text = _GUIDE + expectations(sql_tree.columns.values(), dialect) + query
    check_size(len(text.encode()), dialect, _SMALLER)
    return text


def _check_outline(tree: Tree, dialect: Dialect) -> None:
    """Refuse at once what no way of writing could fit."""
    n_classes = len(tree.schema.classes)
    most_classes = dialect.limits.columns - _ROOM_FOR_CASES
    if n_classes > most_classes:
        reason = f"it needs a column for each of {n_classes:,} classes, and the limit is {most_classes:,}"
        raise refusal("wide", reason, dialect, "Learn fewer classes", portable_helps=False)
    # No branch is written in fewer bytes than this.
    check_size(len(tree) * len("WHEN cases.x = 1 THEN 1"), dialect, _SMALLER)
    depths = np.zeros(len(tree), np.int32)
    for index in tree.nodes["n_branches"].nonzero()[0].tolist():
        first, count = tree.nodes[index][["first_branch", "n_branches"]].item()
        depths[first : first + count] = depths[index] + 1
    if depths[-1] > dialect.limits.levels:
        reason = f"it has {depths[-1]:,} tests on one path, and the limit is {dialect.limits.levels:,} levels"
        raise refusal("deep", reason, dialect, _SMALLER)


def _query(sql_tree: SqlTree, shallow: bool) -> str:
    dialect = sql_tree.dialect
    schema = sql_tree.tree.schema
    votes = leaf_votes(sql_tree)
    headings = [dialect.names.quote(name) for name in probability_headings(schema.classes, dialect.names)]
    columns = [f"cases.{heading}" for heading in headings]
    outer = [
        _prediction(sql_tree, columns, votes).between("", " AS prediction,"),
        _checked(_segment(sql_tree, shallow), dialect).between("", " AS segment,"),
    ]
    summed = range(len(headings))
    if len(headings) == 2:
        outer.append(atom(f"ABS(1 - {columns[1]}) AS {headings[0]},"))
        summed = summed[1:]
    inner = []
    size = 0
    for label, probability in zip(summed, _probabilities(sql_tree, votes, summed, shallow), strict=True):
        inner.append(_checked(probability, dialect).between("", f" AS {headings[label]},").text(2))
        size += len(inner[-1])
        check_size(size, dialect, _SMALLER)
    fence = [f"  {dialect.fence}  -- sorts nothing, but has each probability worked out only once"]
    lines = [
        *("SELECT", *(expression.text(1) for expression in outer), "  cases.*"),
        *("FROM (", "  SELECT", *inner, "    cases.*", "  FROM cases"),
        *(fence if dialect.fence else []),
        ") cases\n",
    ]
    return "\n".join(lines)


def _checked(expression: Expression, dialect: Dialect) -> Expression:
    if excess := excess_of_depth(expression.depth, dialect):
        raise _TooDeep(excess)
    return expression


def _segment(sql_tree: SqlTree, shallow: bool) -> Expression:
    """The tree as nested CASEs. If `shallow`, a CASE that follows ELSE carries on the one above it."""
    tree = sql_tree.tree
    heaviest = heaviest_branches(tree).tolist()
    labels = segment_classes(tree).tolist()
    choices: dict[int, list[Choice]] = {
        node: [Choice(None, atom(str(number), tree.schema.classes[labels[number - 1]]))]
        for node, number in enumerate(segment_numbers(tree).tolist())
        if number
    }
    for index, test in reversed(sql_tree.tests.items()):
        below = [choices.pop(node) for node in test.nodes]
        last = heaviest[index]
        others = [
            Choice(test.conditions[branch], case(below[branch]), test.remarks[branch])
            for branch in range(len(below))
            if branch != last
        ]
        is_merged = shallow and len(below[last]) > 1
        ending = (
            below[last]
            if is_merged
            else [Choice(None, case(below[last]), f"{test.remarks[last]}, or unknown")]
        )
        choices[index] = reachable(others) + ending
    return case(choices[0])


def _probabilities(sql_tree: SqlTree, votes: LeafVotes, labels: range, shallow: bool) -> Iterator[Expression]:
    summer = Summer(sql_tree, shallow)
    if votes.totals is None:
        yield from (summer.sum_of(votes.by_class[label]) for label in labels)
        return
    total = bracketed(summer.sum_of(votes.totals))
    if votes.may_be_nothing:
        total = total.between("NULLIF(", ", 0)")
    for label in labels:
        ratio = joined("/", [bracketed(summer.sum_of(votes.by_class[label])), total])
        if votes.may_be_nothing:
            even_share = literals.share(1 / len(votes.by_class), sql_tree.dialect)
            ratio = ratio.between("COALESCE(", f", {even_share})")
        yield ratio


def _prediction(sql_tree: SqlTree, columns: list[str], votes: LeafVotes) -> Expression:
    """The class with the highest probability times cost, and the first on a tie."""
    dialect = sql_tree.dialect
    schema = sql_tree.tree.schema
    names = [atom(literals.text(name, dialect)) for name in schema.classes]
    costs = np.array(schema.costs or [1.0] * len(names))
    remark = (
        f"a miss costs {', '.join(f'{cost:g}' for cost in costs)}, class by class" if schema.costs else ""
    )
    if votes.totals is not None:
        costs *= 1 - _TILT * np.arange(len(names))
    if len(names) == 2:
        cutoff = literals.share(costs[0] / costs.sum(), dialect)
        return case([Choice(f"{columns[1]} > {cutoff}", names[1], remark), Choice(None, names[0])])
    scores = columns
    if schema.costs:
        scores = [
            f"{column} * {literals.share(cost, dialect)}" for column, cost in zip(columns, costs, strict=True)
        ]
    choices = [Choice(score, name) for score, name in zip(scores[:-1], names, strict=False)]
    return case([*choices, Choice(None, names[-1], remark)], subject=_greatest(scores, dialect))


def _greatest(scores: Sequence[str], dialect: Dialect) -> str:
    if dialect.greatest == "VALUES":
        rows = ", ".join(f"({score})" for score in scores)
        return f"(SELECT MAX(score) FROM (VALUES {rows}) AS scores (score))"
    if len(scores) == 1:
        return scores[0]
    if len(scores) > _MOST_ARGUMENTS:
        starts = range(0, len(scores), _MOST_ARGUMENTS)
        scores = [_greatest(scores[at : at + _MOST_ARGUMENTS], dialect) for at in starts]
    return f"{dialect.greatest}({', '.join(scores)})"
