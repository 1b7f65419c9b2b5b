"""The lines that ``--annotate`` adds to the verbose trace: where each node is, and where each gain is from.

Every added line starts with `MARK`. No line of Release 8's does, so they can be taken out again.
"""

from __future__ import annotations

from collections.abc import Sequence

from c45py.data.schema import Schema
from c45py.data.value_text import midpoint_text
from c45py.learn.options import Options
from c45py.report.gain_working import ScoredTable, cost_line, entropy, number, table_lines
from c45py.report.trace_text import TraceText, outcome_name, unpack
from c45py.tree.requirements import values_text
from c45py.wording import printable

MARK = "\t# "


class AnnotatedText(TraceText):
    """Follows the events in order, since an added line draws on those before it."""

    def __init__(self, schema: Schema, options: Options) -> None:
        super().__init__(schema)
        self._one_by_one = True
        self._options = options
        self._path: list[str] = []
        self._members: list[str] = []
        self._rows: list[tuple[str, Sequence[float]]] = []
        self._cuts: list[tuple[float, float]] = []
        n_classes = len(schema.classes)
        # For each added event: how many numbers it has, and what makes its lines.
        self._added = {
            "BRANCH_MEMBER": (0, self._note_member),
            "BRANCH_TAKEN": (2, self._note_branch),
            "NODE_CLASSES": (n_classes, self._node_lines),
            "TABLE_SCORED": (6, self._table_lines),
            "CUTS_COMPARED": (3, self._cost_lines),
        }

    def _count_numbers(self, event: int) -> int:
        kind, _, _ = unpack(event)
        if kind in self._added:
            count, _ = self._added[kind]
            return count
        return super()._count_numbers(event)

    def _event_text(self, event: int, numbers: Sequence[float]) -> str:
        kind, subject, detail = unpack(event)
        if kind in self._added:
            _, lines_of = self._added[kind]
            return "".join(f"{MARK}{line}\n" for line in lines_of(subject, detail, numbers))
        self._remember(kind, subject, detail, numbers)
        return super()._event_text(event, numbers)

    def _remember(self, kind: str, subject: int, detail: int, numbers: Sequence[float]) -> None:
        if kind == "TABLE_HEAD":
            self._rows = []
        elif kind == "NAMED_ROW":
            self._rows.append((outcome_name(self._schema, subject, detail), numbers))
        elif kind == "NUMBERED_ROW":
            self._rows.append((f"row {detail}", numbers))
        elif kind == "CUT":
            self._cuts.append((numbers[0], numbers[1]))

    def _note_member(self, attribute: int, value: int, _: Sequence[float]) -> list[str]:
        self._members.append(printable(self._schema.attributes[attribute].values[value]))
        return []

    def _note_branch(self, column: int, branch: int, numbers: Sequence[float]) -> list[str]:
        depth, threshold = numbers
        attribute = self._schema.attributes[column]
        if self._members:
            outcome = values_text(self._members)
        else:
            outcome = f"{'>' if branch else '<='} {midpoint_text(attribute, threshold)}"
        self._members = []
        self._path[int(depth) :] = [printable(f"{attribute.name} {outcome}")]
        return []

    def _node_lines(self, is_leaf: int, depth: int, weights: Sequence[float]) -> list[str]:
        place = f"{'leaf' if is_leaf else 'node'}: {' and '.join(self._path[:depth]) or 'root'}"
        if not any(weights):
            return [place, "no cases"]
        named = zip(self._schema.classes, weights, strict=True)
        counts = ", ".join(f"{printable(name)} {number(weight)}" for name, weight in named)
        return [place, f"classes: {counts}; entropy {entropy(weights):.3f}"]

    def _table_lines(self, is_final: int, n_rows: int, numbers: Sequence[float]) -> list[str]:
        table = ScoredTable(self._rows[0][1], self._rows[1 : n_rows + 1], *numbers)
        lines = table_lines(table, self._options, with_ratio=not is_final)
        if len(self._rows) > n_rows + 1:
            lines.insert(
                0, "the last row is for values with no cases here; its numbers are left over, and unused"
            )
        return lines

    def _cost_lines(self, _subject: int, _detail: int, numbers: Sequence[float]) -> list[str]:
        cases, cost, least = numbers
        line = cost_line(self._cuts, cases, cost, least, self._options, self._cut_text)
        self._cuts = []
        return [line]
