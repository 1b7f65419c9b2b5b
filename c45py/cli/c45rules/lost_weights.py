"""Warns when the trees were grown with weights that the rules will not see. No tree file says so itself."""

from __future__ import annotations

import numpy as np

from c45py.cli.kit.destinations import saved_stem
from c45py.cli.kit.reading import read_options
from c45py.cli.kit.request import Request
from c45py.data.files.source import Source
from c45py.data.sparse import as_dense, take_columns
from c45py.data.table import Table
from c45py.errors import InputError
from c45py.notices import warning
from c45py.tree.counts import true_class_counts
from c45py.tree.files.saved import load_trees
from c45py.tree.importances import tested_attributes
from c45py.tree.segments import heaviest_branches
from c45py.tree.tree import Tree

_HOW_TO_WEIGHT = " To keep them, give both commands --weights or --class-weight, in whole numbers."
# Counts that were divided among branches, or by costs, are not quite whole.
_ROUNDING = 0.5


def warn_of_lost_weights(request: Request, source: Source, cases: Table, trees: list[Tree]) -> None:
    """`cases` are already repeated as their own weights say."""
    counts = np.bincount(cases.classes, minlength=len(cases.schema.classes))
    roots = [true_class_counts(tree)[0] for tree in trees]
    had_more = any((root > counts).any() or (root % 1).any() for root in roots)
    if had_more or _left_cases_out(request, source, cases, trees[0]):
        request.notify(
            warning(
                f"{saved_stem(request, source)}.unpruned was grown with weights, or from other cases. "
                f"Its rules are pruned and selected on the cases in {source.path}, without those weights."
                + _HOW_TO_WEIGHT
            )
        )


def _left_cases_out(request: Request, source: Source, cases: Table, unpruned: Tree) -> bool:
    """Whether some of the cases seem to have had the weight 0.

    Windowing leaves cases out of an unpruned tree too. But a window has every class, and pruning counts all
    the cases again.
    """
    counts = np.bincount(cases.classes, minlength=len(cases.schema.classes))
    root = true_class_counts(unpruned)[0]
    if counts[root == 0].any():
        return True
    may_hold_weights = any(attribute.kind == "ignored" for attribute in unpruned.schema.attributes)
    if not may_hold_weights:
        return False
    if np.array_equal(root, counts):
        return _some_leaf_lacks_cases(unpruned, cases)
    try:
        pruned = load_trees(
            source, saved_stem(request, source), ".tree", lambda _: None, read_options(request)
        )
    except InputError:
        return False
    return bool((true_class_counts(pruned[0])[0] < counts - _ROUNDING).any())


def _some_leaf_lacks_cases(tree: Tree, cases: Table) -> bool:
    """Other weights can make up for those of 0 at the root, but hardly at every leaf."""
    tested = np.array(sorted(tested_attributes(tree)), np.int32)
    is_known = ~np.isnan(as_dense(take_columns(cases.values, tested))).any(axis=1)
    leaves = tree.leaves(cases.values, heaviest_branches(tree))[is_known]
    reaching = np.zeros(tree.class_weights.shape)
    np.add.at(reaching, (leaves, cases.classes[is_known]), 1)
    return bool((true_class_counts(tree) < reaching - _ROUNDING).any())
