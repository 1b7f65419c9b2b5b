"""Why a tree gives one case its class."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache, partial

from c45py.data.sparse import Values, as_dense
from c45py.data.value_text import PlainValue, plain_text, plain_value
from c45py.notebook import DisplayedAsText
from c45py.tree.descent import descend
from c45py.tree.probabilities import predictions_and_probabilities
from c45py.tree.records import descent_record
from c45py.tree.tree import Tree
from c45py.tree.walk import Node, counts_weight, present_classes
from c45py.wording import count_of, printable, weight_text

_WIDEST_MARGIN = 80


@dataclass(frozen=True)
class Step:
    """A node that the case reached."""

    node: Node
    weight: float
    """How much of the case arrived: 1 unless an unknown value or a soft threshold divided it."""
    value: PlainValue | None
    """The case's value at the test above. None if it is unknown, and at the root."""


@dataclass(frozen=True)
class Explanation(DisplayedAsText):
    """One case's way through a tree. `str` gives it as text."""

    prediction: str
    probabilities: dict[str, float]
    steps: tuple[Step, ...]
    """From the root, depth first."""

    def __str__(self) -> str:
        lines = []
        # For each depth on the current path: the weight there, and the margin that divisions have earned.
        path: list[tuple[float, str]] = []
        for step in self.steps:
            del path[step.node.depth :]
            above, margin = path[-1] if path else (1.0, "")
            is_divided = step.weight < above
            if step.node.condition is not None:
                lines.append(margin + _test_line(step, is_divided))
            if is_divided and len(margin) < _WIDEST_MARGIN:
                margin += "    "
            if step.node.is_leaf:
                lines.append(margin + _leaf_line(step.node))
            path.append((step.weight, margin))
        return "\n".join([*lines, self._conclusion()])

    def _conclusion(self) -> str:
        chance = self.probabilities[self.prediction]
        text = f"Prediction: {printable(self.prediction)} ({chance:.1%})"
        costs_decided = chance < max(self.probabilities.values())
        return f"{text}, which has the least expected cost" if costs_decided else text


def explain(tree: Tree, values: Values) -> Explanation:
    """The explanation of the one case in `values`."""
    row = as_dense(values)[0].tolist()
    record_at = cache(partial(descent_record, tree))
    steps = []
    reachable: dict[int, tuple[Node, PlainValue | None]] = {0: (Node(tree), None)}
    for index, weight in descend(record_at, row):
        node, value = reachable.pop(index)
        if weight > 0:
            steps.append(Step(node, weight, value))
        if not node.is_leaf:
            value = _named_value(tree, record_at(index)["attribute"], row)
            reachable.update((child.index, (child, value)) for child in node.children)
    (predicted,), (chances,) = predictions_and_probabilities(tree, values)
    classes = tree.schema.classes
    return Explanation(classes[predicted], dict(zip(classes, chances.tolist(), strict=True)), tuple(steps))


def _named_value(tree: Tree, column: int, row: list[float]) -> PlainValue | None:
    return None if math.isnan(row[column]) else plain_value(tree.schema.attributes[column], row[column])


def _test_line(step: Step, is_divided: bool) -> str:
    condition = step.node.condition
    assert condition is not None
    notes = []
    if step.value is None:
        notes.append("unknown")
    elif condition.operator != "=" or condition.value != step.value:
        notes.append(f"it is {printable(plain_text(step.value))}")
    if is_divided:
        notes.append(f"{step.weight:.1%} of the case")
    return f"{condition}  ({'; '.join(notes)})" if notes else str(condition)


def _leaf_line(leaf: Node) -> str:
    right = weight_text(present_classes(leaf).get(leaf.prediction, 0))
    if counts_weight(leaf):
        support = f"training weight {right} of {weight_text(leaf.cases)}"
    else:
        support = f"{right} of {count_of(leaf.cases, 'training case')}"
    return f"-> {printable(leaf.prediction)}  ({support})"
