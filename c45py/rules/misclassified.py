"""The listing of misclassified cases at verbosity 3."""

from __future__ import annotations

import numpy as np

from c45py.data.schema import Attribute
from c45py.data.sparse import as_dense
from c45py.data.table import Table
from c45py.data.value_text import classic_text
from c45py.rules.engine.precedence import sort_classically
from c45py.rules.evaluation import Results
from c45py.rules.rule_list import RuleList, true_error
from c45py.rules.text import percent
from c45py.wording import printable

_UNKNOWN_SORTS_AS = -999


class CaseListing:
    def __init__(self, cases: Table, is_training: bool) -> None:
        """Release 8 has by now sorted its training cases on each continuous attribute, and lists them so."""
        self._cases, self._values = cases, as_dense(cases.values, "as listing them needs")
        self._rows = np.arange(len(cases), dtype=np.int32)
        for column, attribute in enumerate(cases.schema.attributes):
            if is_training and attribute.kind == "continuous":
                keys = np.nan_to_num(self._values[self._rows, column], nan=_UNKNOWN_SORTS_AS)
                sort_classically(self._rows, keys)

    def text(self, rules: RuleList, results: Results) -> str:
        schema, parts = self._cases.schema, []
        for place in np.flatnonzero((results.predicted != self._cases.classes)[self._rows]).tolist():
            row = self._rows[place]
            cells = zip(schema.attributes, self._values[row].tolist(), strict=True)
            parts += [
                "\n",
                *(f"\t{printable(each.name)}: {_cell_text(each, cell)}\n" for each, cell in cells),
            ]
            reason = "default"
            if results.deciding[row] < len(rules):
                rule = rules.rules[results.deciding[row]]
                reason = f"rule {rule.number} [{percent(1 - true_error(rule, rules.schema)):.1f}%] gives"
            actual, given = (
                printable(schema.classes[each[row]]) for each in (self._cases.classes, results.predicted)
            )
            parts.append(f"\t{place:4d}:\tGiven class {actual}, {reason} class {given}\n")
        return "".join(parts)


def _cell_text(attribute: Attribute, cell: float) -> str:
    if attribute.kind == "ignored":
        return "0"
    if cell != cell:
        return "?"
    return printable(attribute.values[int(cell)] if attribute.values else classic_text(attribute, cell))
