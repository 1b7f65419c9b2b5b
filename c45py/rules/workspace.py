"""The training cases and the trees, prepared once for every step of making rules."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from c45py.data.schema import Attribute
from c45py.data.sparse import as_dense
from c45py.data.table import Floats, Integers, Table
from c45py.engine.layout import SUBSET
from c45py.rules.branches import Branches
from c45py.rules.engine.case_index import CaseIndex
from c45py.rules.engine.layout import Conditions
from c45py.rules.engine.logarithms import Logarithms
from c45py.rules.options import RuleOptions
from c45py.rules.weights import repeat_by_cost
from c45py.threads import run_pieces, thread_count
from c45py.tree.tree import Tree

Progress = Callable[[str, float], None]
# Below this many cases, starting threads takes longer than they save.
_FEWEST_CASES_FOR_THREADS = 1000


class Workspace:
    def __init__(
        self,
        cases: Table,
        trees: Sequence[Tree],
        options: RuleOptions,
        jobs: int | None,
        progress: Progress | None = None,
    ) -> None:
        """Each case counts once, or as often as its class costs.

        `trees` are unpruned, and have the cases' attributes and classes.
        """
        self.real_cases = cases
        cases = repeat_by_cost(cases)
        self.schema, self.trees, self.options = cases.schema, trees, options
        self.progress = progress or (lambda activity, fraction: None)
        self.threads = thread_count(jobs) if len(cases) >= _FEWEST_CASES_FOR_THREADS else 1
        self.classes = np.ascontiguousarray(cases.classes, np.int32)
        self.class_counts = np.bincount(self.classes, minlength=len(self.schema.classes))
        self.branches = Branches(trees)
        self.logarithms = Logarithms(max(len(cases), len(self.branches.parents)) + 1)
        self.index = CaseIndex(as_dense(cases.values, "as making rules needs"))
        self._attribute_bits = self._sort_columns()
        with np.errstate(all="ignore"):  # A tiny redundancy makes every rule infinitely dear.
            self._naming_bits = _entropy(self._attribute_bits) / np.float32(options.redundancy)

    def condition_bits(self, conditions: Conditions) -> Floats:
        """What it takes to write each condition down: which attribute, and which of its outcomes."""
        subset_bits = conditions["n_values"].astype(np.float32)
        outcome_bits = np.where(
            conditions["kind"] == SUBSET, subset_bits, self._attribute_bits[conditions["attribute"]]
        )
        bits: Floats = self._naming_bits + outcome_bits
        return bits

    def _sort_columns(self) -> Floats:
        """Index the tested attributes. Returns the bits for one outcome of each attribute, tested or not."""
        attributes, tested = self.schema.attributes, self.branches.tested_attributes
        bits = np.zeros(len(attributes), np.float32)

        def sort(position: int, _: int) -> None:
            if attributes[position].kind != "ignored":
                counts = self.index.sort_column(position, keep=position in tested)
                bits[position] = self._outcome_bits(attributes[position], counts)

        run_pieces(sort, len(attributes), self.threads)
        return bits

    def _outcome_bits(self, attribute: Attribute, counts: Integers) -> np.float32:
        lg, n_cases = self.logarithms, self.index.n_cases
        if attribute.kind == "continuous":
            distinct = len(counts) + int(counts.sum() < n_cases)
            return np.float32(1 + lg[distinct] / 2 if distinct > 1 else 0)
        bits = np.float32(0)
        for count in counts.tolist():
            bits = np.float32(float(bits) + count / n_cases * float(np.float32(lg[n_cases] - lg[count])))
        return bits


def _entropy(weights: Floats) -> np.float32:
    """Rounded after each step, as Release 8 does."""
    entropy = np.float32(0)
    for share in (weights[weights > 0] / np.cumsum(weights)[-1:]).tolist():
        entropy = np.float32(float(entropy) - share * math.log(share) / math.log(2))
    return entropy
