"""The rules file, its JSON and pickles. Never make the stored files again: add new ones beside them."""

import json
import pickle
import shutil
import struct
from dataclasses import replace
from pathlib import Path

import pytest
from support.commands import SAMPLES

import c45py
from c45py.data.files.source import find_source
from c45py.errors import InputError, OutputError
from c45py.rules.files.rules_file import decode_rules, encode_rules
from c45py.rules.files.rules_json import decode_json, encode_json
from c45py.rules.files.saved import save_rules
from c45py.rules.rule_list import MAX_RULES

STORED = Path(__file__).parent / "stored"
BINARY, JSON = (STORED / "plays.rules").read_bytes(), (STORED / "plays-1.json").read_bytes()
RULES = decode_json(JSON, "plays-1.json")
CASES = [
    {"sky": "sun", "heat": 28, "windy": "yes", "court": None},
    {"sky": "sun", "heat": 28.01, "windy": "no", "court": "clay"},
    {"sky": "fog", "heat": None, "windy": "no", "court": "béton"},
    {"sky": None, "heat": 10, "windy": "no", "court": "béton"},
]


@pytest.fixture
def plays(tmp_path):
    """Fresh copies, since a checkout leaves the names file and the rules of any age."""
    for name in ("plays.names", "plays.rules", "plays-1.json"):
        shutil.copyfile(STORED / name, tmp_path / name)
    return tmp_path


@pytest.mark.parametrize("name", ["plays.rules", "plays-1.json", "rule-set-1.pickle"])
def test_stored_rules_still_load(plays, name):
    rules = pickle.loads((STORED / name).read_bytes()) if "pickle" in name else c45py.load(plays / name)
    assert f"{rules}\n" == (STORED / "plays.txt").read_text(encoding="utf-8")
    assert rules.predict(CASES).tolist() == ["play", "stay", "play", "stay"]


def test_stored_rules_of_a_table_still_load_by_their_schema_file():
    rules = c45py.load(STORED / "contracts.rules")
    assert (rules.schema.target, rules.schema.classes) == ("rating", ("bad", "good"))
    assert rules.predict(SAMPLES / "offers.csv").tolist() == ["good", "bad", "good"]


def test_a_stored_estimator_still_predicts():
    fitted = pickle.loads((STORED / "rules-classifier-1.pickle").read_bytes())
    assert fitted.get_params()["subsets"] is True
    assert fitted.predict(CASES).tolist() == ["play", "stay", "play", "stay"]


def test_both_formats_are_written_as_they_were():
    assert decode_rules(BINARY, RULES.schema, "plays.rules") == RULES
    assert (encode_rules(RULES), encode_json(RULES)) == (BINARY, JSON)


def test_every_cut_off_or_lengthened_file_is_refused():
    for content in [*(BINARY[:end] for end in range(len(BINARY))), BINARY + b"\0", BINARY * 2]:
        with pytest.raises(InputError, match="is damaged, or is not a rule list"):
            decode_rules(content, RULES.schema, "plays.rules")


@pytest.mark.parametrize(
    ("at", "layout", "value", "cause"),
    [
        (0, "<h", -1, "damaged"),
        (2, "<h", 2, "no such default class"),
        (6, "<h", 1, "does not fit its attribute"),
        (8, "<h", 4, "no such attribute"),
        (12, "<f", float("nan"), "does not fit its attribute"),
        (16, "<h", 3, "does not fit its attribute"),
        (28, "<B", 0b11110, "holds a value that it cannot"),
        (32, "<h", 2, "no such class"),
        (34, "<f", 1.5, "not from 0 to 1"),
    ],
)
def test_a_wrong_field_is_refused(at, layout, value, cause):
    content = bytearray(BINARY)
    struct.pack_into(layout, content, at, value)
    with pytest.raises(InputError, match=cause):
        decode_rules(bytes(content), RULES.schema, "plays.rules")


@pytest.mark.parametrize(
    "damage",
    [
        lambda document: document.update(version=3),
        lambda document: document.update(default=True),
        lambda document: document.update(rules={}),
        lambda document: document["rules"][0].update(conditions=[]),
        lambda document: document["rules"][0].update(error=10**400),
        lambda document: document["rules"][0]["conditions"][0].update(threshold=1e39),
        lambda document: document["rules"][0]["conditions"][0].update(attribute=-1),
        lambda document: document["rules"][0]["conditions"][1].update(groups=[0, 0, 1]),
        lambda document: document["rules"][0]["conditions"][1].update(groups=[0, 0, 1, 10**6]),
        lambda document: document["rules"][1]["conditions"][0].update(branch=2),
    ],
)
def test_damaged_json_is_refused(damage):
    damage(document := json.loads(JSON))
    with pytest.raises(InputError, match="^x.json: "):
        decode_json(json.dumps(document).encode(), "x.json")


def test_rules_for_other_names_are_refused(plays):
    names = (plays / "plays.names").read_text(encoding="utf-8")
    (plays / "plays.names").write_text(names.replace("no, yes", "continuous"), encoding="utf-8")
    with pytest.raises(InputError, match="not a rule list for these attributes"):
        c45py.load(plays / "plays.rules")


def test_the_file_holds_32767_rules_and_no_more(plays):
    full = replace(RULES, rules=RULES.rules[3:4] * MAX_RULES)
    save_rules(find_source(plays / "plays"), str(plays / "plays"), full)
    content = (plays / "plays.rules").read_bytes()
    assert struct.unpack_from("<h", content) == (32_767,)
    with pytest.raises(OutputError, match="cannot hold 32,768 rules"):
        save_rules(
            find_source(plays / "plays"),
            str(plays / "plays"),
            replace(full, rules=(*full.rules, RULES.rules[0])),
        )
    assert (plays / "plays.rules").read_bytes() == content
