import hashlib
import json
import os
import pickle
import random
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from support.multilabel import SONGS

from c45py.engine.layout import NODE, SUBSET
from c45py.errors import InputError
from c45py.learn.options import Options
from c45py.multilabel.ensemble import fit_ensemble
from c45py.multilabel.files import model_file
from c45py.multilabel.files.load import read_datasets
from c45py.multilabel.files.model_file import SavedModel, load_model, save_model

# Made by: ecc45 -f samples/songs --chains 2 -s -m 10 --save tests/multilabel/files/songs-format-1.ecc
STORED = Path(__file__).with_name("songs-format-1.ecc")
# Made by: ecc45 -f samples/songs --method cc -m 30 --all-cuts --threshold 0.25 --save ...
STORED_2 = STORED.with_name("songs-format-2.ecc")
FUZZ_ROUNDS = int(os.environ.get("C45PY_FUZZ_ROUNDS", 400))
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2**31,
    10**30,
    0.5,
    float("nan"),
    "",
    "ecc",
    "\ud800",
    [],
    {},
    [[]],
    [-1],
    [10**12],
]


@pytest.fixture(scope="module")
def songs():
    return read_datasets([str(SONGS)], pytest.fail)[0]


def stored_parts():
    _, header, body = STORED.read_bytes()[:-32].split(b"\n", 2)
    return json.loads(header), bytearray(body)


def forge(folder, header, body):
    """A file with a right checksum, as someone who meant harm would make it."""
    text = header if isinstance(header, bytes) else json.dumps(header).encode()
    content = b"ecc45 model 1\n" + text + b"\n" + body
    (folder / "forged").write_bytes(content + hashlib.sha256(content).digest())
    return folder / "forged"


@pytest.mark.parametrize("method", ["ecc", "cc", "br"])
def test_a_model_comes_back_as_it_was(songs, tmp_path, method):
    ensemble = fit_ensemble(songs.data, Options(credal=True, credal_s=2, subsets=True), method=method, seed=4)
    save_model(SavedModel(ensemble, songs.label_columns), tmp_path / "model")
    loaded, columns = load_model(tmp_path / "model")
    values = songs.data.values.copy()
    values[::3, ::2] = np.nan
    assert np.array_equal(loaded.confidences(values), ensemble.confidences(values))
    assert vars(loaded) | {"chains": columns} == vars(ensemble) | {"chains": (7, 8, 9, 10, 11)}


def test_format_1_still_loads_and_is_still_what_is_written(songs, tmp_path):
    model = load_model(STORED)
    fresh = fit_ensemble(songs.data, Options(subsets=True, min_cases=10), chains=2)
    assert any(SUBSET in tree.nodes["kind"] for chain in model.ensemble.chains for tree in chain.trees)
    assert np.array_equal(model.ensemble.confidences(songs.data.values), fresh.confidences(songs.data.values))
    save_model(model, tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == STORED.read_bytes()


def test_format_2_holds_the_threshold_and_all_cuts(songs, tmp_path):
    fresh = fit_ensemble(songs.data, Options(all_cuts=True, min_cases=30), method="cc", threshold=0.25)
    loaded = load_model(STORED_2).ensemble
    assert (loaded.threshold, loaded.options) == (0.25, fresh.options)
    save_model(SavedModel(fresh, songs.label_columns), tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == STORED_2.read_bytes()


def test_a_wide_model_describes_like_columns_once(tmp_path, monkeypatch):
    monkeypatch.setattr(model_file, "_WIDEST_IN_FORMAT_1", 11)
    model = load_model(STORED)
    save_model(model, tmp_path / "wide")
    first_line, header, body = (tmp_path / "wide").read_bytes()[:-32].split(b"\n", 2)
    header = json.loads(header)
    labels = header["schema"]["attributes"][-1]
    assert (first_line, labels["followed_by"]) == (b"ecc45 model 2", ["happy", "calm", "sad", "party"])
    assert load_model(tmp_path / "wide").ensemble.attributes == model.ensemble.attributes
    for names, message in (("happy", "wrong type"), ([1], "wrong type"), (["sad"] * 4, "one name")):
        labels["followed_by"] = names
        with pytest.raises(InputError, match=message):
            load_model(forge(tmp_path, header, body))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not an ecc45 model"),
        (pickle.dumps({"chains": []}), "not an ecc45 model"),
        (b"ecc45 model 4\n{}\n", "format 4"),
        (b"ecc45 model 1\n", "cut short"),
    ],
)
def test_other_files_are_named_for_what_they_are(tmp_path, content, message):
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_model(tmp_path / "other")


def test_any_cut_or_changed_byte_is_noticed(tmp_path):
    content = STORED.read_bytes()
    for at in range(0, len(content), 97):
        for damaged in (content[:at], content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]):
            (tmp_path / "damaged").write_bytes(damaged)
            with pytest.raises(InputError):
                load_model(tmp_path / "damaged")


def test_huge_claims_and_huge_files_take_no_memory(tmp_path):
    header, body = stored_parts()
    header["chains"][0]["nodes"][0] = 2**40
    with open(tmp_path / "huge", "wb") as stream:
        stream.write(b"ecc45 model 1\n")
        stream.truncate(2**31 + 1)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="shorter than its header says"):
            load_model(forge(tmp_path, header, body))
        with pytest.raises(InputError, match="at most 2,147,483,648"):
            load_model(tmp_path / "huge")
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("header", [b"[" * 100_000, b"9" * 100_000, b"\xff", b"[]", b"{}"], ids=range(5))
def test_a_header_that_is_not_ours(tmp_path, header):
    with pytest.raises(InputError, match="damaged"):
        load_model(forge(tmp_path, header, b""))


def test_a_tree_cannot_loop_or_look_ahead(tmp_path):
    for field, value, message in (("first_branch", 0, "damaged"), ("attribute", 10**6, "damaged")):
        header, body = stored_parts()
        np.frombuffer(body, NODE, 1)[field] = value
        with pytest.raises(InputError, match=message):
            load_model(forge(tmp_path, header, body))
    header, body = stored_parts()
    header["chains"][0]["order"].reverse()
    with pytest.raises(InputError, match="not yet predicted"):
        load_model(forge(tmp_path, header, body))


def places(value):
    """Every (container, key) in a JSON value."""
    keys = range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    return [place for key in keys for place in [(value, key), *places(value[key])]]


@pytest.mark.filterwarnings("error")
def test_a_forged_model_works_or_is_refused(songs, tmp_path):
    chance = random.Random(0)
    values = songs.data.values[:20].copy()
    values[::2] = np.nan
    outcomes = set()
    for _ in range(FUZZ_ROUNDS):
        header, body = stored_parts()
        if chance.random() < 0.5:
            container, key = chance.choice(places(header))
            container[key] = chance.choice(ODD_VALUES)
        else:
            words = np.frombuffer(body, "<u4", len(body) // 4)
            for _ in range(chance.randint(1, 3)):
                odd = [
                    0,
                    1,
                    2,
                    3,
                    2**31 - 1,
                    2**32 - 1,
                    0x7F7FFFFF,
                    0xFF7FFFFF,
                    0x7F800000,
                    chance.getrandbits(32),
                ]
                words[chance.randrange(len(words))] = chance.choice(odd)
        try:
            ensemble = load_model(forge(tmp_path, header, body)).ensemble
        except InputError:
            outcomes.add("refused")
        else:
            confidences = ensemble.confidences(values)
            assert ((confidences >= 0) & (confidences <= 1)).all()
            outcomes.add("worked")
    assert outcomes == {"refused", "worked"}
