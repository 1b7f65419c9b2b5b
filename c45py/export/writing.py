"""Writes a model in the format that a file's suffix names. `c45py.formats` is the table of formats."""

from __future__ import annotations

import os
from importlib import import_module
from typing import Any, NamedTuple

from c45py.atomic import write_atomically
from c45py.errors import OptionError
from c45py.export.rules_suffix import kind_of_rules_file
from c45py.formats import Format, ModelKind, formats_for, suffixes_text
from c45py.learn.findings import NO_FINDINGS, Findings
from c45py.learn.model import FittedModel
from c45py.notices import Notify, warn
from c45py.phrases import parameter


class Export(NamedTuple):
    """All that a writer may be given besides the model. Its row in the table says which of these it takes."""

    path: str = ""
    """Where the file goes. It is empty where the library returns the text instead."""
    notify: Notify = warn
    findings: Findings = NO_FINDINGS
    jobs: int | None = None
    max_depth: int | None = None
    dialect: str | None = None


# The fields of `Export` that users set, with what each is for. One that no file of a run takes is refused.
_SETTINGS = {"max_depth": "limits only pictures", "dialect": "is only for SQL"}


def format_of(path: str, kind: ModelKind) -> Format:
    """The format that the suffix of `path` names for this kind of model."""
    suffix = os.path.splitext(path)[1].lower()
    formats = formats_for(kind)
    for each in formats:
        if suffix in each.suffixes:
            return each
    cause = "the suffix names no format" + (" for rules" if kind == "rules" else "")
    suffixes = ", ".join(suffix for each in formats for suffix in each.suffixes)
    raise OptionError(cause, f"End the name in one of {suffixes}.", path)


def check_exports(paths: list[str], kind: ModelKind, export: Export, has_cases: bool) -> None:
    """Refuse before the work what could not be exported after it."""
    formats = [format_of(path, kind) for path in paths]
    for setting, purpose in _SETTINGS.items():
        takers = [each for each in formats_for(kind) if setting in each.writers[kind].takes]
        is_taken = any(each in takers for each in formats)
        if getattr(export, setting) is not None and not is_taken:
            remedy = f"Export a {suffixes_text(takers)} file." if takers else "Leave it out."
            raise OptionError(parameter(setting) + f" {purpose}", remedy)
    for path, each in zip(paths, formats, strict=True):
        if each.needs_cases and not has_cases:
            cause = "needs cases, and a saved model holds none"
            raise OptionError(cause, "Give some with " + parameter("cases") + ".", path)
        if each.check:
            _imported(each.check)()
        if kind == "tree" and kind_of_rules_file(path) == "binary" and path.endswith((".rules", ".txt")):
            raise OptionError(
                "holds the rules that c45rules saved, and a tree's text would replace them",
                "Give the export another name, such as one that ends in .txt, or remove the file first.",
                path,
            )


def exported(model: FittedModel, file_format: Format, export: Export) -> Any:
    """The text or the bytes of `model` in this format."""
    writer = file_format.writers[model.kind]
    keywords = {name: getattr(export, name) for name in writer.takes}
    return _imported(writer.function)(model.core, **keywords)


def write_export(model: FittedModel, export: Export) -> None:
    """Write `model` to ``export.path``, which `check_exports` has passed."""
    content = exported(model, format_of(export.path, model.kind), export)
    write_atomically(export.path, content.encode() if isinstance(content, str) else content)


def _imported(function: str) -> Any:
    module, name = function.split(":")
    return getattr(import_module(module), name)
