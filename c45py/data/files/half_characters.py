"""Refuses a stored name that holds half of a character, such as JSON's ``\\ud800``.

JSON and Python's strings allow these lone surrogates, but UTF-8 does not, so no command could print one.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from c45py.data.schema import Schema
from c45py.errors import InputError
from c45py.wording import quoted

# Those from \udc80 to \udcff are left out: Python lets them stand for raw bytes, which can be written.
_HALF_CHARACTER = "[\ud800-\udc7f\udd00-\udfff]"


def check_whole_characters(schema: Schema, path: str) -> None:
    """Refuse the schema that is stored in `path` if any of its names or values has half of a character."""
    _check_texts([schema.target, *schema.classes], path)
    for attribute in schema.attributes:
        _check_texts([attribute.name, *attribute.values, *attribute.notation.levels], path)


def _check_texts(texts: Iterable[str], path: str) -> None:
    """Refuse the first of these texts that has half of a character: a lone surrogate, which UTF-8 lacks."""
    for text in texts:
        if not text.isascii() and re.search(_HALF_CHARACTER, text):
            cause = f"the name {quoted(text)} holds half of a character, so it is not Unicode text"
            raise InputError(cause, "Correct the name, or train on names that are text and save again.", path)
