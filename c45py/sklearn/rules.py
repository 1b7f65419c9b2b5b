"""A rule set as an estimator."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal

import numpy as np
from sklearn.utils.validation import check_is_fitted

from c45py.api.rule_set import RuleSet
from c45py.data.frames.columns import Array
from c45py.learn.costs import Costs, with_costs
from c45py.learn.options import Options
from c45py.rules.learner import RuleLearner
from c45py.rules.options import RuleOptions
from c45py.sklearn.base import warn_estimator, warn_of_parameters
from c45py.sklearn.one_model import OneModelEstimator, by_class_name, class_names


class C45RulesClassifier(OneModelEstimator):
    """C4.5's ordered rules, made from an unpruned tree. It takes text and missing values as they are.

    Parameters
    ----------
    confidence : float, default=25.0
        The confidence for pruning rules, in percent. Lower prunes more.
    redundancy : float, default=1.0
        How many times over the attributes say the same thing. Higher keeps more rules.
    significance : float, default=None
        If given, prune each rule until its conditions are significant at this percentage.
    annealing : bool, default=False
        Select rules by simulated annealing, not by hill climbing.
    gain, subsets, min_cases, credal, credal_s, textbook, gain_ratio, all_cuts, midpoints, keep_min_cases
        How the tree is grown, as in `C45Classifier`.
    max_leaves, max_depth
        Take the rules from a small tree, as in `C45Classifier`.
    trials, window, increment : int, default=None
        Grow several trees by windowing, and take the composite of their rules.
    costs : dict, default=None
        What it costs to misclassify a case, as a whole number, for each class that does not cost 1.
    categorical_features : list of names, positions or booleans, default=None
        Columns whose numbers are codes. Text, booleans and categories are discrete anyway.
    ordered, date_format, decimal_mark, unknown
        As in `C45Classifier`.
    random_state : int, RandomState or None, default=0
        Breaks `textbook`'s ties. The search for rules always draws Release 8's numbers.
    n_jobs : int, default=None
        The number of threads, which changes no result. None is 1 and -1 is every core.

    Attributes
    ----------
    model_ : c45py.RuleSet
        The rules, to print, list, explain and export.
    classes_ : ndarray
        The classes, sorted.
    n_features_in_ : int
    feature_names_in_ : ndarray, if the columns have names
    """

    __module__ = "c45py.sklearn"  # The name that pickles store.

    def __init__(
        self,
        *,
        confidence: float = 25.0,
        redundancy: float = 1.0,
        significance: float | None = None,
        annealing: bool = False,
        gain: bool = False,
        subsets: bool = False,
        min_cases: int | None = None,
        trials: int | None = None,
        window: int | None = None,
        increment: int | None = None,
        credal: bool = False,
        credal_s: float = 1.0,
        textbook: bool = False,
        gain_ratio: bool = False,
        all_cuts: bool = False,
        midpoints: bool = False,
        keep_min_cases: bool = False,
        max_leaves: int | Literal["auto"] | None = None,
        max_depth: int | None = None,
        costs: Costs = None,
        categorical_features: Any = None,
        ordered: Any = None,
        date_format: str | None = None,
        decimal_mark: str | None = None,
        unknown: Any = None,
        random_state: int | np.random.RandomState | None = 0,
        n_jobs: int | None = None,
    ) -> None:
        self._store(locals())

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> C45RulesClassifier:
        """Learn rules. A weight must be a whole number, and counts as that many cases.

        `groups` is a label for each case, or the name of a column of `X` that is then never tested. The folds
        of ``max_leaves="auto"`` keep each group whole.
        """
        options = RuleOptions(self.confidence, self.redundancy, self.significance, self.annealing)
        growing = replace(self._options(), confidence=Options.confidence)
        table, classes, places = self._training_table(X, y, sample_weight, groups)
        for settings in (growing, options):
            warn_of_parameters(settings)
        table = with_costs(table, by_class_name(self.costs, class_names(table, classes, places)))
        learner = RuleLearner(table, growing, options, None, warn_estimator)
        self.model_ = RuleSet(learner.fit(jobs=self._jobs()).core)
        self.classes_, self._model_classes = classes, places
        return self

    def predict(self, X: Any) -> Array:
        """Each case's class, by the first rule that fires. An unknown or unseen value meets no condition."""
        check_is_fitted(self)
        return self._predicted(X, self._model_classes)
