"""Deals cases into the folds of a cross-validation."""

from __future__ import annotations

import heapq
from collections.abc import Iterator

import numpy as np

from c45py.data.table import Integers, Table
from c45py.data.weights import check_some_weight
from c45py.errors import OptionError
from c45py.learn.random_streams import random_stream

_UNDEALT = -1


def rows_taking_part(cases: Table) -> Integers:
    """The positions of the cases that are learned from and tested. One of weight 0 is neither."""
    rows = np.arange(len(cases), dtype=np.int32)
    return rows if cases.weights is None else rows[cases.weights > 0]


def check_fold_count(folds: int, cases: Table) -> None:
    """Refuse more folds than the cases that take part can fill."""
    rows = rows_taking_part(cases)
    check_some_weight(len(rows))
    unit = "cases" if cases.groups is None else "groups"
    count = len(rows) if cases.groups is None else len(np.unique(cases.groups[rows]))
    if folds > count:
        raise OptionError(
            f"{folds:,} folds need as many {unit}, and there are {count:,}", "Give fewer folds."
        )


def deal_folds(classes: Integers, groups: Integers | None, folds: int, seed: int) -> Integers:
    """Each case's fold, from 0. No group is divided, and the classes are spread as evenly as that allows.

    There must be at least as many groups, or else cases, as `folds`. Then no fold is empty.
    """
    random = random_stream(seed, 0)
    if groups is None:
        return _stratified_folds(classes, folds, random)
    return _grouped_folds(classes, groups, folds, random)


def _stratified_folds(classes: Integers, folds: int, random: np.random.RandomState) -> Integers:
    """The cases are shuffled, then dealt out class by class."""
    shuffled = random.permutation(len(classes))
    fold_of = np.empty(len(classes), np.int32)
    fold_of[shuffled[np.argsort(classes[shuffled], kind="stable")]] = np.arange(len(classes)) % folds
    return fold_of


def _grouped_folds(
    classes: Integers, groups: Integers, folds: int, random: np.random.RandomState
) -> Integers:
    """Whole groups are dealt out, first those that hold the rarest class, then the next, and so on.

    Each goes to the fold that has fewest cases of that class so far, and among those to the smallest.
    """
    _, group_of, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    fold_of_group = np.full(len(sizes), _UNDEALT, np.int32)
    fold_sizes = [0] * folds
    class_ends = np.bincount(classes).cumsum()[:-1]
    groups_by_class = np.split(group_of[np.argsort(classes, kind="stable")], class_ends)
    for members in sorted(groups_by_class, key=len):
        dealt = fold_of_group[members]
        members_so_far = np.bincount(dealt[dealt != _UNDEALT], minlength=folds).tolist()
        queue = sorted(zip(members_so_far, fold_sizes, range(folds), strict=True))
        for group, count in _large_groups_first(members[dealt == _UNDEALT], random):
            so_far, _, fold = queue[0]
            fold_of_group[group] = fold
            fold_sizes[fold] += int(sizes[group])
            heapq.heapreplace(queue, (so_far + count, fold_sizes[fold], fold))
    return fold_of_group[group_of]


def _large_groups_first(members: Integers, random: np.random.RandomState) -> Iterator[tuple[int, int]]:
    """Each group that occurs in `members`, and how often.

    Small groups come last, to even out the folds. Those within a factor of two are shuffled, so that
    another seed gives other folds even when no two groups have one size.
    """
    groups, counts = np.unique(members, return_counts=True)
    shuffled = random.permutation(len(groups))
    _, magnitudes = np.frexp(counts[shuffled])
    order = shuffled[np.argsort(-magnitudes, kind="stable")]
    return zip(groups[order].tolist(), counts[order].tolist(), strict=True)
