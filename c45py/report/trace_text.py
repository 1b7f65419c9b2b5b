"""Words the engine's verbose events."""

from __future__ import annotations

from collections.abc import Sequence

from c45py.data.schema import Schema
from c45py.data.value_text import classic_text
from c45py.engine.support.trace import Event
from c45py.wording import printable

# A {field} names the event's subject, and is filled in once. Each % takes one of the event's numbers.
_TEMPLATES = {
    "NODE_OPENED": "\n%d items, total weight %.1f\n",
    "AVERAGE_GAIN": "\taverage gain %.3f\n",
    "NO_SPLIT": "\tno sensible splits  %.1f/%.1f\n",
    "BEST_DISCRETE": "\tbest attribute {attribute} inf %.3f gain %.3f val %.3f\n",
    "BEST_CONTINUOUS": "\tbest attribute {attribute} cut {cut} inf %.3f gain %.3f val %.3f\n",
    "UNKNOWN_RATE": "\tunknown rate for {attribute} = %.3f\n",
    "COLLAPSED": "Collapse tree for %d items to leaf {label}\n",
    "ATTRIBUTE": "\tAtt {attribute}",
    "LINE_END": "\n",
    "NO_KNOWN_VALUES": "\tAtt {attribute}: no known values\n",
    "TOO_FEW_KNOWN": "\tinsufficient cases with known values\n",
    "DISCRETE_SCORE": "\tinf %.3f, gain %.3f\n",
    "TABLE_HEAD": "\n\t\t\t {headings}\n",
    "NAMED_ROW": "\t\t[{outcome}:{cells}]\n",
    "NUMBERED_ROW": "\t\t[{detail:<7}:{cells}]\n",
    "CUT": "\t\tCut at {cut}  (gain %.3f, val %.3f):",
    "BEST_CUT": "\tcut={cut}, inf %.3f, gain %.3f\n",
    "NO_GAIN": "\tno gain\n",
    "SUBSET_SCORE": "\tinf %.3f, gain %.3f, val=%.3f\n",
    "PURE_MERGED": "\tAfter merging single-class subsets:",
    "FIRST_MEMBER": "\t\tform subset {value}",
    "NEXT_MEMBER": ", {value}",
    "SUBSET_FORMED": ": {subject} subsets, inf %.3f, gain %.3f, val %.3f\n",
    "COMBINED": "\t\tcombine {subject}, {detail}",
    "FINAL_SUBSETS": "\tFinal subsets:",
    "FINAL_SCORE": "\tinf %.3f gain %.3f val %.3f\n",
    "INDENT": "\n{indent}",
    "PRUNED_LEAF": "{label} (%.2f:%.2f/%.2f)\n",
    "PRUNED_TEST": "{attribute}:  [%d%%  N=%.2f  tree=%.2f  leaf=%.2f+%.2f  br[%d]=%.2f]\n",
    "TO_LEAF": "Replaced with leaf {label}\n",
    "TO_BRANCH": "Replaced with branch {subject}\n",
}
# The first number of each of these is a midpoint between two of an attribute's values.
_WITH_A_CUT = ("BEST_CONTINUOUS", "CUT", "BEST_CUT")
_CUT_FORMAT = ".3f"


class TraceText(dict[int, str]):
    """Keeps each event's format, so that a whole batch takes one join and one ``%``."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._one_by_one = not all(each.notation.is_numeric for each in schema.attributes)
        """Whether each event must be worded by itself, as those with a date or a level for a cut must."""
        self._attribute = 0
        """The attribute that is being scored. The events of its cuts do not name it."""

    def words(self, events: list[int], numbers: list[float]) -> str:
        """The text of a batch of events, whose numbers follow one another in `numbers`."""
        if not self._one_by_one:
            return "".join(map(self.__getitem__, events)) % tuple(numbers)
        parts = []
        start = 0
        for event in events:
            end = start + self._count_numbers(event)
            parts.append(self._event_text(event, numbers[start:end]))
            start = end
        return "".join(parts)

    def _count_numbers(self, event: int) -> int:
        return self[event].replace("%%", "").count("%")

    def _event_text(self, event: int, numbers: Sequence[float]) -> str:
        kind, subject, _ = unpack(event)
        if kind in ("ATTRIBUTE", "BEST_CONTINUOUS"):
            self._attribute = subject
        if kind not in _WITH_A_CUT:
            return self[event] % tuple(numbers)
        cut, *scores = numbers
        return self[event] % (self._cut_text(cut), *scores)

    def _cut_text(self, cut: float) -> str:
        return printable(classic_text(self._schema.attributes[self._attribute], cut, _CUT_FORMAT))

    def __missing__(self, event: int) -> str:
        kind, subject, detail = unpack(event)
        cut_placeholder = "%s" if self._one_by_one else f"%{_CUT_FORMAT}"
        fields = _EventFields(self._schema, subject, detail, cut_placeholder)
        self[event] = _TEMPLATES[kind].format_map(fields)
        return self[event]


def unpack(event: int) -> tuple[str, int, int]:
    """An event's kind, its subject and its detail."""
    return Event(event & 0xFF).name, event >> 8 & 0xFFFFFF, event >> 32


def outcome_name(schema: Schema, attribute: int, row: int) -> str:
    """The name of a row in a table of this attribute."""
    outcomes = schema.attributes[attribute].values or ("below", "above")
    return printable(outcomes[row - 1]) if row else "unknown"


class _EventFields:
    """Fills in the fields of one event's template."""

    def __init__(self, schema: Schema, subject: int, detail: int, cut_placeholder: str) -> None:
        self.schema = schema
        self.subject = subject
        self.detail = detail
        self.cut_placeholder = cut_placeholder

    def __getitem__(self, field: str) -> str:
        if field == "cut":
            return self.cut_placeholder
        if field == "cells":
            return " %6.1f" * len(self.schema.classes)
        return self._text(field).replace("%", "%%")

    def _text(self, field: str) -> str:
        match field:
            case "attribute":
                return printable(self.schema.attributes[self.subject].name)
            case "value":
                return printable(self.schema.attributes[self.subject].values[self.detail])
            case "outcome":
                return f"{outcome_name(self.schema, self.subject, self.detail):<7.7}"
            case "label":
                return printable(self.schema.classes[self.subject])
            case "headings":
                return "".join(f"{printable(name):>7.6}" for name in self.schema.classes)
            case "indent":
                return "| " * self.detail
        return str(self.subject if field == "subject" else self.detail)
