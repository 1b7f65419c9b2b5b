"""For each parser: valid files to start from, how to damage them, and how to use the result."""

import random
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import fuzz_mutations as mutations
import fuzz_replies
import fuzz_rules
import numpy as np

import c45py
from c45py.data.files.load import find_source, open_training, read_cases_and_texts, read_sheet, read_training
from c45py.data.files.scanner import scan
from c45py.data.read_options import ReadOptions
from c45py.data.sparse import as_dense
from c45py.errors import C45Error, C45Warning
from c45py.learn.fit import fit_tree
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet
from c45py.multilabel.ensemble import fit_ensemble
from c45py.multilabel.files.load import read_datasets
from c45py.multilabel.files.model_file import SavedModel, load_model, save_model
from c45py.multilabel.files.mulan_xml import read_label_names
from c45py.report.tree_text import tree_text
from c45py.tree.files.tree_file import encode_trees
from c45py.tree.files.tree_json import encode_json

NAMES = """| Seeds
yes, no.
sky: sun, light rain,
     a\\,b, fog.
heat: continuous.
id: ignore.
wind: discrete 4.
"""
ARFF = """% Seeds
@relation 'seeds: -C -1'
@attribute sky {sun, 'light rain', "a,b", fog}
@attribute heat real
@attribute id string
@attribute wind{0,1}
@attribute play {yes,no}
@data
{0 'light rain', 1 2.5, 4 no} {2}
{}
sun 1 k 0 no {0.5}
"""
XML = """<?xml version="1.0" encoding="utf-8"?>
<labels xmlns="http://mulan.sourceforge.net/labels">
<label name="wind"><label name="play"></label></label>
</labels>
"""
OPTIONS = [Options(min_cases=1), Options(subsets=True, soft_thresholds=True, prune=False, min_cases=1)]


def rows(comma_value, rain, separator=",", end="\n"):
    rng, lines = random.Random(45), []
    for case in range(24):
        sky, heat, wind = rng.randrange(5), rng.uniform(-9, 9), rng.randrange(2)
        play = "yes" if (sky % 2 and heat > -3) or (heat > 2 and wind) else "no"
        cells = [["sun", rain, comma_value, "fog", "?"][sky], f"{heat:.2f}" if case % 9 else "?"]
        lines.append(separator.join([*cells, f"k{case % 7}", str(wind), play]) + end)
    return "".join(lines)


DATA = rows("a\\,b", "light rain")
CSV = "sky,heat,id,wind,play\n" + rows('"a,b"', "light rain")
ARFF += rows('"a,b"', "'light rain'")
COMPANIONS = {"t.names": NAMES, "t.data": DATA, "seed.names": NAMES, "seed.data": DATA, "seed.arff": ARFF}


def check_message(message):
    assert str(message).replace("\n", "").isprintable(), f"a message holds a control character: {message!r}"


def check_table(table):
    """What the engine takes on trust."""
    assert table.values.shape == (len(table.classes), len(table.schema.attributes))
    assert as_dense(table.values).flags.c_contiguous and not np.isinf(as_dense(table.values)).any()
    assert ((table.classes >= -1) & (table.classes < len(table.schema.classes))).all()
    assert table.weights is None or (np.isfinite(table.weights) & (table.weights >= 0)).all()
    for attribute, cells in zip(table.schema.attributes, as_dense(table.values).T, strict=True):
        if attribute.kind == "discrete":
            assert np.isin(cells[~np.isnan(cells)], range(len(attribute.values))).all()


def outcome(read):
    try:
        return read()
    except C45Error as error:
        check_message(str(error))
        return None


@cache
def seed_table(folder):
    return read_training(find_source(folder / "seed"), check_message)


def use_cases(path):
    """Read it in every way, alike on one thread and on several, and learn from it."""
    source = find_source(path)
    if source.path == str(path):
        if cases := outcome(
            lambda: read_cases_and_texts(str(path), seed_table(path.parent).schema, (), check_message)[0]
        ):
            check_table(cases)
        for coded in ((), ("heat",) * (source.format != "c45")):
            given = ReadOptions(discrete=coded)
            outcome(
                lambda o=given: read_sheet(open_training(source, check_message, o), check_message, o, False)
            )
    with mock.patch.object(scan, "SMALLEST_PIECE", 1):
        threaded = outcome(lambda: read_training(source, check_message, ReadOptions(jobs=3)))
    table = read_training(source, check_message)
    check_table(table)
    assert threaded.schema == table.schema and np.array_equal(threaded.classes, table.classes)
    assert np.array_equal(as_dense(threaded.values), as_dense(table.values), equal_nan=True)
    for options in OPTIONS:
        tree = fit_tree(TrainingSet(table), options).tree
        assert tree_text(tree) and encode_trees([tree]) and len(tree.classify(table.values)) == len(table)


def use_labels(path):
    assert all(read_label_names(path, check_message))
    (dataset,) = read_datasets([str(path.with_suffix(".arff"))], check_message)
    fit_ensemble(dataset.data, Options(), chains=1, jobs=1)


def cases_for(attributes):
    """Rows that reach every branch: each attribute's values in turn, or numbers, and unknowns."""
    values = np.zeros((12, len(attributes)), np.float32)
    for column, attribute in enumerate(attributes):
        choices = [*(range(len(attribute.values)) or [-3e38, -5, 0, 2.5, 3e38]), np.nan]
        values[:, column] = random.Random(column).choices(choices, k=len(values))
    return values


def use_tree(path):
    model = c45py.load(path)
    values = cases_for(model.schema.attributes)
    assert set(model._tree.classify(values).tolist()) <= set(range(len(model.schema.classes)))
    assert str(model) and model.to_dot() and model.to_rules() and model.to_python()
    assert np.isfinite(list(model.importances.values())).all()
    assert np.isfinite(model.predict_proba(path.parent / "seed.data")).all()
    assert str(model.explain([None] * len(model.schema.attributes)))


def use_ensemble(path):
    ensemble = load_model(path).ensemble
    confidences = ensemble.confidences(cases_for(ensemble.attributes), jobs=1)
    assert ((confidences >= 0) & (confidences <= 1 + 1e-6)).all()
    assert all(tree_text(tree) for chain in ensemble.chains for tree in chain.trees)


def seed_trees(folder):
    return [fit_tree(TrainingSet(seed_table(folder)), options).tree for options in OPTIONS]


def seed_ensembles(folder):
    (dataset,) = read_datasets([str(folder / "seed.arff")], check_message, labels=2)
    for options in OPTIONS:
        save_model(SavedModel(fit_ensemble(dataset.data, options, chains=2), (3, 4)), folder / "seed.ecc")
        yield (folder / "seed.ecc").read_bytes()


def texts(*contents):
    return lambda folder: [content.encode() for content in contents]


class Target(NamedTuple):
    file: str
    seeds: Callable
    mutate: Callable
    use: Callable


TARGETS = {
    "rules": Target("t.rules", fuzz_rules.binary_seeds, mutations.binary, fuzz_rules.use_rules),
    "rules_json": Target("t.json", fuzz_rules.json_seeds, mutations.document, fuzz_rules.use_rules),
    "replies": Target(
        "t.replies", lambda folder: fuzz_replies.SEEDS, mutations.text, fuzz_replies.use_replies
    ),
    "names": Target("t.names", texts(NAMES), mutations.text, use_cases),
    "data": Target(
        "t.data", texts(DATA, rows("fog", '"light rain"', "; ", ".|1\r\n")), mutations.text, use_cases
    ),
    "arff": Target("t.arff", texts(ARFF), mutations.text, use_cases),
    "csv": Target(
        "t.csv", texts(CSV, "Title\n" + CSV.replace(",", ";").replace(".", ",")), mutations.text, use_cases
    ),
    "xml": Target("seed.xml", texts(XML), mutations.text, use_labels),
    "tree": Target(
        "t.tree",
        lambda folder: [encode_trees([tree]) for tree in seed_trees(folder)],
        mutations.binary,
        use_tree,
    ),
    "json": Target(
        "t.json", lambda folder: map(encode_json, seed_trees(folder)), mutations.document, use_tree
    ),
    "ensemble": Target("t.ecc", seed_ensembles, mutations.ensemble, use_ensemble),
}


class Fuzzer:
    """One target, at work in an empty folder."""

    def __init__(self, name, folder):
        for file, content in COMPANIONS.items():
            (Path(folder) / file).write_text(content, encoding="utf-8")
        self.target = TARGETS[name]
        self.path = Path(folder) / self.target.file
        self.seeds = list(self.target.seeds(Path(folder)))

    def damaged(self, seed):
        """The input that this number stands for."""
        rng = random.Random(seed)
        content = rng.choice(self.seeds)
        for _ in range(rng.choice([1, 1, 1, 2, 3, 8])):
            content = self.target.mutate(content, rng)
        return content

    def accepts(self, content):
        """True for a result and False for a C45Error. Anything else, a stray warning too, is raised."""
        self.path.write_bytes(content)
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            warnings.simplefilter("ignore", C45Warning)
            return outcome(lambda: self.target.use(self.path) or True) is not None
