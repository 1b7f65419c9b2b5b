"""Reads a C4.5 names file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from c45py.data import limits
from c45py.data.files.separators import guess_separator
from c45py.data.files.sheet import HIDDEN, Dialect, Sheet, hide_escapes, plain_name
from c45py.data.files.text import Text
from c45py.data.meanings import checked_values
from c45py.data.schema import Attribute, Schema
from c45py.data.survey import Problem
from c45py.errors import InputError
from c45py.notices import Notify, note
from c45py.phrases import parameter
from c45py.wording import quoted, suggestion

_FORMS = "Write 'name: continuous.', 'name: ignore.', 'name: discrete N.' or 'name: value, value.'"
_CLASSES_FIRST = "Start the file with the classes, as in 'yes, no.'"
_FROM_C50 = (
    "C4.5 lists the classes first, and has only continuous, discrete and ignored attributes,"
    " with the class in the last column. Rewrite the entry, or pass the data as CSV."
)
_C50_TYPES = ("label", "date", "time", "timestamp")
_OTHER_TYPES = ("numeric", "real", "integer", "float", "int", "number", "string", "nominal", "ignored")

Entry = tuple[int, str]
"""The number of the line on which it starts, and its text with escapes hidden."""


def read_names(text: Text, notify: Notify) -> Schema:
    """An attribute declared ``discrete n`` has no values yet."""
    path = text.path
    entries = list(islice(_entries(_with_commas(text, notify)), limits.MAX_CLASSIC_ATTRIBUTES + 2))
    if not entries:
        raise InputError("is empty", f"{_CLASSES_FIRST} Then declare each attribute on a line.", path)
    limits.check_classic_width(len(entries) - 1, path)
    faults: list[tuple[int, InputError]] = []
    attributes: dict[str, Attribute] = {}
    for line, entry in entries[1:]:
        try:
            attribute = _attribute(entry)
            if attributes.setdefault(attribute.name, attribute) is not attribute:
                raise InputError(f"{quoted(attribute.name)} is declared twice", "Rename one of them.")
        except InputError as fault:
            faults.append((line, fault))
    try:
        classes = _classes(entries[0][1], attributes)
    except InputError as fault:
        faults.insert(0, (entries[0][0], fault))
    if faults:
        raise _refusal(text, entries, faults)
    if not attributes:
        raise InputError("declares no attribute", f"{_FORMS} for each column but the class.", path)
    return Schema(tuple(attributes.values()), classes)


def _with_commas(text: Text, notify: Notify) -> str:
    """Undo what a spreadsheet does to a names file: quotes round its cells, and other separators."""
    content = hide_escapes(text.content.decode(), comments=True)
    if re.search(r'(?m)^"[^"\n:]*:[^"\n]*"(?:[,;\t]|$)', content):
        content = re.sub(r'"((?:[^"\n]|"")*)"', lambda cell: cell[1].replace('""', '"'), content)
    separator = "," if "," in content else guess_separator(Sheet(text, Dialect.C45), rows=1)
    if separator == ",":
        return content
    notify(note(f"{text.path}: {'semicolons' if separator == ';' else 'tabs'} are read as commas."))
    return re.sub(";" if separator == ";" else r"(?<=[^\s:]) *\t[ \t]*(?=[^\s:])", ",", content)


def _entries(content: str) -> Iterator[Entry]:
    """An entry ends at a period before white space, or with a line that ends in neither comma nor colon."""
    parts: list[str] = []
    start = number = 0
    for line in content.split("\n"):
        number += 1
        pieces = re.split(r"\.(?:\s+|$)", line.strip()) if line.strip(", \t") else []
        for k, piece in enumerate(pieces):
            if parts and parts[-1].endswith(",") and re.match(r"[^,:]*:(\s|continuous)", piece):
                yield start, _unpadded(parts)  # A spreadsheet padded it.
                parts = []
            if piece.strip(", \t"):
                start = start if parts else number
                parts.append(piece)
            if parts and (k + 1 < len(pieces) or not piece.endswith((",", ":"))):
                yield start, " ".join(parts)
                parts = []
        number += line.count(chr(HIDDEN + ord("\n")))
    if parts:
        yield start, _unpadded(parts)


def _unpadded(parts: list[str]) -> str:
    return " ".join(parts).rstrip(", \t").removesuffix(".")


def _classes(entry: str, attributes: dict[str, Attribute]) -> tuple[str, ...]:
    target = " ".join(entry.partition(":")[0].split())  # Left escaped, so that an escape can say otherwise.
    if target in attributes:
        raise InputError(f"naming the target, {quoted(target)}, first is C5.0's dialect", _FROM_C50)
    if re.match(r"(?i)[^,:]*:(\s|continuous|ignore|discrete)", entry):
        raise InputError("the first entry declares an attribute, so the classes are missing", _CLASSES_FIRST)
    return _values(entry, "classes")


def _attribute(entry: str) -> Attribute:
    typed_name, colon, declaration = entry.partition(":")
    name = plain_name(typed_name)
    if not colon:
        remedy = f"{_FORMS} End a line that goes on with a comma, and write a period before a space as '\\.'"
        raise InputError(f"{quoted(name)} is not a declaration, since it has no colon", remedy)
    if not name:
        raise InputError("the attribute has no name", _FORMS)
    keyword = " ".join(declaration.lower().split())
    if keyword in ("continuous", "ignore"):
        return Attribute(name, "continuous" if keyword == "continuous" else "ignored")
    if capacity := re.fullmatch(r"discrete ?([+-]?[0-9]{1,12})?", keyword):
        # MLC++ writes no number.
        count = int(capacity[1] or limits.MAX_VALUES)
        if not 1 <= count <= limits.MAX_VALUES:
            cause = f"'discrete' needs the most values that {quoted(name)} may have"
            raise InputError(cause, f"Write a number from 1 to the limit of {limits.MAX_VALUES:,} after it.")
        return Attribute(name, "discrete", capacity=count)
    _check_type(" ".join(typed_name.split()), declaration, keyword)
    return Attribute(name, "discrete", _values(declaration, f"values of {quoted(name)}"))


def _check_type(name: str, declaration: str, keyword: str) -> None:
    """Refuse what would read as values, but was meant as a type."""
    feature = ""
    if declaration.startswith("=") and ("," not in declaration or "(" in declaration):
        feature = ":="
    elif keyword.startswith("[ordered]"):
        feature = "[ordered]"
    elif keyword in _C50_TYPES:
        feature = keyword
    if feature or name in ("attributes included", "attributes excluded"):
        raise InputError(f"{quoted(feature or name)} is C5.0's dialect", _FROM_C50)
    if "," not in keyword and (keyword in _OTHER_TYPES or keyword.startswith(("contin", "discrete "))):
        near = suggestion(keyword, ("continuous", "ignore"))
        raise InputError(f"{quoted(plain_name(keyword))} is not a type of attribute{near}", _FORMS)


def _values(declaration: str, what: str) -> tuple[str, ...]:
    values = tuple(map(plain_name, declaration.split(",")))
    if "" in values:
        raise InputError(f"one of the {what} is empty", "Put a name after the colon and after each comma.")
    return checked_values(values, what)


def _refusal(text: Text, entries: Sequence[Entry], faults: Sequence[tuple[int, InputError]]) -> InputError:
    if {"config", "endconfig"} <= {entry.strip().lower() for _, entry in entries}:
        remedy = f"Remove the block, and declare only the attributes, not the class. {_CLASSES_FIRST}"
        return InputError("a 'config' block is MLC++'s dialect", remedy, text.path, entries[0][0])
    headings = [entry for _, entry in entries if entry in ("1", "2", "3")]  # "1. Title" ends an entry.
    sentences = sum(":" not in entry and entry.count(" ") > 2 * entry.count(",") + 2 for _, entry in entries)
    numbered = headings == ["1", "2", "3"] or (sentences and entries[0][1] == "1")
    if numbered or sentences >= max(len(entries) / 6, 2):
        cause = "is prose that describes the data, not a C4.5 names file"
        remedy = "To do without one, save the data file as NAME.csv. If it has no header, give "
        return InputError(cause, remedy + parameter("header", False) + ".", text.path, faults[0][0])
    first = faults[:8]
    starts = [line.start() for line in islice(re.finditer(b"(?m)^", text.content), first[-1][0])]
    problems = [Problem(starts[line - 1], fault.cause, fault.remedy) for line, fault in first]
    return text.refusal(problems, len(faults), "declaration")
