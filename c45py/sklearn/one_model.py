"""What the estimators of one tree and of one rule set share."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from c45py.api.base_model import fitted_of
from c45py.data.frames.columns import Array
from c45py.data.sparse import Values
from c45py.data.table import Integers, Table
from c45py.sklearn.base import Estimator


class OneModelEstimator(Estimator):
    """An estimator whose `model_` is a `Model` or a `RuleSet`."""

    def apply(self, X: Any) -> Integers:
        """The number of each case's segment: its leaf, or the rule that decides it.

        ``model_.segments(X, y)`` gives the table of the segments.
        """
        check_is_fitted(self)
        values = self._model_values(X)
        return fitted_of(self.model_).segmentation(self._jobs()).locate(values)

    def _predicted(self, X: Any, places: Array) -> Array:
        """Each case's class, out of `classes_`. `places` has the model's position for each of those."""
        values = self._model_values(X)
        own_places = np.zeros(len(self.model_.schema.classes), np.intp)
        own_places[places] = np.arange(len(places))
        predicted: Array = self.classes_[own_places][fitted_of(self.model_).predict(values, self._jobs())]
        return predicted

    def _model_values(self, X: Any) -> Values:
        """The cases as the fitted model takes them."""
        return self._values(X, self.model_.schema.attributes, fitted_of(self.model_).tested_attributes)


def class_names(table: Table, classes: Array, places: Array) -> dict[Any, str]:
    """The table's name for each of `y`'s classes. The arguments are what `_training_table` gives."""
    return {label: table.schema.classes[place] for label, place in zip(classes.tolist(), places, strict=True)}


def by_class_name(given: Any, names: Mapping[Any, str]) -> Any:
    """Class weights or costs, with keys of `y`'s type turned into the model's names for them.

    As in scikit-learn, a key that is no class is passed over if every class has a number, since a fold
    may lack a rare class.
    """
    if not isinstance(given, Mapping):
        return given
    if all(label in given for label in names):
        return {name: given[label] for label, name in names.items()}
    return {names.get(label, label): number for label, number in given.items()}
