"""Small multi-label data sets, and ways to run experiments on them."""

import json

import numpy as np

from c45py.data.schema import Attribute
from c45py.multilabel.data import LoadedSet, MultiLabelData
from c45py.multilabel.experiment.run import run_experiment
from c45py.multilabel.tasks import local_threads
from support.commands import SAMPLES, run

SONGS = SAMPLES / "songs"


def numeric_data(values, labels, weights=None):
    values, labels = np.array(values, np.float32, order="C"), np.array(labels, np.int8, order="C")
    attributes = tuple(Attribute(f"x{at}", "continuous") for at in range(values.shape[1]))
    return MultiLabelData(
        attributes, tuple(f"y{at}" for at in range(labels.shape[1])), values, labels, weights
    )


def blurred_data(cases=120, seed=0):
    """Four attributes, and three labels that follow them loosely."""
    random = np.random.RandomState(seed)
    values = random.rand(cases, 4)
    return numeric_data(values, values[:, :3] + 0.3 * random.randn(cases, 3) > 0.5)


def as_dataset(data, name="made", test_cases=0):
    columns = tuple(range(len(data.attributes), len(data.attributes) + len(data.label_names)))
    return LoadedSet(name, data, (f"{name}.arff",), columns, "made by the test", test_cases)


def evaluate(datasets, design, jobs=1, **options):
    with local_threads(jobs) as workers:
        return run_experiment(datasets, design, workers, **options)


def findings(results):
    """Everything that an experiment found, in a form that compares with ==."""
    return [[(fold.measures, fold.outlines) for fold in result.folds] for result in results]


def ecc45(*arguments, cwd, **options):
    """The output of a run that must succeed."""
    done = run("ecc45", *arguments, cwd=cwd, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def json_results(*arguments, cwd):
    return json.loads(ecc45(*arguments, "--format", "json", cwd=cwd))["results"]
