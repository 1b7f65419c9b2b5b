"""The branches of some trees, in one table. While rules are being made, a condition is a row of it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from c45py.engine.layout import DISCRETE, LEAF, SUBSET
from c45py.rules.engine.layout import CONDITION, PackedRules
from c45py.rules.rule_list import CodedCondition, CodedRule, can_fire
from c45py.tree.tree import Tree


class Candidate(NamedTuple):
    """A `CodedRule` whose conditions are rows of `Branches`. Most are never selected, or named."""

    number: int
    conditions: tuple[int, ...]
    label: int
    error: float


class Branches:
    """A row for each node of each tree, with the condition that leads to it. A root's has the kind `LEAF`."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        sizes = [len(tree) for tree in trees]
        self.roots = np.cumsum([0, *sizes[:-1]])
        nodes = np.concatenate([tree.nodes for tree in trees])
        self.subsets = np.concatenate([tree.subsets for tree in trees])
        nodes["first_branch"] += np.repeat(self.roots, sizes)
        nodes["subset"] += np.repeat(np.cumsum([0, *(len(tree.subsets) for tree in trees[:-1])]), sizes)
        self.labels = np.ascontiguousarray(nodes["label"])

        counts = nodes["n_branches"]
        parents = np.repeat(np.arange(len(nodes)), counts)
        tests = nodes[parents]
        branches = np.arange(len(parents)) - np.repeat(np.cumsum(counts) - counts, counts)
        rows = tests["first_branch"] + branches
        self.parents = np.full(len(nodes), -1, np.int32)
        self.parents[rows] = parents
        self.conditions = np.zeros(len(nodes), CONDITION)
        for field in ("kind", "attribute", "subset", "threshold"):
            self.conditions[field][rows] = tests[field]
        self.conditions["branch"][rows] = branches
        self.conditions["n_values"][rows] = trees[0].arity[tests["attribute"]]
        self._n_branches = counts
        self._named: dict[int, CodedCondition] = {}

    @property
    def tested_attributes(self) -> set[int]:
        return set(self.conditions["attribute"][self.conditions["kind"] != LEAF].tolist())

    def likeness(self) -> list[int]:
        """A number for each row, which is the same for conditions that Release 8 takes for duplicates.

        It overlooks the branch of a continuous or subset test, and compares subset tests by identity.
        """
        kinds = self.conditions["kind"].astype(np.int64)
        detail = np.select(
            [kinds == DISCRETE, kinds == SUBSET],
            [self.conditions["branch"], self.parents],
            self.conditions["threshold"].view(np.uint32),
        )
        keys: list[int] = (
            kinds << 60 | self.conditions["attribute"].astype(np.int64) << 32 | detail
        ).tolist()
        return keys

    def condition(self, row: int) -> CodedCondition:
        if row not in self._named:
            kind, attribute, branch, start, n_values, threshold = self.conditions[row].item()
            groups = tuple(self.subsets[start : start + n_values].tolist()) if kind == SUBSET else ()
            n_branches = int(self._n_branches[self.parents[row]])
            self._named[row] = CodedCondition(kind, attribute, branch, n_branches, threshold, groups)
        return self._named[row]

    def rule(self, candidate: Candidate) -> CodedRule:
        number, rows, label, error = candidate
        return CodedRule(number, tuple(map(self.condition, rows)), label, error)

    def pack(self, candidates: Sequence[Candidate]) -> PackedRules:
        rows = np.fromiter(chain.from_iterable(each.conditions for each in candidates), np.intp)
        starts = np.cumsum([0, *(len(each.conditions) for each in candidates)], dtype=np.int32)
        fires = np.array([can_fire(each.error) for each in candidates], bool)
        return PackedRules(self.conditions[rows], self.subsets, starts, fires)
