"""A fitted tree: flat arrays and the schema that names them."""

from __future__ import annotations

from typing import Any

import numpy as np

from c45py.data.schema import Schema
from c45py.data.sparse import Values
from c45py.data.table import Floats, Integers
from c45py.engine.classify import Classifier
from c45py.engine.layout import IGNORED, Arrays
from c45py.errors import InputError
from c45py.threads import run_pieces, thread_count

_CASES_PER_PIECE = 1 << 14


def arities(schema: Schema) -> Integers:
    """The schema as the engine sees it."""
    return np.array([IGNORED if a.kind == "ignored" else len(a.values) for a in schema.attributes], np.int32)


class Tree:
    """An immutable tree. Arrays that are not a sound tree for `schema` raise `InputError`."""

    def __init__(
        self,
        schema: Schema,
        arrays: Arrays,
        arity: Integers | None = None,
        weighted: bool = False,
        training_counts: tuple[int, ...] = (),
    ) -> None:
        """`arity` is ``arities(schema)``, for callers that make many trees on one schema."""
        self.schema = schema
        self.weighted = weighted
        """Whether it is known to count weights of cases or classes, and not cases. Costs do not make it so,
        since they can be taken out again. No file records it."""
        self.training_counts = training_counts
        """With weights or costs, how many training cases each class had. No file records these either."""
        self.arity = arities(schema) if arity is None else arity
        self.arrays = Arrays(arrays.nodes.copy(), arrays.class_weights.copy(), arrays.subsets.copy())
        for part in self.arrays:
            part.flags.writeable = False
        self.nodes, self.class_weights, self.subsets = self.arrays
        try:
            self._classifier = Classifier(self.arrays, self.arity, len(schema.classes))
        except ValueError as fault:
            raise InputError(
                f"the tree is damaged or has another schema: {fault}", "Grow it again."
            ) from None

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def is_soft(self) -> bool:
        """Whether any threshold is soft, so that a value near it takes both branches."""
        return bool((self.nodes["lower"] != self.nodes["upper"]).any())

    def __reduce__(self) -> tuple[Any, ...]:
        return Tree, (self.schema, self.arrays, self.arity, self.weighted, self.training_counts)

    def classify(self, values: Values, jobs: int | None = 1, start: int = 0) -> Integers:
        """Each row's class under hard thresholds, by the subtree at node `start`."""
        classes = np.empty(len(values), np.int32)
        self._in_pieces(
            lambda part: self._classifier.classify(values[part], classes[part], start), values, jobs
        )
        return classes

    def leaves(self, values: Values, fallbacks: Integers, jobs: int | None = 1) -> Integers:
        """Each row's leaf under hard thresholds. `fallbacks` has each test's branch for an unknown value."""
        leaves = np.empty(len(values), np.int32)
        self._in_pieces(
            lambda part: self._classifier.find_leaves(values[part], fallbacks, leaves[part]), values, jobs
        )
        return leaves

    def class_sums(
        self, values: Values, soft: bool = True, jobs: int | None = 1, tail: Floats | None = None
    ) -> Floats:
        """The weight that each row gives each class: about 1 in all.

        Sparse `values` may hold only the first attributes. `tail` then holds the others.
        """
        sums = np.empty((len(values), len(self.schema.classes)), np.float32)

        def add_up(part: slice) -> None:
            self._classifier.class_sums(values[part], None if tail is None else tail[part], sums[part], soft)

        self._in_pieces(add_up, values, jobs)
        return sums

    @staticmethod
    def _in_pieces(work: Any, values: Values, jobs: int | None) -> None:
        if len(values) <= _CASES_PER_PIECE:
            work(slice(None))
            return
        parts = [slice(at, at + _CASES_PER_PIECE) for at in range(0, len(values), _CASES_PER_PIECE)]
        run_pieces(lambda piece, _: work(parts[piece]), len(parts), thread_count(jobs))
