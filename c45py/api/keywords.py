"""Shows the learners' options to type checkers, to editors and to `help`.

A type checker cannot read the declarations in `Options` and `RuleOptions`, so their names and types are
repeated here. A test holds the two together.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import fields
from typing import Any, Literal, TypedDict, TypeVar

from c45py.learn.options import Options
from c45py.rules.options import RuleOptions

Function = TypeVar("Function", bound=Callable[..., Any])


class _GrowingKeywords(TypedDict, total=False):
    gain: bool
    subsets: bool
    min_cases: int | None
    credal: bool
    credal_s: float
    all_cuts: bool
    keep_min_cases: bool


class ChainKeywords(_GrowingKeywords, total=False):
    """The options of an ensemble's trees."""

    confidence: float


class UnprunedTreeKeywords(_GrowingKeywords, total=False):
    """The options of the trees that rules are made from."""

    trials: int | None
    window: int | None
    increment: int | None
    textbook: bool
    gain_ratio: bool
    midpoints: bool
    seed: int
    max_leaves: int | Literal["auto"] | None
    max_depth: int | None


class TreeKeywords(UnprunedTreeKeywords, total=False):
    """The options of a tree."""

    confidence: float
    prune: bool
    soft_thresholds: bool


class TreeOrRuleKeywords(TreeKeywords, total=False):
    """The options of a tree, and those that only rules have."""

    redundancy: float
    significance: float | None
    annealing: bool


def lists_options(keywords: type) -> Callable[[Function], Function]:
    """Decorate a function, so that the signature that `help` shows has each option in place of its ``**``."""
    declared = {field.name: field for kind in (RuleOptions, Options) for field in fields(kind)}
    options = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=field.default, annotation=field.type)
        for name, field in declared.items()
        if name in keywords.__annotations__
    ]

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        named = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
        function.__signature__ = signature.replace(parameters=[*named, *options])  # type: ignore[attr-defined]
        return function

    return decorate
