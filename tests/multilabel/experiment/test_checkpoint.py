import hashlib
import shutil
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support.commands import command_line, run
from support.multilabel import SONGS, as_dataset, blurred_data, ecc45, evaluate, findings

from c45py.data.sparse import as_sparse
from c45py.errors import InputError, OptionError, OutputError
from c45py.learn.options import Options
from c45py.multilabel.experiment import run as running
from c45py.multilabel.experiment.checkpoint import MANIFEST, Checkpoint
from c45py.multilabel.experiment.design import Design

DATA = blurred_data(30)
DESIGN = Design((Options(credal=True),), chains=2, folds=2, noise=(10,))
# Written by `resume(folder)`.
STORED = Path(__file__).with_name("stored") / "checkpoint-format-1"


def resume(folder, data=DATA, design=DESIGN):
    """What the experiment finds, and its warnings."""
    notices, datasets = [], [as_dataset(data)]
    results = evaluate(datasets, design, checkpoint=Checkpoint(str(folder), datasets, design, notices.append))
    return findings(results), [str(notice) for notice in notices if notice.level == "warning"]


@pytest.fixture(scope="module")
def expected():
    return findings(evaluate([as_dataset(DATA)], DESIGN))


def test_a_killed_run_goes_on_to_the_same_figures(tmp_path):
    arguments = ["-f", str(SONGS), "--compare", "--noise", "0,5", "--repeats", "3", "--format", "json", "-v"]
    arguments += ["--chains", "4"]
    command = [*command_line("ecc45"), *arguments, "--checkpoint", "work", "--jobs", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not list(tmp_path.glob("work/*.trial")):
            time.sleep(0.001)
        process.kill()
    kept = len(list(tmp_path.glob("work/*.trial")))
    resumed = run("ecc45", *arguments, "--checkpoint", "work", cwd=tmp_path)
    assert f"work holds {kept} of the experiment's 60 trials" in resumed.stderr
    assert resumed.stdout == ecc45(*arguments, cwd=tmp_path)


def test_format_1_is_read_without_growing_a_tree(tmp_path, monkeypatch, expected):
    monkeypatch.setattr(running, "run_task", None)
    assert resume(shutil.copytree(STORED, tmp_path / "copy")) == (expected, [])


def resealed(path, content):
    return content + hashlib.sha256(path.name.encode() + content).digest()


@pytest.mark.parametrize(
    "damage",
    [
        lambda path, other: b"",
        lambda path, other: path.read_bytes()[:-50],
        lambda path, other: path.read_bytes().replace(b"false", b"true ", 1),
        lambda path, other: other.read_bytes(),
        lambda path, other: resealed(path, b"[]\n"),
        lambda path, other: resealed(path, path.read_bytes()[:-40]),
        lambda path, other: resealed(path, path.read_bytes()[:-40] + np.float64("nan").tobytes()),
        lambda path, other: resealed(path, path.read_bytes()[:-32].replace(b'"order": [', b'"order": [9, ')),
    ],
)
def test_a_damaged_trial_is_done_again(tmp_path, expected, damage):
    resume(tmp_path)
    path, other = sorted(tmp_path.glob("*.trial"))
    path.write_bytes(damage(path, other))
    found, (warning,) = resume(tmp_path)
    assert found == expected and path.name in warning
    assert resume(tmp_path) == (expected, [])


def test_a_damaged_manifest_is_made_again_for_the_same_experiment_only(tmp_path, expected):
    resume(tmp_path)
    (tmp_path / MANIFEST).write_text("{")
    with pytest.raises(OptionError, match="another experiment"):
        resume(tmp_path, design=replace(DESIGN, seed=1))
    assert resume(tmp_path) == (expected, [])


@pytest.mark.parametrize(
    "change",
    [
        {"methods": ("br",)},
        {"chains": 3},
        {"folds": 3},
        {"stratify": True},
        {"noise": (5,)},
        {"noise_kind": "shared"},
        {"seed": 1},
        {"repeats": 2},
        {"threshold": 0.3},
    ],
)
def test_other_settings_are_refused_by_name(tmp_path, change):
    resume(tmp_path)
    with pytest.raises(OptionError, match=f"other settings: {next(iter(change))}"):
        resume(tmp_path, design=replace(DESIGN, **change))


def test_other_learners_are_refused_by_the_option_that_differs(tmp_path):
    resume(tmp_path)
    (learner,) = DESIGN.learners
    for learners, option in (((replace(learner, gain=True),), "gain"), ((learner, Options()), "compare")):
        with pytest.raises(OptionError, match=f"another choice of {option}"):
            resume(tmp_path, design=replace(DESIGN, learners=learners))


@pytest.mark.parametrize("form", [np.array, as_sparse])
@pytest.mark.parametrize("part", ["values", "labels", "weights"])
def test_other_data_is_refused(tmp_path, part, form):
    data = replace(blurred_data(30), weights=np.ones(30, np.float32))
    Checkpoint(str(tmp_path), [as_dataset(replace(data, values=form(data.values)))], DESIGN, print)
    getattr(data, part).flat[7] = 1 - getattr(data, part).flat[7]
    with pytest.raises(OptionError, match="other data"):
        resume(tmp_path, replace(data, values=form(data.values)))


def test_another_format_is_refused(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "copy")
    (folder / MANIFEST).write_text('{"format": "ecc45 checkpoint", "version": 2}')
    with pytest.raises(InputError, match="not in version 1"):
        resume(folder)
    with pytest.raises(OutputError, match="cannot be used as a checkpoint"):
        resume(folder / MANIFEST)
