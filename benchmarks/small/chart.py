"""Draws held-out error against leaves, for us and the peers."""

from statistics import geometric_mean

from matplotlib.figure import Figure

from small.peers import ANY_SIZE, SIZES, Scores

_BLUE = "#1f6fb2"
_PEER_COLOURS = {"scikit-learn": "#d9822b", "rpart": "#5b9a68", "C5.0": "#7a5ea8"}


def draw(tables: list[Scores], ours: str, default: str, path: str) -> None:
    """Each point is a geometric mean over the tables."""

    def point(learner: str, size: float) -> tuple[float, float]:
        scores = [each[learner, size] for each in tables]
        return geometric_mean(s.leaves for s in scores), 100 * geometric_mean(s.error for s in scores)

    figure = Figure(figsize=(8, 4.6), layout="constrained")
    axes = figure.subplots()
    colours = {ours: _BLUE, **_PEER_COLOURS, default: "#6b7280"}
    for learner, colour in colours.items():
        if (learner, SIZES[0]) in tables[0]:
            errors = [point(learner, size)[1] for size in SIZES]
            axes.plot(SIZES, errors, "o-", color=colour, label=learner)
        if (learner, ANY_SIZE) in tables[0]:
            place = point(learner, ANY_SIZE)
            axes.plot(*place, "D", color=colour, markersize=8)
            name = {ours: f"{ours} auto", "rpart": "rpart, any size"}.get(learner, learner)
            axes.annotate(name, place, (0, -16), textcoords="offset points", ha="center", color=colour)
    axes.set_xscale("log")
    axes.set_xticks([4, 8, 16, 32, 64], ["4", "8", "16", "32", "64"])
    axes.minorticks_off()
    axes.margins(y=0.1)
    axes.set(
        xlabel="leaves allowed, or for a diamond, the leaves that the learner chose",
        ylabel="held-out error, %",
    )
    axes.set_title(f"Geometric means over {len(tables)} tables", loc="left", fontweight="bold")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=100)
