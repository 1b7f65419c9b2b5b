"""Builds nested expressions, and keeps count of how deep they go, since each database has limits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from c45py.export.sql.syntax import LONGEST_CHAIN, comment

# Deeper lines are indented no further, so that the text grows only as the tree does.
_DEEPEST_INDENT = 20


class Depth(NamedTuple):
    """Three measures of an expression's nesting. `Limits` explains them."""

    levels: int = 0
    nested_cases: int = 0
    open_symbols: int = 0

    def plus(self, other: Depth) -> Depth:
        return Depth(*(mine + more for mine, more in zip(self, other, strict=True)))


# The symbols are those of SQLite's grammar: CASE, its subject, its earlier WHENs, and so on.
_AFTER_THEN = Depth(levels=1, nested_cases=1, open_symbols=6)
_AFTER_ELSE = Depth(levels=1, nested_cases=1, open_symbols=4)
_AFTER_OPERATOR = Depth(open_symbols=2)
_IN_BRACKETS = Depth(open_symbols=1)


class Line(NamedTuple):
    indent: int
    code: str
    remark: str = ""


class Expression(NamedTuple):
    lines: list[Line]
    depth: Depth = Depth()

    def text(self, indent: int) -> str:
        return "\n".join(
            "  " * min(indent + line.indent, _DEEPEST_INDENT) + line.code + _remark(line.remark)
            for line in self.lines
        )

    def between(self, before: str, after: str) -> Expression:
        """The same, with code added to its first line and its last."""
        lines = self.lines.copy()
        lines[0] = lines[0]._replace(code=before + lines[0].code)
        lines[-1] = lines[-1]._replace(code=lines[-1].code + after)
        return Expression(lines, self.depth)


class Choice(NamedTuple):
    """One WHEN of a CASE. With no condition, it is the ELSE."""

    condition: str | None
    result: Expression
    remark: str = ""


def atom(code: str, remark: str = "") -> Expression:
    return Expression([Line(0, code, remark)])


def short_case(condition: str, then: str, otherwise: str, remark: str = "") -> Expression:
    """A CASE of one line."""
    return Expression(
        [Line(0, f"CASE WHEN {condition} THEN {then} ELSE {otherwise} END", remark)], _AFTER_THEN
    )


def case(choices: Sequence[Choice], subject: str = "") -> Expression:
    """A CASE with a line or more for each choice. If there is only an ELSE, that is the result."""
    if choices[0].condition is None:
        return choices[0].result
    lines = [Line(0, f"CASE {subject}".rstrip())]
    depths = []
    for condition, result, remark in choices:
        opening = "ELSE" if condition is None else f"WHEN {condition} THEN"
        depths.append(result.depth.plus(_AFTER_ELSE if condition is None else _AFTER_THEN))
        if len(result.lines) == 1:
            remarks = filter(None, [remark, result.lines[0].remark])
            lines.append(Line(1, f"{opening} {result.lines[0].code}", " -> ".join(remarks)))
        else:
            lines += [Line(1, opening, remark), *_indented(result.lines, 2)]
    return Expression([*lines, Line(0, "END")], deepest(depths))


def called(function: str, first: Expression, second: str) -> Expression:
    """NULLIF or COALESCE, each of which is short for a CASE."""
    return Expression(first.between(f"{function}(", f", {second})").lines, first.depth.plus(_AFTER_ELSE))


def bracketed(inner: Expression) -> Expression:
    depth = inner.depth.plus(_IN_BRACKETS)
    if len(inner.lines) == 1:
        return Expression(inner.between("(", ")").lines, depth)
    return Expression([Line(0, "("), *_indented(inner.lines, 1), Line(0, ")")], depth)


def joined(operator: str, terms: Sequence[Expression]) -> Expression:
    """The terms, with `operator` at the start of each but the first. The first is the cheapest to nest."""
    while len(terms) > LONGEST_CHAIN:
        starts = range(0, len(terms), LONGEST_CHAIN)
        terms = [bracketed(joined(operator, terms[at : at + LONGEST_CHAIN])) for at in starts]
    lines = terms[0].lines.copy()
    depths = [terms[0].depth.plus(Depth(levels=len(terms) - 1))]
    for at, term in enumerate(terms[1:], 1):
        lines += term.between(f"{operator} ", "").lines
        depths.append(term.depth.plus(_AFTER_OPERATOR).plus(Depth(levels=len(terms) - at)))
    return Expression(lines, deepest(depths))


def deepest(depths: Sequence[Depth]) -> Depth:
    return Depth(*map(max, zip(*depths, strict=True)))


def _indented(lines: list[Line], steps: int) -> list[Line]:
    return [Line(indent + steps, code, remark) for indent, code, remark in lines]


def _remark(text: str) -> str:
    return f"  {comment(text)}" if text else ""
