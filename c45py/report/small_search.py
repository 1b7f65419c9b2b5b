"""What the search for a small tree reports: the sizes that it tried, and its steps."""

from __future__ import annotations

from collections.abc import Sequence

from c45py.report.columns import aligned
from c45py.small.search import SearchStep
from c45py.small.tried_size import TriedSize

_STEP_NAMES = {
    "grown": "Grow",
    "pruned": "Prune",
    "looked ahead": "Look ahead",
    "refined": "Refine",
    "made exact": "Exact thresholds",
    "ranked": "Rank",
}


def sizes_text(sizes: Sequence[TriedSize], is_weighted: bool) -> str:
    rows = [
        [
            str(size.max_leaves),
            f"{size.error:.1%}",
            f"{size.loss:.4f}",
            f"{size.standard_error:.4f}",
            "<<" if size.chosen else "",
        ]
        for size in sizes
    ]
    lines = aligned(["Leaves", "Weighted error" if is_weighted else "Error", "Loss", "Std error", ""], rows)
    chosen = next(size.max_leaves for size in sizes if size.chosen)
    return (
        "\nSizes tried, by cross-validation on the training cases:\n\n"
        + "".join(f"\t{line.rstrip()}\n" for line in lines)
        + f"\nChosen: at most {chosen} {'leaf' if chosen == 1 else 'leaves'}, "
        + "the smallest size within half a standard error of the least loss\n"
    )


def step_text(step: SearchStep, previous: SearchStep | None) -> str:
    """One row of the table of steps. The first comes with the headings."""
    row = f"\t{_STEP_NAMES[step.stage]:<16}  {step.leaves:6d}  {step.errors:10.1f}  {step.cost:10.1f}"
    if previous is not None:
        return f"{row}  {round(previous.cost - step.cost, 1) + 0:10.1f}\n"
    headings = f"\t{'Step':<16}  {'Leaves':>6}  {'Errors':>10}  {'Cost':>10}  {'Saved':>10}\n"
    rule = "\t" + "  ".join("-" * width for width in (16, 6, 10, 10, 10)) + "\n"
    return f"\nSteps of the search:\n\n{headings}{rule}{row}\n"
