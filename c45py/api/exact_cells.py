"""The exact cells of a `Dataset`'s columns, for its groups and for the warning of a leak.

A table lacks the cells of an ignored column. Few uses need them, and telling them apart is slow, so that
waits until they are asked for. What happens to the source meanwhile never changes them.
"""

from __future__ import annotations

import contextlib
import os
from collections.abc import Mapping
from typing import Protocol

import numpy as np

from c45py.data.column_names import NameFinder
from c45py.data.files.load import Source, read_training
from c45py.data.frames.columns import Frame
from c45py.data.frames.read import survey
from c45py.data.frames.series import Column
from c45py.data.identities import read_identities
from c45py.data.plan import MOST_IGNORED_IDENTIFIED, NOWHERE, Plan, with_spelling
from c45py.data.read_options import ReadOptions
from c45py.data.schema import Attribute
from c45py.data.table import Identity, Table
from c45py.errors import C45Error


class ExactCells(Protocol):
    def identities(self, table: Table, groups: str | None) -> Mapping[str, Identity]:
        """Those of the column `groups` or, without one, of the ignored columns, as far as they can be had."""


class CellsInFile:
    """The file is read again, unless it has changed or is gone. Make this before the first reading."""

    def __init__(self, source: Source, options: ReadOptions) -> None:
        self._source = source
        self._options = options
        self._stamp = _stamp(source.path)

    def identities(self, table: Table, groups: str | None) -> Mapping[str, Identity]:
        is_unchanged = self._stamp is not None and _stamp(self._source.path) == self._stamp
        if not is_unchanged or not (groups or _ignored_names(table)):
            return {}
        options = self._options._replace(keep=groups or (), identify_ignored=not groups)
        try:
            again = read_training(self._source, lambda _: None, options)
        except C45Error:
            return {}
        has_same_cases = again.schema == table.schema and np.array_equal(again.classes, table.classes)
        return again.identities if has_same_cases else {}


class CopiedCells:
    """A copy of a frame's ignored columns, so that the frame itself is free to change or to go."""

    def __init__(self, frame: Frame, table: Table, options: ReadOptions) -> None:
        self._options = options
        self._columns: dict[str, Column] = {}
        wanted = set(_ignored_names(table)) - {options.weights, *table.identities}
        for position, name in enumerate(frame.names if wanted else ()):
            if name in wanted:
                # A column may be ignored just because its cells cannot be read.
                with contextlib.suppress(C45Error, TypeError):
                    self._columns[name] = _detached(frame.column(position))

    def identities(self, table: Table, groups: str | None) -> Mapping[str, Identity]:
        names = list(self._columns)
        if groups is None:
            names = names[:MOST_IGNORED_IDENTIFIED]
        else:
            position = NameFinder(names).find(groups)
            names = [] if position is None else [names[position]]
        identities = {}
        for name in names:
            with contextlib.suppress(C45Error):
                codes, texts = self._identity(name)
                rows = slice(None) if table.source_rows is None else table.source_rows
                identities[name] = Identity(codes[rows], texts)
        return identities

    def _identity(self, name: str) -> Identity:
        column = self._columns[name]
        frame = Frame(len(column.cells), [name], True, lambda _: column)
        plan = Plan([Attribute(name, "ignored")], np.array([NOWHERE], np.int32), width=0, identified={0})
        plan = with_spelling(plan, self._options)
        return read_identities(survey(frame, plan), plan)[name]


def _detached(column: Column) -> Column:
    """The column, with nothing that leads back to its frame."""
    if column.is_temporal:
        column = column.with_levels()
    return column._replace(cells=column.cells.copy())


def _ignored_names(table: Table) -> list[str]:
    return [attribute.name for attribute in table.schema.attributes if attribute.kind == "ignored"]


def _stamp(path: str) -> tuple[int, int, int] | None:
    """What tells this state of a file from another. None if it is no plain file, which a pipe is not."""
    if not os.path.isfile(path):
        return None
    status = os.stat(path)
    return status.st_ino, status.st_size, status.st_mtime_ns
