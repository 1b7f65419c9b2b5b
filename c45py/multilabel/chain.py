"""One classifier chain: a tree for each label, each of which may test the labels before it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from c45py.data.limits import memory_for
from c45py.data.schema import Attribute, Schema
from c45py.data.table import Floats, Table
from c45py.engine.layout import NODE, Arrays
from c45py.learn.fit import fit_tree
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet
from c45py.multilabel.data import THRESHOLD, UNKNOWN, Confidences, MultiLabelData
from c45py.multilabel.draws import Plan
from c45py.tree.tree import Tree

OFF_ON = ("0", "1")


def chain_schema(attributes: Sequence[Attribute], label_names: Sequence[str]) -> Schema:
    """What every tree of an ensemble shares: the attributes, then the labels in the file's order."""
    return Schema((*attributes, *(Attribute(name, "discrete", OFF_ON) for name in label_names)), OFF_ON)


class Outline(NamedTuple):
    """A chain without its trees."""

    order: tuple[int, ...]
    sizes: tuple[int, ...]
    """The nodes of each tree, in the chain's order."""
    slipped: bool


class Link(NamedTuple):
    tree: Tree
    slipped: bool = False


@dataclass(frozen=True, eq=False)
class Chain:
    order: tuple[int, ...]
    """The labels, as positions in the file's order."""
    trees: tuple[Tree, ...]
    """A tree for each entry of `order`."""
    slipped: bool = False
    """Whether `Fit.slipped` held for any tree."""

    @classmethod
    def of(cls, order: tuple[int, ...], links: Sequence[Link]) -> Chain:
        return cls(order, tuple(link.tree for link in links), any(link.slipped for link in links))

    def outline(self) -> Outline:
        return Outline(self.order, tuple(map(len, self.trees)), self.slipped)

    def confidences(self, values: Floats) -> Confidences:
        """A row for each row of attribute values, and a column for each label in the file's order."""
        cases, first_label = values.shape
        known = np.zeros((cases, first_label + len(self.order)), np.float32)
        known[:, :first_label] = values
        result = np.zeros((len(self.order), cases))
        for label, tree in zip(self.order, self.trees, strict=True):
            off, on = tree.class_sums(known).T.astype(np.float64)
            total = off + on
            # Only a forged model can overflow.
            np.divide(on, total, out=result[label], where=(total > 0) & (total < np.inf))
            known[:, first_label + label] = result[label] >= THRESHOLD
        return result.T


class ChainLearner:
    """Cases ranked once, from which any number of threads grow the trees of any number of chains."""

    def __init__(self, data: MultiLabelData) -> None:
        self._first_label = len(data.attributes)
        self._attribute_columns = np.arange(self._first_label, dtype=np.int32).tobytes()
        self._classes = np.ascontiguousarray(data.labels.T == 1, np.int32)
        self._usable = np.ascontiguousarray(data.labels.T != UNKNOWN)
        if data.weights is not None:
            self._usable &= data.weights > 0
        self._complete = [bool(column.all()) for column in self._usable]
        width = self._first_label + len(data.label_names)
        with memory_for("the training cases", 4 * len(data) * width):
            values = np.empty((len(data), width), np.float32)
        values[:, : self._first_label] = data.values
        values[:, self._first_label :] = np.where(data.labels == UNKNOWN, np.float32("nan"), data.labels)
        self._schema = chain_schema(data.attributes, data.label_names)
        self._training = TrainingSet(Table(self._schema, values, self._classes[0], data.weights), reuse=True)

    def fit_chain(self, plan: Plan, options: Options) -> Chain:
        return Chain.of(plan.order, [self.fit_link(plan, at, options) for at in range(len(plan.order))])

    def fit_link(self, plan: Plan, position: int, options: Options) -> Link:
        """The tree at `position`. It learns from true labels, so it need not wait for those before it."""
        label = plan.order[position]
        rows = plan.rows if self._complete[label] else plan.rows[self._usable[label, plan.rows]]
        if not len(rows):
            return Link(self._empty_leaf())
        earlier = plan.order[:position] if plan.linked else ()
        # Joining bytes keeps the GIL. np.concatenate releases it, and would wait to get it back.
        labels = np.array(earlier, np.int32) + np.int32(self._first_label)
        columns = np.frombuffer(self._attribute_columns + labels.tobytes(), np.int32)
        fit = fit_tree(self._training, options, rows=rows, classes=self._classes[label], attributes=columns)
        return Link(fit.tree, fit.slipped)

    def _empty_leaf(self) -> Tree:
        """A label that no case knows is never predicted."""
        arrays = Arrays(np.zeros(1, NODE), np.zeros((1, 2), np.float32), np.zeros(0, np.int16))
        return Tree(self._schema, arrays)
