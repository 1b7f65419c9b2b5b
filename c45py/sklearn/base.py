"""What the estimators share."""

from __future__ import annotations

import functools
import inspect
import numbers
from collections.abc import Collection
from typing import Any

import numpy as np
from joblib import effective_n_jobs  # type: ignore[import-untyped]
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import column_or_1d

from c45py.api.groups import group_column, in_groups
from c45py.api.targets import original_classes, read_labels
from c45py.data.frames.columns import Array, Column, Frame, as_array, as_frame, shape_of
from c45py.data.frames.read import class_column, plan_new_cases, survey, training_rows
from c45py.data.plan import plan_in_order
from c45py.data.read_options import ReadOptions
from c45py.data.reader import read_rows, training_table
from c45py.data.schema import Attribute
from c45py.data.sparse import Values
from c45py.data.survey import Rows
from c45py.data.table import Table
from c45py.data.weights import checked_weights
from c45py.errors import InputError, OptionError, spelled_as
from c45py.learn.declarations import declarations
from c45py.learn.idle_options import warn_of_options
from c45py.learn.options import Options
from c45py.multilabel.data import MultiLabelData
from c45py.notices import warn
from c45py.phrases import Parameter, as_keyword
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

    def _training_table(self, X: Any, y: Any, sample_weight: Any, groups: Any) -> tuple[Table, Array, Array]:
        """For one column of classes: the cases, `classes_`, and the place of each in the table's classes."""
        frame, y = self._training_frame(X, y), _as_one_column(y)
        target = class_column(y, frame.rows)
        with spelled_as(_spelling):
            rows = self._rows(frame, target, sample_weight, group_column(groups))
            table = in_groups(training_table(rows, warn_estimator), groups, warn_estimator)
        places = {name: at for at, name in enumerate(table.schema.classes)}
        classes, names = original_classes(y, target[1], places)
        self._remember_columns(frame)
        return table, classes, np.array([places[name] for name in names], np.intp)

    def _training_labels(self, X: Any, y: Any, sample_weight: Any) -> tuple[MultiLabelData, Array | None]:
        """For several labels: the cases and, if `y` is one column of two classes instead, those classes."""
        frame = self._training_frame(X, y)
        with spelled_as(_spelling):
            rows = self._rows(frame, False, sample_weight)
            names, labels, classes = read_labels(y, frame.rows)
        self._remember_columns(frame)
        return MultiLabelData(tuple(rows.plan.attributes), names, rows.values, labels, rows.weights), classes

    def _training_frame(self, X: Any, y: Any) -> Frame:
        if y is None:
            cause = f"{type(self).__name__} requires y to be passed, but the target y is None"
            raise InputError(cause, "Call fit(X, y).")
        return as_frame(X)

    def _rows(
        self, frame: Frame, classes: tuple[str, Column] | bool, sample_weight: Any, groups: str | None = None
    ) -> Rows:
        options = ReadOptions(
            discrete=self.categorical_features,
            ordered=self.ordered,
            date_format=self.date_format,
            decimal_mark=self.decimal_mark,
            unknown=self.unknown,
            groups=groups,
            jobs=self._jobs(),
        )
        weights = checked_weights(sample_weight, frame.rows, "sample_weight")
        return training_rows(frame, classes, options, weights, warn_estimator)

    def _remember_columns(self, frame: Frame) -> None:
        self.n_features_in_ = len(frame.names)
        self.__dict__.pop("feature_names_in_", None)
        if frame.named:
            self.feature_names_in_ = np.array(frame.names, object)

    def _values(self, X: Any, attributes: tuple[Attribute, ...], tested: Collection[int]) -> Values:
        """Reads cases to predict. They need all the attributes, and not only the `tested` ones."""
        frame = as_frame(X)
        if not (frame.named and hasattr(self, "feature_names_in_")):
            if len(frame.names) != self.n_features_in_:
                raise InputError(
                    f"X has {len(frame.names)} features, but {type(self).__name__} is expecting "
                    f"{self.n_features_in_} features as input",
                    "Give the columns that fit had, in their order.",
                )
            frame = frame._replace(named=False)
        wanted = plan_in_order(attributes, None)._replace(tested=tested)
        plan = plan_new_cases(frame, wanted, None, warn_estimator)
        return read_rows(survey(frame, plan, self._jobs()), plan, warn_estimator).values


def _spelling(mention: Parameter) -> str:
    """What the estimators' users have in place of `read`'s parameters."""
    own = {
        "discrete": "categorical_features=",
        "continuous": "astype(float)",
        "ignore": "X.drop()",
        "target": "y",
    }
    return own.get(mention.name) or ("predict()" if mention.name == "predict" else as_keyword(mention))


warn_estimator = functools.partial(warn, spelling=_spelling)


def warn_of_parameters(settings: Any) -> None:
    """Of those that have no effect, except `random_state`: scikit-learn's tools set it on any estimator."""
    warn_of_options(settings, warn, in_use=["seed"])


def _as_one_column(y: Any) -> Any:
    shape = shape_of(y)
    if len(shape) == 1:
        return y
    if shape[1:] != (1,):
        remedy = "Give one class for each case. For several labels, use ECCClassifier."
        raise InputError(f"y should be a 1d array, but has the shape {shape}", remedy)
    return column_or_1d(as_array(y), warn=True)
