"""What a tree and a rule set do alike, as users hold them."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from c45py.api.cases import cases_with_classes, values_to_predict
from c45py.api.dataset import Names
from c45py.data.schema import Schema
from c45py.data.sparse import Values
from c45py.data.table import Integers
from c45py.errors import OptionError
from c45py.export.sql.dialect_names import DialectName
from c45py.export.writing import Export, check_exports, exported, save_model, write_export
from c45py.formats import HTML, PYTHON, SQL
from c45py.learn.cross_validation import CrossValidation
from c45py.learn.evaluation import Evaluation
from c45py.learn.findings import NO_FINDINGS, Findings
from c45py.learn.model import FittedModel
from c45py.learn.outcomes import evaluate_model
from c45py.learn.segments import are_training_cases, segment_rows
from c45py.ranges import COUNT, check_flag
from c45py.report.segments import Segments


class BaseModel(ABC):
    """The shared part of `Model` and `RuleSet`."""

    @property
    @abstractmethod
    def _fitted(self) -> FittedModel: ...

    def __len__(self) -> int:
        return self._fitted.size

    @property
    def schema(self) -> Schema:
        """The attributes and classes, in the order that the model uses."""
        return self._fitted.schema

    def predict(self, cases: Any) -> Names:
        """Each case's class, as text. `cases` is a file, a `Dataset` or any table that `read` takes.

        Named columns are matched by name. An unknown or unseen value goes down every branch of a tree, and
        meets no condition of a rule.
        """
        return np.array(self.schema.classes, object)[self._fitted.predict(self._values(cases), None)]

    def evaluate(self, cases: Any, classes: Any = None) -> Evaluation:
        """The figures of ``--test FILE --stats``. `cases` is anything that `predict` takes.

        The true classes are in the column ``schema.target``, unless `classes` gives them apart.
        """
        table = cases_with_classes(cases, classes, self.schema, self._fitted.tested_attributes)
        return evaluate_model(self._fitted, table, None)

    def segments(self, cases: Any, classes: Any = None, *, held_out: bool | None = None) -> Segments:
        """The table of ``--segments``: a row for each leaf or rule. The cases are given as in `evaluate`.

        `held_out` says whether they are test cases, for only those give a rate an interval. By default they
        are, unless each class has just as many of them as it had in training.
        """
        table = cases_with_classes(cases, classes, self.schema, self._fitted.tested_attributes)
        segmentation = self._fitted.segmentation(None)
        if held_out is None:
            held_out = not are_training_cases(segmentation, table)
        held_out = check_flag("held_out", held_out)
        return Segments(segment_rows(segmentation, table, held_out), held_out)

    def apply(self, cases: Any) -> Integers:
        """The number of each case's segment. `cases` is anything that `predict` takes.

        A case that a tree's test would divide takes the branch that gets most of it.
        """
        return self._fitted.segmentation(None).locate(self._values(cases))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model and its schema as JSON, which `load` reads."""
        save_model(self._fitted, os.fspath(path))

    def export(
        self,
        path: str | os.PathLike[str],
        max_depth: int | None = None,
        *,
        dialect: DialectName | None = None,
        cases: Any = None,
        classes: Any = None,
    ) -> None:
        """Write the format that the suffix names. The manual's API page lists them.

        Args:
            path: The file.
            max_depth: How deep a tree's picture goes. Without it, it shows the heaviest nodes that fit.
            dialect: The database that SQL is written for, as in `to_sql`.
            cases: Test cases for a format that gives figures, in any form that `evaluate` takes.
            classes: Their classes, as in `evaluate`.
        """
        export = Export(os.fspath(path), max_depth=check_depth(max_depth), dialect=dialect)
        check_exports([export.path], self._fitted.kind, export, has_cases=cases is not None)
        write_export(self._fitted, export._replace(findings=self._findings(cases, classes)))

    def to_python(self) -> str:
        """The source of a standalone module with ``predict(case)``.

        A tree's also has ``predict_proba(case)``, and a rule set's has ``rule_number(case)``.
        """
        return str(exported(self._fitted, PYTHON, Export()))

    def to_sql(self, dialect: DialectName | None = None) -> str:
        """One ``SELECT`` that adds ``prediction``, and a tree's probabilities, to a table ``cases``.

        Args:
            dialect: Write a plain query for this database, which also gives ``segment``. Without it, the
                query is recursive, cleans each cell, and runs on SQLite, DuckDB and PostgreSQL.
        """
        return str(exported(self._fitted, SQL, Export(dialect=dialect)))

    def to_html(
        self,
        cases: Any = None,
        classes: Any = None,
        *,
        held_out: bool | None = None,
        cross_validation: CrossValidation | None = None,
    ) -> str:
        """One web page about the model, which needs no network and holds no case's data.

        Args:
            cases: Cases to measure the model on, in any form that `evaluate` takes.
            classes: Their classes, as in `evaluate`.
            held_out: Whether they are test cases, as in `segments`.
            cross_validation: What `cross_validate` gave for the model's cases and options.
        """
        _check_validation(cross_validation, self.schema)
        findings = self._findings(cases, classes, held_out)._replace(cross_validation=cross_validation)
        return str(exported(self._fitted, HTML, Export(findings=findings)))

    def _values(self, cases: Any) -> Values:
        return values_to_predict(cases, self.schema, self._fitted.tested_attributes)

    def _findings(self, cases: Any, classes: Any, held_out: bool | None = None) -> Findings:
        if cases is None:
            return NO_FINDINGS
        table = cases_with_classes(cases, classes, self.schema, self._fitted.tested_attributes)
        if held_out is None:
            held_out = not are_training_cases(self._fitted.segmentation(None), table)
        return Findings(test=table) if check_flag("held_out", held_out) else Findings(training=table)


def fitted_of(model: BaseModel) -> FittedModel:
    """For the rest of the package. Users have no need of the numbers."""
    return model._fitted


def _check_validation(result: object, schema: Schema) -> None:
    if result is None:
        return
    remedy = "Give what cross_validate returns for the cases that the model was learned from."
    if not isinstance(result, CrossValidation):
        raise OptionError(f"cross_validation is a {type(result).__name__}", remedy)
    if set(result.classes) != set(schema.classes):
        raise OptionError("cross_validation has other classes than the model", remedy)


def check_depth(max_depth: int | None) -> int | None:
    return None if max_depth is None else int(COUNT.check("max_depth", max_depth))
