"""One tree as an estimator."""

from __future__ import annotations

from typing import Any, Literal

import numpy as np
from sklearn.utils.validation import check_is_fitted

from c45py.api.model import Model, tree_of
from c45py.data.frames.columns import Array
from c45py.learn.class_weights import ClassWeight
from c45py.learn.costs import Costs, with_costs
from c45py.learn.learner import tree_learner
from c45py.notices import warn
from c45py.sklearn.base import warn_of_parameters
from c45py.sklearn.one_model import OneModelEstimator, by_class_name, class_names
from c45py.tree.importances import importances
from c45py.tree.probabilities import Doubles, probabilities


class C45Classifier(OneModelEstimator):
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
    gain_ratio : bool, default=False
        With `textbook`, choose the attribute of highest gain ratio.
    all_cuts : bool, default=False
        Try the cuts that Release 8 skips: between very close values, and with few cases on one side.
    midpoints : bool, default=False
        Put thresholds midway between values, not at a value of the training data.
    prune : bool, default=True
        Prune the grown tree.
    keep_min_cases : bool, default=False
        Keep `min_cases` where Release 8 lets it slip to 1 under `subsets`.
    max_leaves : int or "auto", default=None
        Search for the best tree with at most this many leaves, in place of C4.5's. With "auto",
        cross-validation chooses the number, and ``model_.sizes`` says how.
    max_depth : int, default=None
        Search for the best tree with at most this many tests on a path.
    costs : dict, default=None
        What it costs to misclassify a case, for each class that does not cost 1. `predict` then gives the
        class of least expected cost, and `predict_proba` stays true.
    class_weight : dict or "balanced", default=None
        Multiplies the weights of each class's cases. "balanced" makes all classes weigh alike.
    categorical_features : list of names, positions or booleans, default=None
        Columns whose numbers are codes. Text, booleans and categories are discrete anyway.
    ordered : list of names, positions or booleans, or dict, default=None
        Columns of ordered levels, which are tested by thresholds. A dict gives each one's levels, from the
        lowest. Otherwise they are in their declared order, or else sorted.
    date_format : str, default=None
        A ``strptime`` pattern such as "%d/%m/%Y", for text dates whose spelling is in doubt.
    decimal_mark : {".", ","}, default=None
        The decimal mark of text such as "6,400", which could have either.
    unknown : str, number or list, default=None
        Further words or codes for an unknown value, such as "n.a." or -999.
    random_state : int, RandomState or None, default=0
        Breaks `textbook`'s ties, and deals the folds that choose a size. Nothing else is random.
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

    __module__ = "c45py.sklearn"  # The name that pickles store.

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
        gain_ratio: bool = False,
        all_cuts: bool = False,
        midpoints: bool = False,
        prune: bool = True,
        keep_min_cases: bool = False,
        max_leaves: int | Literal["auto"] | None = None,
        max_depth: int | None = None,
        costs: Costs = None,
        class_weight: ClassWeight = None,
        categorical_features: Any = None,
        ordered: Any = None,
        date_format: str | None = None,
        decimal_mark: str | None = None,
        unknown: Any = None,
        random_state: int | np.random.RandomState | None = 0,
        n_jobs: int | None = None,
    ) -> None:
        self._store(locals())

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> C45Classifier:
        """Learn a tree. A weight counts as that many cases; weights that average below 1 are scaled up.

        `groups` is a label for each case, or the name of a column of `X` that is then never tested. The folds
        of ``max_leaves="auto"`` keep each group whole.
        """
        options, jobs = self._options(), self._jobs()
        table, classes, places = self._training_table(X, y, sample_weight, groups)
        warn_of_parameters(options)
        names = class_names(table, classes, places)
        table = with_costs(table, by_class_name(self.costs, names))
        learner = tree_learner(table, options, by_class_name(self.class_weight, names), warn)
        grown = learner.grow(jobs=jobs)
        self.model_ = Model(grown.tree, grown.sizes)
        self.classes_, self._tree_classes = classes, places
        return self

    def predict(self, X: Any) -> Array:
        """Each case's most probable class or, with `costs`, the class of least expected cost.

        An unknown or unseen value goes down every branch.
        """
        check_is_fitted(self)
        return self._predicted(X, self._tree_classes)

    def predict_proba(self, X: Any) -> Doubles:
        """A row of probabilities for each case, in the order of `classes_`."""
        check_is_fitted(self)
        values = self._model_values(X)
        return probabilities(tree_of(self.model_), values, self._jobs()).take(self._tree_classes, axis=1)

    @property
    def feature_importances_(self) -> Doubles:
        check_is_fitted(self)
        return importances(tree_of(self.model_))
