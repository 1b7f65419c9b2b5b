"""The report of Release 8's rule generator, written as the rules are made."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from c45py.data.cells import float32
from c45py.data.table import Table
from c45py.report.evaluation import column_width, matrix_text
from c45py.rules.evaluation import Tryout
from c45py.rules.firing import Matcher
from c45py.rules.generator import generate_lists, training_tryout
from c45py.rules.misclassified import CaseListing
from c45py.rules.options import RuleOptions
from c45py.rules.rule_list import RuleList, true_error
from c45py.rules.text import percent
from c45py.rules.trace import RuleTrace, Write
from c45py.rules.workspace import Progress, Workspace
from c45py.tree.tree import Tree
from c45py.wording import printable

_USE_HEADINGS = """
Rule  Size  Error  Used  Wrong\t          Advantage
----  ----  -----  ----  -----\t          ---------
"""


def write_report(
    write: Write,
    cases: Table,
    trees: Sequence[Tree],
    options: RuleOptions,
    *,
    test_cases: Table | None = None,
    level: int = 0,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> RuleList:
    """Everything after the heading. Returns the rules to keep. Several threads may call it at once."""
    work = Workspace(cases, trees, options, jobs, progress)
    lists = generate_lists(work, RuleTrace(work, write, level))
    write(f"\n\nEvaluation on training data ({len(cases)} items):\n")
    evaluation = _EvaluationReport(write, cases, level, is_training=True)
    lists = evaluation.write_all(lists, lambda rules: training_tryout(work, rules))
    if test_cases is not None:
        write_test_evaluation(write, lists, test_cases, level, progress=progress)
    return lists[-1]


def write_test_evaluation(
    write: Write,
    lists: Sequence[RuleList],
    cases: Table,
    level: int = 0,
    widen: bool = False,
    progress: Progress | None = None,
) -> None:
    """`widen` keeps large counts apart, which Release 8's own report does not."""
    write(f"\nEvaluation on test data ({len(cases)} items):\n")
    if progress:
        progress("Evaluating", 0)
    _EvaluationReport(write, cases, level, is_training=False, widen=widen).write_all(
        lists, lambda rules: Tryout(rules, Matcher(rules).firing_sets(cases.values), cases.classes)
    )


class _EvaluationReport:
    """On the training cases, rules that do more harm than good are dropped as it goes."""

    def __init__(
        self, write: Write, cases: Table, level: int, is_training: bool, widen: bool = False
    ) -> None:
        self._widen = widen
        self._write, self._cases, self._drops = write, cases, is_training
        self._listing = CaseListing(cases, is_training) if level >= 3 else None

    def write_all(self, lists: Sequence[RuleList], tryout_of: Callable[[RuleList], Tryout]) -> list[RuleList]:
        """Returns what is left of each list."""
        remaining, errors = [], []
        for number, rules in enumerate(lists):
            is_last = number == len(lists) - 1
            if len(lists) > 1:
                self._write("\nComposite ruleset:\n" if is_last else f"\nRuleset {number}:\n")
            tryout = tryout_of(rules)
            errors.append(self._write_one(tryout, is_last))
            remaining.append(tryout.remaining)
        if len(lists) > 1:
            self._write(_summary([len(rules) for rules in remaining], errors, len(self._cases)))
        return remaining

    def _write_one(self, tryout: Tryout, is_last: bool) -> int:
        rules, cases, has_dropped = tryout.rules, self._cases, False

        wrong_width = column_width(len(cases), 7) if self._widen else 7

        @cache  # The table is printed again after each drop, and few of its lines change.
        def line(place: int, used: int, wrong: int, better: int, worse: int) -> str:
            rule = rules.rules[place]
            error = true_error(rule, rules.schema)
            return (
                f"{rule.number:4d}{len(rule.conditions):6d}{percent(error):6.1f}%{used:6d}{wrong:{wrong_width}d}"
                f" ({percent(wrong / used):.1f}%)\t{better - worse:6d} ({better}|{worse})"
                f" \t{printable(rules.schema.classes[rule.label])}\n"
            )

        while True:
            results = tryout.run()
            if self._listing:
                self._write(self._listing.text(rules, results))
            places = np.flatnonzero(results.used[:-1])
            columns = [each[places] for each in (results.used, results.wrong, results.better, results.worse)]
            self._write(
                _USE_HEADINGS + "".join(map(line, places.tolist(), *(each.tolist() for each in columns)))
            )
            if not self._drops or (harmful := results.first_harmful) is None:
                break
            self._write(f"\nDrop rule {rules.rules[harmful].number}\n")
            tryout.drop(harmful)
            has_dropped = True
        rate = float32(float32(100 * results.errors) / len(cases))
        self._write(
            f"\nTested {len(cases)}, errors {results.errors} ({rate:.1f}%){'   <<' if is_last else ''}\n"
        )
        if is_last or has_dropped:
            self._write(matrix_text(results.predicted, cases, self._widen))
        return results.errors


def _summary(sizes: Sequence[int], errors: Sequence[int], n_cases: int) -> str:
    text = "\nTrial   Size      Errors\n-----   ----      ------\n"
    for name, size, wrong in zip([*range(len(sizes) - 1), "**"], sizes, errors, strict=True):
        text += f"{name:>4}    {size:4d}  {wrong:3d}({100 * wrong / n_cases:4.1f}%)\n"
    mean_size, mean_errors = (float32(sum(each) / len(each)) for each in (sizes, errors))
    rate = 100 * mean_errors / n_cases
    return text + f"\t\t\t\tAv size = {mean_size:.1f},  av errors = {mean_errors:.1f} ({rate:.1f}%)\n"
