"""A tree that is rarely grown."""

import numpy as np

import c45py
from c45py.data.schema import Attribute, Schema
from c45py.engine.layout import NO_BRANCH, NODE, SUBSET, Arrays
from c45py.tree.tree import Tree


def model_with_an_unheld_value():
    """One test, with the groups {a, b} and {c}. Neither holds the declared value "rare"."""
    nodes = np.zeros(3, NODE)
    nodes["kind"][0], nodes["first_branch"][0], nodes["n_branches"][0] = SUBSET, 1, 2
    nodes["items"], nodes["label"] = [12, 8, 4], [0, 0, 1]
    arrays = Arrays(nodes, np.float32([[8, 4], [8, 0], [0, 4]]), np.int16([0, 0, 1, NO_BRANCH]))
    return c45py.Model(
        Tree(Schema((Attribute("x", "discrete", ("a", "b", "c", "rare")),), ("p", "q")), arrays)
    )
