"""The table of a model's segments, as numbers. Every case counts once, whatever its weight."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from c45py.data.schema import Schema
from c45py.data.sparse import Values
from c45py.data.table import Integers, Table
from c45py.learn.intervals import Flags, Interval, grouped_interval, wilson_interval
from c45py.notices import Notify, note
from c45py.phrases import parameter
from c45py.tree.counts import true_class_counts
from c45py.tree.requirements import ExactWording, Requirement, branch_requirements, merged
from c45py.tree.segments import segment_classes, segment_of
from c45py.tree.tree import Tree
from c45py.wording import quoted

NO_RULE_FIRES = "no rule fires"
"""The conditions of a rule list's last segment."""
# Balanced class weights leave the classes' weights equal, but for rounding.
_SAME_WEIGHT = 1e-3
_CLEAR_MAJORITY = 0.6


class Segment(NamedTuple):
    """A leaf or a rule, with the cases that it decides. A figure that is undefined is NaN."""

    segment: int
    """Its number, which belongs to the model."""
    conditions: str
    cases: int
    share: float
    """Its cases, as a share of all."""
    prediction: str
    """The class that it gives its cases."""
    rate_of: str
    """The class that `rate` is about: with two classes the rarer in training, and else `prediction`."""
    rate: float
    """The share of its cases that have that class."""
    rate_low: float
    """The lower end of Wilson's 95% interval for `rate`. Only test cases give one."""
    rate_high: float
    lift: float
    """`rate`, over the rate of that class among all the cases."""


class Segmentation(NamedTuple):
    """How a tree or a rule list divides cases. Segments count from 1."""

    schema: Schema
    classes: Sequence[int]
    """The class of each segment, in the order of their numbers."""
    conditions: Callable[[], Iterable[str]]
    """The conditions of each, in the same order."""
    locate: Callable[[Values], Integers]
    """Each row's segment."""
    training_counts: Sequence[float]
    """How many training cases each class had. Empty if the model does not know."""


def tree_segmentation(tree: Tree, jobs: int | None = 1) -> Segmentation:
    return Segmentation(
        tree.schema,
        segment_classes(tree).tolist(),
        partial(_leaf_conditions, tree),
        partial(segment_of, tree, jobs=jobs),
        tree.training_counts or true_class_counts(tree)[0].tolist(),
    )


def conditions_text(wording: ExactWording, requirements: Iterable[Requirement]) -> str:
    """A segment's conditions as one text, with those on one attribute merged."""
    return " and ".join(wording.conditions(requirements)) or "every case"


def segment_rows(segmentation: Segmentation, cases: Table, held_out: bool) -> list[Segment]:
    """A row for every segment, even one without cases. Only `held_out` cases give a rate an interval.

    With two classes the highest rate comes first. Otherwise the rows are in the order of their numbers.
    """
    names = segmentation.schema.classes
    places = segmentation.locate(cases.values) - 1
    class_totals = np.bincount(cases.classes, minlength=len(names)).tolist()
    rated_classes = list(segmentation.classes)
    if len(names) == 2:
        rated_classes = [rarer_class(segmentation.training_counts, class_totals)] * len(rated_classes)
    has_rated_class = cases.classes == np.array(rated_classes)[places]
    sizes = np.bincount(places, minlength=len(rated_classes)).tolist()
    hits = np.bincount(places[has_rated_class], minlength=len(rated_classes)).tolist()
    if not held_out:
        intervals = [(math.nan, math.nan)] * len(sizes)
    elif cases.groups is None:
        intervals = [wilson_interval(_ratio(hit, size), size) for hit, size in zip(hits, sizes, strict=True)]
    else:
        intervals = _grouped_intervals(has_rated_class, cases.groups, places, sizes)

    rows = []
    for place, conditions in enumerate(segmentation.conditions()):
        rated = rated_classes[place]
        rate = _ratio(hits[place], sizes[place])
        low, high = intervals[place]
        row = Segment(
            segment=place + 1,
            conditions=conditions,
            cases=sizes[place],
            share=_ratio(sizes[place], len(cases)),
            prediction=names[segmentation.classes[place]],
            rate_of=names[rated],
            rate=rate,
            rate_low=low,
            rate_high=high,
            lift=_ratio(rate, _ratio(class_totals[rated], len(cases))),
        )
        rows.append(row)
    return in_table_order(rows, len(names))


def _grouped_intervals(
    has_rated_class: Flags, groups: Integers, places: Integers, sizes: list[int]
) -> list[Interval]:
    """Each segment's interval, allowing for the likeness of a group's cases."""
    members = np.split(np.argsort(places, kind="stable"), np.cumsum(sizes)[:-1])
    return [grouped_interval(has_rated_class[rows], groups[rows]) for rows in members]


def in_table_order(rows: list[Segment], n_classes: int) -> list[Segment]:
    """With two classes the highest rate comes first. Otherwise the rows stay as they are."""
    if n_classes != 2:
        return rows
    return sorted(rows, key=lambda row: -row.rate if row.cases else math.inf)


def are_training_cases(segmentation: Segmentation, cases: Table) -> bool:
    """Whether there are as many of each class as the model learned from, which is all that it can tell."""
    counts: list[int] = np.bincount(cases.classes, minlength=len(segmentation.schema.classes)).tolist()
    return counts == [round(count) for count in segmentation.training_counts]


def rarer_class(training_counts: Sequence[float], counts_at_hand: Sequence[float]) -> int:
    """Of two. Where training cannot tell, the cases at hand do, and after them the second is taken."""
    if training_counts and not math.isclose(*training_counts, rel_tol=_SAME_WEIGHT):
        return 0 if training_counts[0] < training_counts[1] else 1
    return 0 if counts_at_hand[0] < counts_at_hand[1] else 1


def note_commoner_class(rows: list[Segment], cases: Table, schema: Schema, notify: Notify) -> None:
    """For a saved model, which cannot tell whether class weights made its rarer class the heavier."""
    if len(schema.classes) != 2 or schema.costs:
        return
    rated = rows[0].rate_of
    if np.mean(cases.classes == schema.classes.index(rated)) > _CLEAR_MAJORITY:
        notify(
            note(
                f"the rates are those of {quoted(rated)}, which weighed less in training, though most of"
                " these cases have it. A saved tree does not record class weights, but it does record "
                + parameter("costs")
                + "."
            )
        )


def _leaf_conditions(tree: Tree) -> Iterator[str]:
    wording = ExactWording(tree.schema)
    first_branches = tree.nodes["first_branch"].tolist()
    branch_counts = tree.nodes["n_branches"].tolist()
    waiting: list[tuple[int, list[Requirement]]] = [(0, [])]
    while waiting:
        index, path = waiting.pop()
        if not branch_counts[index]:
            yield conditions_text(wording, path)
            continue
        branches = enumerate(branch_requirements(tree, index), first_branches[index])
        # Merging at each step keeps a path no longer than the attributes, however deep the tree.
        waiting.extend(reversed([(branch, merged([*path, step])) for branch, step in branches]))


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan
