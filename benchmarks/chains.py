"""Times ecc45 against ten of scikit-learn's ClassifierChain over entropy trees.

    python benchmarks/chains.py --data FOLDER [SET ...]

FOLDER holds Mulan's files (`ecc45 --download all` fetches them). Both sides use every core, and the
same five folds, bootstrap samples and label orders. ecc45 is timed as a whole process: start-up,
reading, measures and report. scikit-learn is timed for fitting and predicting alone. It gets a sparse
set in whichever form, dense or sparse, is faster on a trial chain.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from scipy import sparse
from sklearn.multioutput import ClassifierChain
from sklearn.tree import DecisionTreeClassifier

from c45py.data.sparse import as_dense
from c45py.errors import C45Error
from c45py.multilabel.draws import draw_folds, draw_plan
from c45py.multilabel.files.load import read_datasets
from c45py.multilabel.measures import measure
from c45py.threads import thread_count

FOLDS, CHAINS, SEED = 5, 10, 0
SPARSE_BELOW = 0.25


class Tree(DecisionTreeClassifier):
    """ClassifierChain takes one of two columns of probabilities, and a constant label has only one."""

    def predict_proba(self, X, check_input=True):
        shares = super().predict_proba(X, check_input)
        return shares if len(self.classes_) == 2 else np.full((len(shares), 2), float(self.classes_[0]))


def run_chain(values, labels, tested_by, fold, chain):
    training = np.flatnonzero(tested_by != fold)
    plan = draw_plan("ecc", len(training), labels.shape[1], SEED, chain, fold)
    rows = training[plan.rows]
    model = ClassifierChain(Tree(criterion="entropy", random_state=SEED), order=list(plan.order))
    return model.fit(values[rows], labels[rows]).predict_proba(values[np.flatnonzero(tested_by == fold)])


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def faster_form(values, labels, tested_by):
    if np.count_nonzero(values) >= SPARSE_BELOW * values.size or np.isnan(values).any():
        return "dense", values
    forms = {"dense": values, "sparse": sparse.csr_matrix(values)}
    return min(forms.items(), key=lambda form: timed(run_chain, form[1], labels, tested_by, 0, 0)[0])


def run_peer(pool, values, labels, tested_by):
    tasks = [(fold, chain) for fold in range(FOLDS) for chain in range(CHAINS)]
    return pool(delayed(run_chain)(values, labels, tested_by, *task) for task in tasks)


def run_ecc45(stem):
    command = [sys.executable, "-m", "c45py.cli.ecc45", "-f", stem, "--format", "json"]
    command += ["--folds", str(FOLDS), "--chains", str(CHAINS), "--seed", str(SEED)]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["results"][0]


def compare(stem, pool, repeats):
    data = read_datasets([stem], lambda note: None)[0].data
    tested_by = draw_folds(len(data), FOLDS, SEED)
    form, values = faster_form(as_dense(data.values), data.labels, tested_by)
    ours, theirs = [], []
    for _ in range(repeats):
        seconds, result = timed(run_ecc45, stem)
        ours.append(seconds)
        seconds, votes = timed(run_peer, pool, values, data.labels, tested_by)
        theirs.append(seconds)
    peer_loss = statistics.fmean(
        measure(data.labels[tested_by == fold], np.mean(votes[fold * CHAINS :][:CHAINS], axis=0))[
            "hamming_loss"
        ]
        for fold in range(FOLDS)
    )
    ours, theirs = statistics.median(ours), statistics.median(theirs)
    return (
        f"| {result['data']} | {ours:.2f} s | {theirs:.2f} s ({form}) | {theirs / ours:.1f}x "
        f"| {result['measures']['hamming_loss']:.4f} | {peer_loss:.4f} |"
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", required=True, type=Path, metavar="FOLDER")
    parser.add_argument(
        "--repeats", type=int, default=1, choices=range(1, 100), metavar="N", help="take a median"
    )
    parser.add_argument("sets", nargs="*", default=["yeast", "medical", "enron"], metavar="SET")
    arguments = parser.parse_args()
    cores = thread_count(None)
    print(f"{cores} cores, median of {arguments.repeats}\n")
    print("| set | ecc45 | scikit-learn | ratio | ecc45's Hamming loss | scikit-learn's |")
    print("|---" * 6 + "|")
    # Processes, since ClassifierChain holds the GIL between trees. They start before the clock does.
    with Parallel(n_jobs=cores) as pool:
        pool(
            delayed(run_chain)(np.eye(10), np.eye(10, 2), np.arange(10) % 2, 0, n) for n in range(50 * cores)
        )
        for name in arguments.sets:
            try:
                print(compare(str(arguments.data / name), pool, arguments.repeats), flush=True)
            except C45Error as error:
                sys.exit(str(error))


if __name__ == "__main__":
    main()
