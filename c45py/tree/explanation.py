"""Why a tree gives one case its class."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, partial

from c45py.data.sparse import Values, as_dense
from c45py.tree.descent import descend
from c45py.tree.probabilities import probabilities
from c45py.tree.records import node_record, shortest
from c45py.tree.tree import Tree
from c45py.tree.walk import Node
from c45py.tree.winner import winning_class
from c45py.wording import count_of, printable, weight_text

_WIDEST_MARGIN = 80


@dataclass(frozen=True)
class Step:
    """A node that the case reached."""

    node: Node
    weight: float
    """How much of the case arrived: 1 unless an unknown value or a soft threshold divided it."""
    value: float | str | None
    """The case's value at the test above. None if it is unknown, and at the root."""


@dataclass(frozen=True)
class Explanation:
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
            if step.node.condition is not None:
                lines.append(margin + _test_line(step, divided=step.weight < above))
            margin += "    " if step.weight < above and len(margin) < _WIDEST_MARGIN else ""
            if step.node.is_leaf:
                lines.append(margin + _leaf_line(step.node))
            path.append((step.weight, margin))
        chance = self.probabilities[self.prediction]
        return "\n".join([*lines, f"Prediction: {printable(self.prediction)} ({chance:.1%})"])


def explain(tree: Tree, values: Values) -> Explanation:
    """The explanation of the one case in `values`."""
    row = as_dense(values)[0].tolist()
    record_at = cache(partial(node_record, tree))
    steps = []
    reachable: dict[int, tuple[Node, float | str | None]] = {0: (Node(tree), None)}
    for index, weight in descend(record_at, row):
        node, value = reachable.pop(index)
        if weight > 0:
            steps.append(Step(node, weight, value))
        if not node.is_leaf:
            value = _named_value(tree, record_at(index)["attribute"], row)
            reachable.update((child.index, (child, value)) for child in node.children)
    chances = probabilities(tree, values)[0]
    classes = tree.schema.classes
    return Explanation(
        classes[winning_class(chances)], dict(zip(classes, chances.tolist(), strict=True)), tuple(steps)
    )


def _named_value(tree: Tree, column: int, row: list[float]) -> float | str | None:
    value, names = row[column], tree.schema.attributes[column].values
    if value != value:
        return None
    return names[int(value)] if names else shortest(value)


def _test_line(step: Step, divided: bool) -> str:
    condition = step.node.condition
    assert condition is not None
    notes = []
    if step.value is None:
        notes.append("unknown")
    elif condition.operator != "=" or condition.value != step.value:
        notes.append(f"it is {printable(str(step.value))}")
    if divided:
        notes.append(f"{step.weight:.1%} of the case")
    return f"{condition}  ({'; '.join(notes)})" if notes else str(condition)


def _leaf_line(leaf: Node) -> str:
    right = weight_text(leaf.class_weights[leaf.prediction])
    return f"-> {printable(leaf.prediction)}  ({right} of {count_of(leaf.cases, 'training case')})"
