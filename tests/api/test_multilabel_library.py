import io
import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from support.commands import run
from support.multilabel import SONGS, ecc45

import c45py
from c45py import C45Warning, ECCClassifier, InputError, OptionError


@pytest.fixture(scope="module")
def songs():
    return c45py.read_multilabel(SONGS)


@pytest.fixture(scope="module")
def ensemble(songs):
    return c45py.fit_ensemble(songs, chains=3, seed=2, credal=True)


def test_a_file_is_read_as_the_command_reads_it(songs):
    assert (len(songs), songs.label_names) == (400, ("energetic", "happy", "calm", "sad", "party"))
    assert np.array_equal(songs[[5, 2]].labels, songs.labels[[5, 2]])
    assert c45py.read_multilabel(SONGS, labels=2).label_names == ("sad", "party")
    assert c45py.read_multilabel(SONGS, labels="calm").label_names == ("calm",)
    with pytest.raises(OptionError, match="labels=") as refusal:
        c45py.read_multilabel(SONGS, labels=["nothing"])
    assert "--" not in str(refusal.value)


def test_the_library_the_estimator_and_the_command_grow_one_ensemble(songs, ensemble, tmp_path):
    ecc45("-f", SONGS, "--chains", 3, "--seed", 2, "-C", "--save", "command.ecc", cwd=tmp_path)
    ensemble.save(tmp_path / "library.ecc")
    assert (tmp_path / "library.ecc").read_bytes() == (tmp_path / "command.ecc").read_bytes()
    X, y = songs.to_pandas()
    expected = ECCClassifier(chains=3, random_state=2, credal=True).fit(X, y).predict_proba(X)
    for model in (c45py.load(tmp_path / "command.ecc"), pickle.loads(pickle.dumps(ensemble))):
        for cases in (songs, f"{SONGS}.arff", X[X.columns[::-1]], c45py.read_multilabel(SONGS, labels=4)):
            assert np.array_equal(model.predict_proba(cases), expected)


def test_the_command_reads_what_an_estimator_saved(songs, tmp_path):
    X, y = songs.to_pandas()
    estimator = ECCClassifier(chains=2, all_cuts=True).fit(X, y)
    usual = estimator.predict(X)
    estimator.set_params(threshold=0.2).ensemble_.save(tmp_path / "m.ecc")
    assert (tmp_path / "m.ecc").read_bytes().startswith(b"ecc45 model 2\n")
    table = pd.read_csv(io.StringIO(ecc45("--model", "m.ecc", "--predict", f"{SONGS}.arff", cwd=tmp_path)))
    assert np.array_equal(table[y.columns], estimator.predict(X)) and estimator.predict(X).sum() > usual.sum()
    assert np.array_equal(c45py.load(tmp_path / "m.ecc").predict(X), estimator.predict(X))


def test_a_threshold_applies_to_one_column_of_classes_too(songs):
    X, y = songs.to_pandas()
    estimator = ECCClassifier(chains=2, threshold=0.1).fit(X, y.sad.map({0: "no", 1: "yes"}))
    assert np.array_equal(estimator.predict(X) == "yes", estimator.predict_proba(X)[:, 1] >= 0.1)


def test_a_chains_trees_are_models_that_give_its_confidences(songs):
    chain = c45py.fit_ensemble(songs, chains=1, seed=5)
    X, _ = songs.to_pandas()
    expected = pd.DataFrame(chain.predict_proba(X), columns=chain.label_names)
    assert sorted(chain.trees()) == sorted(chain.label_names) and tuple(chain.trees()) != chain.label_names
    for label, tree in chain.trees().items():
        assert tree.predict_proba(X)[:, 1] == pytest.approx(expected[label])
        X[label] = np.where(expected[label] >= 0.5, "1", "0")


def test_the_measures_of_a_worked_example():
    labels = [[1, 0, 1, 0], [0, 1, 0, 0], [1, 1, 0, 0], [0, 0, 0, 0], [1, 1, 1, 0]]
    confidences = np.array([[9, 6, 4, 1], [2, 5, 5, 0], [3, 3, 1, 0], [1, 2, 3, 4], [8, 7, 2, 2]]) / 10
    found = c45py.multilabel_measures(labels, confidences)
    assert (len(found), found["hamming_loss"], found["average_precision"]) == (16, 0.3, pytest.approx(0.8125))
    assert c45py.multilabel_measures(labels, confidences, threshold=0)["recall"] == 0.8
    with pytest.warns(C45Warning, match="leave out 1 case"):
        assert c45py.multilabel_measures([*labels, [np.nan] * 4], [*confidences, [0] * 4]) == found


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda songs, _: c45py.fit_ensemble(songs, trials=3), OptionError, "no option 'trials'"),
        (lambda songs, _: c45py.fit_ensemble(songs, threshold=2), OptionError, "from 0 to 1"),
        (lambda songs, _: c45py.fit_ensemble(np.eye(3)), OptionError, "ECCClassifier"),
        (lambda songs, _: songs[3], OptionError, "a slice"),
        (lambda songs, _: songs[[400]], OptionError, "not rows"),
        (lambda _, ensemble: ensemble.trees(3), OptionError, "from 0 to 2"),
        (lambda *_: c45py.multilabel_measures([[0, 1]], [[0.5]]), InputError, "shape"),
        (lambda *_: c45py.multilabel_measures([[0, 1]], [[0.5, np.nan]]), InputError, "NaN"),
        (lambda *_: c45py.multilabel_measures([[0, 1]], "high"), InputError, "numbers"),
    ],
)
def test_wrong_arguments_are_explained(songs, ensemble, call, error, message):
    with pytest.raises(error, match=message):
        call(songs, ensemble)


def test_an_ensemble_that_could_not_be_loaded_again_is_not_saved(tmp_path):
    frame = pd.DataFrame({"a": [0, 1] * 5, "b": [0, 0, 1, 1, 1] * 2})
    with pytest.raises(OptionError, match="'a' names an attribute and a label"):
        ECCClassifier(chains=1).fit(frame, frame).ensemble_.save(tmp_path / "m.ecc")


def test_an_identifier_is_warned_of_under_plain_gain_in_an_ensemble(tmp_path):
    names = [f"p{at}" for at in range(30)]
    header = f"@relation 'd: -C -1'\n@attribute name {{{','.join(names)}}}\n@attribute on {{0,1}}\n@data\n"
    (tmp_path / "d.arff").write_text(header + "".join(f"{name},{at % 2}\n" for at, name in enumerate(names)))
    notes = run("ecc45", "-f", "d", "-g", "--method", "br,ecc", "--compare", cwd=tmp_path).stderr
    assert notes.count("'name' has 30 values in 30 cases") == 1 and "--ignore" in notes
    data = c45py.read_multilabel(tmp_path / "d")
    with pytest.warns(C45Warning, match="gain=True, an ensemble's trees"):
        c45py.fit_ensemble(data, gain=True)
    with pytest.warns(C45Warning) as caught:
        ECCClassifier(gain=True).fit(*data.to_pandas())
    assert any("an ensemble's trees" in str(warning.message) for warning in caught)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        c45py.fit_ensemble(data)
        c45py.fit_ensemble(data, gain=True, method="cc")
        c45py.fit_ensemble(data[[0, 1, 2] * 10], gain=True)
