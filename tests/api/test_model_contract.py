"""What every kind of model must do. A new kind, or a new format, is held to it without a new test."""

import pickle
import shutil
import warnings
from functools import cache

import numpy as np
import pytest
from support.commands import SAMPLES

import c45py
from c45py import formats
from c45py.api.base_model import fitted_of
from c45py.export.writing import Export
from c45py.file_kinds import family_of, kind_of_file

CASES = SAMPLES / "contracts.csv"
OPTIONS = {
    "tree": (c45py.fit, {}),
    "soft tree": (c45py.fit, {"soft_thresholds": True}),
    "tree with costs": (c45py.fit, {"costs": {"bad": 3}}),
    "small tree": (c45py.fit, {"max_leaves": 4}),
    "rules": (c45py.fit_rules, {}),
    "composite rules": (c45py.fit_rules, {"trials": 3}),
    "rules with costs": (c45py.fit_rules, {"costs": {"bad": 3}}),
}
ONE_LABEL = pytest.mark.parametrize("name", OPTIONS)
EVERY_KIND = pytest.mark.parametrize("name", [*OPTIONS, "ensemble"])


@cache
def model_and_cases(name):
    if name == "ensemble":
        songs = c45py.read_multilabel(SAMPLES / "songs")
        return c45py.fit_ensemble(songs, chains=2), songs
    fit, options = OPTIONS[name]
    data = c45py.read(CASES)
    return fit(data, **options), data


@EVERY_KIND
def test_it_predicts_alike_once_saved_or_pickled(name, tmp_path):
    model, cases = model_and_cases(name)
    expected = model.predict(cases).tolist()
    assert len(expected) == len(cases)
    model.save(tmp_path / "model.json")
    for copy in (c45py.load(tmp_path / "model.json"), pickle.loads(pickle.dumps(model))):
        assert (type(copy), len(copy), repr(copy)) == (type(model), len(model), repr(model))
        assert copy.predict(cases).tolist() == expected


@EVERY_KIND
@pytest.mark.parametrize("earlier", ["tree", "rules", "ensemble"])
def test_it_replaces_only_a_model_of_its_own_kind(name, earlier, tmp_path):
    model, other, path = model_and_cases(name)[0], model_and_cases(earlier)[0], tmp_path / "model.json"
    other.save(path)
    content = path.read_bytes()
    if type(model) is type(other):
        c45py.load(path)
        model.save(path)
        assert repr(c45py.load(path)) == repr(model)
    else:
        with pytest.raises(c45py.OptionError, match="another kind"):
            model.save(path)
        assert path.read_bytes() == content


@EVERY_KIND
def test_it_replaces_no_file_that_was_read_under_any_name(name, tmp_path):
    path = shutil.copy(CASES, tmp_path / "cases.txt")
    (tmp_path / "link.json").symlink_to(path)
    c45py.read(path)
    for destination in (path, tmp_path / "link.json"):
        with pytest.raises(c45py.OptionError, match="one of the files to be read"):
            model_and_cases(name)[0].save(destination)
    assert path.read_bytes() == CASES.read_bytes()


@ONE_LABEL
def test_its_evaluation_is_that_of_its_predictions(name):
    model, cases = model_and_cases(name)
    evaluation = model.evaluate(CASES)
    assert evaluation.errors == (model.predict(cases) != cases.classes).sum()
    assert sum(evaluation.importances.values()) == pytest.approx(1)
    assert (evaluation.roc_area is not None) == hasattr(model, "predict_proba")


@ONE_LABEL
def test_only_the_attributes_that_it_tests_matter(name):
    model, cases = model_and_cases(name)
    fitted, values = fitted_of(model), cases._table.values
    untested = sorted(set(range(values.shape[1])) - set(fitted.tested_attributes))
    assert untested
    blanked = values.copy()
    blanked[:, untested] = np.nan
    assert fitted.predict(blanked).tolist() == fitted.predict(values).tolist()
    assert not fitted.predict_with_importances(values)[1][untested].any()


@ONE_LABEL
def test_it_cross_validates(name):
    fit, options = OPTIONS[name]
    data = c45py.read(CASES)
    result = c45py.cross_validate(data, folds=3, rules=fit is c45py.fit_rules, **options)
    assert result.kind == fitted_of(model_and_cases(name)[0]).kind
    assert result.confusion.sum() == len(data) == len(result.predictions()["fold"])


@ONE_LABEL
@pytest.mark.parametrize("file_format", formats.FORMATS, ids=lambda each: each.suffixes[0])
def test_each_of_its_formats_is_written_recognized_and_written_again(name, file_format, tmp_path):
    model, cases = model_and_cases(name)
    kind, path = fitted_of(model).kind, tmp_path / f"model{file_format.suffixes[0]}"
    if kind not in file_format.writers:
        with pytest.raises(c45py.OptionError, match="names no format"):
            model.export(path)
        return
    if file_format.check and (name != "tree" or not shutil.which("dot")):
        pytest.skip("pictures need Graphviz, and one tree's are enough")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", c45py.C45Warning)
        model.export(path, cases=cases)
        model.export(path, cases=cases)
    assert kind_of_file(path).family == family_of(file_format, kind)
    assert path.read_bytes().startswith(file_format.writers[kind].opening.encode())


def test_a_writer_takes_only_what_an_export_has():
    taken = {name for each in formats.FORMATS for writer in each.writers.values() for name in writer.takes}
    assert taken <= set(Export._fields)
