"""Writes a model in the format that a file's suffix names. `c45py.formats` is the table of formats."""

from __future__ import annotations

import os
from importlib import import_module
from typing import Any, NamedTuple

from c45py.atomic import write_atomically
from c45py.errors import OptionError
from c45py.file_kinds import family_of
from c45py.formats import JSON, Format, ModelKind, formats_for, suffixes_text
from c45py.learn.findings import NO_FINDINGS, Findings
from c45py.learn.model import FittedModel
from c45py.notices import Notify, warn
from c45py.phrases import parameter
from c45py.replacing import check_destination, check_replaceable
from c45py.tree.files.schema_file import SCHEMA_SUFFIX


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
_SETTINGS = {
    "max_depth": "limits only pictures, as only a picture can leave nodes out",
    "dialect": "is only for SQL",
}


def format_of(path: str, kind: ModelKind) -> Format:
    """The format that the suffix of `path` names for this kind of model."""
    by_suffix = {
        suffix: each
        for each in formats_for(kind)
        for suffix in (*each.suffixes, *each.writers[kind].other_suffixes)
    }
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in by_suffix:
        cause = "the suffix names no format" + (" for rules" if kind == "rules" else "")
        raise OptionError(cause, f"End the name in one of {', '.join(by_suffix)}.", path)
    return by_suffix[suffix]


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
        if os.path.basename(path).endswith(SCHEMA_SUFFIX):
            raise OptionError("is the name of a schema file", "Give the export a name of its own.", path)
        check_destination(path, family_of(each, kind))


def exported(model: FittedModel, file_format: Format, export: Export) -> Any:
    """The text or the bytes of `model` in this format."""
    writer = file_format.writers[model.kind]
    keywords = {name: getattr(export, name) for name in writer.takes}
    return _imported(writer.function)(model.core, **keywords)


def write_export(model: FittedModel, export: Export) -> None:
    """Write `model` to ``export.path``, which `check_exports` has passed."""
    _write(model, format_of(export.path, model.kind), export)


def save_model(model: FittedModel, path: str) -> None:
    """Write `model` as JSON, whatever the suffix."""
    if (suffix := os.path.splitext(path)[1].lower()) in (".rules", ".tree", ".unpruned"):
        raise OptionError(f"a {suffix} file is the commands' own format", "End the name in .json.", path)
    _write(model, JSON, Export(path))


def _write(model: FittedModel, file_format: Format, export: Export) -> None:
    content = exported(model, file_format, export)
    check_replaceable(export.path, family_of(file_format, model.kind))
    if isinstance(content, str):
        # A name may hold half of a character, which UTF-8 cannot write.
        content = content.encode("utf-8", "backslashreplace")
    write_atomically(export.path, content)


def _imported(function: str) -> Any:
    module, name = function.split(":")
    return getattr(import_module(module), name)
