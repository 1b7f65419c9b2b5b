"""What the rule generator prints as it works. ``man c45-verbose`` explains every line."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from c45py.rules.branches import Candidate
from c45py.rules.engine.choice import RuleSubset
from c45py.rules.rule_list import RuleList
from c45py.rules.text import condition_text, list_text, percent, rule_text
from c45py.rules.workspace import Workspace
from c45py.wording import printable

if TYPE_CHECKING:
    from c45py.rules.engine.leaf_pruner import Round

Write = Callable[[str], object]
_RULES_PER_LINE = 3


class RuleTrace:
    """At level 0 it writes only each tree's heading and final list. Without `write` it is silent."""

    def __init__(self, work: Workspace, write: Write | None = None, level: int = 0) -> None:
        self.level = level
        self._work = work
        self._write = write or (lambda text: None)
        self._names = [printable(name) for name in work.schema.classes]
        self._condition_text = cache(lambda row: condition_text(work.branches.condition(row), work.schema))

    def tree_started(self, number: int) -> None:
        self._write(f"\n------------------\nProcessing tree {number}\n")

    def tree_ended(self, number: int, rules: RuleList) -> None:
        self._write(f"\nFinal rules from tree {number}:\n{list_text(rules)}")

    def composite_ended(self, rules: RuleList) -> None:
        self._write(f"\nComposite ruleset:\n{list_text(rules)}")

    def pruned(self, label: int, rounds: Sequence[Round]) -> None:
        if not self.level:
            return
        text = f"\n  pruning rule for {self._names[label]}"
        for scores, eliminated in rounds:
            text += "\n     Err Used   Pess\tAbsent condition\n"
            for row, wrong, used, pessimistic, significance in scores:
                text += f"   {wrong:5d}{used:5d}  {percent(pessimistic):4.1f}%"
                if row >= 0 and self._work.options.significance is not None:
                    text += f"  Sig={significance:.3f}"
                text += self._condition_text(row) if row >= 0 else "\t<base rule>\n"
            if eliminated >= 0:
                text += f"\teliminate test {eliminated + 1}\n"
        self._write(text)

    def too_inaccurate(self) -> None:
        if self.level:
            self._write("\ttoo inaccurate\n")

    def added(self, rule: Candidate) -> None:
        if self.level:
            self._write(rule_text(self._work.branches.rule(rule), self._work.schema))

    def duplicated(self, number: int) -> None:
        if self.level:
            self._write(f"\tduplicates rule {number}\n")

    def class_started(self, label: int) -> None:
        if self.level:
            self._write(f"\nClass {self._names[label]}\n-----\nAction  Change  Value")

    def search(self, rules: Sequence[Candidate]) -> SearchTrace | None:
        return SearchTrace([rule.number for rule in rules], self._write, self.level) if self.level else None

    def class_ended(self, cost: float) -> None:
        if self.level:
            self._write(f"\n\tBest value {cost:.1f}\n")

    def ordered(
        self, placings: Sequence[tuple[int, int]], totals: Sequence[int], uncovered: Sequence[int]
    ) -> None:
        """`placings` has each class's false positives and the class, in the order of the list."""
        if not self.level:
            return
        text = "\nFalsePos  Class\n"
        text += "".join(f"{count:5d}     {self._names[label]}\n" for count, label in placings)
        text += "\nItems: Uncovered   Class\n"
        for total, left, name in zip(totals, uncovered, self._names, strict=True):
            text += f"{total:5d} {left:7d}      {name}\n"
        self._write(text + "\n")


class SearchTrace:
    """The search among the rules of one class, whose `numbers` are in the order of their places."""

    def __init__(self, numbers: Sequence[int], write: Write, level: int) -> None:
        self.write = write
        self._numbers, self._level = numbers, level
        self._values: list[float] = []

    def valued(self, choice: RuleSubset, in_full: bool) -> None:
        (fired, false_positives, false_negatives), rules = choice.describe()
        self._values = [value for _, _, value in rules]
        inside, outside = [], []
        for place, (number, (right, wrong, value)) in enumerate(zip(self._numbers, rules, strict=True)):
            if place in choice:
                inside.append(f"{number}[{right}|{wrong}={value:.1f}]  ")
            elif in_full and self._level > 1:
                outside.append(f"{number}<{right}|{wrong}={value:.1f}> ")
        text = "\t" + "\n\t\t".join(_lines(inside))
        text += f"\n\t\t{len(inside)} rules, {fired} firings: F+={false_positives}, F-={false_negatives}, "
        text += f"{choice.cost:.1f} bits (rules={choice.rule_bits:.1f})\n"
        if in_full and self._level > 1:
            text += "".join("\n\t\t" + line for line in _lines(outside)) + "\n\n"
        self.write(text)

    def flipped(self, choice: RuleSubset, place: int) -> None:
        """It shows the rule's value as of the last valuing, even if the set has changed since."""
        sign, change = ("+", self._values[place]) if place in choice else ("-", -self._values[place])
        self.write(f"{self._numbers[place]:5d}{sign}  {change:6.1f}")


def _lines(entries: Sequence[str]) -> list[str]:
    return ["".join(entries[at : at + _RULES_PER_LINE]) for at in range(0, len(entries), _RULES_PER_LINE)]
