"""Which of a file's columns are labels, and whether each is on."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from c45py.data.cells import cell_text, cell_truth
from c45py.data.column_names import NameFinder, chosen_columns
from c45py.data.files.sheet import Sheet
from c45py.errors import InputError, OptionError
from c45py.multilabel.data import UNKNOWN, Labels
from c45py.multilabel.files.mulan_xml import read_label_names
from c45py.notices import Notify
from c45py.phrases import Phrase, parameter
from c45py.wording import quoted, suggestion

if TYPE_CHECKING:
    from c45py.data.files.parquet_file import ParquetFile

LabelRequest = int | tuple[str, ...] | None
"""The last n columns, those of these names, or whatever the files say."""

_NEITHER = 2
_MEKA_COUNT = re.compile(r"(?<![^\s:])-[Cc]\s+([-+]?\d{1,9})(?!\d)")
_MOVED_BY_WEKA = "filters.unsupervised.attribute"
_HOW_TO_NAME = "Give " + parameter("labels") + " a number N, for the last N columns, or a list of names."


class LabelColumns(NamedTuple):
    columns: tuple[int, ...]
    """In the file's order."""
    source: str | Phrase


def choose_labels(
    request: LabelRequest, sheet: Sheet | ParquetFile, xml_path: str, notify: Notify, encoding: str | None
) -> LabelColumns:
    """Follow the request, else Mulan's XML file, else the file's own outputs, else MEKA's header."""
    names = sheet.names
    path = sheet.path
    if isinstance(request, int):
        if request >= len(names):
            cause = parameter("labels", request) + f" leaves no attribute among {len(names):,} columns"
            raise OptionError(cause, _HOW_TO_NAME, path)
        return _by_count(-request, len(names), parameter("labels"))
    if request is not None:
        columns = chosen_columns(request, names, "labels", path)
        return LabelColumns(tuple(sorted(set(columns))), "named by " + parameter("labels"))
    if os.path.exists(xml_path):
        wanted = read_label_names(xml_path, notify, encoding)
        return LabelColumns(_named(wanted, names, xml_path, path), f"named by {xml_path}")
    if len(sheet.roles.outputs) > 1:
        return LabelColumns(sheet.roles.outputs, "the outputs that the file declares")
    if not (found := _MEKA_COUNT.search(sheet.relation or "")):
        unnamed = f"nothing says which columns are labels, and there is no {xml_path}"
        raise InputError(unnamed, _HOW_TO_NAME, path)
    says = f"the relation's name says -C {(count := int(found[1]))}"
    if _MOVED_BY_WEKA in found.string:
        raise InputError(f"{says}, but also that Weka has moved columns since", _HOW_TO_NAME, path)
    if not 0 < abs(count) < len(names):
        raise InputError(f"{says}, which does not fit {len(names):,} columns", _HOW_TO_NAME, path)
    return _by_count(count, len(names), f"-C {count} in the relation's name")


def _by_count(count: int, columns: int, source: str | Phrase) -> LabelColumns:
    """The first `count` columns, or the last if it is negative."""
    chosen = range(count) if count > 0 else range(columns + count, columns)
    end = "first" if count > 0 else "last"
    columns_named = f"{len(chosen)} columns" if chosen[1:] else "column"
    return LabelColumns(tuple(chosen), f"the {end} {columns_named}, by " + source)


def _named(wanted: Sequence[str], names: Sequence[str], xml_path: str, path: str) -> tuple[int, ...]:
    if len(exact := np.flatnonzero(list(map(set(wanted).__contains__, names)))) == len(set(wanted)):
        return tuple(exact.tolist())  # Spares an index of all the names, which may be a million.
    positions = list(map(NameFinder(names, wanted).find, wanted))
    if missing := [name for name, position in zip(wanted, positions, strict=True) if position is None]:
        more = f" (nor are {len(missing) - 1:,} more)" if missing[1:] else ""
        cause = f"{xml_path} names the label {quoted(missing[0])}, which is not a column{more}"
        raise InputError(cause + suggestion(missing[0], names), "Spell each label as the header does.", path)
    return tuple(sorted({position for position in positions if position is not None}))


def label_states(
    name: str, levels: Sequence[object], cells: Any, remedy: str | Phrase, path: str | None
) -> Labels:
    """1, 0 or `UNKNOWN` for each of `cells`, which are positions among `levels`, or -1 for unknown.

    A level's spelling decides, and never its position.
    """
    truths = [_NEITHER if truth is None else truth for truth in map(cell_truth, levels)]
    states: Labels = np.nan_to_num([*truths, UNKNOWN], nan=UNKNOWN).astype(np.int8)[cells]
    if len(wrong := np.flatnonzero(states == _NEITHER)):
        cause = f"the label {name} is neither on nor off in {len(wrong):,} of the cases"
        example = f"case {wrong[0] + 1:,} has {quoted(cell_text(levels[cells[wrong[0]]]))}"
        truths_are = "A label is 1, true or yes, or 0, false or no. "
        raise InputError(f"{cause}: {example}", truths_are + remedy, path)
    return states
