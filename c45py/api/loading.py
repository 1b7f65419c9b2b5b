"""Opens what was saved."""

from __future__ import annotations

import os
from typing import Any

from c45py.api.model import Model
from c45py.errors import OptionError
from c45py.file_kinds import kind_of_file
from c45py.notices import warn
from c45py.tree.files.saved import load_tree


def load(path: str | os.PathLike[str]) -> Any:
    """Read a saved model. No code in a file is run, and a file that holds no model is named for what it is.

    Returns:
        A `Model` for a ``.tree`` or ``.unpruned`` file, a `RuleSet` for a ``.rules`` file, either for a
        JSON model, and an `Ensemble` for the file of ``ecc45 --save``. The first three kinds of file need
        what lies beside them: ``STEM.names``, or else ``STEM.schema.json`` for a tree and
        ``STEM.rules.schema.json`` for rules.
    """
    if not isinstance(path, (str, os.PathLike)):
        raise OptionError(f"the path is of the type {type(path).__name__}", "Give a file's name.")
    path = os.fspath(path)
    kind = kind_of_file(path)
    if kind and kind.holds == "rules":
        from c45py.api.rule_set import RuleSet
        from c45py.rules.files.saved import load_rule_file

        return RuleSet(load_rule_file(path, warn))
    if kind and kind.holds == "ensemble":
        from c45py.api.multilabel_ensemble import Ensemble
        from c45py.multilabel.files.model_file import load_model

        return Ensemble(load_model(path))
    return Model(load_tree(path, warn))
