"""Times C45Classifier's fit and predict beside scikit-learn's entropy tree: library.py [REPEATS]"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from harness import median_seconds, print_table, workload
from peer_sklearn import read
from sklearn.tree import DecisionTreeClassifier

from c45py import C45Classifier


def compare(title: str, jobs: list[Callable[[], object]], repeats: int) -> list[object]:
    """`jobs` are ours on every core, ours on one thread, and scikit-learn's."""
    ours, alone, theirs = median_seconds([partial(seconds, job) for job in jobs], repeats)
    return [
        title,
        f"{ours:.3f}",
        f"{alone:.3f}",
        f"{theirs:.3f}",
        f"{theirs / ours:.1f}×",
        f"{theirs / alone:.1f}×",
    ]


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def rows(repeats: int) -> Iterator[list[object]]:
    values, classes = read(str(workload("numeric-100k")), ".data")
    values, classes = np.ascontiguousarray(values), classes.astype(int)
    models = [
        C45Classifier(n_jobs=-1),
        C45Classifier(n_jobs=1),
        DecisionTreeClassifier(criterion="entropy", random_state=0),
    ]
    yield compare("fit numeric-100k", [lambda m=model: m.fit(values, classes) for model in models], repeats)
    leaves = sum(node.is_leaf for node in models[0].model_.walk())
    models[2].set_params(max_leaf_nodes=leaves).fit(values, classes)
    million = np.random.RandomState(0).standard_normal((1_000_000, values.shape[1])).astype(np.float32)
    jobs = [lambda m=model: m.predict(million) for model in models]
    yield compare(f"predict a million cases, {leaves:,} leaves each", jobs, 3 * repeats)


if __name__ == "__main__":
    headings = ["job", "c45py, s", "one thread, s", "scikit-learn, s", "ratio", "ratio on one thread"]
    print_table("The library", headings, rows(int(sys.argv[1]) if sys.argv[1:] else 3))
