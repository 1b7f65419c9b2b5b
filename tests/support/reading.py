"""Writes small files, reads them, and shows what was read as plain values."""

import math

import pytest

from c45py.data.files.load import find_source, open_training, read_cases_and_texts, read_sheet, read_training
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.data.sparse import as_dense
from c45py.errors import C45Error
from support.notices import collect

NAMES = "yes, no.\n\nsky: sunny, light rain, café.\nheat: continuous.\nwind: true, false.\n"
DATA = "sunny,85,false,no\nlight rain,70.5,true,yes\ncafé,?,false,yes\n?,-3,true,no\n"
CASES = [
    ["sunny", 85, "false", "no"],
    ["light rain", 70.5, "true", "yes"],
    ["café", None, "false", "yes"],
    [None, -3, "true", "no"],
]


def write(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read_cases(path, schema, notify, options=DEFAULT_READING):
    return read_cases_and_texts(str(path), schema, (), notify, options)[0]


def cases_of(table):
    """Each case as a list of its values, None for unknown, and then its class."""
    cases = []
    for cells, label in zip(as_dense(table.values).tolist(), table.classes.tolist(), strict=True):
        pairs = zip(table.schema.attributes, cells, strict=True)
        case = [_plain(attribute, cell) for attribute, cell in pairs if attribute.kind != "ignored"]
        cases.append([*case, table.schema.classes[label] if label >= 0 else None])
    return cases


def _plain(attribute, cell):
    return None if math.isnan(cell) else attribute.values[int(cell)] if attribute.values else cell


def read_file(path, content, **options):
    """The table, and the messages other than the note of inferred types."""
    notes = []
    table = read_training(find_source(write(path, content)), collect(notes), ReadOptions(**options))
    return table, [note for note in notes if "inferred types" not in note]


def read_c45(folder, names=NAMES, data=DATA, **options):
    write(folder / "t.names", names)
    return read_file(folder / "t.data", data, **options)


def refusal(read, *arguments, **options):
    """The message with which `read` refuses."""
    with pytest.raises(C45Error) as caught:
        read(*arguments, **options)
    return str(caught.value)


def read_columns(path):
    """The sheet, and every column with none set apart as the class."""
    sheet = open_training(find_source(path), print, ReadOptions())
    return sheet, read_sheet(sheet, print, ReadOptions(), has_class=False)
