"""Learning a tree, and estimating its error."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from c45py.api.dataset import Dataset, read, table_with_identities
from c45py.api.groups import group_column, in_groups
from c45py.api.keywords import TreeKeywords, TreeOrRuleKeywords, lists_options
from c45py.api.model import Model
from c45py.api.options import checked_options, checked_rule_options
from c45py.data.table import Table
from c45py.errors import OptionError
from c45py.learn import validation
from c45py.learn.class_weights import ClassWeight
from c45py.learn.costs import Costs, with_costs
from c45py.learn.cross_validation import CrossValidation
from c45py.learn.idle_options import warn_of_options
from c45py.learn.learner import Learner, tree_learner
from c45py.notices import warn
from c45py.ranges import check_flag, check_jobs

if TYPE_CHECKING:
    from typing_extensions import Unpack  # Python has it from 3.11, and type checkers bring their own.


@lists_options(TreeKeywords)
def fit(
    data: Any,
    classes: Any = None,
    *,
    costs: Costs = None,
    class_weight: ClassWeight = None,
    groups: Any = None,
    jobs: int | None = None,
    **options: Unpack[TreeKeywords],
) -> Model:
    """Learn a tree, the same that ``c45`` learns from the same cases.

    Args:
        data: A `Dataset`, or anything that `read` takes.
        classes: Each case's class, as in `read`.
        costs: What it costs to misclassify a case, for each class that does not cost 1. The tree then
            predicts the class of least expected cost, and its counts and probabilities stay true.
        class_weight: A weight for each class that needs one, or "balanced" to make all weigh alike.
        groups: As in `cross_validate`. The folds that choose a size for ``max_leaves="auto"`` honour them.
        jobs: The number of threads, which changes no result. The default is every core.
        options: The command's options by name, such as ``min_cases=4``. The manual's API page lists them.
    """
    checked, jobs = checked_options(options), check_jobs(jobs)
    warn_of_options(checked, warn)
    learner = tree_learner(table_to_learn_from(data, classes, costs, groups), checked, class_weight, warn)
    grown = learner.grow(jobs=jobs)
    return Model(grown.tree, grown.sizes)


@lists_options(TreeOrRuleKeywords)
def cross_validate(
    data: Any,
    classes: Any = None,
    *,
    folds: int = 10,
    repeats: int = 1,
    groups: Any = None,
    noise: float = 0,
    rules: bool = False,
    costs: Costs = None,
    class_weight: ClassWeight = None,
    jobs: int | None = None,
    **options: Unpack[TreeOrRuleKeywords],
) -> CrossValidation:
    """Estimate the error on new cases by stratified cross-validation, as ``c45 --cv`` does.

    The other arguments are those of `fit`. The option `seed` fixes the folds and the noise.
    Balanced class weights are worked out from each fold's training cases.

    Args:
        folds: How many parts the cases are dealt into. Each is tested on a model of the others.
        repeats: How many times they are dealt, each time with the next seed.
        groups: The name of a column, which is then never tested, or a label for each case. The cases of
            one group, such as a patient's, stay in one fold.
        noise: The percentage of each fold's training cases that get a wrong class.
        rules: Whether to learn rules, as ``c45rules --cv`` does. The options are then those of `fit_rules`.
    """
    folding, jobs = validation.Folding(folds, repeats, noise), check_jobs(jobs)
    learner: Learner
    if check_flag("rules", rules):
        from c45py.rules.learner import RuleLearner  # Trees do without the rules' engine.

        growing, for_rules = checked_rule_options(options)
        warn_of_options(growing, warn, in_use=["seed"])
        warn_of_options(for_rules, warn)
        table = table_to_learn_from(data, classes, costs, groups, for_folds=True)
        learner = RuleLearner(table, growing, for_rules, class_weight, warn, reuse=True)
    else:
        checked = checked_options(options)
        warn_of_options(checked, warn, in_use=["seed"])
        table = table_to_learn_from(data, classes, costs, groups, for_folds=True)
        learner = tree_learner(table, checked, class_weight, warn, reuse=True)
    return validation.cross_validate(learner, folding, warn, jobs)


def table_to_learn_from(data: Any, classes: Any, costs: Costs, groups: Any, for_folds: bool = False) -> Table:
    """A table `for_folds` without groups gets what the warning of a leak needs."""
    if not isinstance(data, Dataset):
        data, groups = read(data, classes, groups=groups), None
    elif classes is not None:
        raise OptionError("a Dataset holds its own classes", "Give the classes to read(), or leave them out.")
    table = data._table
    may_leak = for_folds and groups is None and table.groups is None
    if may_leak or group_column(groups):
        table = table_with_identities(data, group_column(groups))
    return with_costs(in_groups(table, groups, warn), costs)
