"""What release 0.2.0 stored must open, and what it offered must still be there.

That release wrote every file in the folder 0.2.0, from the made-up members.csv. Never make them again.
It read the columns of dates and of prices as labels, and so must its models.
"""

import dataclasses
import importlib
import inspect
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import c45py

STORED = Path(__file__).with_name("0.2.0")
PREDICTIONS = json.loads((STORED / "predictions.json").read_text())
SURFACE = json.loads((STORED / "surface.json").read_text())
CASES = pd.read_csv(STORED / "members.csv").iloc[::3, :-1]

pytestmark = pytest.mark.filterwarnings("ignore:.*is newer than")


@pytest.mark.parametrize("name", PREDICTIONS)
def test_a_stored_model_predicts_as_it_did(name):
    path = STORED / name
    model = pickle.loads(path.read_bytes()) if path.suffix == ".pickle" else c45py.load(path)
    for stored in (model, pickle.loads(pickle.dumps(model))):
        for method, expected in PREDICTIONS[name].items():
            assert np.asarray(getattr(stored, method)(CASES)).tolist() == expected


def parameters_of(function):
    return {
        each.name: [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    }


@pytest.mark.parametrize("name", [name for name in SURFACE if not name.startswith("command ")])
def test_a_public_name_keeps_its_parameters_and_their_defaults(name):
    owner, _, member = name.partition(".")
    found = getattr(c45py, owner)
    if dataclasses.is_dataclass(found) and member in {field.name for field in dataclasses.fields(found)}:
        return
    found = getattr(found, member) if member else found
    released = [each for each in SURFACE[name] or () if each[1] != "VAR_KEYWORD"]
    if released:
        now = parameters_of(found)
        assert [now.get(each[0]) for each in released] == released
        by_position = [each[0] for each in released if each[1] == "POSITIONAL_OR_KEYWORD"]
        assert list(now)[: len(by_position)] == by_position


@pytest.mark.parametrize("command", ["c45", "c45rules", "c45xval", "ecc45"])
def test_a_command_keeps_its_flags(command):
    options = importlib.import_module(f"c45py.cli.{command}.options").COMMAND.options
    assert set(SURFACE[f"command {command}"]) <= {flag for option in options for flag in option.spellings}
