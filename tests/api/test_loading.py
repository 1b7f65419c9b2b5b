"""`c45py.load` opens, or truthfully names, every file that c45py writes."""

import pickle
import shutil

import pytest
from support.commands import SAMPLES, run

import c45py

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")


def exports(stem, suffixes):
    return [word for suffix in suffixes.split() for word in ("--export", f"{stem}.{suffix}")]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = shutil.copytree(SAMPLES, tmp_path_factory.mktemp("written") / "samples")
    pictures = "svg png pdf" if shutil.which("dot") else ""
    experiment = ("-f", "songs", "--method", "br", "--folds", "2")
    runs = {
        "report.txt": ("c45", "-f", "golf", *exports("tree", f"json py sql txt rules dot {pictures}")),
        "rules-report.txt": ("c45rules", "-f", "golf", *exports("rules", "json py sql txt")),
        "table-report.txt": ("c45", "-f", "contracts.csv"),
        "table-rules-report.txt": ("c45rules", "-f", "contracts.csv"),
        "predictions.csv": ("c45", "-f", "contracts.csv", "--predict", "offers.csv"),
        "folds.txt": ("c45xval", "vote", "2"),
        "trials.txt": ("c45xval", "vote", "2", "-t2", "+trials"),
        "saved.txt": ("ecc45", "-f", "songs", "--chains", "2", "--save", "songs.ecc"),
        "chains.txt": ("ecc45", *experiment),
        "chains.tex": ("ecc45", *experiment, "--format", "latex"),
        "results.json": ("ecc45", *experiment, "--format", "json", "--checkpoint", "kept"),
    }
    for output, words in runs.items():
        done = run(*words, cwd=folder)
        assert done.returncode == 0, done.stderr
        (folder / output).write_text(done.stdout, encoding="utf-8", newline="")
    (folder / "model.pickle").write_bytes(pickle.dumps(c45py.load(folder / "golf.tree")))
    return folder


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((name, "Model") for name in ("golf.tree", "golf.unpruned", "contracts.tree", "tree.json")),
        *((name, "RuleSet") for name in ("golf.rules", "contracts.rules", "rules.json")),
        ("songs.ecc", "Ensemble"),
    ],
)
def test_every_model_opens(written, name, kind):
    assert type(c45py.load(written / name)) is getattr(c45py, kind)


@pytest.mark.parametrize(
    ("pattern", "named"),
    [
        ("tree.py", "a decision tree, exported as Python"),
        ("tree.sql", "a decision tree, exported as SQL"),
        ("tree.txt", "a tree's leaves"),
        ("tree.rules", "a tree's leaves"),
        ("tree.dot", "a picture's source"),
        pytest.param("tree.svg", "an SVG picture", marks=needs_graphviz),
        pytest.param("tree.png", "a PNG picture", marks=needs_graphviz),
        pytest.param("tree.pdf", "a PDF document", marks=needs_graphviz),
        ("rules.py", "a rule set, exported as Python"),
        ("rules.sql", "a rule set, exported as SQL"),
        ("rules.txt", "a rule set, exported as text"),
        ("contracts*.schema.json", "the names of a model's attributes"),
        ("golf.[nd]a*", "a file of cases"),
        ("predictions.csv", "a file of cases or predictions"),
        ("vote.[tr]o*", "a printed report"),
        ("chains.t*", "a printed report"),
        ("vote.[tr]res*", "the summary of a cross-validation"),
        ("results.json", "the results of an ecc45 experiment"),
        ("kept/*", "part of an ecc45 checkpoint"),
        ("model.pickle", "a pickle"),
    ],
)
def test_every_other_file_is_named(written, pattern, named):
    paths = list(written.glob(pattern))
    assert paths
    for path in paths:
        with pytest.raises(c45py.InputError, match=f": is {named}"):
            c45py.load(path)


@pytest.mark.parametrize("command", ["c45", "c45rules", "ecc45"])
def test_a_command_given_another_model_names_the_right_command(written, command):
    models = {"c45": "tree.json", "c45rules": "golf.rules", "ecc45": "songs.ecc"}
    for right in models.keys() - {command}:
        done = run(command, "--model", models[right], cwd=written)
        assert done.returncode == 1
        assert f"`{right} --model`" in done.stderr
