"""Every export predicts what the tree does, and keeps users' names as text."""

import json
import pickle
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from rule_reader import Rules
from support.commands import SAMPLES
from support.library_cases import AWKWARD, OPTIONS, SEEDS, awkward_task, run_module, staircase

import c45py
from c45py.tree.files.tree_file import decode_trees, encode_trees
from c45py.tree.files.tree_json import decode_json, encode_json
from c45py.wording import printable

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
pytestmark = pytest.mark.filterwarnings("ignore:many values of", "ignore:.*seen in training")
seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def fitted(seed, options):
    training, classes, new = awkward_task(seed)
    return c45py.fit(training, classes, jobs=1, **options), new


def drawn_texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@seeded
@given(SEEDS, OPTIONS)
def test_exported_python_predicts_as_the_tree(seed, options):
    model, cases = fitted(seed, options)
    module = run_module(model.to_python())
    assert [module["predict"](case) for case in cases] == list(model.predict(cases))
    chances = [list(module["predict_proba"](case).values()) for case in cases]
    np.testing.assert_allclose(chances, model.predict_proba(cases), rtol=1e-14)


@seeded
@given(SEEDS, OPTIONS)
def test_rules_predict_as_the_tree(seed, options):
    model, cases = fitted(seed, options)
    rules = Rules(model.to_rules())
    assert [rules.predict(case) for case in cases[::2]] == list(model.predict(cases[::2]))


@seeded
@given(SEEDS, OPTIONS)
def test_json_tree_file_and_pickle_load_back(seed, options):
    model, cases = fitted(seed, options)
    stored = encode_trees([model._tree])
    for loaded in (
        c45py.Model(decode_json(encode_json(model._tree), "m.json")),
        c45py.Model(*decode_trees(stored, model.schema, "m.tree")),
        pickle.loads(pickle.dumps(model)),
    ):
        assert loaded.schema == model.schema
        assert encode_trees([loaded._tree]) == stored
        assert np.array_equal(loaded.predict_proba(cases), model.predict_proba(cases))


@seeded
@given(SEEDS, OPTIONS)
def test_an_explanation_adds_up_to_the_prediction(seed, options):
    model, cases = fitted(seed, options)
    for case in cases[::6]:
        explanation = model.explain(case)
        assert explanation.prediction == model.predict(case)[0]
        sums = dict.fromkeys(model.schema.classes, 0.0)
        for step in (step for step in explanation.steps if step.node.is_leaf):
            for name, weight in step.node.class_weights.items():
                share = weight / step.node.cases if step.node.cases else name == step.node.prediction
                sums[name] += step.weight * share
        total = sum(sums.values())
        assert {name: part / total for name, part in sums.items()} == pytest.approx(
            explanation.probabilities, abs=1e-5
        )
        assert str(explanation).replace("\n", "").isprintable()


@needs_graphviz
@settings(seeded, max_examples=12)
@given(SEEDS, OPTIONS)
def test_graphviz_parses_the_dot(seed, options):
    model, _ = fitted(seed, options)
    done = subprocess.run(["dot", "-Tplain"], input=model.to_dot().encode(), capture_output=True, check=True)
    assert done.stderr == b""
    kinds = [line.split()[0] for line in done.stdout.splitlines()]
    tests = [node for node in model.walk() if not node.is_leaf]
    merged = sum(
        len({leaf.prediction for leaf in test.children if leaf.is_leaf and leaf.cases}) for test in tests
    )
    boxes = len(tests) + merged or 1
    assert (kinds.count(b"node"), kinds.count(b"edge")) == (boxes, boxes - 1)


@pytest.fixture(scope="module")
def awkward_model():
    """Its attribute, values, classes and target all have awkward names."""
    return c45py.fit(c45py.read({"<i>\\G&": AWKWARD * 2, "</table>": AWKWARD[::-1] * 2}, discrete=[0]))


@needs_graphviz
def test_names_stay_text_in_a_picture(awkward_model, tmp_path):
    awkward_model.export(tmp_path / "tree.svg")
    texts = [text.replace("\xa0", " ").strip() for text in drawn_texts((tmp_path / "tree.svg").read_bytes())]
    assert {"<i>\\G&", "</table>"} <= set(texts)
    for name in AWKWARD:
        assert texts.count(printable(name)) == 3  # On a branch, in a leaf and in the legend.


def test_names_stay_text_in_json_and_on_a_terminal(awkward_model, tmp_path):
    awkward_model.save(tmp_path / "tree.json")
    assert json.loads((tmp_path / "tree.json").read_bytes())["schema"]["classes"] == sorted(AWKWARD)
    for text in (str(awkward_model), awkward_model.to_rules(), awkward_model.to_python()):
        assert text.replace("\n", "").isprintable()
    assert all(f"= {printable(name)}:" in str(awkward_model) for name in AWKWARD)


def test_a_name_that_is_not_unicode_survives_every_export(tmp_path):
    model = c45py.fit({"a\udcff": ["p\udc80", "q"] * 4}, ["x\ud800", "y"] * 4)
    for suffix in ("json", "py", "txt", "dot"):
        model.export(tmp_path / f"tree.{suffix}")
    assert c45py.load(tmp_path / "tree.json").schema == model.schema
    assert run_module((tmp_path / "tree.py").read_bytes())["predict"]({"a\udcff": "p\udc80"}) == "x\ud800"


def test_exported_python_stands_alone_and_names_a_bad_cell(tmp_path):
    c45py.fit(SAMPLES / "iris").export(tmp_path / "iris_tree.py")
    script = (
        "import iris_tree\n"
        "print(iris_tree.predict({'petalwidth': '0.2', 'petallength': None}))\n"
        "iris_tree.predict({'petalwidth': 'wide', 'petallength': 1})"
    )
    done = subprocess.run([sys.executable, "-S", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "Iris-setosa\n"
    assert "ValueError: 'petalwidth' is continuous, but holds 'wide'" in done.stderr


def test_a_tree_thousands_of_levels_deep(tmp_path):
    model = staircase(3000)
    cases = [{"x": 0}, {"x": 1777}, {"x": 3000}, {"x": None}]
    expected = ["even", "odd", "even", "even"]
    assert list(model.predict(cases)) == expected
    assert max(node.depth for node in model.walk()) == 3000
    assert len(str(model.explain({"x": 3000})).splitlines()) == 3002
    assert len(str(model.explain({"x": None}))) < 500 * len(model)
    assert model.to_dot().count(" -> ") == 6000
    assert [run_module(model.to_python())["predict"](case) for case in cases[1:2]] == ["odd"]
    assert model.to_rules().count("\n") < 20 * len(model)
    model.save(tmp_path / "deep.json")
    assert list(c45py.load(tmp_path / "deep.json").predict(cases)) == expected


def test_rules_name_long_paths_and_still_predict():
    model = staircase(45)
    assert "  if   context 2\n" in model.to_rules()
    cases = [{"x": x} for x in (*range(0, 47, 3), None)]
    rules = Rules(model.to_rules())
    assert [rules.predict(case) for case in cases] == list(model.predict(cases))


@needs_graphviz
def test_a_picture_shows_counts_and_limits_its_depth(tmp_path):
    model = c45py.fit(SAMPLES / "golf")
    model.export(tmp_path / "golf.svg", max_depth=1)
    texts = drawn_texts((tmp_path / "golf.svg").read_bytes())
    assert {"outlook", "14 cases", "overcast"} <= set(texts)
    assert texts.count("2 more nodes") == 2
    model.export(tmp_path / "golf.PNG")
    assert (tmp_path / "golf.PNG").read_bytes().startswith(b"\x89PNG")
    assert "<svg" in model._repr_html_()
    assert "soft from 0.4151 to 0.7057" in c45py.fit(SAMPLES / "iris", soft_thresholds=True).to_dot()


@needs_graphviz
def test_a_big_picture_is_cut_by_default_and_refused_whole(tmp_path):
    model = staircase(3000)
    with pytest.warns(c45py.C45Warning, match=r"leaves out 5,9\d\d of the tree's 6,001 nodes"):
        model.export(tmp_path / "deep.svg")
    assert re.search(r"5,9\d\d more nodes", (tmp_path / "deep.svg").read_text(encoding="utf-8"))
    with pytest.raises(c45py.OptionError, match="6,001 nodes, and the limit is 5,000"):
        model.export(tmp_path / "deep.svg", max_depth=3000)


def test_without_graphviz(awkward_model, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(c45py.OutputError, match="need Graphviz"):
        awkward_model.export(tmp_path / "tree.png")
    assert 'role="tree"' in awkward_model._repr_html_()
    assert "</table>" not in awkward_model._repr_html_()


@pytest.mark.parametrize(
    ("name", "depth", "message"),
    [("t.docx", None, "names no format"), ("t.json", 2, "only a picture"), ("t.dot", -1, "max_depth is -1")],
)
def test_a_wrong_export_is_refused(awkward_model, tmp_path, name, depth, message):
    with pytest.raises(c45py.OptionError, match=message):
        awkward_model.export(tmp_path / name, depth)
    assert not list(tmp_path.iterdir())
