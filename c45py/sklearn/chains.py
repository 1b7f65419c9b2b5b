"""Classifier chains as an estimator."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from c45py.api.multilabel_ensemble import Ensemble
from c45py.data.frames.columns import Array
from c45py.multilabel.data import THRESHOLD
from c45py.multilabel.ensemble import THRESHOLDS, fit_ensemble
from c45py.multilabel.files.model_file import SavedModel
from c45py.sklearn.base import Estimator, warn_estimator, warn_of_parameters
from c45py.tree.importances import importances
from c45py.tree.probabilities import Doubles
from c45py.tree.winner import winning_class


class ECCClassifier(Estimator):
    """An ensemble of classifier chains over C4.5 trees, for cases with several labels.

    Parameters
    ----------
    method : {"ecc", "cc", "br"}, default="ecc"
        An ensemble of chains, one chain in the labels' order, or one independent tree for each label.
    chains : int, default=10
        The number of chains under "ecc".
    threshold : float, default=0.5
        A label is predicted when its confidence is at least this. Changing it needs no new fit.
    gain, subsets, min_cases, confidence, credal, credal_s, keep_min_cases, all_cuts
        As in `C45Classifier`.
    categorical_features, ordered, date_format, decimal_mark, unknown, n_jobs
        As in `C45Classifier`.
    random_state : int, RandomState or None, default=0
        Fixes the chains' orders and samples.

    Attributes
    ----------
    classes_ : ndarray
        A row ``[0, 1]`` for each label. After a fit on one column of classes, those classes.
    ensemble_ : Ensemble
        The fitted chains. It gives their trees, and saves them for `load` and ``ecc45 --model``.
    feature_importances_ : ndarray
        The mean over the trees of each column's importance, scaled to add up to 1.
    n_features_in_ : int
    feature_names_in_ : ndarray, if the columns have names
    """

    __module__ = "c45py.sklearn"  # The name that pickles store.

    def __init__(
        self,
        *,
        method: str = "ecc",
        chains: int = 10,
        threshold: float = THRESHOLD,
        gain: bool = False,
        subsets: bool = False,
        min_cases: int | None = None,
        confidence: float = 25.0,
        credal: bool = False,
        credal_s: float = 1.0,
        keep_min_cases: bool = False,
        all_cuts: bool = False,
        categorical_features: Any = None,
        ordered: Any = None,
        date_format: str | None = None,
        decimal_mark: str | None = None,
        unknown: Any = None,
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
        options, jobs, threshold = self._options(), self._jobs(), self._threshold()
        warn_of_parameters(options)
        data, classes = self._training_labels(X, y, sample_weight)
        self._ensemble = fit_ensemble(
            data,
            options,
            method=self.method,
            chains=self.chains,
            seed=options.seed,
            threshold=threshold,
            notify=warn_estimator,
            jobs=jobs,
        )
        self.classes_ = np.tile([0, 1], (len(data.label_names), 1)) if classes is None else classes
        return self

    def predict(self, X: Any) -> Array:
        """A row of 0 and 1 for each case. A label is on when its confidence is at least `threshold`."""
        chances, threshold = self.predict_proba(X), self._threshold()
        if self.classes_.ndim == 2:
            return (chances >= threshold).astype(np.int64)
        # At the default, `predict` must name the most probable class, as scikit-learn's tools expect.
        plain = threshold == THRESHOLD or len(self.classes_) == 1
        classes: Array = self.classes_[winning_class(chances) if plain else 1 * (chances[:, 1] >= threshold)]
        return classes

    def predict_proba(self, X: Any) -> Doubles:
        """Each label's confidence for each case. After a fit on one column of classes, each class's."""
        check_is_fitted(self)
        attributes = self._ensemble.attributes
        has_dates = any(attribute.notation.is_moment for attribute in attributes)
        # Only the warning about later dates asks what is tested, and the trees are many.
        values = self._values(X, attributes, self._ensemble.tested_attributes() if has_dates else ())
        confidences = self._ensemble.confidences(values, self._jobs())
        if self.classes_.ndim == 2:
            return confidences
        return np.hstack([1 - confidences, confidences])[:, : len(self.classes_)]

    @property
    def ensemble_(self) -> Ensemble:
        check_is_fitted(self)
        first_label = len(self._ensemble.attributes)
        label_columns = tuple(range(first_label, first_label + len(self._ensemble.label_names)))
        return Ensemble(SavedModel(replace(self._ensemble, threshold=self._threshold()), label_columns))

    @property
    def feature_importances_(self) -> Doubles:
        check_is_fitted(self)
        totals = np.zeros(self.n_features_in_)
        for chain in self._ensemble.chains:
            for tree in chain.trees:
                totals += importances(tree)[: self.n_features_in_]
        return totals / totals.sum() if totals.any() else totals

    def _threshold(self) -> float:
        return THRESHOLDS.check("threshold", self.threshold)
