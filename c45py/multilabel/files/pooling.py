"""Joins a data set's training file and its test file, whose headers and cells may differ a little."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from c45py.data.cells import value_position, value_positions
from c45py.data.column_names import chosen_columns
from c45py.data.date_columns import looks_like_date
from c45py.data.limits import MAX_VALUES, check_cases, check_limit
from c45py.data.meanings import new_values
from c45py.data.read_options import ReadOptions
from c45py.data.schema import Attribute, value_names
from c45py.data.sparse import Values, as_dense, join_rows, take_columns
from c45py.data.weights import joined_weights
from c45py.multilabel.data import MultiLabelData
from c45py.phrases import parameter
from c45py.wording import quoted


def options_for_test_file(options: ReadOptions, training: Sequence[Attribute]) -> ReadOptions:
    """`options`, so that a test file's dates and amounts get the meaning that the training file gave them."""
    notations = {}
    labels = []
    for attribute in training:
        notation = attribute.notation
        if notation.is_temporal or notation.measure == "amount" or notation.decimal_mark == ",":
            notations[attribute.name] = notation
        elif attribute.values and looks_like_date(attribute.values[0]):
            labels.append(attribute.name)
    if labels:
        names = [attribute.name for attribute in training]
        named = [names[field] for field in chosen_columns(options.discrete, names, "discrete")]
        options = options._replace(discrete=(*named, *labels))
    return options._replace(notations=notations)


def pool(training: MultiLabelData, test: MultiLabelData, path: str) -> MultiLabelData:
    """The test cases after the training cases. The two files may list a column's values differently."""
    check_cases(len(training) + len(test), path)
    attributes = list(training.attributes)
    first_values = training.values
    second_values = test.values
    for column, (first, second) in enumerate(zip(training.attributes, test.attributes, strict=True)):
        if first.notation.latest is not None:
            attributes[column] = _with_latest(first, as_dense(take_columns(second_values, [column])))
        elif value_names(first) != value_names(second):
            attributes[column] = _with_names_of_both(first, second)
            first_values = _renumbered(first_values, column, first, attributes[column])
            second_values = _renumbered(second_values, column, second, attributes[column])
    weights = joined_weights([(part.weights, len(part)) for part in (training, test)])
    labels = np.vstack([training.labels, test.labels])
    values = join_rows([first_values, second_values])
    return MultiLabelData(tuple(attributes), training.label_names, values, labels, weights)


def _with_latest(attribute: Attribute, more_numbers: Values) -> Attribute:
    """An attribute of dates, whose latest may now be among `more_numbers`."""
    latest = np.fmax.reduce(as_dense(more_numbers), axis=None, initial=attribute.notation.latest or 0)
    return replace(attribute, notation=replace(attribute.notation, latest=float(latest)))


def _with_names_of_both(first: Attribute, second: Attribute) -> Attribute:
    """`first`, with the values or levels that only `second` has. Levels that were sorted stay so."""
    names = value_names(first)
    joined = names + new_values(value_names(second), replace(first, values=names))
    remedy = "Leave it out with " + parameter("ignore") + "."
    check_limit(len(joined), MAX_VALUES, f"values of {quoted(first.name)}", remedy)
    if not first.notation.levels:
        return replace(first, values=joined)
    were_sorted = names == new_values(names, first)
    levels = new_values(joined, first) if were_sorted else joined
    return replace(first, notation=replace(first.notation, levels=levels))


def _renumbered(values: Values, column: int, old: Attribute, new: Attribute) -> Values:
    """`values`, with one column's positions among the `old` attribute's names turned into the `new` one's."""
    old_names = value_names(old)
    if value_names(new)[: len(old_names)] == old_names:
        return values
    spellings = value_positions(value_names(new))
    positions = np.array([value_position(name, spellings) for name in old_names])
    dense = as_dense(values, "since its two files list a column's values differently")
    is_known = ~np.isnan(dense[:, column])
    dense[is_known, column] = positions[dense[is_known, column].astype(np.intp)]
    return dense
