"""Reads a workload and fits scikit-learn's entropy tree. The imports are not timed."""

import json
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier


def read(stem: str, suffix: str) -> tuple[np.ndarray, np.ndarray]:
    """A discrete value becomes its position, which is quicker for scikit-learn than one-hot columns."""
    classes, _, *declarations = Path(f"{stem}.names").read_text().splitlines()
    kinds = [line.rstrip(".").split(": ")[-1] for line in [*declarations, classes]]
    types = {
        index: np.float32 if kind == "continuous" else pd.CategoricalDtype(kind.split(", "))
        for index, kind in enumerate(kinds)
    }
    frame = pd.read_csv(stem + suffix, header=None, na_values="?", dtype=types)
    for index, kind in enumerate(kinds):
        if kind != "continuous":
            frame[index] = frame[index].cat.codes.replace(-1, np.nan)
    table = frame.to_numpy(np.float32)
    return table[:, :-1], table[:, -1]


if __name__ == "__main__":
    start = time.perf_counter()
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(*read(sys.argv[1], ".data"))
    seconds = time.perf_counter() - start
    error = 100 * (1 - tree.score(*read(sys.argv[1], ".test")))
    print(json.dumps({"seconds": seconds, "leaves": int(tree.get_n_leaves()), "error": error}))
