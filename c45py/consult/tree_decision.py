"""A tree's decision on one case, as text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from c45py.consult.answers import NEARLY_CERTAIN, NEGLIGIBLE, Answer, answer_text, is_spread, total
from c45py.consult.by_tree import TreeVerdict, classify_by_tree
from c45py.consult.interview import Interview
from c45py.data.cells import float32
from c45py.data.schema import Schema
from c45py.data.value_text import exact_text
from c45py.report.tree_text import tree_text
from c45py.tree.counts import true_nodes
from c45py.tree.explanation import Explanation, Step
from c45py.tree.probabilities import true_probabilities
from c45py.tree.tree import Tree
from c45py.tree.walk import Node
from c45py.tree.winner import winning_class
from c45py.wording import printable


def tree_decision(tree: Tree, verbose: bool, interview: Interview) -> str:
    def answer_at(attribute: int, node: int) -> Answer | None:
        return interview.answer(attribute, partial(tree_text, tree, root=node))

    schema = tree.schema
    verdict = classify_by_tree(tree, answer_at)
    best = winning_class(verdict.certainties)
    if schema.costs and any(is_spread(visit.answer) for visit in verdict.visits):
        # A user's ranges and chances are about real cases, so they must mix the leaves' true rates.
        schema = replace(schema, costs=())
        verdict = classify_by_tree(Tree(schema, true_nodes(tree), tree.arity), answer_at)
        best = winning_class(np.multiply(verdict.certainties, tree.schema.costs))
    path = f"\n{_explanation(tree, verdict, best, schema)}\n" if verbose else ""
    return path + "\nDecision:\n" + "".join(_class_lines(schema, verdict, best))


def _class_lines(schema: Schema, verdict: TreeVerdict, best: int) -> Iterator[str]:
    """`schema` has the costs that weight the verdict."""
    certainties = _without_costs(verdict.certainties, schema)
    others = [at for at, certainty in enumerate(certainties) if at != best and certainty >= NEGLIGIBLE]
    others.sort(key=lambda at: -certainties[at])
    for at in [best, *others] if len(schema.classes) > 2 else [best]:
        low, high = _bounds(schema, verdict, at)
        is_wide = low < high - NEGLIGIBLE
        certainty = f"  CF = {certainties[at]:.2f}" if is_wide or certainties[at] < NEARLY_CERTAIN else ""
        bounds = f"  [ {low:.2f} - {high:.2f} ]" if is_wide else ""
        yield f"\t{printable(schema.classes[at])}{certainty}{bounds}\n"


def _bounds(schema: Schema, verdict: TreeVerdict, label: int) -> tuple[float, float]:
    """A class's certainty if all that is in doubt goes to other classes, and if all of it goes to this."""
    # The part of the case that could be of any class, since the leaves are expected to get it wrong.
    doubt = total((-low for low in verdict.lowest), start=1.0)

    def certainty_if_given_to(receiver: int) -> float:
        weights = list(verdict.lowest)
        weights[receiver] = float32(doubt + weights[receiver])
        return _without_costs(weights, schema)[label]

    # Under costs, the same weight is the most cases if they are of the cheapest class.
    rivals = [at for at in range(len(schema.costs)) if at != label]
    cheapest = min(rivals, key=schema.costs.__getitem__, default=None)
    low = verdict.lowest[label] if cheapest is None else certainty_if_given_to(cheapest)
    return low, certainty_if_given_to(label)


def _without_costs(weights: list[float], schema: Schema) -> list[float]:
    """The classes' parts of a case, as true probabilities."""
    if not schema.costs:
        return weights
    chances: list[float] = true_probabilities(np.array([weights]), schema.costs)[0].tolist()
    return chances


def _explanation(tree: Tree, verdict: TreeVerdict, best: int, schema: Schema) -> Explanation:
    attributes = {each.name: each for each in tree.schema.attributes}
    classes = tree.schema.classes
    reachable = {0: Node(tree)}
    steps = []
    for index, weight, answer in verdict.visits:
        node = reachable.pop(index)
        reachable.update((child.index, child) for child in node.children)
        if weight > 0:
            test = node.condition
            shown = answer_text(answer, attributes[test.attribute], exact_text) if answer and test else None
            steps.append(Step(node, weight, shown))
    certainties = dict(zip(classes, _without_costs(verdict.certainties, schema), strict=True))
    return Explanation(classes[best], certainties, tuple(steps))
