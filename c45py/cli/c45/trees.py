"""The steps of ``c45`` that are particular to trees."""

from __future__ import annotations

from typing import TYPE_CHECKING

from c45py.cli.c45.grow import grow
from c45py.cli.c45.options import tree_options
from c45py.cli.kit.class_numbers import requested_class_weight
from c45py.cli.kit.destinations import Saver
from c45py.cli.kit.model_command import ModelCommand
from c45py.data.table import Table
from c45py.learn.findings import Findings
from c45py.learn.learner import Learner, tree_learner
from c45py.report.evaluation import saved_evaluation_text
from c45py.report.tree_text import write_tree
from c45py.tree.tree import Tree

if TYPE_CHECKING:
    from c45py.export.predictions import Predictor
    from c45py.learn.model import FittedModel


class TreeCommand(ModelCommand[Tree]):
    kind = "tree"

    def make(self, saver: Saver) -> tuple[Tree, Findings]:
        return grow(self.request, saver)

    def load(self) -> Tree:
        from c45py.cli.kit.saved_models import requested_tree

        return requested_tree(self.request)

    def as_model(self, core: Tree) -> FittedModel:
        from c45py.learn.tree_model import TreeModel

        return TreeModel(core)

    def predictor(self, core: Tree) -> Predictor:
        from c45py.export.predictions import tree_predictor

        return tree_predictor(core, self.request.get("jobs"))

    def print_model(self, core: Tree) -> None:
        write_tree(core, self.request.bar.write)

    def print_errors(self, core: Tree, cases: Table) -> None:
        self.request.bar.write(saved_evaluation_text(core, cases, self.request.get("jobs")))

    def learner(self, cases: Table) -> Learner:
        request = self.request
        class_weight = requested_class_weight(request)
        return tree_learner(cases, tree_options(request), class_weight, request.notify, reuse=True)
