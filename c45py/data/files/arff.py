"""Reads the header of an ARFF file. The scanner reads its rows, dense or sparse."""

from __future__ import annotations

import re

from c45py.data import limits
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.files.text import Text
from c45py.data.meanings import checked_values
from c45py.data.schema import Attribute
from c45py.data.sparse import attributes_like
from c45py.data.survey import Problem
from c45py.errors import InputError
from c45py.wording import quoted, suggestion

_NUMERIC = ("numeric", "real", "integer")
# A wide file has long runs of declarations that differ only in a plain name. Only the first needs parsing.
_RUN = re.compile(rb"((?i:@attribute) +('?))[\w.-]+(\2 .*\n)((?:\1[\w.-]+\3){1,2000})")
_FORMS = "Write '@attribute NAME numeric' or '@attribute NAME {value, value}', with quotes round any spaces."
_LAYOUT = "An ARFF file has '@relation NAME', an '@attribute' line for each column, '@data', then the cases."


def open_arff(text: Text) -> Sheet:
    """Columns of strings and dates are ignored."""
    limits.check_attributes(text.content.count(b"\n@attribute") - 1, text.path)  # Before they take memory.
    sheet, start = Sheet(text, Dialect.ARFF, quotes="'\""), 0
    columns: list[Attribute] = []
    taken: set[str] = set()
    problems: list[Problem] = []
    starts_unknown: set[int] = set()
    while len(columns) + len(problems) <= limits.MAX_ATTRIBUTES + 1:
        if not (rows := sheet._replace(start=start).first_rows(1)):
            problems = problems or [Problem(len(text.content) - 1, "the file has no @data line", _LAYOUT)]
            break
        offset, fields, start = rows[0]
        keyword = fields[0].lower() if fields else b""
        if keyword == b"@relation":
            sheet = sheet._replace(relation=" ".join(sheet.texts(rows[0])[1:]))
        elif keyword == b"@attribute":
            fields, start = _whole_declaration(sheet._replace(start=start), fields[1:])
            try:
                attribute = _attribute(sheet, fields)
                if attribute.name in taken:
                    raise InputError(f"{quoted(attribute.name)} is declared twice", "Rename one of them.")
                columns.append(attribute)
                taken.add(attribute.name)
                if fields[1:3] == [b"{", b"?"]:
                    starts_unknown.add(len(columns) - 1)
                else:
                    names, start = _take_run(text, offset, start, taken)
                    columns += attributes_like(attribute, names) if names else ()
            except InputError as fault:
                problems.append(Problem(offset, fault.cause, fault.remedy))
        else:
            if keyword != b"@data" or not (columns or problems):
                problems.append(Problem(offset, "'@attribute' or '@data' is expected here", _LAYOUT))
            elif len(fields) > 1:
                problems.append(Problem(offset, "something follows '@data' on its line", _LAYOUT))
            break
    limits.check_attributes(len(columns) - 1, text.path)
    if problems:
        raise text.refusal(problems, len(problems), "line")
    if 4 * start > len(text.content):  # A header so long gives way to blank lines, which keep line numbers.
        taken.clear()
        blank, cases = b"\n" * text.content.count(b"\n", 0, start), memoryview(text.content)[start:]
        sheet, start = sheet._replace(text=Text(text.path, blank + cases)), len(blank)
    return sheet._replace(start=start, columns=columns, omitted_is_unknown=starts_unknown)


def _take_run(text: Text, offset: int, end: int, taken: set[str]) -> tuple[list[str], int]:
    """The new names that follow the declaration from `offset` to `end` with the same type, and their end."""
    if (run := _RUN.match(text.content, offset)) and run.start(4) == end:
        before, after, lines = (part.decode() for part in run.group(1, 3, 4))
        names = lines[len(before) : -len(after)].split(after + before)
        if len(distinct := set(names)) == len(names) and taken.isdisjoint(distinct):
            taken |= distinct
            return names, run.end()
    return [], end


def _whole_declaration(sheet: Sheet, fields: list[bytes]) -> tuple[list[bytes], int]:
    """A list of values may run over several lines. Returns all the fields, and where they end."""
    unclosed = b"{" in fields and b"}" not in fields
    while unclosed and len(fields) <= 2 * limits.MAX_VALUES and (rows := sheet.first_rows(1)):
        _, more, end = rows[0]
        if more and more[0].startswith(b"@"):
            break
        fields += more
        sheet, unclosed = sheet._replace(start=end), b"}" not in more
    return fields, sheet.start


def _attribute(sheet: Sheet, fields: list[bytes]) -> Attribute:
    name = sheet.text_of(fields[0]) if fields else ""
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
    if fields[-4:-2] == [b"}", b"{"]:
        fields = fields[:-3]  # The attribute's weight.
    if fields[-1:] != [b"}"] or b"{" in fields or fields.count(b"}") > 1:
        raise InputError(f"the values of {quoted(name)} are not one list in braces", _FORMS)
    values = tuple(sheet.text_of(field) for field in fields[:-1] if field not in (b"", b"?"))
    return checked_values(values, f"values of {quoted(name)}")
