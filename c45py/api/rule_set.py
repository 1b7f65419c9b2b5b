"""Learning rules, and a rule set as users hold it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from c45py.api.base_model import BaseModel
from c45py.api.cases import one_case
from c45py.api.keywords import UnprunedTreeKeywords, lists_options
from c45py.api.learning import table_to_learn_from
from c45py.api.options import checked_rule_options
from c45py.data.sparse import as_dense
from c45py.learn.class_weights import ClassWeight
from c45py.learn.costs import Costs
from c45py.learn.idle_options import warn_of_options
from c45py.notebook import DisplayedAsText
from c45py.notices import warn
from c45py.ranges import check_jobs
from c45py.rules.files.rules_json import decode_json, encode_json
from c45py.rules.learner import RuleLearner
from c45py.rules.model import RulesModel
from c45py.rules.options import RuleOptions
from c45py.rules.rule import Rule, RuleExplanation, explain_by_rule, named_rule
from c45py.rules.rule_list import RuleList
from c45py.rules.segments import with_segment_counts
from c45py.rules.text import list_text
from c45py.wording import count_of

if TYPE_CHECKING:
    from typing_extensions import Unpack  # Python has it from 3.11, and type checkers bring their own.


@lists_options(UnprunedTreeKeywords)
def fit_rules(
    data: Any,
    classes: Any = None,
    *,
    confidence: float = RuleOptions.confidence,
    redundancy: float = RuleOptions.redundancy,
    significance: float | None = RuleOptions.significance,
    annealing: bool = RuleOptions.annealing,
    costs: Costs = None,
    class_weight: ClassWeight = None,
    groups: Any = None,
    jobs: int | None = None,
    **tree_options: Unpack[UnprunedTreeKeywords],
) -> RuleSet:
    """Learn rules, the same that ``c45`` and then ``c45rules`` learn from the same cases.

    Args:
        data: A `Dataset`, or anything that `read` takes. Its weights, if it has any, must be whole numbers.
        classes: Each case's class, as in `read`.
        confidence: The confidence for pruning rules, in percent. Lower prunes more.
        redundancy: How many times over the attributes say the same thing. Higher keeps more rules.
        significance: If given, prune each rule until its conditions are significant at this percentage.
        annealing: Select rules by simulated annealing, not by hill climbing.
        costs: As in `fit`, but they must be whole numbers.
        class_weight: A whole number for each class whose cases should count more or less than once.
        groups: As in `fit`.
        jobs: The number of threads, which changes no result. The default is every core.
        tree_options: Those of `fit` that shape the unpruned tree, such as ``subsets=True``.
            With ``trials``, the result is the composite of the trees' rules.
    """
    for_rules = RuleOptions(confidence, redundancy, significance, annealing)
    growing, _ = checked_rule_options(tree_options)
    for settings in (growing, for_rules):
        warn_of_options(settings, warn)
    table = table_to_learn_from(data, classes, costs, groups)
    learner = RuleLearner(table, growing, for_rules, class_weight, warn)
    jobs = check_jobs(jobs)
    return RuleSet(with_segment_counts(learner.fit(jobs=jobs).core, table, jobs))


class RuleSet(BaseModel, DisplayedAsText):
    """Ordered rules and a default class, made by `fit_rules` or `load`. It never changes, and it pickles.

    `str` gives the classic text, `len` the number of rules, and iterating gives each `Rule`.
    """

    def __init__(self, rules: RuleList) -> None:
        self._list = rules

    def __iter__(self) -> Iterator[Rule]:
        return iter(self.rules)

    def __str__(self) -> str:
        return list_text(self._list).strip("\n")

    def __repr__(self) -> str:
        return f"<RuleSet: predicts {self.schema.target!r} with {count_of(len(self), 'rule')}>"

    # A pickle holds the versioned JSON, so it does not depend on how the rules lie in memory.
    def __getstate__(self) -> tuple[bytes, dict[str, Any]]:
        rules = self._list
        counts = {"training_counts": rules.training_counts, "segment_counts": rules.segment_counts}
        return encode_json(rules), counts

    def __setstate__(self, state: bytes | tuple[bytes, dict[str, Any]]) -> None:
        document, counts = (state, {}) if isinstance(state, bytes) else state  # Early pickles have no counts.
        self._list = replace(decode_json(document, "the pickle"), **counts)

    @property
    def rules(self) -> tuple[Rule, ...]:
        """In the order in which they are tried."""
        return self._named

    @property
    def default(self) -> str:
        """The class of a case on which no rule fires."""
        return self.schema.classes[self._list.default]

    def explain(self, case: Any) -> RuleExplanation:
        """The rule that decides one case. That is a dictionary, a list of values, or a table with one row."""
        values = one_case(case, self.schema, self._list.tested_attributes)
        (place,) = self._fitted.deciding_rules(values).tolist()
        if place == len(self):
            return RuleExplanation(self.default, None, ())
        return explain_by_rule(self._list.rules[place], self.schema, as_dense(values)[0].tolist())

    @cached_property
    def _named(self) -> tuple[Rule, ...]:
        return tuple(named_rule(rule, self.schema) for rule in self._list.rules)

    @cached_property
    def _fitted(self) -> RulesModel:
        return RulesModel(self._list)
