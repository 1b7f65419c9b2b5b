"""From a tree's leaves to the rules from which some will be selected."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from c45py.data.table import Floats, Integers
from c45py.rules.branches import Candidate
from c45py.rules.engine.leaf_pruner import LeafPruner, leaves_in_order
from c45py.rules.trace import RuleTrace
from c45py.rules.workspace import Workspace
from c45py.threads import run_pieces

if TYPE_CHECKING:
    from c45py.rules.engine.leaf_pruner import Pruned, Round

# A piece is short enough for Ctrl-C, and a batch is small enough that its trace may wait in memory.
_MOST_LEAVES_PER_PIECE = 256
_WORDS_PER_PIECE = 1 << 28
_PIECES_PER_THREAD_IN_BATCH = 32


class Pool:
    """Candidate rules, numbered as they are added. A duplicate only raises its twin's error."""

    def __init__(self, work: Workspace, trace: RuleTrace) -> None:
        self.rules: list[Candidate] = []
        self._likeness = work.branches.likeness()
        self._places: dict[tuple[int, ...], int] = {}
        self._trace = trace

    def add(self, conditions: tuple[int, ...], label: int, error: float) -> None:
        key = label, *map(self._likeness.__getitem__, conditions)
        place = self._places.setdefault(key, len(self.rules))
        if place == len(self.rules):
            self.rules.append(Candidate(place + 1, conditions, label, error))
            self._trace.added(self.rules[place])
            return
        if error > self.rules[place].error:
            self.rules[place] = self.rules[place]._replace(error=error)
        self._trace.duplicated(place + 1)


def candidates_of_tree(work: Workspace, number: int, trace: RuleTrace) -> list[Candidate]:
    # A rule must do better than guessing its class would.
    bars = (1 - (work.class_counts + 1) / (len(work.classes) + 2)).astype(np.float32)
    leaves, deepest = leaves_in_order(work.trees[number].nodes)
    leaves = (leaves + work.branches.roots[number]).astype(np.int32)
    pool, bar_of = Pool(work, trace), bars.tolist()
    labels = work.branches.labels[leaves].tolist()
    pruned = _prune(work, leaves, deepest, bars, traced=trace.level > 0)
    for label, ((conditions, used, error), rounds) in zip(labels, pruned, strict=True):
        trace.pruned(label, rounds)
        if conditions and used:
            if error < bar_of[label]:
                pool.add(conditions, label, error)
            else:
                trace.too_inaccurate()
    return pool.rules


def _prune(
    work: Workspace, leaves: Integers, deepest: int, bars: Floats, traced: bool
) -> Iterator[tuple[Pruned, list[Round]]]:
    """Each leaf's rule and, if it is traced, its rounds. Leaves are independent, so threads share them."""
    size = _WORDS_PER_PIECE // (work.index.n_words * (deepest + 1) ** 2)
    size = min(max(size, 1), _MOST_LEAVES_PER_PIECE)
    pieces = [leaves[start : start + size] for start in range(0, len(leaves), size)]
    pruners: dict[int, LeafPruner] = {}
    results: dict[int, list[Pruned]] = {}
    rounds: dict[int, list[Round]] = {}

    def prune(piece: int, thread: int) -> None:
        if thread not in pruners:
            pruners[thread] = LeafPruner(
                work.index, work.logarithms, work.branches, work.classes, bars, deepest, work.options
            )
        work.progress("Pruning rules", (first + piece) / len(pieces))
        results[piece] = pruners[thread].prune(pieces[first + piece], rounds if traced else None)

    batch = _PIECES_PER_THREAD_IN_BATCH * work.threads
    for first in range(0, len(pieces), batch):
        count = min(batch, len(pieces) - first)
        run_pieces(prune, count, work.threads)
        for piece in range(count):
            for leaf, result in zip(pieces[first + piece].tolist(), results.pop(piece), strict=True):
                yield result, rounds.pop(leaf, [])
