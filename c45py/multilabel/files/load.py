"""Finds a multi-label data set's files, and parts their columns into attributes and labels."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import compress, zip_longest
from typing import Any

import numpy as np

from c45py.data.column_names import NameFinder, chosen_columns
from c45py.data.files.load import open_training, read_sheet
from c45py.data.files.source import sibling
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.data.sparse import as_dense, take_columns
from c45py.data.survey import Rows
from c45py.errors import InputError
from c45py.multilabel.data import LoadedSet, MultiLabelData
from c45py.multilabel.files.labels import LabelColumns, LabelRequest, choose_labels, label_states
from c45py.multilabel.files.pooling import options_for_test_file, pool
from c45py.multilabel.files.stems import find_dataset
from c45py.multilabel.limits import check_size
from c45py.notices import Notify
from c45py.phrases import Spelling, as_keyword, spelled
from c45py.wording import quoted

_LABELS_AT_ONCE = 128
_ROLES = ("ignore", "discrete", "continuous", "ordered")


def read_datasets(
    stems: Sequence[str],
    notify: Notify,
    options: ReadOptions = DEFAULT_READING,
    labels: LabelRequest = None,
    spelling: Spelling = as_keyword,
) -> list[LoadedSet]:
    """A data set for each different stem. A column that `options` name needs to be in only one of them."""
    found = {stem: find_dataset(stem) for stem in stems}
    uses = Counter(os.path.basename(base) for base, _ in found.values())
    sheets = {stem: [open_training(each, notify, options) for each in found[stem][1]] for stem in found}
    for role in _ROLES if len(found) > 1 else ():
        names = dict.fromkeys(name for parts in sheets.values() for name in parts[0].names)
        chosen_columns(getattr(options, role), list(names), role)
    datasets = []
    for stem, (base, _) in found.items():
        parts = sheets.pop(stem)
        own = _for_one_set(options, parts[0].names) if len(found) > 1 else options
        choice = choose_labels(labels, parts[0], _xml_path(base), notify, options.encoding)
        rows = [read_sheet(parts[0], notify, own, has_class=False)]
        if len(parts) > 1:
            like_training = options_for_test_file(own, rows[0].plan.attributes)
            rows.append(read_sheet(parts[1], notify, like_training, has_class=False))
        files = tuple(sheet.path for sheet in parts)
        del parts  # The files' text makes room for the columns that are about to be copied.
        if len(rows) > 1:
            _check_same_columns(rows, files)
        data, *tests = (_separate(part, choice, path) for part, path in zip(rows, files, strict=True))
        for test in tests:
            data = pool(data, test, files[-1])
        name = os.path.basename(base) if uses[os.path.basename(base)] == 1 else stem
        datasets.append(
            LoadedSet(
                name,
                data,
                files,
                choice.columns,
                spelled(choice.source, spelling),
                sum(map(len, tests)),
                own.discrete,
            )
        )
    return datasets


def _for_one_set(options: ReadOptions, names: Sequence[str]) -> ReadOptions:
    find = NameFinder(names).find
    own: Any = {
        role: tuple(name for name in getattr(options, role) if find(name) is not None) for role in _ROLES
    }
    if isinstance(options.ordered, Mapping):
        own["ordered"] = {name: options.ordered[name] for name in own["ordered"]}
    return options._replace(**own)


def _xml_path(stem: str) -> str:
    """One half of a pair shares the pair's XML file."""
    paths = [sibling(name, ".xml") for name in (stem, stem.removesuffix("-train").removesuffix("-test"))]
    return next(filter(os.path.exists, paths), paths[0])


def _separate(rows: Rows, choice: LabelColumns, path: str) -> MultiLabelData:
    attributes, remedy = rows.plan.attributes, "Check the choice of labels (" + choice.source + ")."
    is_attribute = np.ones(len(attributes), bool)
    is_attribute[list(choice.columns)] = False
    others = np.flatnonzero(is_attribute)
    check_size(len(rows.values), len(others), len(choice.columns), path=path)
    labels = np.empty((len(rows.values), len(choice.columns)), np.int8)
    cells = take_columns(rows.values, list(choice.columns))
    for position, at in enumerate(choice.columns):
        if position % _LABELS_AT_ONCE == 0:  # Sparse labels may be too many to make dense together.
            block = as_dense(take_columns(cells, np.arange(labels.shape[1])[position:][:_LABELS_AT_ONCE]))
        name = quoted(attributes[at].name)
        numbers: Any = block[:, position % _LABELS_AT_ONCE]
        if attributes[at].kind == "ignored":
            raise InputError(f"the label {name} is an ignored column", remedy, path)
        levels: Any = attributes[at].values
        if attributes[at].kind == "continuous":
            levels, numbers = np.unique(numbers, return_inverse=True)
        labels[:, position] = label_states(
            name, levels, np.nan_to_num(numbers, nan=-1).astype(np.intp), remedy, path
        )
    names = tuple(attributes[at].name for at in choice.columns)
    values = take_columns(rows.values, others)
    return MultiLabelData(tuple(compress(attributes, is_attribute)), names, values, labels, rows.weights)


def _check_same_columns(parts: Sequence[Rows], files: Sequence[str]) -> None:
    training, test = ([(a.name, a.kind) for a in part.plan.attributes] for part in (parts[0], parts[-1]))
    for number, (expected, found) in enumerate(zip_longest(training, test), start=1):
        if expected != found:
            said = [
                f"{quoted(column[0])} ({column[1]})" if column else "missing" for column in (found, expected)
            ]
            raise InputError(
                f"column {number} is {said[0]} here, and {said[1]} in {files[0]}",
                "Give both files the same header.",
                files[-1],
            )
