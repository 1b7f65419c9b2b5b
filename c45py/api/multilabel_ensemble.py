"""A fitted ensemble of chains, as users hold it."""

from __future__ import annotations

import os
from functools import cached_property
from typing import Any

import numpy as np

from c45py.api.cases import values_to_predict
from c45py.api.dataset import Dataset
from c45py.api.model import Model
from c45py.api.multilabel_dataset import MultiLabelDataset, loaded_set
from c45py.data.schema import Attribute
from c45py.data.sparse import Values
from c45py.data.table import NO_CLASS, Table
from c45py.multilabel.data import classless_schema
from c45py.multilabel.files.model_file import SavedModel, save_model
from c45py.multilabel.files.new_cases import read_new_cases
from c45py.notices import warn
from c45py.ranges import Range
from c45py.tree.probabilities import Doubles
from c45py.wording import count_of


class Ensemble:
    """Fitted chains of trees, from `fit_ensemble`, `load` or ``ECCClassifier.ensemble_``.

    It never changes, and it pickles. `len` gives the number of chains.
    """

    def __init__(self, saved: SavedModel) -> None:
        self._fitted, self._label_columns = saved

    def __len__(self) -> int:
        return len(self._fitted.chains)

    def __repr__(self) -> str:
        chains, labels = count_of(len(self), "chain"), count_of(len(self.label_names), "label")
        return f"<Ensemble: {self.method}, {chains} of {labels}>"

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        """The columns that it was trained on, without the labels."""
        return self._fitted.attributes

    @property
    def label_names(self) -> tuple[str, ...]:
        """The order of the columns of every prediction."""
        return self._fitted.label_names

    @property
    def method(self) -> str:
        """One of ``ecc``, ``cc`` and ``br``."""
        return self._fitted.method

    @property
    def threshold(self) -> float:
        """A label is predicted when its confidence is at least this."""
        return self._fitted.threshold

    def trees(self, chain: int = 0) -> dict[str, Model]:
        """One chain's tree for each label, in the chain's order. Chains count from 0.

        A tree's classes are "0" and "1". Its attributes include the labels, with the same two values.
        """
        found = self._fitted.chains[int(Range(True, 0, len(self) - 1).check("chain", chain))]
        return {self.label_names[at]: Model(tree) for at, tree in zip(found.order, found.trees, strict=True)}

    def predict(self, cases: Any) -> np.ndarray[tuple[int, ...], np.dtype[np.int64]]:
        """A row of 0 and 1 for each case. `cases` is a file, a `MultiLabelDataset` or any table.

        Named columns are matched by name, and any labels among them are passed over.
        """
        return (self.predict_proba(cases) >= self.threshold).astype(np.int64)

    def predict_proba(self, cases: Any) -> Doubles:
        """Each label's confidence for each case, in the order of `label_names`."""
        return self._fitted.confidences(self._values(cases))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file of ``ecc45 --save``, which `load` and ``ecc45 --model`` read."""
        save_model(SavedModel(self._fitted, self._label_columns), path)

    def _values(self, cases: Any) -> Values:
        if isinstance(cases, (str, os.PathLike)):
            return read_new_cases(os.fspath(cases), SavedModel(self._fitted, self._label_columns), warn)
        if isinstance(cases, MultiLabelDataset):
            data = loaded_set(cases).data
            classes = np.full(len(data), NO_CLASS, np.int32)
            cases = Dataset(Table(classless_schema(data.attributes), data.values, classes))
        return values_to_predict(cases, classless_schema(self.attributes), self._tested)

    @cached_property
    def _tested(self) -> set[int]:
        return self._fitted.tested_attributes()
