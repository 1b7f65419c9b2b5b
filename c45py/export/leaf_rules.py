"""A tree as if-then rules that say enough to repeat its prediction for any case."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count

from c45py.data.schema import Attribute
from c45py.data.value_text import PlainValue, plain_text, shortest
from c45py.formats import TEXT
from c45py.tree.importances import tested_attributes
from c45py.tree.requirements import group_text
from c45py.tree.tree import Tree
from c45py.tree.walk import Condition, Node, present_classes

# Paths are named at this length, or the text would grow as the square of a deep tree's depth.
_MOST_CONDITIONS = 20
_GUIDE = f"""\
{TEXT.writers["tree"].opening} A case whose values are all known meets one rule.
# An unknown value meets a condition in part, by the share of training {{counted}} in its brackets.
# The parts multiply along a rule. Each rule then votes with that weight, divided as its classes
# are (a rule with no cases gives it all to its class). The highest sum wins, the first on a tie.
"""
_SOFT_GUIDE = """\
# Between the bounds of a soft threshold a case meets both conditions: `<=` falls evenly from 1 at
# the lower bound to 1/2 at the threshold and 0 at the upper bound, and `>` gets the rest.
"""
_WHOLE_BOUNDS_GUIDE = "# A bound between two days, seconds or levels is shown as the outer one.\n"
_COSTS_GUIDE = """\
# The counts after `then` are true ones. Multiply each by its class's cost before you divide the vote.
# A class's probability is its sum divided by its cost, with all scaled to add up to 1.
"""


def rules_text(tree: Tree) -> str:
    """A guide to the rules, the classes and values that they name, and one rule for each leaf."""
    tested = [tree.schema.attributes[column] for column in sorted(tested_attributes(tree))]
    return "\n".join([_guide(tree, tested), _declarations(tree, tested), *_blocks(tree)])


def _guide(tree: Tree, tested: list[Attribute]) -> str:
    is_weighted = tree.weighted or bool(tree.schema.costs)
    guide = _GUIDE.format(counted="weight" if is_weighted else "cases")
    if tree.is_soft:
        guide += _SOFT_GUIDE
        if not all(each.notation.is_numeric for each in tested):
            guide += _WHOLE_BOUNDS_GUIDE
    if tree.schema.costs:
        guide += _COSTS_GUIDE
    return guide


def _declarations(tree: Tree, tested: list[Attribute]) -> str:
    text = f"classes: {_group(tree.schema.classes)}\n"
    if tree.schema.costs:
        text += f"costs: {group_text(repr(cost).removesuffix('.0') for cost in tree.schema.costs)}\n"
    lists = []
    for attribute in tested:
        if attribute.values:
            lists.append(f"values of {_name(attribute.name)}: {_group(attribute.values)}\n")
        elif attribute.notation.levels:
            lists.append(f"levels of {_name(attribute.name)}, rising: {_group(attribute.notation.levels)}\n")
    if lists:
        text += "# Any other value counts as unknown.\n" + "".join(lists)
    return text


def _blocks(tree: Tree) -> Iterator[str]:
    rules = count(1)
    contexts = count(1)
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
            share = f"[{unknown}: {_share(tree, child, node)}]"
            waiting.append((child, (*conditions, f"{_condition(child.condition)}  {share}")))


def _share(tree: Tree, branch: Node, test: Node) -> str:
    """The part of an unknown value that takes a branch."""
    part, whole = tree.nodes["items"][[branch.index, test.index]].tolist()
    if tree.schema.costs:  # As a fraction, these weights would be taken for counts.
        return str(shortest(part / whole if whole else 0))
    return f"{shortest(part)}/{shortest(whole)}"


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
    value = _group(condition.value) if isinstance(condition.value, tuple) else _value(condition.value)
    text = f"{_name(condition.attribute)} {condition.operator} {value}"
    if condition.soft_bounds is None:
        return text
    lower, upper = map(_value, condition.soft_bounds)
    return f"{text} soft from {lower} to {upper}"


def _conclusion(tree: Tree, leaf: Node) -> str:
    whole = shortest(leaf.cases)
    mix = [f"{_name(name)} {shortest(part)}/{whole}" for name, part in present_classes(leaf).items()]
    return f"{_name(tree.schema.target)} = {_name(leaf.prediction)}  [{', '.join(mix) or 'no cases'}]"


def _value(value: PlainValue) -> str:
    return _name(value) if isinstance(value, str) else plain_text(value)


def _group(names: Iterable[str]) -> str:
    return group_text(map(_name, names))


def _name(name: str) -> str:
    """A plain word as it is, and anything else as a JSON string."""
    return name if re.fullmatch(r"\w[\w.-]*", name) else json.dumps(name, ensure_ascii=not name.isprintable())
