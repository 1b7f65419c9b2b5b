"""Reads one ``@attribute`` declaration of an ARFF file."""

from __future__ import annotations

import re

from c45py.data.files.sheet import Sheet
from c45py.data.limits import checked_values
from c45py.data.schema import Attribute
from c45py.errors import InputError
from c45py.wording import quoted, suggestion

_NUMERIC_TYPES = ("numeric", "real", "integer")
_OPENING_BRACKET = r"[\[(]"
_BRACKET_AND_NUMBER = r"\[[-+.0-9]"
_FORMS = "Write '@attribute NAME numeric' or '@attribute NAME {value, value}', with quotes round any spaces."


def parse_attribute(sheet: Sheet, fields: list[bytes]) -> Attribute:
    """The column that the fields after ``@attribute`` declare. One of strings or dates is ignored."""
    name = sheet.text_of(fields[0]) if fields else ""
    if len(fields) < 2 or not name:
        raise InputError("the attribute needs a name and a type", _FORMS)
    type_name = fields[1].decode().lower()
    if type_name == "{":
        return Attribute(name, "discrete", _listed_values(sheet, name, fields[2:]))
    if _is_numeric(type_name):
        return Attribute(name, "continuous")
    if type_name in ("string", "date"):
        return Attribute(name, "ignored")
    if type_name == "relational":
        remedy = "Flatten the data, so that each case is one row of plain values."
        raise InputError(f"{quoted(name)} is relational, and a tree cannot use that", remedy)
    cause = f"{quoted(type_name)} is not a type of attribute{suggestion(type_name, _NUMERIC_TYPES)}"
    raise InputError(cause, _FORMS)


def declared_date_format(sheet: Sheet, fields: list[bytes]) -> str:
    """The ``strptime`` pattern that the fields after ``@attribute`` give a date. Empty if they give none."""
    is_date_with_pattern = len(fields) >= 3 and fields[1].lower() == b"date"  # As in: born date yyyy-MM
    if not is_date_with_pattern:
        return ""
    from c45py.data.files.java_dates import strptime_pattern  # Few files need it.

    return strptime_pattern(" ".join(map(sheet.text_of, fields[2:])))


def _is_numeric(type_name: str) -> bool:
    """Whether this is a type of numbers. KEEL gives a range after it, as in real[0, 1], or in its place."""
    before_range = re.split(_OPENING_BRACKET, type_name)[0]
    is_bare_range = bool(re.match(_BRACKET_AND_NUMBER, type_name))
    return before_range in _NUMERIC_TYPES or is_bare_range


def _listed_values(sheet: Sheet, name: str, fields: list[bytes]) -> tuple[str, ...]:
    """The values of a discrete column, from the fields that follow its opening brace."""
    # Weka may put the attribute's weight after the list, as in {a, b} {0.5}. Each brace is a field.
    ends_in_weight = fields[-4:-2] == [b"}", b"{"]
    if ends_in_weight:
        fields = fields[:-3]  # Without the weight and its two braces.
    is_one_list = fields[-1:] == [b"}"] and fields.count(b"}") == 1 and b"{" not in fields
    if not is_one_list:
        raise InputError(f"the values of {quoted(name)} are not one list in braces", _FORMS)
    values = tuple(sheet.text_of(field) for field in fields[:-1] if field not in (b"", b"?"))
    return checked_values(values, f"values of {quoted(name)}")
