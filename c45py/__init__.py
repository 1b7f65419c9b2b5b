"""Quinlan's C4.5 for Python: read cases, fit a tree, then predict, explain, export and load.

Each name is imported on first use, so that the commands start quickly and scikit-learn stays optional.
"""

from __future__ import annotations

from c45py.version import VERSION as __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from c45py.api.dataset import Dataset, read
    from c45py.api.learning import cross_validate, fit
    from c45py.api.loading import load
    from c45py.api.model import Model
    from c45py.api.multilabel import fit_ensemble, multilabel_measures
    from c45py.api.multilabel_dataset import MultiLabelDataset, read_multilabel
    from c45py.api.multilabel_ensemble import Ensemble
    from c45py.api.rule_set import RuleSet, fit_rules
    from c45py.data.schema import Attribute, Schema
    from c45py.errors import C45Error, C45Warning, InputError, OptionError, OutputError
    from c45py.learn.cross_validation import CrossValidation, Fold
    from c45py.learn.evaluation import Evaluation
    from c45py.learn.segments import Segment
    from c45py.report.segments import Segments
    from c45py.rules.rule import Rule, RuleExplanation
    from c45py.sklearn import C45Classifier as C45Classifier
    from c45py.sklearn import C45RulesClassifier as C45RulesClassifier
    from c45py.sklearn import ECCClassifier as ECCClassifier
    from c45py.tree.explanation import Explanation, Step
    from c45py.tree.walk import Condition, Node

# The estimators are left out, or `from c45py import *` would need scikit-learn.
__all__ = [
    "Attribute",
    "C45Error",
    "C45Warning",
    "Condition",
    "CrossValidation",
    "Dataset",
    "Ensemble",
    "Evaluation",
    "Explanation",
    "Fold",
    "InputError",
    "Model",
    "MultiLabelDataset",
    "Node",
    "OptionError",
    "OutputError",
    "Rule",
    "RuleExplanation",
    "RuleSet",
    "Schema",
    "Segment",
    "Segments",
    "Step",
    "__version__",
    "cross_validate",
    "fit",
    "fit_ensemble",
    "fit_rules",
    "load",
    "multilabel_measures",
    "read",
    "read_multilabel",
]
_HOMES = {
    "api.dataset": ("Dataset", "read"),
    "api.learning": ("cross_validate", "fit"),
    "api.loading": ("load",),
    "api.model": ("Model",),
    "api.multilabel": ("fit_ensemble", "multilabel_measures"),
    "api.multilabel_dataset": ("MultiLabelDataset", "read_multilabel"),
    "api.multilabel_ensemble": ("Ensemble",),
    "api.rule_set": ("RuleSet", "fit_rules"),
    "data.schema": ("Attribute", "Schema"),
    "errors": ("C45Error", "C45Warning", "InputError", "OptionError", "OutputError"),
    "learn.cross_validation": ("CrossValidation", "Fold"),
    "learn.evaluation": ("Evaluation",),
    "learn.segments": ("Segment",),
    "report.segments": ("Segments",),
    "rules.rule": ("Rule", "RuleExplanation"),
    "sklearn": ("C45Classifier", "C45RulesClassifier", "ECCClassifier"),
    "tree.explanation": ("Explanation", "Step"),
    "tree.walk": ("Condition", "Node"),
}

if not TYPE_CHECKING:  # Or a type checker would accept any name.

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"c45py.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'c45py' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
