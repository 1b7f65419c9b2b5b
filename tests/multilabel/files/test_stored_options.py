"""A new option of the learner reaches the commands, files and reports through its declaration alone."""

import json
import shutil
from pathlib import Path

import pytest
from support.commands import SAMPLES, run

import c45py
from c45py.errors import InputError

SEED = "    seed: int = declare("
NEW_OPTION = '    patience: int = declare(3, "Wait.", POSITIVE_COUNT, echo="Waits {value}", in_chains=True)\n'
ONE_CHAIN = ("-f", SAMPLES / "songs", "--method", "cc")


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """A folder whose copy of the package has one more option. Python imports from its folder first."""
    folder = tmp_path_factory.mktemp("later")
    declared = shutil.copytree(Path(c45py.__file__).parent, folder / "c45py") / "learn" / "options.py"
    declared.write_text(declared.read_text(encoding="utf-8").replace(SEED, NEW_OPTION + SEED), "utf-8")
    return folder


def test_c45_takes_it_and_echoes_it(later):
    assert "Waits 7" in run("c45", "-f", SAMPLES / "golf", "--no-save", "--patience", 7, cwd=later).stdout


def test_an_experiment_records_it(later):
    results = json.loads(run("ecc45", *ONE_CHAIN, "--patience", 7, "--format", "json", cwd=later).stdout)
    assert results["results"][0]["settings"]["patience"] == 7


def test_a_saved_ensemble_keeps_it(later):
    run("ecc45", *ONE_CHAIN, "--patience", 7, "--save", "patient.ecc", cwd=later)
    assert "patience 7" in run("ecc45", "--model", "patient.ecc", cwd=later).stdout
    with pytest.raises(InputError, match="has the option 'patience'.*\n?.*Upgrade c45py"):
        c45py.load(later / "patient.ecc")


def test_an_ensemble_that_does_not_use_it_is_saved_as_before(later, tmp_path):
    for folder in (later, tmp_path):
        run("ecc45", *ONE_CHAIN, "--save", "plain.ecc", cwd=folder)
    assert (later / "plain.ecc").read_bytes() == (tmp_path / "plain.ecc").read_bytes()
