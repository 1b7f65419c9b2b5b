"""What the estimators share."""

from __future__ import annotations

import inspect
import numbers
from typing import Any

import numpy as np
from joblib import effective_n_jobs  # type: ignore[import-untyped]
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import column_or_1d

from c45py.api.targets import original_classes, read_labels
from c45py.data.frames.columns import Array, Frame, as_array, as_frame, shape_of
from c45py.data.frames.read import case_values, choose_columns, training_table, training_values
from c45py.data.frames.targets import class_column, encode_weights
from c45py.data.schema import Attribute
from c45py.data.table import Floats, Table
from c45py.errors import InputError, OptionError
from c45py.learn.declarations import declarations
from c45py.learn.options import Options
from c45py.multilabel.data import MultiLabelData
from c45py.notices import warn
from c45py.ranges import SEED


class Estimator(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """How the estimators read their parameters and their cases."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle from an earlier release lacks the parameters that came later. They get their defaults."""
        parameters = inspect.signature(type(self)).parameters.values()
        super().__setstate__(
            {each.name: each.default for each in parameters if each.default is not each.empty} | state
        )

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")

    def _store(self, parameters: dict[str, Any]) -> None:
        self.__dict__.update({name: value for name, value in parameters.items() if value is not self})

    def _options(self) -> Options:
        if self.random_state is None or isinstance(self.random_state, np.random.RandomState):
            seed = check_random_state(self.random_state).randint(2**31 - 1)
        else:
            seed = SEED.check("random_state", self.random_state)
        given = self.get_params()
        return Options(
            seed=int(seed), **{name: given[name] for name in declarations(Options) if name in given}
        )

    def _jobs(self) -> int:
        if self.n_jobs is not None and not (isinstance(self.n_jobs, numbers.Integral) and self.n_jobs):
            raise OptionError(f"n_jobs is {self.n_jobs!r}", "Give a number of threads, or -1 for every core.")
        return int(effective_n_jobs(self.n_jobs))

    def _training_frame(self, X: Any, y: Any) -> tuple[Frame, set[str]]:
        """The cases, and the names of the columns that are declared discrete."""
        if y is None:
            cause = f"{type(self).__name__} requires y to be passed, but the target y is None"
            raise InputError(cause, "Call fit(X, y).")
        frame = as_frame(X)
        coded = choose_columns(frame, self.categorical_features, "categorical_features")
        return frame, {frame.names[position] for position in coded}

    def _training_table(self, X: Any, y: Any, sample_weight: Any) -> tuple[Table, Array, Array]:
        """For one column of classes: the cases, `classes_`, and the place of each in the table's classes."""
        frame, discrete = self._training_frame(X, y)
        y = _as_one_column(y)
        target = class_column(y, frame.rows)
        weights = encode_weights(sample_weight, frame.rows, "sample_weight")
        table = training_table(frame, target, warn, weights=weights, discrete=discrete, jobs=self._jobs())
        classes, places = original_classes(y, target, table.schema.classes)
        self._remember_columns(frame)
        return table, classes, places

    def _training_labels(self, X: Any, y: Any, sample_weight: Any) -> tuple[MultiLabelData, Array | None]:
        """For several labels: the cases and, if `y` is one column of two classes instead, those classes."""
        frame, discrete = self._training_frame(X, y)
        attributes, values = training_values(frame, warn, discrete=discrete, jobs=self._jobs())
        target = read_labels(y, frame.rows)
        weights = encode_weights(sample_weight, frame.rows, "sample_weight")
        self._remember_columns(frame)
        return MultiLabelData(attributes, target.names, values, target.labels, weights), target.classes

    def _remember_columns(self, frame: Frame) -> None:
        self.n_features_in_ = len(frame.names)
        self.__dict__.pop("feature_names_in_", None)
        if frame.named:
            self.feature_names_in_ = np.array(frame.names, object)

    def _values(self, X: Any, attributes: tuple[Attribute, ...]) -> Floats:
        frame = as_frame(X)
        if not (frame.named and hasattr(self, "feature_names_in_")):
            if len(frame.names) != self.n_features_in_:
                raise InputError(
                    f"X has {len(frame.names)} features, but {type(self).__name__} is expecting "
                    f"{self.n_features_in_} features as input",
                    "Give the columns that fit had, in their order.",
                )
            frame = frame._replace(named=False)
        return case_values(frame, attributes, jobs=self._jobs())


def _as_one_column(y: Any) -> Any:
    shape = shape_of(y)
    if len(shape) == 1:
        return y
    if shape[1:] != (1,):
        remedy = "Give one class for each case. For several labels, use ECCClassifier."
        raise InputError(f"y should be a 1d array, but has the shape {shape}", remedy)
    return column_or_1d(as_array(y), warn=True)
