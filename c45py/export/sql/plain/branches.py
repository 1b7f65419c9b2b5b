"""A tree's tests as conditions in SQL, with the share of a case that each branch gets."""

from __future__ import annotations

from functools import cached_property

from c45py.engine.layout import CONTINUOUS
from c45py.export.sql.plain import literals
from c45py.export.sql.plain.columns import NEVER, NamesColumn, SqlColumn, tested_columns
from c45py.export.sql.plain.dialects import SqlDialect
from c45py.export.sql.plain.expressions import Choice, Depth, Expression, atom, case, deepest, short_case
from c45py.export.sql.plain.frame import remark_on
from c45py.export.sql.soft import Slope, sharing
from c45py.tree.requirements import Requirement, RoundedWording, branch_requirements
from c45py.tree.tree import Tree

_SOFT_FORMULA = Depth(levels=6, nested_cases=1, open_symbols=10)


class SqlTest:
    """One test of a tree. Its lists have an entry for each branch."""

    def __init__(
        self, tree: Tree, index: int, requirements: list[Requirement], column: SqlColumn, remarks: list[str]
    ) -> None:
        record = tree.nodes[index]
        first = int(record["first_branch"])
        self.nodes = range(first, first + len(requirements))
        self.column = column
        self.remarks = remarks
        self.conditions = [column.meets(requirement) for requirement in requirements]
        """Under a hard threshold."""
        items = float(record["items"])
        self.shares = [float(tree.nodes["items"][node]) / items if items else 0.0 for node in self.nodes]
        """What each branch gets of a case whose value is unknown."""
        self._requirements = requirements
        self._sharing = sharing(record) if record["kind"] == CONTINUOUS else None
        self.is_soft = bool(record["lower"] != record["upper"])

    def passes_by(self, branch: int) -> str:
        """Whether the value is known, and sends nothing down `branch`."""
        if self._sharing is not None:
            return (
                self.column.at_most(self._sharing.start) if branch else self.column.above(self._sharing.end)
            )
        assert isinstance(self.column, NamesColumn)
        others = [requirement for at, requirement in enumerate(self._requirements) if at != branch]
        return self.column.among(sorted(value for other in others for value in other.values or ()))

    def weight(self, branch: int, dialect: SqlDialect) -> Expression:
        """What `branch` gets of a case that does not pass it by."""
        share = literals.share(self.shares[branch], dialect)
        remark = self.remarks[branch]
        if self.is_soft:
            return self._soft_weight(branch, share, dialect)
        if isinstance(self.column, NamesColumn):
            return short_case(self.conditions[branch], "1", share, remark)
        return short_case(self.column.is_unknown(), share, "1", remark)

    def _soft_weight(self, branch: int, share: str, dialect: SqlDialect) -> Expression:
        assert self._sharing is not None
        choices = [
            Choice(self.column.is_unknown(), atom(share)),
            Choice(self.column.at_most(self._sharing.start), atom(str(1 - branch))),
        ]
        for slope in self._sharing.slopes:
            choices.append(Choice(self.column.at_most(slope.last), self._along(slope, branch, dialect)))
        return case([*choices, Choice(None, atom(str(branch)), self.remarks[branch])])

    def _along(self, slope: Slope, branch: int, dialect: SqlDialect) -> Expression:
        origin = literals.exact(slope.origin, dialect)
        span = literals.exact(slope.span, dialect)
        start = f"{1 - slope.base:g} +" if branch else f"{slope.base:g} -"
        return atom(f"{start} 0.5 * ({self.column.as_float32()} - {origin}) / {span}")


class SqlTree:
    """A tree's tests, by the index of their nodes."""

    def __init__(self, tree: Tree, dialect: SqlDialect) -> None:
        self.tree = tree
        self.dialect = dialect
        indices = tree.nodes["n_branches"].nonzero()[0].tolist()
        self._requirements = {index: branch_requirements(tree, index) for index in indices}
        everything = [requirement for branches in self._requirements.values() for requirement in branches]
        self.columns = tested_columns(tree.schema, everything, dialect)

    @cached_property
    def inner_depth(self) -> Depth:
        """The most that a comparison, or a soft threshold's formula, adds to an expression's depth."""
        of_columns = deepest([Depth(), *(column.own_depth() for column in self.columns.values())])
        return of_columns.plus(_SOFT_FORMULA) if self.tree.is_soft else of_columns

    @cached_property
    def tests(self) -> dict[int, SqlTest]:
        wording = RoundedWording.of_tree(self.tree)
        tests = {}
        for index, requirements in self._requirements.items():
            position = requirements[0].column
            remarks = [remark_on(requirement, wording) for requirement in requirements]
            lower, upper = self.tree.nodes[index][["lower", "upper"]].item()
            if lower != upper:
                remarks = [f"{remark}, {wording.soft_bounds(position, lower, upper)}" for remark in remarks]
            tests[index] = SqlTest(self.tree, index, requirements, self.columns[position], remarks)
        return tests


def reachable(choices: list[Choice]) -> list[Choice]:
    """Without the choices of empty groups, which no value meets."""
    return [choice for choice in choices if choice.condition != NEVER]
