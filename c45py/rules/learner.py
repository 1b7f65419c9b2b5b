"""The learner of rules: from cases to what ``c45`` and then ``c45rules`` would save."""

from __future__ import annotations

from dataclasses import replace

from c45py.data.table import Integers, Table
from c45py.learn.class_weights import ClassWeight
from c45py.learn.learner import Learner, tree_learner
from c45py.learn.options import Options
from c45py.notices import Notify
from c45py.rules.generator import make_rules
from c45py.rules.model import RulesModel
from c45py.rules.options import RuleOptions
from c45py.rules.weights import check_whole_costs, check_whole_weights, repeat_by_weight, whole_class_factors
from c45py.rules.workspace import Workspace


class RuleLearner(Learner):
    """`options` are those of the trees that the rules come from. `reuse` is as for `tree_learner`."""

    kind = "rules"

    def __init__(
        self,
        table: Table,
        options: Options,
        rule_options: RuleOptions,
        class_weight: ClassWeight,
        notify: Notify,
        reuse: bool = False,
    ) -> None:
        super().__init__(table, options, class_weight)
        check_whole_costs(table.schema)
        whole_class_factors(class_weight, table.schema)
        check_whole_weights(table)
        self._rule_options = rule_options
        # Rules come from unpruned trees. Pruning matters only in that it reorders the next trial's cases.
        self._growing = options if options.windowing else replace(options, prune=False)
        # C4.5's trees get the class weights as copies of the cases, in `fit`.
        trees_class_weight = class_weight if options.is_small else None
        self._trees = tree_learner(table, self._growing, trees_class_weight, notify, reuse)

    def fit(
        self, rows: Integers | None = None, *, classes: Integers | None = None, jobs: int | None = 1
    ) -> RulesModel:
        # The trees' learner and the workspace each apply the costs, which are in the table's schema.
        cases = replace(self.table, weights=self.weights_without_costs(rows, classes))
        if classes is not None:
            cases = replace(cases, classes=classes)
        if rows is not None:
            cases = cases.take(rows)
        has_weights = cases.weights is not None
        cases = repeat_by_weight(cases)
        # The search for a small tree would take copies for evidence, and deal them into different folds.
        if self.options.is_small or not has_weights:
            grown = self._trees.grow(rows, classes=classes, jobs=jobs)
        else:
            # The first learner has already said all that there is to say of the table.
            grown = tree_learner(cases, self._growing, None, lambda _: None).grow(jobs=jobs)
        trees = [trial.unpruned for trial in grown.trials]
        rules = make_rules(Workspace(cases, trees, self._rule_options, jobs))
        return RulesModel(replace(rules, training_counts=self.class_counts(rows, classes)), grown.slipped)
