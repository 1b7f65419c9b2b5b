"""The core: predicting, walking, explaining, cross-validating, and loading what was saved."""

import json
import random
import shutil
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support.commands import SAMPLES

import c45py
from c45py.data.value_text import shortest
from c45py.learn.class_noise import with_class_noise
from c45py.learn.folds import deal_folds
from c45py.tree.files.tree_json import decode_json

pytestmark = pytest.mark.filterwarnings("error")
STORED = Path(__file__).parent / "stored"


@pytest.fixture(scope="module")
def golf():
    return c45py.fit(SAMPLES / "golf")


def test_every_public_name_exists():
    assert all(getattr(c45py, name) for name in c45py.__all__)
    assert not hasattr(c45py, "C50Classifier")


@pytest.mark.parametrize("outlook", [None, np.nan, pd.NA, "?", " ?", "", "snow"])
def test_an_unknown_or_unseen_value_goes_down_every_branch(golf, outlook):
    case = {"outlook": outlook, "humidity": 90, "windy": False}
    warnings.filterwarnings("ignore", ".*such as 'snow' of 'outlook'")
    # Overcast (4 cases) and rainy (5) say yes, and sunny (5) says no.
    assert golf.predict_proba(case)[0] == pytest.approx([9 / 14, 5 / 14])
    assert golf.predict(case) == ["yes"]


def test_text_in_a_continuous_column_is_an_error(golf):
    cases = {"outlook": ["sunny"] * 2, "humidity": [70, "damp"], "windy": [None] * 2}
    with pytest.raises(c45py.InputError, match="row 1: 'damp' is not a number, but 'humidity'"):
        golf.predict(cases)


def test_columns_are_matched_by_name_or_else_counted(golf):
    assert golf.predict({"windy": "TRUE", "day": 3, "humidity": 70, "outlook": "rainy"}) == ["no"]
    with pytest.warns(c45py.C45Warning, match="matched by position"):
        assert golf.predict([["rainy", 60, 70, "TRUE"]]) == ["no"]
        assert golf.predict_proba(np.empty((0, 4))).shape == (0, 2)
    with pytest.raises(c45py.InputError, match="no column 'humidity'; did you mean 'humid'"):
        golf.predict({"outlook": "sunny", "humid": 70, "windy": "TRUE"})
    with pytest.raises(c45py.InputError, match="3 columns, but the model has 4"):
        golf.predict([["rainy", 70, "TRUE"]])


def test_a_dataset_with_another_schema_is_matched_by_its_names():
    frame = pd.read_csv(SAMPLES / "contracts.csv")
    model = c45py.fit(frame, prune=False, min_cases=1)
    part = frame.iloc[::-7, ::-1]
    assert np.array_equal(model.predict_proba(c45py.read(part, target="rating")), model.predict_proba(part))
    assert np.array_equal(model.predict_proba(SAMPLES / "contracts.csv"), model.predict_proba(frame))


def test_walking(golf):
    assert [(node.depth, str(node.condition), node.attribute, node.cases) for node in golf.walk(1)] == [
        (0, "None", "outlook", 14),
        (1, "outlook = sunny", "humidity", 5),
        (1, "outlook = overcast", None, 4),
        (1, "outlook = rainy", "windy", 5),
    ]
    humid = golf.root.children[0].children[1]
    assert humid.condition == c45py.Condition("humidity", ">", 75)
    assert (humid.is_leaf, humid.prediction, humid.class_weights) == (True, "no", {"yes": 0, "no": 3})
    assert sorted(node.index for node in golf.walk()) == list(range(len(golf)))


def test_explaining_a_case_that_divides(golf):
    assert str(golf.explain(["sunny", 60, None, "TRUE"])) == (
        "outlook = sunny\n"
        "humidity <= 75  (unknown; 40.0% of the case)\n"
        "    -> yes  (2 of 2 training cases)\n"
        "humidity > 75  (unknown; 60.0% of the case)\n"
        "    -> no  (3 of 3 training cases)\n"
        "Prediction: no (60.0%)"
    )
    with pytest.raises(c45py.InputError, match="one case, not 14"):
        golf.explain(SAMPLES / "golf.data")


def test_importances_are_shares_of_the_information_gained(golf):
    # The leaves are pure, so the tests gain all 14 * 0.940 bits: each lower one 5 * 0.971.
    expected = {"outlook": 0.2624, "temperature": 0, "humidity": 0.3688, "windy": 0.3688}
    assert golf.importances == pytest.approx(expected, abs=1e-4)
    assert golf.importances["temperature"] == 0
    assert c45py.fit([[1], [2]], ["a", "a"]).importances == {"x0": 0}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"min_case": 3}, "Did you mean min_cases"),
        ({"target": "windy"}, "an argument of read"),
        ({"jobs": 0}, "jobs is 0"),
        ({"classes": [1]}, "a file holds its own classes"),
    ],
)
def test_a_wrong_argument_is_named(arguments, message):
    with pytest.raises(c45py.OptionError, match=message):
        c45py.fit(SAMPLES / "golf", **arguments)


def test_the_readers_messages_name_pythons_arguments(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("name,y\n" + "".join(f"n{at},{'ab'[at % 2]}\n" for at in range(20)))
    with pytest.warns(c45py.C45Warning, match="leave it out with ignore="):
        c45py.read(path)
    with pytest.raises(c45py.OptionError, match="target= names 'z'"):
        c45py.read(path, target="z")


def test_folds_are_stratified_and_seeded():
    classes = np.repeat([0, 1, 2], [52, 30, 3]).astype(np.int32)
    folds = deal_folds(classes, None, 5, seed=0)
    counts = np.array([np.bincount(folds[classes == label], minlength=5) for label in range(3)])
    assert np.ptp(counts, axis=1).max() == 1
    assert counts.sum(axis=0).tolist() == [17] * 5
    assert not np.array_equal(folds, deal_folds(classes, None, 5, seed=1))


def test_noise_changes_just_its_share_of_the_training_cases():
    classes = np.tile([0, 2, 3], 100).astype(np.int32)
    noisy = with_class_noise(classes, np.arange(200), 15, np.random.RandomState(0))
    assert (noisy[:200] != classes[:200]).sum() == 30
    assert np.array_equal(noisy[200:], classes[200:])
    assert set(noisy) == {0, 2, 3}


def test_cross_validation_equals_fitting_each_fold_alone():
    data = c45py.read(SAMPLES / "glass")
    values, classes = data._table.values, pd.Categorical(data.classes, data.schema.classes)
    options = {"all_cuts": True, "soft_thresholds": True}
    result = c45py.cross_validate(data, folds=4, seed=3, jobs=2, **options)
    fold_of = deal_folds(data._table.classes, None, 4, 3)
    for number, fold in enumerate(result.folds):
        held = fold_of == number
        model = c45py.fit(values[~held], classes[~held], **options)
        assert (fold.size, fold.errors) == (
            len(model),
            (model.predict(values[held]) != data.classes[held]).sum(),
        )
    assert result.error == pytest.approx(1 - result.confusion.trace() / 214)
    assert result.error_sd == pytest.approx(np.std([f.errors / f.cases for f in result.folds], ddof=1))


def test_noise_never_reaches_the_held_out_cases():
    cases = {"x": ["p", "q"] * 20, "y": ["a", "b"] * 20}
    assert c45py.cross_validate(cases, folds=4).confusion.tolist() == [[20, 0], [0, 20]]
    assert c45py.cross_validate(cases, folds=4, noise=100).confusion.tolist() == [[0, 20], [20, 0]]
    with pytest.raises(c45py.OptionError, match="41 folds need as many cases"):
        c45py.cross_validate(cases, folds=41)


@pytest.mark.parametrize("name", ["plays.json", "plays.tree"])
def test_stored_files_of_version_1_still_load(name, tmp_path):
    model = c45py.load(STORED / name)
    cases = {
        "outlook": ["sunny", "rainy", "overcast"],
        "humidity": [95, 70, None],
        "windy": ["yes", "no", None],
    }
    assert list(model.predict(cases)) == ["no", "yes", "yes"]
    model.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_bytes()) == json.loads(
        (STORED / "plays.json").read_bytes()
    )


def test_a_number_that_double_rounding_would_change_is_written_in_full():
    for bits in (0x15AE43FD, 0x3DCCCCCD):
        number = np.uint32(bits).view(np.float32)
        assert np.float32(shortest(float(number))) == number
    assert shortest(float(np.float32(0.1))) == 0.1


def damaged_documents(document, count):
    """Copies of a JSON document, each with one part replaced or removed."""
    draw = random.Random(0)
    wrong = [
        None,
        True,
        -1,
        0,
        1,
        2,
        7,
        2**15,
        2**70,
        10**400,
        0.5,
        1e39,
        float("nan"),
        "",
        "subset",
        [],
        [0],
        {},
        [[]],
    ]
    for _ in range(count):
        copy = part = json.loads(json.dumps(document))
        while isinstance(part, (dict, list)) and part and (part is copy or draw.random() < 0.9):
            holder, key = (
                part,
                draw.choice(
                    [*part, "nodes"]
                    if part is copy
                    else list(part)
                    if isinstance(part, dict)
                    else range(len(part))
                ),
            )
            part = holder[key]
        if draw.random() < 0.2:
            del holder[key]
        else:
            holder[key] = draw.choice(wrong)
        yield json.dumps(copy).encode()


def test_a_damaged_model_is_refused_or_usable():
    warnings.filterwarnings("ignore", ".*matched by position")
    refused = 0
    for content in damaged_documents(json.loads((STORED / "plays.json").read_bytes()), 1500):
        try:
            model = c45py.Model(decode_json(content, "m.json"))
        except c45py.InputError as error:
            assert error.path == "m.json"
            refused += 1
            continue
        case = [None] * len(model.schema.attributes)
        assert model.predict_proba([case]).sum() == pytest.approx(1)
        assert all(
            [str(model), str(model.explain(case)), model.to_dot(), model.to_rules(), model.importances]
        )
    assert 1000 < refused < 1500


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not JSON"),
        ((STORED / "plays.json").read_bytes()[:-40], "cut off"),
        (b"\x80\x04K\x01.", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"1" * 10_000, "not JSON|not a c45py tree"),
        ((STORED / "plays.schema.json").read_bytes(), "is the names of a model's attributes"),
        (b'{"format": "c45py tree", "version": 3}', "Upgrade c45py"),
    ],
    ids=range(7),
)
def test_a_foreign_file_is_refused(tmp_path, content, message):
    (tmp_path / "m.json").write_bytes(content)
    with pytest.raises(c45py.InputError, match=message):
        c45py.load(tmp_path / "m.json")


def test_a_tree_file_needs_its_own_schema_file(tmp_path):
    shutil.copy(STORED / "plays.schema.json", tmp_path)
    (tmp_path / "plays.tree").write_bytes((STORED / "plays.tree").read_bytes()[:-1] + b"\x01")
    with pytest.raises(c45py.InputError, match="was saved with another tree"):
        c45py.load(tmp_path / "plays.tree")
