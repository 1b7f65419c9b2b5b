"""Learning a tree, and estimating its error."""

from __future__ import annotations

import inspect
from typing import Any

from c45py.api.dataset import Dataset, read
from c45py.api.model import Model
from c45py.data.table import Table
from c45py.errors import OptionError
from c45py.learn import cross_validation
from c45py.learn.class_weights import ClassWeight
from c45py.learn.costs import Costs, with_costs
from c45py.learn.declarations import from_keywords
from c45py.learn.idle_options import warn_of_options
from c45py.learn.learner import tree_learner
from c45py.learn.options import Options
from c45py.notices import warn
from c45py.ranges import check_jobs


def fit(
    data: Any,
    classes: Any = None,
    *,
    costs: Costs = None,
    class_weight: ClassWeight = None,
    jobs: int | None = None,
    **options: float | None,
) -> Model:
    """Learn a tree, the same that ``c45`` learns from the same cases.

    Args:
        data: A `Dataset`, or anything that `read` takes.
        classes: Each case's class, as in `read`.
        costs: What it costs to misclassify a case, for each class that does not cost 1. The tree then
            predicts the class of least expected cost, and its counts and probabilities stay true.
        class_weight: A weight for each class that needs one, or "balanced" to make all weigh alike.
        jobs: The number of threads, which changes no result. The default is every core.
        options: The command's options by name, such as ``min_cases=4``. The manual's API page lists them.
    """
    checked, jobs = checked_options(options), check_jobs(jobs)
    warn_of_options(checked, warn)
    learner = tree_learner(table_to_learn_from(data, classes, costs), checked, class_weight, warn)
    return Model(learner.grow(jobs=jobs).tree)


def cross_validate(
    data: Any,
    classes: Any = None,
    *,
    folds: int = 10,
    noise: float = 0,
    costs: Costs = None,
    class_weight: ClassWeight = None,
    jobs: int | None = None,
    **options: float | None,
) -> cross_validation.CrossValidation:
    """Estimate the error on new cases by stratified cross-validation, as ``c45 --cv`` does.

    `noise` is the percentage of each fold's training cases that get a wrong class. The option `seed` fixes
    the folds and the noise. The other arguments are those of `fit`. Balanced class weights are worked out
    from each fold's training cases.
    """
    checked, jobs = checked_options(options), check_jobs(jobs)
    warn_of_options(checked, warn, in_use=["seed"])
    learner = tree_learner(table_to_learn_from(data, classes, costs), checked, class_weight, warn, reuse=True)
    return cross_validation.cross_validate(learner, folds, noise, jobs)


def table_to_learn_from(data: Any, classes: Any, costs: Costs = None) -> Table:
    if not isinstance(data, Dataset):
        return with_costs(read(data, classes)._table, costs)
    if classes is not None:
        raise OptionError("a Dataset holds its own classes", "Give the classes to read(), or leave them out.")
    return with_costs(data._table, costs)


def checked_options(options: dict[str, Any]) -> Options:
    for name in options:
        if name in inspect.signature(read).parameters:
            raise OptionError(f"{name} is an argument of read()", f"Give read(data, {name}=...) as the data.")
    return from_keywords(Options, options)
