"""Deals cases into the folds of a cross-validation."""

from __future__ import annotations

import numpy as np

from c45py.data.table import Integers, Table
from c45py.errors import InputError, OptionError
from c45py.learn.random_streams import random_stream


def rows_taking_part(cases: Table) -> Integers:
    """The positions of the cases that are learned from and tested. One of weight 0 is neither."""
    rows = np.arange(len(cases), dtype=np.int32)
    return rows if cases.weights is None else rows[cases.weights > 0]


def check_fold_count(folds: int, cases: Table) -> None:
    """Refuse more folds than the cases that take part can fill."""
    rows = rows_taking_part(cases)
    if len(rows) == 0:
        raise InputError("every case's weight is zero", "Give at least one case a weight above zero.")
    unit = "cases" if cases.groups is None else "groups"
    count = len(rows) if cases.groups is None else len(np.unique(cases.groups[rows]))
    if folds > count:
        raise OptionError(
            f"{folds:,} folds need as many {unit}, and there are {count:,}", "Give fewer folds."
        )


def deal_folds(
    classes: Integers, groups: Integers | None, folds: int, seed: int, repeat: int = 0
) -> Integers:
    """Each case's fold, from 0. No group is divided, and the classes are spread as evenly as that allows.

    There must be at least as many groups, or else cases, as `folds`. Each `repeat` is dealt afresh.
    """
    random = random_stream(seed, 0) if repeat == 0 else random_stream(seed, 0, repeat)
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
    """Whole groups are dealt as cases are, each under the class of its first case."""
    _, first_cases, group_of = np.unique(groups, return_index=True, return_inverse=True)
    return _stratified_folds(classes[first_cases], folds, random)[group_of]
