"""What a tree gives a case, as the sum over each test's branches of share × subtree.

A branch that the case passes by is not worked out, so a case with no unknown value costs one path.
Each subtree is written once, so the text grows as the tree does.
"""

from __future__ import annotations

from collections.abc import Mapping

from c45py.export.sql.plain import literals
from c45py.export.sql.plain.branches import SqlTest, SqlTree, reachable
from c45py.export.sql.plain.columns import NamesColumn
from c45py.export.sql.plain.expressions import Choice, Expression, atom, bracketed, case, joined, short_case

Subtree = float | Expression
"""A subtree whose leaves all give the same is that number."""


class Summer:
    """Writes sums over one tree.

    A `shallow` sum always works out the deepest branch of a test. That is slower, but needs no CASE round it.
    """

    def __init__(self, sql_tree: SqlTree, shallow: bool) -> None:
        self._tests = sql_tree.tests
        self._dialect = sql_tree.dialect
        self._shallow = shallow
        self._parents = {node: index for index, test in self._tests.items() for node in test.nodes}

    def sum_of(self, leaf_values: Mapping[int, float]) -> Expression:
        """Leaves that are not in `leaf_values` give 0, and cost nothing."""
        subtrees: dict[int, Subtree] = dict(leaf_values)
        # Breadth first, each test comes before its branches.
        for index in sorted(self._tests_above(leaf_values), reverse=True):
            test = self._tests[index]
            subtrees[index] = self._at_test(test, [subtrees.pop(node, 0.0) for node in test.nodes])
        return self._written(subtrees.get(0, 0.0))

    def _tests_above(self, leaves: Mapping[int, float]) -> set[int]:
        found: set[int] = set()
        for node in leaves:
            while node in self._parents and self._parents[node] not in found:
                node = self._parents[node]
                found.add(node)
        return found

    def _at_test(self, test: SqlTest, subtrees: list[Subtree]) -> Subtree:
        first = subtrees[0]
        if isinstance(first, float) and _all_the_same(test, subtrees):
            return first
        if test.is_soft:
            summed = [branch for branch, subtree in enumerate(subtrees) if subtree != 0]
            return self._sum(test, subtrees, summed, [])
        summed = [branch for branch, subtree in enumerate(subtrees) if isinstance(subtree, Expression)]
        if self._is_shorter_twice(test, subtrees):
            return self._twice(test, subtrees)
        if len(summed) == 1 and not self._shallow and not isinstance(test.column, NamesColumn):
            return self._beside_a_number(test, subtrees, summed[0])
        numbers = [0.0 if isinstance(subtree, Expression) else subtree for subtree in subtrees]
        return self._sum(test, subtrees, summed, [self._lookup(test, numbers)] if any(numbers) else [])

    def _sum(
        self, test: SqlTest, subtrees: list[Subtree], summed: list[int], lookups: list[Expression]
    ) -> Subtree:
        terms = lookups.copy()
        if self._shallow and summed:
            deepest = max(summed, key=lambda branch: self._written(subtrees[branch]).depth[::-1])
            terms.insert(0, self._open_term(test, deepest, subtrees[deepest]))
            summed = [branch for branch in summed if branch != deepest]
        terms += [self._guarded_term(test, branch, subtrees[branch]) for branch in summed]
        return joined("+", terms) if terms else 0.0

    def _lookup(self, test: SqlTest, numbers: list[float]) -> Expression:
        """The part of the sum that comes from branches with one number each."""
        average = sum(share * number for share, number in zip(test.shares, numbers, strict=True))
        unknown = self._written(average)
        choices = [
            Choice(condition, self._written(number), remark)
            for condition, number, remark in zip(test.conditions, numbers, test.remarks, strict=True)
        ]
        if isinstance(test.column, NamesColumn):
            return case([*reachable(choices), Choice(None, unknown, "unknown")])
        at_most, above = choices
        return case([Choice(test.column.is_unknown(), unknown), at_most, above._replace(condition=None)])

    def _beside_a_number(self, test: SqlTest, subtrees: list[Subtree], branch: int) -> Expression:
        """A threshold with a number on one side needs only one comparison."""
        other = 1 - branch
        number = subtrees[other]
        assert isinstance(number, float)
        terms = [self._product(test, branch, subtrees[branch])]
        if number:
            part = literals.share(test.shares[other] * number, self._dialect)
            terms.append(short_case(test.column.is_unknown(), part, "0"))
        known = Choice(test.conditions[other], self._written(number), test.remarks[other])
        return case(reachable([known, Choice(None, joined("+", terms))]))

    def _product(self, test: SqlTest, branch: int, subtree: Subtree) -> Expression:
        return joined("*", [test.weight(branch, self._dialect), self._factor(subtree)])

    def _guarded_term(self, test: SqlTest, branch: int, subtree: Subtree) -> Expression:
        product = self._product(test, branch, subtree)
        return case(reachable([Choice(test.passes_by(branch), atom("0")), Choice(None, product)]))

    def _open_term(self, test: SqlTest, branch: int, subtree: Subtree) -> Expression:
        choices = [
            Choice(test.passes_by(branch), atom("0")),
            Choice(None, test.weight(branch, self._dialect)),
        ]
        return joined("*", [self._factor(subtree), case(reachable(choices))])

    def _is_shorter_twice(self, test: SqlTest, subtrees: list[Subtree]) -> bool:
        """Each term of a sum lists all of a discrete test's values. Many of them outweigh its subtree."""
        inner = [subtree for subtree in subtrees if isinstance(subtree, Expression)]
        if self._shallow or len(inner) < 2 or not isinstance(test.column, NamesColumn):
            return False
        repeated_values = (len(inner) - 1) * sum(map(len, test.conditions))
        return repeated_values > sum(len(line.code) for subtree in inner for line in subtree.lines)

    def _twice(self, test: SqlTest, subtrees: list[Subtree]) -> Expression:
        """Each subtree once for its own values, and once for an unknown value."""
        choices = [
            Choice(condition, self._written(subtree), remark)
            for condition, subtree, remark in zip(test.conditions, subtrees, test.remarks, strict=True)
        ]
        shared = list(zip(test.shares, subtrees, strict=True))
        terms = [self._written(sum(share * each for share, each in shared if isinstance(each, float)))]
        for share, subtree in shared:
            if isinstance(subtree, Expression):
                terms.append(joined("*", [self._written(share), bracketed(subtree)]))
        return case([*reachable(choices), Choice(None, joined("+", terms), "unknown")])

    def _factor(self, subtree: Subtree) -> Expression:
        return bracketed(subtree) if isinstance(subtree, Expression) else self._written(subtree)

    def _written(self, subtree: Subtree) -> Expression:
        return subtree if isinstance(subtree, Expression) else atom(literals.share(subtree, self._dialect))


def _all_the_same(test: SqlTest, subtrees: list[Subtree]) -> bool:
    """Whether the branches give one number, and so does an unknown value."""
    shares_add_up = abs(sum(test.shares) - 1) < 1e-9
    return shares_add_up and all(subtree == subtrees[0] for subtree in subtrees)
