"""Which of a file's columns are labels, and whether each is on."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from c45py.data.schema import Attribute
from c45py.data.table import Floats
from c45py.errors import InputError, OptionError
from c45py.multilabel.data import UNKNOWN, Labels
from c45py.multilabel.files.mulan_xml import read_label_names
from c45py.wording import quoted, suggestion

LabelRequest = int | tuple[str, ...] | None
"""The last n columns, those of these names, or whatever the files say."""

_MEANINGS = {"1": 1, "1.0": 1, "true": 1, "yes": 1, "0": 0, "0.0": 0, "false": 0, "no": 0}
_NEITHER = 2
_MEKA_COUNT = re.compile(r"(?<![^\s:])-[Cc]\s+([-+]?\d{1,9})(?!\d)")
_MOVED_BY_WEKA = "filters.unsupervised.attribute"
_HOW_TO_NAME = "Give --labels N for the last N columns, or --labels with a list of names."


class Choice(NamedTuple):
    columns: tuple[int, ...]
    """In the file's order."""
    source: str


def choose_labels(
    request: LabelRequest, names: Sequence[str], xml_path: str, relation: str | None, path: str
) -> Choice:
    """Follow the request, else Mulan's XML file, else MEKA's header."""
    if isinstance(request, int):
        if request >= len(names):
            raise OptionError(
                f"--labels {request} leaves no attribute among {len(names):,} columns", _HOW_TO_NAME, path
            )
        return _by_count(-request, len(names), "--labels")
    if request is not None:
        return Choice(_named(request, names, "--labels", path, OptionError), "named by --labels")
    if os.path.exists(xml_path):
        return Choice(
            _named(read_label_names(xml_path), names, xml_path, path, InputError), f"named by {xml_path}"
        )
    found = _MEKA_COUNT.search(relation or "")
    if not found:
        raise InputError(
            f"nothing says which columns are labels, and there is no {xml_path}", _HOW_TO_NAME, path
        )
    count = int(found[1])
    if _MOVED_BY_WEKA in found.string:
        raise InputError(
            f"the relation's name says -C {count}, but also that Weka has moved columns since",
            _HOW_TO_NAME,
            path,
        )
    if not 0 < abs(count) < len(names):
        raise InputError(
            f"the relation's name says -C {count}, which does not fit {len(names):,} columns",
            _HOW_TO_NAME,
            path,
        )
    return _by_count(count, len(names), f"-C {count} in the relation's name")


def _by_count(count: int, columns: int, source: str) -> Choice:
    """The first `count` columns, or the last if it is negative."""
    chosen = range(count) if count > 0 else range(columns + count, columns)
    end = "first" if count > 0 else "last"
    return Choice(
        tuple(chosen), f"the {end} {f'{len(chosen)} columns' if chosen[1:] else 'column'}, by {source}"
    )


def _named(
    wanted: Sequence[str], names: Sequence[str], source: str, path: str, error: type[InputError | OptionError]
) -> tuple[int, ...]:
    positions = {name: at for at, name in enumerate(names)}
    missing = [name for name in wanted if name not in positions]
    if missing:
        raise error(
            f"{source} names the label {quoted(missing[0])}, which is not a column"
            + (f" (nor are {len(missing) - 1:,} more)" if missing[1:] else "")
            + suggestion(missing[0], names),
            "Spell each label as the header does.",
            path,
        )
    return tuple(sorted({positions[name] for name in wanted}))


def label_states(column: Attribute, values: Floats, source: str, path: str) -> Labels:
    """1, 0 or `UNKNOWN` for each of a column's values, by their spelling and never by their order."""
    remedy = f"A label is 1, true or yes, or 0, false or no. Check the choice of labels ({source})."
    if column.kind == "ignored":
        raise InputError(f"the label {quoted(column.name)} is an ignored column", remedy, path)
    known = ~np.isnan(values)
    states = np.full(len(values), UNKNOWN, np.int8)
    if column.kind == "discrete":
        meanings = np.array([_MEANINGS.get(value.lower(), _NEITHER) for value in column.values], np.int8)
        states[known] = meanings[values[known].astype(np.intp)]
    else:
        states[known] = np.select([values[known] == 0, values[known] == 1], [0, 1], _NEITHER)
    wrong = np.flatnonzero(states == _NEITHER)
    if len(wrong):
        value = values[wrong[0]]
        text = column.values[int(value)] if column.kind == "discrete" else f"{value:g}"
        raise InputError(
            f"the label {quoted(column.name)} is neither on nor off in {len(wrong):,} of the cases: "
            f"case {wrong[0] + 1:,} has {quoted(text)}",
            remedy,
            path,
        )
    return states
