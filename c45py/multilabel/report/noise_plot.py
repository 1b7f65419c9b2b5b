"""Draws one measure against label noise. The only module that imports matplotlib."""

from __future__ import annotations

import io
import math
import os
import warnings
from collections.abc import Sequence
from itertools import groupby, product
from typing import TYPE_CHECKING

from c45py.atomic import write_atomically
from c45py.errors import OptionError
from c45py.multilabel.experiment.design import Design
from c45py.multilabel.experiment.results import Result
from c45py.multilabel.measures import MEASURES
from c45py.multilabel.report.names import rival_name
from c45py.phrases import parameter
from c45py.wording import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Without dates, the same results give the same bytes.
_METADATA: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
# The lines differ in shape and dash too, for print and for the colour-blind.
_DASHES = {False: "--", True: "-"}
_STYLES = {
    False: [("#0072b2", "o"), ("#009e73", "^"), ("#56b4e9", "v")],
    True: [("#d55e00", "s"), ("#cc79a7", "D"), ("#e69f00", "P")],
}
"""By whether the learner is credal, a colour and a marker for each method in turn."""
_LONGEST_TITLE = 32


def check_plot(path: str) -> None:
    """Refuse before the experiment, and not after it."""
    if _format(path) not in _METADATA:
        raise OptionError("is not the name of a picture", "End it in .png, .svg or .pdf.", path)
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise OptionError(
            parameter("plot") + " needs matplotlib", "Install c45py's plot extra: pip install matplotlib"
        ) from None


def save_plot(results: Sequence[Result], design: Design, key: str, path: str) -> None:
    import matplotlib

    picture = io.BytesIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # Such a letter shows as a box.
        # Names are never read as mathematics or TeX, whatever the user's matplotlibrc says.
        matplotlib.rcParams.update({"text.parse_math": False, "text.usetex": False, "svg.hashsalt": "ecc45"})
        matplotlib.rcParams.update({"axes.formatter.use_mathtext": False, "svg.fonttype": "none"})
        draw(results, design, key).savefig(
            picture, format=_format(path), dpi=110, metadata=_METADATA[_format(path)]
        )
    write_atomically(path, picture.getvalue())


def draw(results: Sequence[Result], design: Design, key: str) -> Figure:
    """A panel for each data set, and in it a line for each method and learner."""
    from matplotlib.figure import Figure

    panels = [list(run) for _, run in groupby(results, lambda result: result.dataset)]
    columns = math.ceil(math.sqrt(len(panels)))
    rows = math.ceil(len(panels) / columns)
    figure = Figure((max(5.5, 2.9 * columns), max(4, 2.3 * rows + 0.8)), layout="constrained")
    for number, panel in enumerate(panels, start=1):
        _draw_panel(figure.add_subplot(rows, columns, number), panel, design, key)
    over = "seeds" if design.repeats > 1 else "folds"
    bars = f"; bars are ±1 SD over the {over}" if any(len(result.folds) > 1 for result in results) else ""
    figure.supxlabel(f"Training labels flipped (%, {design.noise_kind}){bars}", fontsize="medium")
    figure.supylabel(f"{MEASURES[key].title} ({MEASURES[key].better} is better)", fontsize="medium")
    figure.legend(
        *figure.axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2, frameon=False
    )
    return figure


def _draw_panel(axes: Axes, results: Sequence[Result], design: Design, key: str) -> None:
    spread = Result.seed_spread if design.repeats > 1 else Result.spread
    for method, options in product(design.methods, design.learners):
        line = sorted(
            (r for r in results if (r.method, r.options) == (method, options)), key=lambda r: r.noise
        )
        colour, marker = _STYLES[options.credal][design.methods.index(method)]
        axes.errorbar(
            [result.noise for result in line],
            [result.mean(key) for result in line],
            [spread(result, key) for result in line] if len(line[0].folds) > 1 else None,
            label=rival_name(line[0], design),
            color=colour,
            marker=marker,
            linestyle=_DASHES[options.credal],
            markersize=4,
            elinewidth=0.7,
            capsize=2,
        )
    title = printable(results[0].dataset.name)
    axes.set_title(title if len(title) <= _LONGEST_TITLE else "..." + title[3 - _LONGEST_TITLE :])
    axes.set_xticks(sorted({result.noise for result in results}))
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)


def _format(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()
