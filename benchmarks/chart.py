"""Draws the learners' times as bars."""

from matplotlib.figure import Figure


def draw(times: dict[str, dict[str, float]], path: str) -> None:
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    for axes, (job, seconds) in zip(figure.subplots(2, 2).flat, times.items(), strict=False):
        colours = ["#1f6fb2" if name.startswith("c45") else "#b0b7bf" for name in seconds]
        bars = axes.barh(list(seconds), list(seconds.values()), color=colours)
        axes.bar_label(bars, fmt="%.2f s", padding=3)
        axes.set_title(job, loc="left", fontweight="bold")
        axes.invert_yaxis()
        axes.margins(x=0.17)
        axes.xaxis.set_visible(False)
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.savefig(path, dpi=90)
