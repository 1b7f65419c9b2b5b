"""Writes a table as a C4.5 names file and data file, which read back as the same numbers.

Release 8 knows no dates, times or ordered levels. So they become plain numbers, which a comment explains.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

import numpy as np

from c45py.atomic import write_together
from c45py.data.cells import INVISIBLE, ODD_SPACES
from c45py.data.limits import check_classic_width
from c45py.data.schema import Attribute
from c45py.data.sparse import as_dense
from c45py.data.table import NO_CLASS, Floats, Table
from c45py.data.value_text import coding_text
from c45py.errors import InputError, OutputError
from c45py.wording import printable, quoted

_BLOCK_CELLS = 2**19
# Syntax, what the readers would take for a spreadsheet's doing, and white space that they would drop.
_SPECIAL = re.compile(r'[\\|,:;"]|^\?$|^[=\[]|^a(?=ttributes )|\.(?=\s|$)|[^\S ]|^ | $|(?<= ) ')
_UNWRITABLE = re.compile(f"[\0\r\x1a\ud800-\udfff{ODD_SPACES}{INVISIBLE}]|^\\Z")


def write_c45_files(table: Table, stem: str | os.PathLike[str]) -> None:
    """Write STEM.names and STEM.data, unless either exists."""
    names, data = (os.fspath(stem) + suffix for suffix in (".names", ".data"))
    for path in (names, data):
        if os.path.lexists(path):
            raise OutputError("exists already, and is never overwritten", "Move it away first.", path)
    if table.weights is not None and (table.weights != 1).any():
        raise InputError("C4.5 files cannot hold the cases' weights", "Remove them, or keep the format.")
    check_classic_width(len(table.schema.attributes), names)
    lines = "".join(map(_attribute_lines, table.schema.attributes))
    names_text = f"{_value_list(table.schema.classes)}.\n\n{lines}"
    write_together([(names, names_text.encode()), (data, b"".join(_data_blocks(table)))])


def _attribute_lines(attribute: Attribute) -> str:
    """One attribute's entry in the names file. A comment says what a date's or a level's numbers count."""
    line = f"{_escaped(attribute.name)}: {_declaration(attribute)}.\n"
    if attribute.kind != "continuous" or attribute.notation.is_numeric:
        return line
    return printable(f"| {attribute.name} holds {coding_text(attribute)}") + f"\n{line}"


def _declaration(attribute: Attribute) -> str:
    """What follows the colon in an attribute's entry."""
    if attribute.kind == "ignored":
        return "ignore"
    return _value_list(attribute.values) if attribute.values else "continuous"


def _value_list(values: tuple[str, ...]) -> str:
    """The values, or the classes, as a names file lists them."""
    text = ", ".join(map(_escaped, values))
    # A lone value may spell a type, or the name of an attribute. An escape makes it plain text.
    return "\\" + text if len(values) == 1 and not text.startswith("\\") else text


def _escaped(name: str) -> str:
    """The name with a backslash before each character that a reader would not take for text."""
    if _UNWRITABLE.search(name):
        raise InputError(f"the name or value {quoted(name)} cannot be written in a C4.5 file", "Rename it.")
    return _SPECIAL.sub(r"\\\g<0>", name)


def _data_blocks(table: Table) -> Iterator[bytes]:
    """The data file's content, a block of rows at a time."""
    schema = table.schema
    spellings = [np.array([*map(_escaped, attribute.values), "?"], object) for attribute in schema.attributes]
    classes = np.array([*map(_escaped, schema.classes), "?"], object)  # NO_CLASS picks the last.
    step = max(1, _BLOCK_CELLS // (len(spellings) + 1))
    for start in range(0, len(table), step):
        block = as_dense(table.values[start : start + step])
        columns = [
            _cells(attribute, block[:, column], spellings[column])
            for column, attribute in enumerate(schema.attributes)
        ]
        columns.append(classes[table.classes[start : start + step]].tolist())
        yield "".join([",".join(row) + "\n" for row in zip(*columns, strict=True)]).encode()


def _cells(
    attribute: Attribute, values: Floats, spellings: np.ndarray[tuple[int, ...], np.dtype[np.object_]]
) -> list[str]:
    """The text of each of one column's `values`. `spellings` are its discrete values, and then ``?``."""
    if attribute.kind == "ignored":
        return ["?"] * len(values)
    if attribute.values:
        return list(spellings[np.nan_to_num(values, nan=NO_CLASS).astype(np.intp)])
    texts = values.astype(str)  # The shortest digits that single out each float32.
    # Reading rounds twice, through float64, which for a rare number needs all the digits.
    exact = texts.astype(np.float64).astype(np.float32) == values
    cells: list[str] = [text.removesuffix(".0") for text in texts.tolist()]
    for row in np.flatnonzero(~exact).tolist():
        cells[row] = "?" if np.isnan(values[row]) else repr(float(values[row]))
    return cells
