"""Opens what was saved."""

from __future__ import annotations

import os

from c45py.api.model import Model
from c45py.api.multilabel_ensemble import Ensemble
from c45py.errors import OptionError
from c45py.multilabel.files.model_file import is_model_file, load_model
from c45py.notices import warn
from c45py.tree.files.saved import load_tree


def load(path: str | os.PathLike[str]) -> Model | Ensemble:
    """Read a JSON model, or a ``STEM.tree`` file from ``c45`` or Release 8. No code in a file is run.

    A tree file needs the ``STEM.names`` or ``STEM.schema.json`` that lies beside it.
    """
    if not isinstance(path, (str, os.PathLike)):
        raise OptionError(f"the path is of the type {type(path).__name__}", "Give a file's name.")
    if is_model_file(path):
        return Ensemble(load_model(path))
    return Model(load_tree(os.fspath(path), warn))
