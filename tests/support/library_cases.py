"""Seeded tables with unknown values and awkward names, and trees over them."""

import numpy as np
from hypothesis import strategies as st

import c45py
from c45py.data.schema import Attribute, Schema
from c45py.engine.layout import CONTINUOUS, NODE, Arrays
from c45py.tree.tree import Tree

AWKWARD = [
    "it's", "a\\b", 'say "x"', "<b>", "[red]", "=1+1", "two words", "x, y", "\\N", "&amp;", '"""', "{a}",
    "]]>", "naïve 木", "line\nend", "\x1b[31m", "\\", "# if", "tab\there", "%s", "a: 1/2]",
]  # fmt: skip
OPTIONS = st.fixed_dictionaries(
    {
        "subsets": st.booleans(),
        "soft_thresholds": st.booleans(),
        "prune": st.booleans(),
        "midpoints": st.booleans(),
        "min_cases": st.sampled_from([1, 2, 4]),
    }
)
SEEDS = st.integers(0, 2**32)


def awkward_task(seed, rows=70):
    """Training records, their classes, and new records that hold unseen values too."""
    random = np.random.default_rng(seed)
    pick = lambda count: [AWKWARD[at] for at in random.permutation(len(AWKWARD))[:count]]  # noqa: E731
    names, classes = pick(5), pick(int(random.integers(2, 5)))
    levels = [pick(6), pick(3)]
    scale = random.choice([1, 0.1, 1e-3, 1e20])
    gaps = random.choice([0, 0.1, 0.3])

    def records(count, unseen, gaps):
        codes = [random.integers(0, len(values), count) for values in levels]
        numbers = random.normal(size=(3, count)).round(1 if scale == 1 else 9)
        columns = [[values[at] for at in column] for values, column in zip(levels, codes, strict=True)]
        columns += (numbers * scale).tolist()
        for column in columns:
            for at in np.flatnonzero(random.random(count) < gaps):
                column[at] = "never seen" if unseen and at % 2 and column in columns[:2] else None
        score = codes[0] % 3 + codes[1] * (numbers[0] > 0) + (numbers[1] > 0.5) + (random.random(count) < 0.2)
        cases = [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]
        return cases, [classes[at % len(classes)] for at in score]

    training, truth = records(rows, False, gaps)
    return training, truth, records(25, True, 0.25)[0] + training[:10] + [dict.fromkeys(names)]


def staircase(depth):
    """A tree `depth` tests deep, in which x = n reaches a leaf of the class n mod 2."""
    nodes = np.zeros(2 * depth + 1, NODE)
    weights = np.zeros((len(nodes), 2), np.float32)
    steps = np.arange(depth)
    tests = nodes[0:-1:2]
    tests["kind"], tests["first_branch"], tests["n_branches"] = CONTINUOUS, 2 * steps + 1, 2
    tests["threshold"] = tests["lower"] = tests["upper"] = steps
    leaves = np.append(2 * steps + 1, 2 * depth)
    nodes["label"][leaves] = np.arange(depth + 1) % 2
    weights[leaves, nodes["label"][leaves]] = 2
    weights[0:-1:2] = weights[leaves][::-1].cumsum(axis=0)[::-1][:-1]
    nodes["items"] = weights.sum(axis=1)
    schema = Schema((Attribute("x", "continuous"),), ("even", "odd"))
    return c45py.Model(Tree(schema, Arrays(nodes, weights, np.zeros(0, np.int16))))


def run_module(source):
    names = {}
    exec(compile(source, "exported.py", "exec"), names)
    return names
