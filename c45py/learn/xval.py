"""The folds of Release 8's cross-validation script. Each is what a fresh run would read from its files."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from c45py.data.limits import check_cases
from c45py.data.schema import Attribute
from c45py.data.sparse import as_dense, join_rows
from c45py.data.table import Floats, Integers, Table
from c45py.data.weights import joined_weights
from c45py.engine.ordered.shuffle import Shuffler, gather
from c45py.errors import InputError
from c45py.wording import quoted


class FoldCases(NamedTuple):
    training: Table
    test: Table
    unseen: list[str]
    """The ``discrete n`` attributes for which a test case has a value that no training case has."""


def joined_cases(first: Table, second: Table) -> Table:
    """The cases of both. Their schemas may differ only in the values that ``discrete n`` collected."""
    check_cases(len(first) + len(second))
    values, attributes = join_rows([first.values, second.values]), list(first.schema.attributes)
    for column, (one, other) in enumerate(zip(attributes, second.schema.attributes, strict=True)):
        if one.capacity:
            values = as_dense(values)
            names = tuple(dict.fromkeys(one.values + other.values))
            _recode(values[: len(first), column], one.values, names)
            _recode(values[len(first) :, column], other.values, names)
            attributes[column] = _collecting(one, names)
    weights = joined_weights([(part.weights, len(part)) for part in (first, second)])
    schema = replace(first.schema, attributes=tuple(attributes))
    return Table(schema, values, np.concatenate([first.classes, second.classes]), weights)


def dealt_order(classes: Integers, folds: int) -> Integers:
    """The cases shuffled, grouped by class, and dealt into `folds` piles that are then joined."""
    order = np.arange(len(classes), dtype=np.int32)
    Shuffler().shuffle(order)
    ungrouped = order
    while len(ungrouped):
        ungrouped = ungrouped[gather(ungrouped, classes[ungrouped] == classes[ungrouped[0]]) :]
    return np.concatenate([order[pile::folds] for pile in range(folds)])


def fold_cases(cases: Table, order: Integers, folds: int, fold: int) -> FoldCases:
    """Each fold tests the last cases of the `dealt_order`, and then moves them to its front."""
    size, larger_folds = divmod(len(order), folds)
    order = np.roll(order, fold * size + min(fold, larger_folds))
    end = len(order) - size - (fold < larger_folds)
    values, attributes, unseen = cases.values[order], list(cases.schema.attributes), []
    for column, attribute in enumerate(attributes):
        if not attribute.capacity:
            continue
        values = as_dense(values)
        cells = values[:, column]
        if attribute.values:
            attributes[column] = collected = _collected_from(cells[:end], attribute)
            if _recode(cells, attribute.values, collected.values):
                unseen.append(attribute.name)
        if not attributes[column].values:
            cells[:] = 0
    schema = replace(cases.schema, attributes=tuple(attributes))

    def part(rows: slice) -> Table:
        weights = None if cases.weights is None else cases.weights[order[rows]]
        return Table(schema, values[rows], cases.classes[order[rows]], weights)

    return FoldCases(part(slice(end)), part(slice(end, None)), unseen)


def _collected_from(cells: Floats, attribute: Attribute) -> Attribute:
    """The attribute with the values that these cells hold, in order of first appearance."""
    codes, first_rows = np.unique(cells[~np.isnan(cells)], return_index=True)
    if len(codes) > attribute.capacity:
        raise InputError(
            f"{quoted(attribute.name)} is declared 'discrete {attribute.capacity}',"
            " but has more values in a fold's training cases",
            f"With the test cases it has {len(attribute.values):,}. Raise the number in the names file.",
        )
    return _collecting(attribute, tuple(attribute.values[int(code)] for code in codes[first_rows.argsort()]))


def _collecting(attribute: Attribute, values: tuple[str, ...]) -> Attribute:
    return replace(attribute, kind="discrete" if values else "continuous", values=values)


def _recode(cells: Floats, old: tuple[str, ...], new: tuple[str, ...]) -> bool:
    """Turn positions in `old` into positions in `new`. True if a value is lost, and so is now unknown."""
    if not old:
        cells[:] = np.nan  # A column that collected nothing holds 0 in place of its unknown values.
        return False
    positions, known = {value: at for at, value in enumerate(new)}, ~np.isnan(cells)
    recoded = np.array([positions.get(value, np.nan) for value in old], np.float32)
    cells[known] = recoded[cells[known].astype(np.int32)]
    return bool(np.isnan(cells[known]).any())
