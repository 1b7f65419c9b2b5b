"""Reads a C4.5 names file as a schema."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from itertools import islice
from typing import NamedTuple

from c45py.data import limits
from c45py.data.files.escapes import plain_name
from c45py.data.files.names_entries import NamesEntry, names_entries
from c45py.data.files.text import Text
from c45py.data.limits import checked_values
from c45py.data.schema import Attribute, Schema
from c45py.data.survey import SHOWN_IN_FULL, Problem
from c45py.errors import InputError
from c45py.notices import Notify
from c45py.phrases import parameter
from c45py.wording import quoted, suggestion

_FORMS = "Write 'name: continuous.', 'name: ignore.', 'name: discrete N.' or 'name: value, value.'"
_CLASSES_FIRST = "Start the file with the classes, as in 'yes, no.'"
_FROM_C50 = (
    "C4.5 lists the classes first, and has only continuous, discrete and ignored attributes,"
    " with the class in the last column. Rewrite the entry, or pass the data as CSV."
)
_C50_TYPES = ("label", "date", "time", "timestamp")
_C50_LISTS = ("attributes included", "attributes excluded")
# A name, a colon, and then a blank or one of the types. A class's name may hold a colon otherwise.
_START_OF_DECLARATION = r"(?i)[^,:]*:(\s|continuous|ignore|discrete)"
_DISCRETE_N = r"discrete ?(?P<n>[+-]?[0-9]{1,12})?"
_OTHER_TYPES = ("numeric", "real", "integer", "float", "int", "number", "string", "nominal", "ignored")


class _Fault(NamedTuple):
    """What is wrong with the entry that starts on this line."""

    line: int
    error: InputError


def read_names(text: Text, notify: Notify) -> Schema:
    """The schema that a names file declares. An attribute declared ``discrete n`` has no values yet."""
    # With the classes and one attribute too many, that is enough to refuse the file.
    entries = list(islice(names_entries(text, notify), limits.MAX_CLASSIC_ATTRIBUTES + 2))
    if not entries:
        raise InputError("is empty", f"{_CLASSES_FIRST} Then declare each attribute on a line.", text.path)
    class_entry, *declarations = entries
    limits.check_classic_width(len(declarations), text.path)

    attributes, faults = _attributes(declarations)
    try:
        classes = _classes(class_entry.text, attributes)
    except InputError as error:
        faults.insert(0, _Fault(class_entry.line, error))
    if faults:
        raise _refusal(text, entries, faults)
    if not attributes:
        raise InputError("declares no attribute", f"{_FORMS} for each column but the class.", text.path)
    return Schema(tuple(attributes.values()), classes)


def _attributes(declarations: Sequence[NamesEntry]) -> tuple[dict[str, Attribute], list[_Fault]]:
    """The attributes of the good declarations, by name, and the faults of the others."""
    attributes: dict[str, Attribute] = {}
    faults = []
    for entry in declarations:
        try:
            attribute = _attribute(entry.text)
            if attribute.name in attributes:
                raise InputError(f"{quoted(attribute.name)} is declared twice", "Rename one of them.")
            attributes[attribute.name] = attribute
        except InputError as error:
            faults.append(_Fault(entry.line, error))
    return attributes, faults


def _classes(entry: str, attribute_names: Container[str]) -> tuple[str, ...]:
    """The classes that a names file's first entry lists. An entry that is no such list is refused."""
    # Its escapes stay hidden here, so that an escape can say that this is a class after all.
    before_colon = _single_spaced(entry.partition(":")[0])
    if before_colon in attribute_names:
        raise InputError(f"naming the target, {quoted(before_colon)}, first is C5.0's dialect", _FROM_C50)
    if re.match(_START_OF_DECLARATION, entry):
        raise InputError("the first entry declares an attribute, so the classes are missing", _CLASSES_FIRST)
    return _listed_names(entry, "classes")


def _attribute(entry: str) -> Attribute:
    """The attribute that one entry declares, such as ``age: continuous`` or ``colour: red, green``."""
    typed_name, colon, declaration = entry.partition(":")
    name = plain_name(typed_name)
    if not colon:
        remedy = f"{_FORMS} End a line that goes on with a comma, and write a period before a space as '\\.'"
        raise InputError(f"{quoted(name)} is not a declaration, since it has no colon", remedy)
    if not name:
        raise InputError("the attribute has no name", _FORMS)

    keyword = _single_spaced(declaration.lower())
    if keyword == "continuous":
        return Attribute(name, "continuous")
    if keyword == "ignore":
        return Attribute(name, "ignored")
    discrete_n = re.fullmatch(_DISCRETE_N, keyword)
    if discrete_n:
        return Attribute(name, "discrete", capacity=_capacity(name, discrete_n["n"]))
    _refuse_c50_features(_single_spaced(typed_name), declaration, keyword)
    _refuse_misspelt_type(keyword)
    return Attribute(name, "discrete", _listed_names(declaration, f"values of {quoted(name)}"))


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def _capacity(name: str, typed_number: str | None) -> int:
    """The n of ``discrete n``: the most values that the attribute may have.

    The library MLC++ writes no number, and then n is the limit on values.
    """
    capacity = limits.MAX_VALUES if typed_number is None else int(typed_number)
    if not 1 <= capacity <= limits.MAX_VALUES:
        cause = f"'discrete' needs the most values that {quoted(name)} may have"
        raise InputError(cause, f"Write a number from 1 to the limit of {limits.MAX_VALUES:,} after it.")
    return capacity


def _refuse_c50_features(name: str, declaration: str, keyword: str) -> None:
    """Refuse an entry that would read as a list of values, but is in C5.0's dialect.

    `declaration` is what follows the colon, and `keyword` is the same, single-spaced and in small letters.
    """
    # A list of values may start with =, but a formula has commas only between brackets.
    is_formula = declaration.startswith("=") and ("," not in declaration or "(" in declaration)
    if is_formula:
        feature = ":="
    elif keyword.startswith("[ordered]"):
        feature = "[ordered]"
    elif keyword in _C50_TYPES:
        feature = keyword
    elif name in _C50_LISTS:
        feature = name
    else:
        return
    raise InputError(f"{quoted(feature)} is C5.0's dialect", _FROM_C50)


def _refuse_misspelt_type(keyword: str) -> None:
    """Refuse a declaration that would read as a list of one value, but was meant as a type."""
    looks_like_type = keyword in _OTHER_TYPES or keyword.startswith(("contin", "discrete "))
    if looks_like_type and "," not in keyword:
        nearest = suggestion(keyword, ("continuous", "ignore"))
        raise InputError(f"{quoted(plain_name(keyword))} is not a type of attribute{nearest}", _FORMS)


def _listed_names(listed: str, what: str) -> tuple[str, ...]:
    """The names in a list with commas. `what` they are, such as "classes", is for messages."""
    names = tuple(map(plain_name, listed.split(",")))
    if "" in names:
        raise InputError(f"one of the {what} is empty", "Put a name after the colon and after each comma.")
    return checked_values(names, what)


def _refusal(text: Text, entries: Sequence[NamesEntry], faults: Sequence[_Fault]) -> InputError:
    """One error for a file with these faults. If it is another kind of file altogether, it says only that."""
    has_config_block = {"config", "endconfig"} <= {entry.text.strip().lower() for entry in entries}
    if has_config_block:
        remedy = f"Remove the block, and declare only the attributes, not the class. {_CLASSES_FIRST}"
        return InputError("a 'config' block is MLC++'s dialect", remedy, text.path, entries[0].line)
    if _is_prose([entry.text for entry in entries]):
        cause = "is prose that describes the data, not a C4.5 names file"
        remedy = "To do without one, save the data file as NAME.csv. If it has no header, give "
        return InputError(cause, remedy + parameter("header", False) + ".", text.path, faults[0].line)
    problems = [
        Problem(text.start_of_line(fault.line) or 0, fault.error.cause, fault.error.remedy)
        for fault in faults[:SHOWN_IN_FULL]
    ]
    return text.refusal(problems, len(faults), "declaration")


def _is_prose(entries: Sequence[str]) -> bool:
    """Whether these entries are a description with numbered headings or many sentences.

    The UCI repository's data sets come with such descriptions, in files that also end in .names.
    """
    sentences = [entry for entry in entries if _is_sentence(entry)]
    # The period in a heading such as "1. Title" makes its number an entry.
    heading_numbers = [entry for entry in entries if entry in ("1", "2", "3")]
    has_three_headings = heading_numbers == ["1", "2", "3"]
    has_heading_and_sentence = entries[0] == "1" and len(sentences) > 0
    has_many_sentences = len(sentences) >= 2 and len(sentences) >= len(entries) / 6
    return has_three_headings or has_heading_and_sentence or has_many_sentences


def _is_sentence(entry: str) -> bool:
    """Whether the entry declares nothing, and has more words than a list of short names would."""
    listed_names = entry.count(",") + 1
    has_many_spaces = entry.count(" ") > 2 * listed_names  # A name of two words has one inside, one before.
    return ":" not in entry and has_many_spaces
