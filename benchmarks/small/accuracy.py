"""Held-out errors of our small trees, as ratios to those of other learners on the same folds."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean, geometric_mean

import numpy as np
from harness import print_table
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.tree import DecisionTreeClassifier

from c45py import C45Classifier
from small import peers, tables
from small.peers import ANY_SIZE, SIZES, Score, Scores
from small.tables import Cases

OURS = "c45 --max-leaves"
DEFAULT = "c45"
COST_OF_A_MISS = {"lending_club": 10, "wa_churn": 3}


def our_score(cases: Cases, repeats: int, max_leaves: int | str | None) -> Score:
    scores = []
    for training, held_out in cases.folds(repeats):
        tree = C45Classifier(max_leaves=max_leaves, n_jobs=-1)
        tree.fit(cases.columns.iloc[training], cases.classes[training])
        leaves = sum(node.is_leaf for node in tree.model_.walk())
        probabilities = tree.predict_proba(cases.columns.iloc[held_out])
        scores.append(peers.score_of(probabilities, cases.classes[held_out], leaves))
    return peers.mean_score(scores)


def all_scores(cases: Cases, repeats: int) -> Scores:
    scores = {(OURS, size): our_score(cases, repeats, size) for size in SIZES}
    scores[OURS, ANY_SIZE] = our_score(cases, repeats, "auto")
    scores[DEFAULT, ANY_SIZE] = our_score(cases, repeats, None)
    scores.update(peers.kept(peers.scikit_learn, cases, repeats))
    if peers.RSCRIPT:
        scores.update(peers.kept(peers.rpart_and_c50, cases, repeats))
    return scores


def figures_of(scores: Scores) -> dict[str, float]:
    """One table's figures, under their headings. Those of a peer that did not run are NaN."""
    missing = Score(math.nan, math.nan)
    auto, c50 = scores[OURS, ANY_SIZE], scores.get(("C5.0", ANY_SIZE), missing)

    def error_over(peer: str) -> float:
        ratios = [scores[OURS, size].error / scores.get((peer, size), missing).error for size in SIZES]
        return geometric_mean(ratios)

    return {
        "error ÷ scikit-learn's": error_over("scikit-learn"),
        "÷ rpart's": error_over("rpart"),
        "ROC area": fmean(scores[OURS, size].roc_area for size in SIZES),
        "scikit-learn's": fmean(scores["scikit-learn", size].roc_area for size in SIZES),
        "auto: error ÷ C5.0's": auto.error / c50.error,
        "÷ the default's": auto.error / scores[DEFAULT, ANY_SIZE].error,
        "leaves": auto.leaves,
        "C5.0's": c50.leaves,
    }


def show_accuracy(names: Sequence[str], repeats: int, chart: str | None) -> None:
    scores = {name: all_scores(tables.load(name), repeats) for name in names}
    figures = {name: figures_of(each) for name, each in scores.items()}
    headings = list(figures[names[0]])
    columns = {heading: [each[heading] for each in figures.values()] for heading in headings}
    figures["**all**"] = {heading: _mean(heading, column) for heading, column in columns.items()}
    rows = [[name, *(_shown(*pair) for pair in each.items())] for name, each in figures.items()]
    print_table("Small trees: 4, 8, 16 and 32 leaves, and auto", ["table", *headings], rows)
    print(
        "\nTargets: the first two at most 0.95, and no table above 1.04 of scikit-learn's; ROC area no lower"
        "\nthan its; auto at most 1.00 of C5.0's error with half its leaves, and no table above 1.10 of the"
        "\ndefault's."
    )
    if chart:
        from small.chart import draw

        draw(list(scores.values()), OURS, DEFAULT, chart)


def _mean(heading: str, column: list[float]) -> float:
    """Arithmetic for ROC areas, which only two-class tables have, and otherwise geometric."""
    known = [figure for figure in column if not math.isnan(figure)]
    if not known:
        return math.nan
    return fmean(known) if heading in ("ROC area", "scikit-learn's") else geometric_mean(known)


def _shown(heading: str, figure: float) -> str:
    if math.isnan(figure):
        return ""
    return f"{figure:.1f}" if heading in ("leaves", "C5.0's") else f"{figure:.3f}"


def show_costs(repeats: int) -> None:
    headings = ["table", "cost of a miss", "mean cost", "scikit-learn's", "ratio"]
    print_table("Eight leaves under costs (target: a ratio of at most 1)", headings, _cost_rows(repeats))


def _cost_rows(repeats: int) -> Iterator[list[object]]:
    for name, miss in COST_OF_A_MISS.items():
        cases = tables.load(name)
        one_hot, classes = cases.one_hot(), cases.classes
        costs = np.where(classes == 1, miss, 1)
        ours = C45Classifier(max_leaves=8, costs={1: miss})
        theirs = DecisionTreeClassifier(max_leaf_nodes=8, class_weight={0: 1, 1: miss}, random_state=0)
        dealer = RepeatedStratifiedKFold(n_splits=10, n_repeats=repeats, random_state=0)
        totals = np.zeros(2)
        for training, held_out in dealer.split(one_hot, classes):
            ours.fit(cases.columns.iloc[training], classes[training])
            theirs.fit(one_hot[training], classes[training])
            predictions = [ours.predict(cases.columns.iloc[held_out]), theirs.predict(one_hot[held_out])]
            totals += [costs[held_out] @ (each != classes[held_out]) for each in predictions]
        means = totals / (repeats * len(classes))
        yield [name, miss, f"{means[0]:.4f}", f"{means[1]:.4f}", f"{means[0] / means[1]:.3f}"]


def show_gap_to_exact_solver(names: Sequence[str]) -> None:
    print_table("Four leaves", ["table", "error", "STreeD's", "ratio"], _exact_rows(names))


def _exact_rows(names: Sequence[str]) -> Iterator[list[object]]:
    """The folds are dealt once, since the solver is slow."""
    ratios = []
    for name in names:
        cases = tables.load(name)
        ours = our_score(cases, 1, 4).error
        theirs = peers.kept(peers.exact_solver, cases, 1)["STreeD", 4].error
        ratios.append(ours / theirs)
        yield [name, f"{ours:.1%}", f"{theirs:.1%}", f"{ratios[-1]:.3f}"]
    yield ["**all**", "", "", f"{geometric_mean(ratios):.3f}"]
