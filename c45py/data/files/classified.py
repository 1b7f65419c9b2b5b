"""Makes a table of the rows that have a class."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from c45py.data.files.rows import Rows
from c45py.data.schema import Schema
from c45py.data.table import Table
from c45py.errors import InputError
from c45py.notices import Notify, warning
from c45py.wording import count_of, quoted


def classified(schema: Schema, rows: Rows, path: str, notify: Notify) -> Table:
    known = ~np.isnan(rows.classes)
    if known.all():
        return Table(schema, rows.values, rows.classes.astype(np.int32), rows.weights)
    if not known.any():
        remedy = "Check that this is the class column. To classify cases, use --predict."
        raise InputError(f"no case has a known value of {quoted(schema.target)}", remedy, path)
    skipped = count_of(len(known) - int(known.sum()), "case")
    notify(warning(f"{path}: skipped {skipped} with no class; the first is case {known.argmin() + 1:,}."))
    table = Table(schema, rows.values[known], rows.classes[known].astype(np.int32))
    return table if rows.weights is None else replace(table, weights=rows.weights[known])


def without_unused_values(table: Table) -> Table:
    """A value that only skipped rows had, such as a footnote's, would add a branch to every test."""
    attributes = list(table.schema.attributes)
    for column, attribute in enumerate(attributes):
        if attribute.values:
            cells = table.values[:, column]
            known = ~np.isnan(cells)
            used, cells[known] = np.unique(cells[known], return_inverse=True)
            values = tuple(attribute.values[int(code)] for code in used)
            attributes[column] = replace(
                attribute, kind="discrete" if values else "continuous", values=values
            )
    return replace(table, schema=replace(table.schema, attributes=tuple(attributes)))
