"""Release 8's report, written as the fit goes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from c45py.data.schema import Attribute
from c45py.data.table import Table
from c45py.data.value_text import classic_text, upper_bound
from c45py.learn.observer import Cycle, Fit, Observer, Softening, Trial
from c45py.learn.options import Options
from c45py.report.evaluation import evaluation_text
from c45py.report.trace_text import TraceText
from c45py.report.tree_text import write_tree
from c45py.tree.tree import Tree
from c45py.wording import printable

if TYPE_CHECKING:
    from c45py.small.search import SearchStep
    from c45py.small.tried_size import TriedSize

_CYCLE_HEADINGS = """\
Cycle   Tree    -----Cases----    -----------------Errors-----------------
        size    window   other    window  rate   other  rate   total  rate
-----   ----    ------  ------    ------  ----  ------  ----  ------  ----
"""


class ClassicReport(Observer):
    """Everything after the heading. Give it to `fit_tree`, then call the `show_` methods in order."""

    def __init__(
        self,
        cases: Table,
        options: Options,
        level: int,
        write: Callable[[str | bytes], None],
        annotate: bool = False,
    ) -> None:
        self.level = min(level, 3)
        self._cases = cases
        self._options = options
        self._write = write
        self._last_step: SearchStep | None = None
        self.annotating = annotate
        self._trace = TraceText(cases.schema)
        if annotate:
            from c45py.report.annotations import AnnotatedText

            self._trace = AnnotatedText(cases.schema, options)

    def events(self, events: list[int], numbers: list[float]) -> None:
        self._write(self._trace.words(events, numbers))

    def trial_started(self, number: int) -> None:
        self._write(f"\n--------\nTrial {number}\n--------\n\n{_CYCLE_HEADINGS}")

    def cycle_ended(self, cycle: Cycle) -> None:
        inside, outside = cycle.errors_inside, cycle.errors_outside
        inside_rate = float(np.float32(100 * inside) / np.float32(cycle.window))
        self._write(
            f"{cycle.number:3d}  {cycle.size:7d}  {cycle.window:8d}  {cycle.others:6d}"
            f"  {inside:8d}{inside_rate:5.1f}%"
            f"  {outside:6d}{100 * outside / (cycle.others - 1 + 1.001):5.1f}%"
            f"  {inside + outside:6d}{100 * (inside + outside) / (cycle.window + cycle.others):5.1f}%\n"
        )

    def sizes_tried(self, sizes: Sequence[TriedSize], is_weighted: bool) -> None:
        from c45py.report.small_search import sizes_text

        self._write(sizes_text(sizes, is_weighted))

    def searched(self, step: SearchStep) -> None:
        from c45py.report.small_search import step_text

        if self.level:
            self._write(step_text(step, self._last_step))
        self._last_step = step

    def grown(self, tree: Tree) -> None:
        self._show_tree("\n", tree)

    def pruning_started(self) -> None:
        if self.level:
            self._write("\n")

    def trial_ended(self, trial: Trial) -> None:
        if trial.simplified:
            self._show_tree("\nSimplified ", trial.pruned)

    def trials_ended(self, best: int) -> None:
        if self._options.windowing:
            self._write("\n--------\n")
        if self._options.soft_thresholds:
            which = f" for best tree from trial {best}" if self._options.windowing else ""
            self._write(f"Softening thresholds{which}\n")

    def softened(self, test: Softening) -> None:
        attribute = self._cases.schema.attributes[test.attribute]
        threshold, lower, upper = (
            printable(classic_text(attribute, number))
            for number in (test.threshold, test.lower, upper_bound(attribute, test.upper))
        )
        table = _softening_table(test, attribute) if self.level else ""
        name = printable(attribute.name)
        self._write(f"\nTest {name} <> {threshold}\n{table}\tLower = {lower}, Upper = {upper}\n")

    def show_final_tree(self, fit: Fit) -> None:
        if self._options.soft_thresholds:
            self._show_tree("\n", fit.tree)

    def show_saved(self, fit: Fit) -> None:
        self._write(f"\nBest tree from trial {fit.best} saved\n" if len(fit.trials) > 1 else "\nTree saved\n")

    def show_evaluation(self, fit: Fit, test_cases: Table | None, jobs: int | None) -> None:
        self._write(f"\n\nEvaluation on training data ({len(self._cases)} items):\n")
        self._write(evaluation_text(fit, self._cases, jobs))
        if test_cases is not None:
            self._write(f"\nEvaluation on test data ({len(test_cases)} items):\n")
            self.progress("Evaluating", 0)
            self._write(evaluation_text(fit, test_cases, jobs, with_matrix=True))

    def _show_tree(self, lead: str, tree: Tree) -> None:
        self._write(lead)
        write_tree(tree, self._write)


def _softening_table(test: Softening, attribute: Attribute) -> str:
    lines = [
        f"\t\t\tBase errors {test.base_errors:.0f}, items {test.cases:.0f}, se={test.standard_error:.1f}",
        "\n\tVal <=   Errors\t\t+Errors  +Items   Ratio",
        f"\t         {test.errors_if_all_above:6.0f}",
    ]
    for value, errors, moved in zip(
        test.values.tolist(), test.errors.tolist(), test.moved.tolist(), strict=True
    ):
        added = errors - test.base_errors
        ratio = f"  {added / moved:6.2f}" if moved else ""
        shown = printable(classic_text(attribute, value))
        lines.append(f"\t{shown:>6}   {errors:6.0f}\t\t{added:7.0f}  {moved:6.0f}{ratio}")
    return "\n".join(lines) + "\n\n"
