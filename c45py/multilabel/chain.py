"""One classifier chain: a tree for each label, each of which may test the labels before it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from c45py.data.limits import memory_for
from c45py.data.schema import Attribute, Schema
from c45py.data.sparse import SparseValues, Values, join_columns
from c45py.data.table import Floats, Integers, Table
from c45py.engine.layout import IGNORED, LEAF, NODE, Arrays
from c45py.learn.fit import fit_tree
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet
from c45py.multilabel.data import THRESHOLD, UNKNOWN, Confidences, Labels, MultiLabelData
from c45py.multilabel.draws import ChainDraw
from c45py.tree.tree import Tree, arities

OFF_ON = ("0", "1")


def chain_schema(attributes: Sequence[Attribute], label_names: Sequence[str]) -> Schema:
    """What every tree of an ensemble shares: the attributes, then the labels in the file's order."""
    labels = tuple(Attribute(name, "discrete", OFF_ON) for name in label_names)
    return Schema(tuple(attributes) + labels, OFF_ON)


class ChainOutline(NamedTuple):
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

    def outline(self) -> ChainOutline:
        return ChainOutline(self.order, tuple(map(len, self.trees)), self.slipped)

    def confidences(self, values: Values) -> Confidences:
        """A row for each row of attribute values, and a column for each label in the file's order."""
        predicted = np.zeros((len(values), len(self.order)), np.float32)
        tail: Floats | None = predicted
        if not isinstance(values, SparseValues):
            values, tail = _with_columns(values, predicted), None
            predicted = values[:, -len(self.order) :]
        result = np.zeros((len(self.order), len(values)))
        for label, tree in zip(self.order, self.trees, strict=True):
            off, on = tree.class_sums(values, tail=tail).T.astype(np.float64)
            total = off + on
            # Only a forged model can overflow.
            np.divide(on, total, out=result[label], where=(total > 0) & (total < np.inf))
            predicted[:, label] = result[label] >= THRESHOLD
        return result.T


class ChainLearner:
    """Cases ranked once, from which any number of threads grow the trees of any number of chains."""

    def __init__(self, data: MultiLabelData) -> None:
        self._labels = np.ascontiguousarray(data.labels.T)
        self._weighty = np.ones(len(data), bool) if data.weights is None else data.weights > 0
        self._complete = ((self._labels.min(axis=1) != UNKNOWN) & self._weighty.all()).tolist()
        self._schema = chain_schema(data.attributes, data.label_names)
        self._arity = arities(self._schema)
        # The engine gets only the columns that matter. `_places` has their places in the whole schema.
        kept, values = _without_empty_columns(data.values, self._arity)
        self._first_label, self._attributes = len(kept), np.arange(len(kept), dtype=np.int32).tobytes()
        self._places = np.append(kept, np.arange(len(data.attributes), len(self._arity)))
        schema = self._schema
        if len(kept) < len(data.attributes):
            schema = chain_schema([data.attributes[at] for at in kept.tolist()], data.label_names)
        table = Table(schema, _with_labels(values, data.labels), np.zeros(len(data), np.int32), data.weights)
        self._training = TrainingSet(table, reuse=True)

    def fit_chain(self, plan: ChainDraw, options: Options) -> Chain:
        return Chain.of(plan.order, [self.fit_link(plan, at, options) for at in range(len(plan.order))])

    def fit_link(self, plan: ChainDraw, position: int, options: Options) -> Link:
        """The tree at `position`. It learns from true labels, so it need not wait for those before it."""
        label = plan.order[position]
        rows, classes = plan.rows, self._labels[label].astype(np.int32)
        if not self._complete[label]:
            rows = rows[(self._weighty & (classes != UNKNOWN))[rows]]
            classes[classes == UNKNOWN] = 0
        if not len(rows):
            return Link(self._empty_leaf())
        earlier = plan.order[:position] if plan.linked else ()
        # Joining bytes keeps the GIL. np.concatenate releases it, and would wait to get it back.
        labels = np.array(earlier, np.int32) + np.int32(self._first_label)
        columns = np.frombuffer(self._attributes + labels.tobytes(), np.int32)
        fit = fit_tree(self._training, options, rows=rows, classes=classes, attributes=columns)
        return Link(self._on_all_columns(fit.tree), fit.slipped)

    def _on_all_columns(self, tree: Tree) -> Tree:
        if len(self._places) == len(self._arity):
            return tree
        nodes = tree.nodes.copy()
        tests = nodes["kind"] != LEAF
        nodes["attribute"][tests] = self._places[nodes["attribute"][tests]]
        return Tree(self._schema, tree.arrays._replace(nodes=nodes), self._arity)

    def _empty_leaf(self) -> Tree:
        """A label that no case knows is never predicted."""
        arrays = Arrays(np.zeros(1, NODE), np.zeros((1, 2), np.float32), np.zeros(0, np.int16))
        return Tree(self._schema, arrays, self._arity)


def _with_columns(values: Floats, more: Floats) -> Floats:
    width = values.shape[1] + more.shape[1]
    with memory_for("the cases and their labels", 4 * len(values) * width):
        joined = np.empty((len(values), width), np.float32)
    return np.concatenate([values, more], axis=1, out=joined)


def _with_labels(values: Values, labels: Labels) -> Values:
    """The attributes' columns, and then the labels'."""
    if not isinstance(values, SparseValues):
        return _with_columns(values, _as_numbers(labels))
    rows, columns = np.nonzero(labels)
    stored = SparseValues.from_cells(rows, columns, _as_numbers(labels[rows, columns]), labels.shape)
    return join_columns(values, stored)


def _as_numbers(labels: Labels) -> Floats:
    return np.where(labels == UNKNOWN, np.float32("nan"), labels)


def _without_empty_columns(values: Values, arity: Integers) -> tuple[Integers, Values]:
    """The columns that stay, and their values. A sparse table's empty ones would only cost time and memory.

    One stays, with the fewest values: whether any attribute has few values decides which gains are averaged.
    """
    if not isinstance(values, SparseValues):
        return np.arange(values.shape[1], dtype=np.int32), values
    wanted = np.zeros(values.width, bool)
    wanted[values.columns] = True
    empty = np.flatnonzero(~wanted & (arity[: values.width] != IGNORED))
    if len(empty):
        wanted[empty[arity[empty].argmin()]] = True
    kept, moved = np.flatnonzero(wanted).astype(np.int32), np.cumsum(wanted, dtype=np.int32) - 1
    return kept, replace(values, columns=moved[values.columns], width=len(kept))
