"""Reads the header of an ARFF file. The scanner reads its rows, dense or sparse."""

from __future__ import annotations

import re
from collections.abc import Sequence

from c45py.data import limits
from c45py.data.files.problems import Problem, refusal
from c45py.data.files.sheet import NOWHERE, Column, Dialect, Reading, Sheet
from c45py.data.files.text import Text
from c45py.data.schema import Attribute
from c45py.errors import InputError
from c45py.notices import Notify, warning
from c45py.wording import quoted, quoted_list, suggestion

_NUMERIC = ("numeric", "real", "integer")
_FORMS = "Write '@attribute NAME numeric' or '@attribute NAME {value, value}', with quotes round any spaces."
_LAYOUT = "An ARFF file has '@relation NAME', an '@attribute' line for each column, '@data', then the cases."


def open_arff(text: Text) -> tuple[Sheet, list[Attribute]]:
    """The sheet, and its columns. Those of strings and dates are ignored."""
    sheet = Sheet(text, Dialect.ARFF)
    attributes: dict[str, Attribute] = {}
    problems: list[Problem] = []
    while rows := sheet.first_rows(1):
        offset, fields, sheet.start = rows[0]
        keyword = fields[0].lower() if fields else b""
        if keyword == b"@data":
            break
        if keyword == b"@relation":
            sheet.relation = " ".join(map(sheet.meaning, fields[1:]))
        elif keyword == b"@attribute":
            limits.check_attributes(len(attributes) + len(problems), text.path)
            try:
                attribute = _attribute(sheet, _whole_declaration(sheet, fields[1:]))
                if attributes.setdefault(attribute.name, attribute) is not attribute:
                    raise InputError(f"{quoted(attribute.name)} is declared twice", "Rename one of them.")
            except InputError as fault:
                problems.append(Problem(offset, fault.cause, fault.remedy))
        else:
            problems.append(Problem(offset, "'@attribute' or '@data' is expected here", _LAYOUT))
            break
    if problems:
        raise refusal(text, problems, len(problems), "line")
    if not rows or not attributes:
        raise InputError(f"has no {'@attribute' if rows else '@data'} line", _LAYOUT, text.path)
    if len(rows[0][1]) > 1:
        raise text.error(rows[0][0], "something follows '@data' on its line", _LAYOUT)
    return sheet, list(attributes.values())


def _whole_declaration(sheet: Sheet, fields: list[bytes]) -> list[bytes]:
    """A list of values may run over several lines."""
    unclosed = b"{" in fields and b"}" not in fields
    while unclosed and len(fields) <= 2 * limits.MAX_VALUES and (rows := sheet.first_rows(1)):
        _, more, end = rows[0]
        if more and more[0].startswith(b"@"):
            break
        fields += more
        sheet.start, unclosed = end, b"}" not in more
    return fields


def _attribute(sheet: Sheet, fields: list[bytes]) -> Attribute:
    name = sheet.meaning(fields[0]) if fields else ""
    if len(fields) < 2 or not name:
        raise InputError("the attribute needs a name and a type", _FORMS)
    kind = fields[1].decode().lower()
    if kind == "{":
        return Attribute(name, "discrete", _values(sheet, name, fields[2:]))
    # KEEL's files give a range after the type, as in real[0, 1].
    if re.split(r"[\[(]", kind)[0] in _NUMERIC:
        return Attribute(name, "continuous")
    if kind in ("string", "date"):
        return Attribute(name, "ignored")
    if kind == "relational":
        remedy = "Flatten the data, so that each case is one row of plain values."
        raise InputError(f"{quoted(name)} is relational, and a tree cannot use that", remedy)
    raise InputError(f"{quoted(kind)} is not a type of attribute{suggestion(kind, _NUMERIC)}", _FORMS)


def _values(sheet: Sheet, name: str, fields: list[bytes]) -> tuple[str, ...]:
    values = tuple(sheet.meaning(field) for field in fields[:-1] if field)
    limits.check_limit(len(values), limits.MAX_VALUES, f"values of {quoted(name)}", "Merge the rare ones.")
    if not values or fields[-1] != b"}" or b"{" in fields or fields.count(b"}") > 1:
        raise InputError(f"the values of {quoted(name)} are not one list in braces", _FORMS)
    if len(set(values)) < len(values):
        ordered = sorted(values)
        twice = next(a for a, b in zip(ordered, ordered[1:], strict=False) if a == b)
        raise InputError(f"{quoted(twice)} stands twice among the values of {quoted(name)}", _FORMS)
    return values


def mark_omitted(columns: Sequence[Column], declared: Sequence[Attribute]) -> None:
    """What a sparse row omits is 0, or the first value that this file declares, whatever the plan's order."""
    for column, attribute in zip(columns, declared, strict=True):
        planned = column.attribute
        if column.place == NOWHERE or planned.kind == "ignored":
            continue
        same = (planned.kind, planned.values[:1]) == (attribute.kind, attribute.values[:1])
        if not same or column.reading != Reading.DECLARED or column.place < 0:
            column.omitted = {"discrete": attribute.values[:1], "continuous": "0", "ignored": [""]}[
                attribute.kind
            ][0]


def warn_of_ignored(columns: Sequence[Column], path: str, notify: Notify) -> None:
    if names := [column.attribute.name for column in columns if column.attribute.kind == "ignored"]:
        notify(
            warning(
                f"{path}: string and date attributes are ignored: {quoted_list(names)}. --discrete keeps one."
            )
        )
