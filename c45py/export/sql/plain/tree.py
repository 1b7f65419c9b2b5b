"""A tree as a plain query: one inner SELECT for the probabilities, and one round it that names the class."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from c45py.export.sql.plain import literals
from c45py.export.sql.plain.branches import SqlTree, reachable
from c45py.export.sql.plain.dialects import SqlDialect
from c45py.export.sql.plain.expressions import Choice, Expression, atom, bracketed, called, case, joined
from c45py.export.sql.plain.frame import check_size, excess_of_depth, expectations, refusal
from c45py.export.sql.plain.names import probability_headings
from c45py.export.sql.plain.sums import Summer
from c45py.export.sql.plain.verdict import first_probability, prediction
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
_ROOM_FOR_CASES = 100


class _TooDeep(Exception):
    """An expression passes the database's limits. The message says how."""


def plain_tree_sql(tree: Tree, dialect: SqlDialect) -> str:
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


def _check_outline(tree: Tree, dialect: SqlDialect) -> None:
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
    """The first class gets no sum of its own, but what the others leave. With two classes, that is half."""
    dialect = sql_tree.dialect
    votes = leaf_votes(sql_tree)
    headings = probability_headings(sql_tree.tree.schema.classes, dialect.names)
    first, *others = map(dialect.names.quote, headings)
    inner = []
    size = 0
    for heading, probability in zip(others, _probabilities(sql_tree, votes, shallow), strict=True):
        inner.append(_checked(probability, sql_tree).between("", f" AS {heading},").text(2))
        size += len(inner[-1])
        check_size(size, dialect, _SMALLER)
    columns = [f"cases.{heading}" for heading in others]
    outer = [
        prediction(sql_tree.tree.schema, columns, dialect).between("", " AS prediction,"),
        _checked(_segment(sql_tree, shallow), sql_tree).between("", " AS segment,"),
        first_probability(columns, dialect).between("", f" AS {first},"),
    ]
    lines = ["SELECT", *(expression.text(1) for expression in outer), "  cases.*", "FROM ("]
    if dialect.fence:
        lines.append(f"  {dialect.fence}  -- reads nothing, but has each sum worked out only once")
    lines += ["  SELECT", *inner, "    cases.*", "  FROM cases", ") cases"]
    return "\n".join(lines) + "\n"


def _checked(expression: Expression, sql_tree: SqlTree) -> Expression:
    if excess := excess_of_depth(expression.depth.plus(sql_tree.inner_depth), sql_tree.dialect):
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


def _probabilities(sql_tree: SqlTree, votes: LeafVotes, shallow: bool) -> Iterator[Expression]:
    """Of each class but the first."""
    labels = range(1, len(votes.by_class))
    summer = Summer(sql_tree, shallow)
    if votes.totals is None:
        yield from (summer.sum_of(votes.by_class[label]) for label in labels)
        return
    total = bracketed(summer.sum_of(votes.totals))
    if votes.may_be_nothing:
        total = called("NULLIF", total, "0")
    for label in labels:
        ratio = joined("/", [bracketed(summer.sum_of(votes.by_class[label])), total])
        if votes.may_be_nothing:
            even_share = literals.share(1 / len(votes.by_class), sql_tree.dialect)
            ratio = called("COALESCE", ratio, even_share)
        yield ratio
