"""The part of an exported module that reads a case: a copy of the package's own rules for names and cells."""

from __future__ import annotations

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
from types import ModuleType
from typing import NamedTuple

from c45py.data import amounts, cells, dates, notations
from c45py.data.column_names import NameFinder
from c45py.data.schema import Attribute, Schema, is_plain, value_names
from c45py.data.value_text import expected_text

_OWN_IMPORTS = """\
import functools
import math
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any
"""
_READ_VALUES = '''\
def read_values(case: Mapping[str, Any]) -> list[float]:
    """A number for each of ATTRIBUTES: its value, or that value's position. NaN is unknown."""
    cells = list(case.values())
    finder = NameFinder([str(key) for key in case], COLUMNS)
    row = []
    for name, values in ATTRIBUTES:
        if (at := finder.find(name)) is None:
            raise KeyError(name)
        cell = cells[at]
        row.append(read_continuous(name, cell) if values is None else read_discrete(name, cell, values))
    return row


def read_continuous(name: str, cell: Any) -> float:
    number = number_in_column(name, cell)
    if number is None or math.isinf(float32(number)):
        remedy = f"Give {EXPECTED.get(name, 'a number')}, or None for unknown."
        raise ValueError(f"{name!r} is continuous, but holds {cell!r}. {remedy}")
    return float32(number)


def read_discrete(name: str, cell: Any, values: tuple[str, ...]) -> float:
    position, way = value_in_column(name, cell, values)
    if way == "unseen":
        warnings.warn(f"{cell!r} of {name!r} was not seen in training, so it is read as unknown.")
    elif way == "letter case" and isinstance(cell, str):
        warnings.warn(f"{cell!r} of {name!r} is in another letter case, read as {values[int(position)]!r}.")
    return position
'''
_PLAIN_COLUMNS = """\
def number_in_column(name: str, cell: Any) -> float | None:
    return cell_number(cell)


def value_in_column(name: str, cell: Any, values: tuple[str, ...]) -> tuple[float, str]:
    return match_value(cell, value_positions(values))
"""
_NOTATED_COLUMNS = """\
def number_in_column(name: str, cell: Any) -> float | None:
    return notated_number(cell, NOTATIONS[name])


def value_in_column(name: str, cell: Any, values: tuple[str, ...]) -> tuple[float, str]:
    return notated_value(cell, values, NOTATIONS[name])
"""
_NOTATIONS_GUIDE = """\
# How each attribute's cells are written. In the thresholds, a date is its days since 1970-01-01, and a
# timestamp its seconds since `origin`. A time or a duration is its seconds, and a level its position.
"""


class ReadingSource(NamedTuple):
    """The pieces of source that give a module ``read_values(case)``."""

    imports: str
    tables: str
    functions: str


def reading_source(schema: Schema, columns: Iterable[int]) -> ReadingSource:
    """The source that reads these columns, in this order.

    The rules for dates, amounts and levels are long, so only a model that tests one gets them.
    """
    tested = [schema.attributes[column] for column in columns]
    imports = _OWN_IMPORTS
    tables = _attributes_source(schema, tested)
    if all(is_plain(attribute) for attribute in tested):
        modules: tuple[ModuleType, ...] = (cells,)
        functions = [_READ_VALUES, _PLAIN_COLUMNS]
    else:
        modules = (cells, dates, amounts, notations)
        functions = [_READ_VALUES, _NOTATED_COLUMNS]
        imports += "from types import SimpleNamespace\n"
        tables += _notations_source(tested)
    functions.append(inspect.getsource(NameFinder))
    for module in modules:
        its_imports, body = _imports_and_body(module)
        imports += its_imports
        functions.append(body)
    return ReadingSource(_merged_imports(imports), tables, "\n\n".join(functions))


def _attributes_source(schema: Schema, tested: Sequence[Attribute]) -> str:
    lines = "".join(
        f"    ({attribute.name!r}, {value_names(attribute) or None!r}),\n" for attribute in tested
    )
    near = {cells.folded(attribute.name) for attribute in tested}
    names = [attribute.name for attribute in schema.attributes if cells.folded(attribute.name) in near]
    expected = {each.name: expected_text(each) for each in tested if not each.notation.is_numeric}
    return (
        "# The attributes that are tested. A discrete or ordered one lists its values.\n"
        f"ATTRIBUTES: list[tuple[str, tuple[str, ...] | None]] = [\n{lines}]\n\n"
        "# These names are never taken for another spelling of each other.\n"
        f"COLUMNS: list[str] = {names!r}\n\n"
        "# What the error for a bad cell asks for, where that is not a number.\n"
        f"EXPECTED: dict[str, str] = {expected!r}\n\n"
    )


def _notations_source(tested: Sequence[Attribute]) -> str:
    lines = []
    for attribute in tested:
        fields = ", ".join(f"{key}={value!r}" for key, value in vars(attribute.notation).items())
        lines.append(f"    {attribute.name!r}: Notation({fields}),\n")
    return (
        f"{_NOTATIONS_GUIDE}Notation = SimpleNamespace\n"
        f"NOTATIONS: dict[str, Notation] = {{\n{''.join(lines)}}}\n\n"
    )


def _imports_and_body(module: ModuleType) -> tuple[str, str]:
    """A module's imports from the standard library, and all that follows its imports."""
    source = inspect.getsource(module)
    _, *statements = ast.parse(source).body  # The first is its docstring.
    # An `if` among the imports is for those that only a type checker needs.
    head = list(takewhile(lambda each: isinstance(each, (ast.Import, ast.ImportFrom, ast.If)), statements))
    lines = [ast.unparse(statement) for statement in head if not isinstance(statement, ast.If)]
    imports = "".join(f"{line}\n" for line in lines if not line.startswith("from c45py"))
    body = source.split("\n")[head[-1].end_lineno :]
    return imports, "\n".join(body).lstrip("\n")


def _merged_imports(source: str) -> str:
    """The imports in `source`, each once and in the usual order."""
    modules: set[str] = set()
    members: dict[str, set[str]] = defaultdict(set)
    for statement in ast.parse(source).body:
        assert isinstance(statement, (ast.Import, ast.ImportFrom))
        names = {alias.name for alias in statement.names} - {"TYPE_CHECKING"}
        if isinstance(statement, ast.ImportFrom):
            members[statement.module or ""] |= names
        else:
            modules |= names
    del members["__future__"]
    lines = [f"import {module}\n" for module in sorted(modules)]
    lines += [f"from {module} import {', '.join(sorted(members[module]))}\n" for module in sorted(members)]
    return "from __future__ import annotations\n\n" + "".join(lines)
