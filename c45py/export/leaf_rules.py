"""A tree as if-then rules that say enough to repeat its prediction for any case."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count

from c45py.export.kinds import LEAF_RULES_START
from c45py.tree.importances import tested_attributes
from c45py.tree.records import shortest
from c45py.tree.tree import Tree
from c45py.tree.walk import Condition, Node

# Paths are named at this length, or the text would grow as the square of a deep tree's depth.
_MOST_CONDITIONS = 20
_GUIDE = f"""\
{LEAF_RULES_START} A case whose values are all known meets one rule.
# An unknown value meets a condition in part, by the share of training cases in its brackets.
# The parts multiply along a rule. Each rule then votes with that weight, divided as its classes
# are (a rule with no cases gives it all to its class). The highest sum wins, the first on a tie.
"""
_SOFT_GUIDE = """\
# Between the bounds of a soft threshold a case meets both conditions: `<=` falls evenly from 1 at
# the lower bound to 1/2 at the threshold and 0 at the upper bound, and `>` gets the rest.
"""


def rules_text(tree: Tree) -> str:
    soft = (tree.nodes["lower"] != tree.nodes["upper"]).any()
    tested = tested_attributes(tree)
    values = [
        f"values of {_name(attribute.name)}: {_group(attribute.values)}\n"
        for column, attribute in enumerate(tree.schema.attributes)
        if column in tested and attribute.values
    ]
    if values:
        values.insert(0, "# Any other value counts as unknown.\n")
    head = [
        _GUIDE + (_SOFT_GUIDE if soft else ""),
        f"classes: {_group(tree.schema.classes)}\n" + "".join(values),
    ]
    return "\n".join([*head, *_blocks(tree)])


def _blocks(tree: Tree) -> Iterator[str]:
    rules, contexts = count(1), count(1)
    waiting: list[tuple[Node, tuple[str, ...]]] = [(Node(tree), ())]
    values = {attribute.name: attribute.values for attribute in tree.schema.attributes}
    while waiting:
        node, conditions = waiting.pop()
        if node.is_leaf:
            yield f"rule {next(rules)}\n{_premise(conditions)}  then {_conclusion(tree, node)}\n"
            continue
        if len(conditions) >= _MOST_CONDITIONS:
            context = f"context {next(contexts)}"
            yield f"{context}\n{_premise(conditions)}"
            conditions = (context,)
        children = node.children
        unknown = _shared_values(children, values[node.attribute or ""])
        for child in reversed(children):
            assert child.condition is not None
            share = f"[{unknown}: {shortest(child.cases)}/{shortest(node.cases)}]"
            waiting.append((child, (*conditions, f"{_condition(child.condition)}  {share}")))


def _shared_values(children: tuple[Node, ...], values: tuple[str, ...]) -> str:
    """What takes every branch: an unknown value, and under subsets one that no branch holds."""
    held: set[object] = set()
    for condition in (child.condition for child in children if child.condition):
        held.update(condition.value if isinstance(condition.value, tuple) else [condition.value])
    rest = [value for value in values if value not in held]
    return f"unknown or in {_group(rest)}" if rest else "unknown"


def _premise(conditions: tuple[str, ...]) -> str:
    return "".join(f"  {'and ' if at else 'if  '} {text}\n" for at, text in enumerate(conditions))


def _condition(condition: Condition) -> str:
    value = condition.value
    text = _group(value) if isinstance(value, tuple) else _name(value) if isinstance(value, str) else value
    bounds = "" if condition.soft_bounds is None else " soft from {} to {}".format(*condition.soft_bounds)
    return f"{_name(condition.attribute)} {condition.operator} {text}{bounds}"


def _conclusion(tree: Tree, leaf: Node) -> str:
    mix = [
        f"{_name(name)} {shortest(weight)}/{shortest(leaf.cases)}"
        for name, weight in zip(tree.schema.classes, tree.class_weights[leaf.index].tolist(), strict=True)
        if weight and leaf.cases
    ]
    return f"{_name(tree.schema.target)} = {_name(leaf.prediction)}  [{', '.join(mix) or 'no cases'}]"


def _group(names: Iterable[str]) -> str:
    return "{" + ", ".join(map(_name, names)) + "}"


def _name(name: str) -> str:
    """A plain word as it is, and anything else as a JSON string."""
    return name if re.fullmatch(r"\w[\w.-]*", name) else json.dumps(name, ensure_ascii=not name.isprintable())
