"""The steps of ``c45rules`` that are particular to rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from c45py.cli.c45.options import tree_options, warn_of_cancelled_windowing
from c45py.cli.c45rules.inputs import warn_of_other_roles
from c45py.cli.c45rules.make import make
from c45py.cli.c45rules.options import TREE_OPTIONS
from c45py.cli.kit.class_numbers import requested_class_weight
from c45py.cli.kit.command import names_of
from c45py.cli.kit.destinations import Saver
from c45py.cli.kit.model_command import ModelCommand
from c45py.cli.kit.request import Request
from c45py.data.table import Table
from c45py.learn.findings import Findings
from c45py.notices import note
from c45py.rules.options import RuleOptions
from c45py.rules.report import write_test_evaluation
from c45py.rules.rule_list import RuleList
from c45py.rules.text import list_text

if TYPE_CHECKING:
    from c45py.export.predictions import Predictor
    from c45py.learn.learner import Learner
    from c45py.learn.model import FittedModel

_NUMBERED_BY_PLACE = note(
    "a .rules file numbers its rules from 1, unlike the report. --explain shows each case's conditions."
)


class RulesCommand(ModelCommand[RuleList]):
    kind = "rules"

    def run(self) -> None:
        super().run()
        is_json = self.request.get("model", "").lower().endswith(".json")
        if self.request.has("predict") and not self.request.has("explain") and not is_json:
            self.request.notify(_NUMBERED_BY_PLACE)

    def make(self, saver: Saver) -> tuple[RuleList, Findings]:
        return make(self.request, saver)

    def load(self) -> RuleList:
        from c45py.cli.kit.saved_models import requested_rules

        return requested_rules(self.request)

    def as_model(self, core: RuleList) -> FittedModel:
        from c45py.rules.model import RulesModel

        return RulesModel(core)

    def predictor(self, core: RuleList) -> Predictor:
        from c45py.rules.predictions import rules_predictor

        return rules_predictor(core, self.request.get("jobs"))

    def print_model(self, core: RuleList) -> None:
        self.request.bar.write(list_text(core).lstrip("\n"))

    def print_errors(self, core: RuleList, cases: Table) -> None:
        # Printing as it goes would clear the bar before the work.
        pieces: list[str] = []
        write_test_evaluation(pieces.append, [core], cases, widen=True)
        self.request.bar.write("".join(pieces))

    def learner(self, cases: Table) -> Learner:
        from c45py.rules.learner import RuleLearner

        request, for_trees = self.request, self._for_trees()
        warn_of_cancelled_windowing(for_trees)
        warn_of_other_roles(request, cases.schema)
        options, rule_options = tree_options(for_trees), request.settings(RuleOptions)
        return RuleLearner(
            cases, options, rule_options, requested_class_weight(request), request.notify, reuse=True
        )

    def heading(self, learner: Learner) -> str:
        used = " ".join(self._for_trees().words()) or "c45's default options"
        return f"{super().heading(learner)}\nEach fold grows its own trees, with {used}\n"

    def _for_trees(self) -> Request:
        """The request without the rules' options. Here ``-c`` is one of those."""
        wanted = names_of(TREE_OPTIONS)
        return self.request._replace(given=[each for each in self.request.given if each[0] in wanted])
