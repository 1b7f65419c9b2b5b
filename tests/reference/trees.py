"""A tree as linked nodes: classifying with one, and comparing it with c45py's flat arrays."""

from dataclasses import dataclass, field

from reference.arithmetic import EPSILON, f, first_highest

LEAF, DISCRETE, CONTINUOUS, SUBSET = range(4)


@dataclass
class Question:
    """What an inner node asks."""

    kind: int
    attribute: int
    width: int
    """The number of branches."""
    threshold: float = 0.0
    lower: float = 0.0
    upper: float = 0.0
    groups: list = field(default_factory=list)
    """For a subset test, each branch's set of values."""

    def branch_of(self, values):
        """The branch that a case takes. None if its value is unknown, or no branch holds it."""
        value = values[self.attribute]
        if value is None:
            return None
        if self.kind == CONTINUOUS:
            return 0 if value <= self.threshold else 1
        if self.kind == DISCRETE:
            return int(value)
        return next((branch for branch, group in enumerate(self.groups) if value in group), None)

    def soft_share(self, value):
        """How much of a case takes the first branch of a softened test."""
        if value <= self.lower:
            return 1.0
        if value <= self.threshold:
            return 1 - 0.5 * (value - self.lower) / (self.threshold - self.lower + EPSILON)
        if value < self.upper:
            return 0.5 - 0.5 * (value - self.threshold) / (self.upper - self.threshold + EPSILON)
        return 0.0


@dataclass
class Node:
    label: int
    items: float
    errors: float
    class_weights: list
    test: Question | None = None
    branches: list = field(default_factory=list)

    def make_leaf(self):
        self.test, self.branches = None, []


def class_sums(root, values, soft=False):
    sums = [0.0] * len(root.class_weights)

    def visit(node, weight):
        test = node.test
        if test is None and node.items == 0:
            sums[node.label] = f(sums[node.label] + weight)
        elif test is None:
            for label, part in enumerate(node.class_weights):
                sums[label] = f(sums[label] + f(f(weight * part) / node.items))
        elif test.branch_of(values) is None:
            for branch in node.branches:
                visit(branch, f(f(weight * branch.items) / node.items))
        elif soft and test.kind == CONTINUOUS:
            share = test.soft_share(values[test.attribute])
            visit(node.branches[0], f(weight * share))
            visit(node.branches[1], f(weight * (1 - share)))
        else:
            visit(node.branches[test.branch_of(values)], weight)

    visit(root, 1.0)
    return sums


def classify(root, values):
    return first_highest(class_sums(root, values))


def linked(tree, at=0):
    """A `c45py` tree as linked nodes."""
    record = dict(zip(tree.nodes.dtype.names, tree.nodes[at].tolist(), strict=True))
    node = Node(record["label"], record["items"], record["errors"], tree.class_weights[at].tolist())
    if record["kind"] != LEAF:
        names = ("kind", "attribute", "n_branches", "threshold", "lower", "upper")
        node.test = test = Question(*(record[name] for name in names))
        node.branches = [linked(tree, record["first_branch"] + i) for i in range(test.width)]
        if test.kind == SUBSET:
            values = range(len(tree.schema.attributes[test.attribute].values))
            branch_of = tree.subsets[record["subset"] :]
            test.groups = [{v for v in values if branch_of[v] == branch} for branch in range(test.width)]
    return node


def outline(node, path="root"):
    """A line for each node, with every number in full: equal outlines mean equal bits."""
    test = node.test and {**vars(node.test), "groups": [sorted(group) for group in node.test.groups]}
    lines = [f"{path}: {test} class {node.label} {node.items!r}/{node.errors!r} {node.class_weights}"]
    for number, branch in enumerate(node.branches):
        lines += outline(branch, f"{path}.{number}")
    return lines
