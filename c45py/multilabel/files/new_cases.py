"""Reads the cases that an ensemble is to predict."""

from __future__ import annotations

from c45py.data.files.new_cases import open_new_cases, read_new_rows
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.data.schema import Schema
from c45py.data.sparse import Values
from c45py.multilabel.files.model_file import SavedModel
from c45py.notices import Notify


def read_new_cases(
    path: str, model: SavedModel, notify: Notify, options: ReadOptions = DEFAULT_READING
) -> Values:
    """The values of the ensemble's attributes. Any labels in the file are passed over."""
    layout = [attribute.name for attribute in model.ensemble.attributes]
    for at, name in zip(model.label_columns, model.ensemble.label_names, strict=True):
        layout.insert(at, name)
    schema = Schema(model.ensemble.attributes, ())
    needed = model.ensemble.tested_attributes()
    file, plan = open_new_cases(path, schema, notify, options, layout, needed=needed)
    return read_new_rows(file, plan, notify, options).values
