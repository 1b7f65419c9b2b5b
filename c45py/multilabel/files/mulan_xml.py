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
    skipped_lines = text.line_number(len(text.content) - len(content)) - 1
    names = _LabelReader(text.path, skipped_lines).read(bytes(content))
    if not names:
        raise InputError("names no label", _LAYOUT, text.path)
    return names


class _LabelReader:
    """Collects the labels' names as the XML parser meets their elements."""

    def __init__(self, path: str, skipped_lines: int) -> None:
        self._path = path
        self._skipped_lines = skipped_lines
        self._names: dict[str, None] = {}
        self._has_root = False
        self._parser = expat.ParserCreate("utf-8", namespace_separator=" ")
        self._parser.StartElementHandler = self._start_element
        self._parser.StartDoctypeDeclHandler = self._start_doctype

    def read(self, content: bytes) -> list[str]:
        try:
            self._parser.Parse(content, True)
        except expat.ExpatError as error:
            cause = f"is not well-formed XML: {expat.ErrorString(error.code)}"
            raise self._fault(cause, f"{_LAYOUT} Write & as &amp;.") from None
        return list(self._names)

    def _start_element(self, tag: str, properties: dict[str, str]) -> None:
        tag = tag.removeprefix(_NAMESPACE)
        if not self._has_root:
            self._has_root = True
            if tag != "labels":
                raise self._fault(f"the root element is {quoted(tag)}, so this is not a Mulan file of labels")
        elif tag == "label":
            if not properties.get("name"):
                raise self._fault("the label has no name")
            self._names[properties["name"]] = None
            limits.check_attributes(len(self._names), self._path)

    def _start_doctype(self, _name: str, system: str | None, _public: str | None, internal: bool) -> None:
        if system or internal:  # Only these can define an entity, so none is ever fetched or expanded.
            raise self._fault(
                "a DOCTYPE and its entities are not read", "Remove it, and write the names out."
            )

    def _fault(self, cause: str, remedy: str = _LAYOUT) -> InputError:
        return InputError(cause, remedy, self._path, self._parser.CurrentLineNumber + self._skipped_lines)
