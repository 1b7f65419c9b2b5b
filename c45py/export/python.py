"""A tree as a Python module that needs only the standard library."""

from __future__ import annotations

import inspect
from typing import Any

from c45py.export.python_reading import reading_source
from c45py.formats import PYTHON
from c45py.tree import descent
from c45py.tree.records import descent_record
from c45py.tree.tree import Tree
from c45py.tree.walk import Node, present_classes
from c45py.tree.winner import winning_class
from c45py.wording import printable, weight_text

# A table and a loop, not nested ifs: an unknown value takes every branch, and Python limits nesting.
_HEAD = f'''\
{PYTHON.writers["tree"].opening} It needs only the standard library.

Call predict(case) or predict_proba(case). A case maps attribute names to values, with None for
unknown. It needs the attributes in ATTRIBUTES, and may have others.
"""

'''
_FUNCTIONS = '''\
def predict(case: Mapping[str, Any]) -> str:
    """The class of least expected cost, the first on a tie. With equal COSTS, it is the most probable."""
    position: int = winning_class(class_sums(case))
    return CLASSES[position]


def predict_proba(case: Mapping[str, Any]) -> dict[str, float]:
    """Each class's probability."""
    sums = [weight / cost for weight, cost in zip(class_sums(case), COSTS)]
    total = sum(sums)
    return {name: part / total if total else 1 / len(sums) for name, part in zip(CLASSES, sums)}


def class_sums(case: Mapping[str, Any]) -> list[float]:
    """What the leaves that the case reaches give to each class."""
    sums = [0.0] * len(CLASSES)
    for index, weight in descend(NODES.__getitem__, read_values(case)):
        if "test" not in NODES[index]:
            for at, vote in leaf_votes(NODES[index], weight).items():
                sums[at] = float32(sums[at] + vote)
    return sums
'''
_COPIED: tuple[Any, ...] = (
    winning_class,
    descent.descend,
    descent.take_branches,
    descent.first_share,
    descent.portion,
    descent.leaf_votes,
)


def python_text(tree: Tree) -> str:
    """The source of a module whose ``predict`` and ``predict_proba`` answer as `tree` does."""
    # The module numbers the attributes in the order in which the nodes first test them.
    columns = dict.fromkeys(tree.nodes["attribute"][tree.nodes["n_branches"] > 0].tolist())
    places = {column: place for place, column in enumerate(columns)}
    reading = reading_source(tree.schema, columns)
    tables = _classes_source(tree) + reading.tables + _nodes_source(tree, places)
    copied = [inspect.getsource(function) for function in _COPIED]
    return "\n\n".join([_HEAD + reading.imports, _FUNCTIONS, tables, *copied, reading.functions])


def _classes_source(tree: Tree) -> str:
    costs = repr(list(tree.schema.costs)) if tree.schema.costs else "[1.0] * len(CLASSES)"
    return (
        f"CLASSES = {list(tree.schema.classes)!r}\n\n"
        "# The cost of misclassifying a case of each class. In NODES, a case weighs in proportion to it.\n"
        f"COSTS = {costs}\n\n"
    )


def _nodes_source(tree: Tree, places: dict[int, int]) -> str:
    entries = []
    for node in sorted(Node(tree).walk(), key=lambda node: node.index):
        record = descent_record(tree, node.index)
        if not node.is_leaf:
            record["attribute"] = places[record["attribute"]]
        comment = f"{node.index}: {node.condition or 'every case'} -> {printable(_outcome(tree, node))}"
        entries.append(f"    # {comment}\n    {record!r},\n")
    return (
        "# The root comes first. Classes, attributes and branches are given by position.\n"
        f"NODES: list[dict[str, Any]] = [\n{''.join(entries)}]\n"
    )


def _outcome(tree: Tree, node: Node) -> str:
    """What a node does. Under costs, a leaf adds the true counts that its record lacks."""
    if not node.is_leaf:
        return f"test {node.attribute}"
    if not tree.schema.costs:
        return node.prediction
    right = present_classes(node).get(node.prediction, 0)
    return f"{node.prediction} ({weight_text(right)} of {weight_text(node.cases)} in training)"
