"""Reads the cases that an ensemble is to predict."""

from __future__ import annotations

import os

from c45py.data.files.c45_file import open_c45
from c45py.data.files.load import read_cases
from c45py.data.files.source import format_of
from c45py.data.files.text import read_text
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.data.schema import Attribute, Schema
from c45py.data.table import Floats
from c45py.multilabel.chain import OFF_ON
from c45py.multilabel.files.model_file import SavedModel
from c45py.notices import Notify

_NO_COLUMN = "\0"  # These cases have no class, so no column may be taken for one.


def read_new_cases(
    path: str, model: SavedModel, notify: Notify, options: ReadOptions = DEFAULT_READING
) -> Floats:
    """The values of the ensemble's attributes. Any labels in the file are passed over."""
    bare = Schema(model.ensemble.attributes, OFF_ON, _NO_COLUMN)
    if format_of(path) != "c45" or _lacks_labels(path, bare, len(model.label_columns)):
        return read_cases(path, bare, notify, options).values
    # A C4.5 file does not name its columns, so the labels stand where they did in training.
    columns = list(bare.attributes)
    for at, name in zip(model.label_columns, model.ensemble.label_names, strict=True):
        columns.insert(at, Attribute(name, "ignored"))
    values = read_cases(path, Schema(tuple(columns), OFF_ON, _NO_COLUMN), notify, options).values
    return values.take(sorted(set(range(len(columns))) - set(model.label_columns)), axis=1)


def _lacks_labels(path: str, bare: Schema, labels: int) -> bool:
    """Judged by the first row. The reader holds the others to the same width."""
    if not os.path.isfile(path):  # A pipe can be read only once.
        return False
    text, attributes = read_text(path), len(bare.attributes)
    for start, fields, end in open_c45(text, bare, lambda note: None).first_rows(1):
        if bytes(text.content[start:end]).rstrip().endswith(b","):
            return False  # Its last values are empty or on the next line, so its width tells nothing.
        # One field may be a row with other separators.
        if len(fields) not in (1, attributes, attributes + labels):
            raise text.error(
                start,
                f"the row has {len(fields):,} values",
                f"Give the training file's {attributes + labels:,}, or the {attributes:,} without labels. "
                "A file that names its columns must end in .csv, .tsv or .arff.",
            )
        return len(fields) == attributes
    return True
