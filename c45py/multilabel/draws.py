"""Everything that is left to chance: folds, noise, orders and samples."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from c45py.data.table import Integers
from c45py.learn.random_streams import random_stream
from c45py.multilabel.data import UNKNOWN, Labels

METHODS = ("ecc", "cc", "br")
NOISE_KINDS = ("independent", "shared")
_FOLDS, _NOISE, _CHAIN = range(3)
_Positions = np.ndarray[tuple[int, ...], np.dtype[np.intp]]


class ChainDraw(NamedTuple):
    """What one chain is trained on."""

    order: tuple[int, ...]
    rows: Integers
    linked: bool
    """Whether a label's tree may test the labels before it."""


def count_chains(method: str, chains: int) -> int:
    return chains if method == "ecc" else 1


def draw_plan(method: str, cases: int, labels: int, seed: int, chain: int, fold: int = 0) -> ChainDraw:
    if method != "ecc":
        return ChainDraw(tuple(range(labels)), np.arange(cases, dtype=np.int32), linked=method == "cc")
    random = random_stream(seed, _CHAIN, fold, chain)
    order = tuple(random.permutation(labels).tolist())
    return ChainDraw(order, np.sort(random.randint(cases, size=cases, dtype=np.int32)), linked=True)


def draw_folds(cases: int, folds: int, seed: int) -> Integers:
    """The fold that tests each case. Sizes differ by one at most, and labels play no part."""
    return (random_stream(seed, _FOLDS).permutation(cases) % folds).astype(np.int32)


def draw_stratified_folds(labels: Labels, folds: int, seed: int) -> Integers:
    """The fold that tests each case, by iterative stratification (Sechidis, Tsoumakas and Vlahavas, 2011).

    The label with the fewest cases left goes first. Each of its cases joins the fold that has the fewest
    with that label; among those, the smallest; among those, one at random.
    """
    random = random_stream(seed, _FOLDS)
    # Cases with no label get a column of their own, which goes last and only evens out the sizes.
    on = np.column_stack([labels == 1, ~(labels == 1).any(axis=1)])
    tested_by = np.full(len(on), -1, np.int32)
    left, held, sizes = on.sum(axis=0), np.zeros((folds, on.shape[1]), np.int32), np.zeros(folds, np.int64)
    while left.any():
        waiting = np.flatnonzero(left[:-1])
        label = waiting[left[waiting].argmin()] if len(waiting) else -1
        for case in random.permutation(np.flatnonzero(on[:, label] & (tested_by < 0))):
            fullness = sizes if label < 0 else held[:, label].astype(np.int64) * len(on) + sizes
            emptiest = np.flatnonzero(fullness == fullness.min())
            tested_by[case] = fold = emptiest[random.randint(len(emptiest), dtype=np.int32)]
            held[fold] += on[case]
            sizes[fold] += 1
            left -= on[case]
    return tested_by


def add_noise(labels: Labels, percent: float, seed: int, fold: int = 0, kind: str = "independent") -> Labels:
    """A copy in which each label is flipped in `percent` of the cases that know it.

    The cases flipped at one level are flipped at every higher one, so levels differ by noise alone.
    """
    noisy = labels.copy()
    if not percent:
        return noisy
    random = random_stream(seed, _NOISE, fold)
    if kind == "shared":
        # Every label takes its cases from the front of one queue, as Weka's AddNoise does with one seed.
        queue = random.permutation(len(labels))
        for column in noisy.T:
            for holders in [queue[column[queue] == value] for value in (0, 1)]:
                column[_first(holders, percent)] ^= 1
    else:
        for column in noisy.T:
            column[_first(random.permutation(np.flatnonzero(column != UNKNOWN)), percent)] ^= 1
    return noisy


def _first(cases: _Positions, percent: float) -> _Positions:
    return cases[: int(len(cases) * percent / 100 + 0.5)]
