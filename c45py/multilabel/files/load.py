"""Finds a multi-label data set's files, and parts their columns into attributes and labels."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from c45py.data.files.load import Columns, Source, find_source, read_columns
from c45py.data.files.source import sibling
from c45py.data.limits import MAX_VALUES, check_cases, check_limit
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.data.schema import Attribute
from c45py.data.table import Floats
from c45py.errors import InputError
from c45py.multilabel.data import Dataset, MultiLabelData
from c45py.multilabel.files.labels import Choice, LabelRequest, choose_labels, label_states
from c45py.multilabel.files.mulan_sets import SETS
from c45py.multilabel.limits import check_size
from c45py.notices import Notify
from c45py.wording import quoted


def read_datasets(
    stems: Sequence[str],
    notify: Notify,
    options: ReadOptions = DEFAULT_READING,
    labels: LabelRequest = None,
) -> list[Dataset]:
    """A data set for each different stem or file name. All are found before any is read."""
    found = {stem: _find(stem) for stem in stems}
    uses = Counter(os.path.basename(base) for base, _ in found.values())
    datasets = []
    for stem, (base, sources) in found.items():
        parts = [read_columns(source, notify, options) for source in sources]
        files = tuple(source.path for source in sources)
        _check_same_columns(parts, files)
        names = [column.name for column in parts[0].attributes]
        choice = choose_labels(labels, names, _xml_path(base), parts[0].relation, files[0])
        data, *tests = (_separate(part, choice, path) for part, path in zip(parts, files, strict=True))
        for test in tests:
            data = _pool(data, test, files)
        name = os.path.basename(base) if uses[os.path.basename(base)] == 1 else stem
        datasets.append(Dataset(name, data, files, *choice, sum(map(len, tests)), options.discrete))
    return datasets


def _find(stem: str) -> tuple[str, list[Source]]:
    """The stem without any suffix, and the file to train on, then any file to test on."""
    if stem.lower().endswith(".xml"):
        return _find(stem[:-4])
    for stems in ([stem], [f"{stem}-train", f"{stem}-test"]):
        paths = [sibling(part, ".arff") for part in stems]
        if all(map(os.path.isfile, paths)):
            return stem, [find_source(path) for path in paths]
    source = find_source(stem)
    if not os.path.exists(source.path) and not (
        source.format == "c45" and os.path.exists(sibling(source.stem, ".names"))
    ):
        raise InputError(
            "no data set has this name (looked for .arff, -train.arff with -test.arff, "
            ".names with .data, .csv and .tsv)",
            _how_to_get(stem),
            stem,
        )
    return source.stem, [source]


def _how_to_get(stem: str) -> str:
    folder, name = os.path.split(stem.removesuffix(".arff"))
    if name.lower() in SETS:
        return f"To fetch it, type{f' in {folder}' if folder else ''}: ecc45 --download {name.lower()}"
    return "Check the name and the folder. To fetch a benchmark, type for example: ecc45 --download emotions"


def _xml_path(stem: str) -> str:
    """One half of a pair shares the pair's XML file."""
    paths = [sibling(name, ".xml") for name in (stem, stem.removesuffix("-train").removesuffix("-test"))]
    return next(filter(os.path.exists, paths), paths[0])


def _separate(columns: Columns, choice: Choice, path: str) -> MultiLabelData:
    others = sorted(set(range(len(columns.attributes))) - set(choice.columns))
    check_size(len(columns.values), len(others), len(choice.columns), path=path)
    states = [
        label_states(columns.attributes[at], columns.values[:, at], choice.source, path)
        for at in choice.columns
    ]
    return MultiLabelData(
        tuple(columns.attributes[at] for at in others),
        tuple(columns.attributes[at].name for at in choice.columns),
        columns.values.take(others, axis=1),
        np.column_stack(states),
        columns.weights,
    )


def _check_same_columns(parts: Sequence[Columns], files: Sequence[str]) -> None:
    training, test = ([(a.name, a.kind) for a in part.attributes] for part in (parts[0], parts[-1]))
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


def _pool(training: MultiLabelData, test: MultiLabelData, files: Sequence[str]) -> MultiLabelData:
    """The test cases after the training cases. The two headers may list a column's values differently."""
    check_cases(len(training) + len(test), files[-1])
    values = np.concatenate([training.values, test.values])
    attributes = tuple(
        _recode(values[len(training) :, at], old, new)
        for at, (old, new) in enumerate(zip(test.attributes, training.attributes, strict=True))
    )
    weights = None
    if training.weights is not None or test.weights is not None:
        weights = np.concatenate(
            [
                np.ones(len(part), np.float32) if part.weights is None else part.weights
                for part in (training, test)
            ]
        )
    return MultiLabelData(
        attributes, training.label_names, values, np.vstack([training.labels, test.labels]), weights
    )


def _recode(column: Floats, old: Attribute, new: Attribute) -> Attribute:
    """Renumber `column` in place from `old`'s values to `new`'s. Returns `new` with any that it lacked."""
    if old.values == new.values or old.kind != "discrete":
        return new
    positions = {value: at for at, value in enumerate(dict.fromkeys(new.values + old.values))}
    check_limit(len(positions), MAX_VALUES, f"values of {quoted(new.name)}", "Leave it out with --ignore.")
    known = ~np.isnan(column)
    column[known] = np.array([positions[value] for value in old.values])[column[known].astype(np.intp)]
    return replace(new, values=tuple(positions))
