"""Reads the XML file in which Mulan names a data set's labels."""

from __future__ import annotations

import os
from xml.parsers import expat

from c45py.data import limits
from c45py.data.files.text import read_text
from c45py.errors import InputError
from c45py.notices import Notify
from c45py.wording import quoted

_NAMESPACE = "http://mulan.sourceforge.net/labels "
_LAYOUT = 'Write <labels>, then <label name="NAME"/> for each label, then </labels>.'


def read_label_names(path: str | os.PathLike[str], notify: Notify, encoding: str | None = None) -> list[str]:
    """The name of every label element, nested ones too."""
    text = read_text(path, notify, encoding)
    # The text is UTF-8 by now, whatever it declares. XML allows no blank lines before a declaration.
    content = text.content.lstrip()
    skipped = text.line_number(len(text.content) - len(content)) - 1
    parser = expat.ParserCreate("utf-8", namespace_separator=" ")
    names: dict[str, None] = {}
    roots: list[str] = []

    def fault(cause: str, remedy: str = _LAYOUT) -> InputError:
        return InputError(cause, remedy, text.path, parser.CurrentLineNumber + skipped)

    def start(tag: str, properties: dict[str, str]) -> None:
        tag = tag.removeprefix(_NAMESPACE)
        if not roots:
            roots.append(tag)
            if tag != "labels":
                raise fault(f"the root element is {quoted(tag)}, so this is not a Mulan file of labels")
        elif tag == "label":
            if not properties.get("name"):
                raise fault("the label has no name")
            names[properties["name"]] = None
            limits.check_attributes(len(names), text.path)

    def doctype(_name: str, system: str | None, _public: str | None, internal: bool) -> None:
        if system or internal:  # Only these can define an entity, so none is ever fetched or expanded.
            raise fault("a DOCTYPE and its entities are not read", "Remove it, and write the names out.")

    parser.StartElementHandler = start
    parser.StartDoctypeDeclHandler = doctype
    try:
        parser.Parse(bytes(content), True)
    except expat.ExpatError as error:
        raise fault(
            f"is not well-formed XML: {expat.ErrorString(error.code)}", f"{_LAYOUT} Write & as &amp;."
        ) from None
    if not names:
        raise InputError("names no label", _LAYOUT, text.path)
    return list(names)
