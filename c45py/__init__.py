"""Quinlan's C4.5 for Python: read cases, fit a tree, then predict, explain, export and load.

Start with `fit`, `fit_rules` or `fit_ensemble`. `read` says how to read a table, and `load` opens a model.

With scikit-learn installed there are three estimators too, each with a help of its own:

    C45Classifier        one tree
    C45RulesClassifier   an ordered list of rules
    ECCClassifier        an ensemble of classifier chains, for cases with several labels

Each name is imported on first use, so that the commands start quickly and scikit-learn stays optional.
"""

from c45py.version import VERSION as __version__

# Editors and type checkers cannot follow this table, so __init__.pyi repeats it for them.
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
    "small.tried_size": ("TriedSize",),
    "tree.explanation": ("Explanation", "Step"),
    "tree.walk": ("Condition", "Node"),
}
# The estimators are left out, or `from c45py import *` would need scikit-learn.
__all__ = ["__version__"]
__all__ += sorted(name for home, names in _HOMES.items() if home != "sklearn" for name in names)


def __getattr__(name: str) -> object:
    from importlib import import_module

    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"c45py.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module 'c45py' has no attribute {name!r}")


def __dir__() -> list[str]:
    """The public names. `help` fetches each, so the estimators are listed only where they can be imported."""
    special = [name for name in globals() if name.startswith("__")]
    estimators = _HOMES["sklearn"] if _has_estimators() else ()
    return sorted({*special, *__all__, *estimators})


def _has_estimators() -> bool:
    """Whether a scikit-learn that is new enough is installed. Importing it to see would take a second."""
    from importlib import metadata, util

    try:
        release = metadata.version("scikit-learn").split(".")[:2]
        return util.find_spec("sklearn") is not None and [int(part) for part in release] >= [1, 6]
    except (ImportError, ValueError):
        return util.find_spec("sklearn") is not None
