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
# The characters of a name that need a backslash.
_SPECIAL = re.compile(
    r'[\\|,:;"]'  # Syntax, and what the readers would take for a spreadsheet's doing.
    r"|^\?$"  # A lone ?, which means unknown.
    r"|^[=\[]|^a(?=ttributes )"  # The start of what would be refused as C5.0's dialect.
    r"|\.(?=\s|$)"  # A period that would close the entry.
    r"|[^\S ]|^ | $|(?<= ) "  # White space that would be dropped: all but single spaces inside the name.
)
# What the readers drop, change or refuse even after a backslash; and the empty name.
_UNWRITABLE = re.compile(f"[\0\r\x1a\ud800-\udfff{ODD_SPACES}{INVISIBLE}]|^\\Z")

_Texts = np.ndarray[tuple[int, ...], np.dtype[np.object_]]


def write_c45_files(table: Table, stem: str | os.PathLike[str]) -> None:
    """Write STEM.names and STEM.data. It is an error if either exists, or if the cases have weights."""
    names_path = os.fspath(stem) + ".names"
    data_path = os.fspath(stem) + ".data"
    for path in (names_path, data_path):
        if os.path.lexists(path):
            raise OutputError("exists already, and is never overwritten", "Move it away first.", path)
    if table.weights is not None and (table.weights != 1).any():
        raise InputError("C4.5 files cannot hold the cases' weights", "Remove them, or keep the format.")
    check_classic_width(len(table.schema.attributes), names_path)

    declarations = "".join(map(_attribute_lines, table.schema.attributes))
    names_content = f"{_value_list(table.schema.classes)}.\n\n{declarations}".encode()
    data_content = b"".join(_data_blocks(table))
    write_together([(names_path, names_content), (data_path, data_content)])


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
    needs_escape = len(values) == 1 and not text.startswith("\\")
    return "\\" + text if needs_escape else text


def _escaped(name: str) -> str:
    """The name with a backslash before each character that a reader would not take for text."""
    if _UNWRITABLE.search(name):
        raise InputError(f"the name or value {quoted(name)} cannot be written in a C4.5 file", "Rename it.")
    return _SPECIAL.sub(r"\\\g<0>", name)  # A backslash, and then the match itself.


def _data_blocks(table: Table) -> Iterator[bytes]:
    """The data file's content, a block of rows at a time."""
    schema = table.schema
    spellings = [_spellings(attribute.values) for attribute in schema.attributes]
    class_spellings = _spellings(schema.classes)
    cells_in_row = len(schema.attributes) + 1
    rows_in_block = max(1, _BLOCK_CELLS // cells_in_row)
    for start in range(0, len(table), rows_in_block):
        rows = slice(start, start + rows_in_block)
        block = as_dense(table.values[rows])
        columns = [
            _cells(attribute, block[:, column], spellings[column])
            for column, attribute in enumerate(schema.attributes)
        ]
        columns.append(class_spellings[table.classes[rows]].tolist())
        lines = [",".join(row) + "\n" for row in zip(*columns, strict=True)]
        yield "".join(lines).encode()


def _spellings(values: tuple[str, ...]) -> _Texts:
    """How the data file spells each of these values. A ``?`` follows, which `NO_CLASS`, being -1, picks."""
    return np.array([*map(_escaped, values), "?"], object)


def _cells(attribute: Attribute, values: Floats, spellings: _Texts) -> list[str]:
    """The text of each of one column's `values`. `spellings` are its discrete values, and then ``?``."""
    if attribute.kind == "ignored":
        return ["?"] * len(values)
    if attribute.values:
        positions = np.nan_to_num(values, nan=NO_CLASS).astype(np.intp)
        return list(spellings[positions])
    return _number_cells(values)


def _number_cells(numbers: Floats) -> list[str]:
    """For each number, a short text that reads back as the same float32. NaN becomes ``?``."""
    texts = numbers.astype(str)  # The shortest digits that single out each float32.
    # Reading rounds twice, through float64, which for a rare number needs all the digits.
    reads_back = texts.astype(np.float64).astype(np.float32) == numbers
    cells: list[str] = [text.removesuffix(".0") for text in texts.tolist()]
    for row in np.flatnonzero(~reads_back).tolist():
        cells[row] = "?" if np.isnan(numbers[row]) else repr(float(numbers[row]))
    return cells
