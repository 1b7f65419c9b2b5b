"""scikit-learn estimators. No other module imports scikit-learn."""

from __future__ import annotations

import numbers
from dataclasses import fields
from typing import Any

import numpy as np

try:
    from joblib import effective_n_jobs  # type: ignore[import-untyped]
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils import Tags, check_random_state
    from sklearn.utils.validation import check_is_fitted, column_or_1d
except ImportError as missing:
    raise ImportError(
        "C45Classifier and ECCClassifier need scikit-learn 1.6 or later: pip install 'scikit-learn>=1.6'. "
        "c45py.fit works without it."
    ) from missing

from c45py.api.model import Model
from c45py.api.targets import original_classes, read_labels
from c45py.data.frames.columns import Array, Frame, as_array, as_frame, shape_of
from c45py.data.frames.read import case_values, choose_columns, training_table, training_values
from c45py.data.frames.targets import class_column, encode_weights
from c45py.data.schema import Attribute
from c45py.data.table import Floats
from c45py.errors import InputError, OptionError, warn
from c45py.learn.fit import fit_tree
from c45py.learn.options import RANGES, Options, check_number
from c45py.learn.training import TrainingSet
from c45py.multilabel.data import THRESHOLD, MultiLabelData
from c45py.multilabel.ensemble import fit_ensemble
from c45py.tree.importances import importances
from c45py.tree.probabilities import Doubles, predictions, probabilities

__all__ = ["C45Classifier", "ECCClassifier"]


class _Estimator(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """How both estimators read their parameters and their cases."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    def _store(self, parameters: dict[str, Any]) -> None:
        self.__dict__.update({name: value for name, value in parameters.items() if value is not self})

    def _options(self) -> Options:
        if self.random_state is None or isinstance(self.random_state, np.random.RandomState):
            seed = check_random_state(self.random_state).randint(2**31 - 1)
        else:
            seed = check_number("random_state", self.random_state, *RANGES["seed"])
        given = self.get_params()
        return Options(seed=seed, **{f.name: given[f.name] for f in fields(Options) if f.name in given})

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


class C45Classifier(_Estimator):
    """A C4.5 decision tree. It takes text, categories and missing values as they are.

    Parameters
    ----------
    gain : bool, default=False
        Choose tests by gain, not by gain ratio.
    subsets : bool, default=False
        Test discrete attributes by groups of values.
    min_cases : int, default=None
        A test needs two branches with this many cases. None is 2, or 1 with `textbook`.
    confidence : float, default=25.0
        The pruning confidence in percent. Lower prunes more.
    soft_thresholds : bool, default=False
        Let a value near a threshold take both branches.
    trials, window, increment : int, default=None
        Windowing's number of trees, first window and largest step. Any of them switches it on.
    credal : bool, default=False
        Use Credal C4.5's gain.
    credal_s : float, default=1.0
        The s of its imprecise Dirichlet model.
    textbook : bool, default=False
        Grow the tree that courses describe: plain gain, midpoints, no pruning.
    midpoints : bool, default=False
        Put thresholds midway between values, not at a value of the training data.
    prune : bool, default=True
        Prune the grown tree.
    keep_min_cases : bool, default=False
        Keep `min_cases` where Release 8 lets it slip to 1 under `subsets`.
    categorical_features : list of names, positions or booleans, default=None
        Columns whose numbers are codes. Text, booleans and categories are discrete anyway.
    random_state : int, RandomState or None, default=0
        Breaks `textbook`'s ties. Nothing else is random.
    n_jobs : int, default=None
        The number of threads, which changes no result. None is 1 and -1 is every core.

    Attributes
    ----------
    model_ : c45py.Model
        The tree, to print, walk, explain and export.
    classes_ : ndarray
        The classes, sorted.
    feature_importances_ : ndarray
        Each column's share of the information that the tests gain.
    n_features_in_ : int
    feature_names_in_ : ndarray, if the columns have names
    """

    def __init__(
        self,
        *,
        gain: bool = False,
        subsets: bool = False,
        min_cases: int | None = None,
        confidence: float = 25.0,
        soft_thresholds: bool = False,
        trials: int | None = None,
        window: int | None = None,
        increment: int | None = None,
        credal: bool = False,
        credal_s: float = 1.0,
        textbook: bool = False,
        midpoints: bool = False,
        prune: bool = True,
        keep_min_cases: bool = False,
        categorical_features: Any = None,
        random_state: int | np.random.RandomState | None = 0,
        n_jobs: int | None = None,
    ) -> None:
        self._store(locals())

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> C45Classifier:
        """Learn a tree. A weight counts as that many cases; weights that average below 1 are scaled up."""
        options, jobs = self._options(), self._jobs()
        frame, discrete = self._training_frame(X, y)
        y = _as_one_column(y)
        target = class_column(y, frame.rows)
        weights = encode_weights(sample_weight, frame.rows, "sample_weight")
        table = training_table(frame, target, warn, weights=weights, discrete=discrete, jobs=jobs)
        classes = original_classes(y, target, table.schema.classes)
        self.model_ = Model(fit_tree(TrainingSet(table), options, jobs=jobs).tree)
        self.classes_, self._tree_classes = classes
        self._remember_columns(frame)
        return self

    def predict(self, X: Any) -> Array:
        """Each case's most probable class. An unknown or unseen value goes down every branch."""
        check_is_fitted(self)
        values = self._values(X, self.model_.schema.attributes)
        own = np.zeros(len(self.model_.schema.classes), np.intp)
        own[self._tree_classes] = np.arange(len(self.classes_))
        return self.classes_[own][predictions(self.model_._tree, values, self._jobs())]

    def predict_proba(self, X: Any) -> Doubles:
        """A row of probabilities for each case, in the order of `classes_`."""
        check_is_fitted(self)
        values = self._values(X, self.model_.schema.attributes)
        return probabilities(self.model_._tree, values, self._jobs()).take(self._tree_classes, axis=1)

    @property
    def feature_importances_(self) -> Doubles:
        check_is_fitted(self)
        return importances(self.model_._tree)


class ECCClassifier(_Estimator):
    """An ensemble of classifier chains over C4.5 trees, for cases with several labels.

    Parameters
    ----------
    method : {"ecc", "cc", "br"}, default="ecc"
        An ensemble of chains, one chain in the labels' order, or one independent tree for each label.
    chains : int, default=10
        The number of chains under "ecc".
    gain, subsets, min_cases, confidence, credal, credal_s, keep_min_cases, categorical_features, n_jobs
        As in `C45Classifier`.
    random_state : int, RandomState or None, default=0
        Fixes the chains' orders and samples.

    Attributes
    ----------
    classes_ : ndarray
        A row ``[0, 1]`` for each label. After a fit on one column of classes, those classes.
    feature_importances_ : ndarray
        The mean over the trees of each column's importance, scaled to add up to 1.
    n_features_in_ : int
    feature_names_in_ : ndarray, if the columns have names
    """

    def __init__(
        self,
        *,
        method: str = "ecc",
        chains: int = 10,
        gain: bool = False,
        subsets: bool = False,
        min_cases: int | None = None,
        confidence: float = 25.0,
        credal: bool = False,
        credal_s: float = 1.0,
        keep_min_cases: bool = False,
        categorical_features: Any = None,
        random_state: int | np.random.RandomState | None = 0,
        n_jobs: int | None = None,
    ) -> None:
        self._store(locals())

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = tags.classifier_tags.multi_label = True
        tags.classifier_tags.multi_class = False
        return tags

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> ECCClassifier:
        """`y` has a column of 0 and 1 for each label (NaN is unknown), or is one column of two classes."""
        options, jobs = self._options(), self._jobs()
        frame, discrete = self._training_frame(X, y)
        attributes, values = training_values(frame, warn, discrete=discrete, jobs=jobs)
        target = read_labels(y, frame.rows)
        weights = encode_weights(sample_weight, frame.rows, "sample_weight")
        data = MultiLabelData(attributes, target.names, values, target.labels, weights)
        self._ensemble = fit_ensemble(
            data, options, method=self.method, chains=self.chains, seed=options.seed, jobs=jobs
        )
        self.classes_ = np.tile([0, 1], (len(target.names), 1)) if target.classes is None else target.classes
        self._remember_columns(frame)
        return self

    def predict(self, X: Any) -> Array:
        """A row of 0 and 1 for each case. A label is on when its confidence is at least 0.5."""
        chances = self.predict_proba(X)
        if self.classes_.ndim == 2:
            return (chances >= THRESHOLD).astype(np.int64)
        classes: Array = self.classes_[chances.argmax(axis=1)]
        return classes

    def predict_proba(self, X: Any) -> Doubles:
        """Each label's confidence for each case. After a fit on one column of classes, each class's."""
        check_is_fitted(self)
        confidences = self._ensemble.confidences(self._values(X, self._ensemble.attributes), self._jobs())
        if self.classes_.ndim == 2:
            return confidences
        return np.hstack([1 - confidences, confidences])[:, : len(self.classes_)]

    @property
    def feature_importances_(self) -> Doubles:
        check_is_fitted(self)
        totals = np.zeros(self.n_features_in_)
        for chain in self._ensemble.chains:
            for tree in chain.trees:
                totals += importances(tree)[: self.n_features_in_]
        return totals / totals.sum() if totals.any() else totals


def _as_one_column(y: Any) -> Any:
    shape = shape_of(y)
    if len(shape) == 1:
        return y
    if shape[1:] != (1,):
        remedy = "Give one class for each case. For several labels, use ECCClassifier."
        raise InputError(f"y should be a 1d array, but has the shape {shape}", remedy)
    return column_or_1d(as_array(y), warn=True)
