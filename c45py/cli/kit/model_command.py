"""What ``c45`` and ``c45rules`` do alike: get a model, then predict with it, judge it and export it.

Each job imports what it needs, so that the classic run starts quickly.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from c45py.cli.kit.destinations import Saver, check_output_folder, protect_inputs
from c45py.cli.kit.judging import requested_test_cases
from c45py.cli.kit.predicting import check_saved_columns, print_predictions
from c45py.cli.kit.reading import requested_source
from c45py.cli.kit.request import Request
from c45py.cli.kit.training import requested_training_cases
from c45py.data.files.source import find_source
from c45py.errors import OptionError
from c45py.formats import ModelKind
from c45py.learn.findings import NO_FINDINGS, Findings
from c45py.report.title import heading_text

if TYPE_CHECKING:
    from c45py.data.table import Table
    from c45py.export.predictions import Predictor
    from c45py.learn.learner import Learner
    from c45py.learn.model import FittedModel

Core = TypeVar("Core")
"""A `Tree` or a `RuleList`."""

_NEEDS_THE_MODEL = ("stats", "segments", "export")


class ModelCommand(ABC, Generic[Core]):
    """One run of a command. A subclass gives the steps in which its kind of model differs."""

    kind: ClassVar[ModelKind]

    def __init__(self, request: Request) -> None:
        self.request = request

    def run(self) -> None:
        self._check_before_the_work()
        with self.request.bar, Saver(self.request) as saver:
            if self.request.has("cv"):
                self._cross_validate(saver)
            elif self.request.has("predict", "model"):
                self._use_saved(saver)
            else:
                core, findings = self.make(saver)
                if self.request.has(*_NEEDS_THE_MODEL):
                    self._judge_and_export(self.as_model(core), findings, saver)

    @abstractmethod
    def make(self, saver: Saver) -> tuple[Core, Findings]:
        """Release 8's job: learn the model, print its report and save it."""

    @abstractmethod
    def load(self) -> Core:
        """The saved model that the request names."""

    @abstractmethod
    def as_model(self, core: Core) -> FittedModel: ...

    @abstractmethod
    def predictor(self, core: Core) -> Predictor:
        """What ``--predict`` prints for each case."""

    @abstractmethod
    def print_model(self, core: Core) -> None:
        """Print it in Release 8's style."""

    @abstractmethod
    def print_errors(self, core: Core, cases: Table) -> None:
        """Print its errors on test cases, in Release 8's style."""

    @abstractmethod
    def learner(self, cases: Table) -> Learner:
        """The learner for ``--cv``, which will fit these cases many times."""

    def heading(self, learner: Learner) -> str:
        """How the report of ``--cv`` starts."""
        source = requested_source(self.request)
        echoes = self.request.echoes(source.stem, learner.options)
        return heading_text(self.kind, echoes, learner.table, source.path)

    def _check_before_the_work(self) -> None:
        request = self.request
        if request.has("model") and request.has("stats") and not request.has("test"):
            raise OptionError("--stats needs cases, and a saved model holds none", "Add --test FILE.")
        if request.has("model") and request.has("segments") and not request.has("test", "predict"):
            cause = "--segments needs cases, and a saved model holds none"
            raise OptionError(cause, "Add --test FILE, or --predict FILE.")
        if not request.has("predict"):
            check_output_folder(request)
        if request.has("export", "save-predictions"):
            from c45py.cli.kit.exporting import check_requested_exports

            protect_inputs(request)
            check_requested_exports(request, self.kind)

    def _use_saved(self, saver: Saver) -> None:
        """Predict or test with the saved model. It is printed if nothing else is asked of it."""
        request, findings = self.request, NO_FINDINGS
        core = self.load()
        model = self.as_model(core)
        check_saved_columns(request, model.schema, self.kind)
        if request.has("predict"):
            predictor = self.predictor(core)
            if request.has("segments"):
                predictor = predictor._replace(locate=model.segmentation(request.get("jobs")).locate)
            print_predictions(request, predictor, model.tested_attributes)
        elif request.has("test"):
            source = find_source(request.get("test"))
            cases = requested_test_cases(request, source, model.schema, model.tested_attributes)
            assert cases is not None
            request.bar.show("Evaluating", 0)
            self.print_errors(core, cases)
            findings = Findings(test=cases)
        elif not request.has("export"):
            self.print_model(core)
        self._judge_and_export(model, findings, saver)

    def _cross_validate(self, saver: Saver) -> None:
        from c45py.cli.kit.validating import fit_all_cases, report_cross_validation
        from c45py.learn.one_leaf import note_one_leaf

        request = self.request
        learner = self.learner(requested_training_cases(request))
        result = report_cross_validation(request, learner, self.heading(learner), saver)
        if self.kind == "tree" and result.size == 1:
            predicted = result.confusion.nonzero()[1].tolist()
            note_one_leaf(learner.table, predicted, "each fold's tree is one leaf", request.notify)
        if request.has("segments", "export"):
            findings = Findings(training=learner.table, cross_validation=result)
            self._segment_and_export(fit_all_cases(request, learner), findings, saver)

    def _judge_and_export(self, model: FittedModel, findings: Findings, saver: Saver) -> None:
        if self.request.has("stats"):
            from c45py.cli.kit.statistics import print_statistics

            print_statistics(self.request, model, findings)
        self._segment_and_export(model, findings, saver)

    def _segment_and_export(self, model: FittedModel, findings: Findings, saver: Saver) -> None:
        if self.request.has("segments") and findings.cases is not None:
            from c45py.learn.segments import note_commoner_class, segment_rows
            from c45py.report.segments import segments_text

            held_out = findings.test is not None
            rows = segment_rows(model.segmentation(self.request.get("jobs")), findings.cases, held_out)
            self.request.bar.write(segments_text(rows, held_out))
            if self.request.has("model"):
                note_commoner_class(rows, findings.cases, model.schema, self.request.notify)
        if self.request.has("export"):
            from c45py.cli.kit.exporting import write_exports

            write_exports(self.request, model, findings, saver)
