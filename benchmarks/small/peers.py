"""Other learners' held-out scores on a table. Each result is kept in the work folder."""

import json
import math
import os
import shutil
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from harness import WORK
from sklearn.metrics import roc_auc_score
from sklearn.tree import DecisionTreeClassifier

from small.tables import Cases

SIZES = (4, 8, 16, 32)
ANY_SIZE = math.inf
RSCRIPT = os.environ.get("RSCRIPT") or shutil.which("Rscript")
_EXACT_SOLVERS_THRESHOLDS = 16


class Score(NamedTuple):
    """Means over the folds."""

    error: float
    leaves: float
    roc_area: float = math.nan


Scores = dict[tuple[str, float], Score]
"""By the learner's name and the most leaves that it was allowed."""


def score_of(probabilities: np.ndarray, actual: np.ndarray, leaves: int) -> Score:
    error = float(np.mean(probabilities.argmax(axis=1) != actual))
    if probabilities.shape[1] > 2:
        return Score(error, leaves)
    return Score(error, leaves, float(roc_auc_score(actual, probabilities[:, 1])))


def mean_score(scores: list[Score]) -> Score:
    return Score(*np.mean(scores, axis=0).tolist())


def kept(measure: Callable[[Cases, int], Scores], cases: Cases, repeats: int) -> Scores:
    """What `measure` gives, from the work folder if it has run before."""
    path = WORK / "small" / f"{measure.__name__}-{cases.name}-{repeats}.json"
    if not path.exists():
        rows = [[*key, *score] for key, score in measure(cases, repeats).items()]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(rows))
    return {(name, size): Score(*score) for name, size, *score in json.loads(path.read_text())}


def scikit_learn(cases: Cases, repeats: int) -> Scores:
    values = cases.one_hot()
    scores = defaultdict(list)
    for training, held_out in cases.folds(repeats):
        for size in SIZES:
            tree = DecisionTreeClassifier(max_leaf_nodes=size, random_state=0)
            tree.fit(values[training], cases.classes[training])
            probabilities = tree.predict_proba(values[held_out])
            scores[size].append(score_of(probabilities, cases.classes[held_out], tree.get_n_leaves()))
    return {("scikit-learn", size): mean_score(each) for size, each in scores.items()}


def rpart_and_c50(cases: Cases, repeats: int) -> Scores:
    rows = np.arange(len(cases.classes))
    folds = np.column_stack([np.isin(rows, held_out) for _, held_out in cases.folds(repeats)])
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "cases.csv"), Path(folder, "folds.csv")]
        _with_plain_names(cases).to_csv(files[0], index=False)
        np.savetxt(files[1], folds, "%d", ",")
        command = [RSCRIPT, Path(__file__).with_name("peers.R"), *files, *map(str, SIZES)]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    scores = defaultdict(list)
    for name, size, leaves, error in map(str.split, output.splitlines()):
        scores[name, float(size)].append(Score(float(error), float(leaves)))
    return {key: mean_score(each) for key, each in scores.items()}


def _with_plain_names(cases: Cases) -> pd.DataFrame:
    """C5.0 fails on names and values that hold punctuation."""
    plain = {}
    for number, (_, column) in enumerate(cases.columns.items()):
        if column.dtype == "category":
            column = column.cat.rename_categories([f"v{code}" for code in range(len(column.cat.categories))])
        plain[f"x{number}"] = column
    return pd.DataFrame({**plain, "class": [f"c{label}" for label in cases.classes]})


def exact_solver(cases: Cases, repeats: int) -> Scores:
    """STreeD's tree of four leaves with the fewest training errors. It takes columns of 0 and 1."""
    from pystreed import STreeDClassifier

    scores = []
    for training, held_out in cases.folds(repeats):
        answers = _yes_or_no_columns(cases.columns, training)
        solver = STreeDClassifier(max_depth=3, max_num_nodes=3, cost_complexity=0, time_limit=600)
        solver.fit(answers[training], cases.classes[training])
        error = float(np.mean(solver.predict(answers[held_out]) != cases.classes[held_out]))
        scores.append(Score(error, solver.get_n_leaves()))
    return {("STreeD", 4): mean_score(scores)}


def _yes_or_no_columns(columns: pd.DataFrame, training: np.ndarray) -> np.ndarray:
    """A column for each discrete value, and for each of a few quantiles of the training cases."""
    answers = []
    shares = np.linspace(0, 1, _EXACT_SOLVERS_THRESHOLDS + 2)[1:-1]
    for _, column in columns.items():
        if column.dtype == "category":
            answers += [column == value for value in column.cat.categories]
        else:
            thresholds = column.iloc[training].quantile(shares, interpolation="lower").unique()
            answers += [column <= threshold for threshold in thresholds]
    return np.column_stack(answers).astype(np.int32)
