"""A picture fits a screen, and shows what matters most."""

import html
import re
import shutil
import struct

import numpy as np
import pytest
from support.commands import SAMPLES

import c45py
from c45py.api.model import tree_of
from c45py.export import dot
from c45py.export.sketch import Sketcher

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


def png_size(path):
    return struct.unpack(">II", path.read_bytes()[16:24])


def many_values(n_classes):
    """A test with 300 branches, of which every fifth leads to another test."""
    codes, flags = np.arange(6000) % 300, np.arange(6000) // 300 % 2
    columns = {"code": [f"v{code}" for code in codes], "flag": flags}
    return c45py.fit(columns, [f"c{at}" for at in (codes + (codes % 5 == 0) * flags) % n_classes])


def test_leaves_of_one_class_are_merged_and_empty_ones_left_out():
    model = c45py.fit(SAMPLES / "credit-g")
    assert any(not node.cases for node in model.walk())
    boxes = list(Sketcher(tree_of(model)).to_depth(None).walk())
    drawn = [node.index for box in boxes for node in box.nodes]
    assert sorted(drawn) == sorted(node.index for node in model.walk() if node.cases)
    for box in boxes:
        classes = [child.prediction for child in box.children if not child.children]
        assert None not in classes
        assert len(set(classes)) == len(classes)
    assert "&gt;=200, no checking" in model.to_dot()


def test_two_leaves_that_differ_only_in_their_rates_have_a_box_each():
    table = {"x": [0] * 100 + [1] * 100, "y": ["no"] * 160 + ["yes"] * 40}
    root = Sketcher(tree_of(c45py.fit(table, max_leaves=2))).to_depth(None)
    assert [(box.prediction, box.cases) for box in root.children] == [("no", 100), ("no", 100)]


def test_the_heaviest_tests_are_opened_first():
    boxes = list(Sketcher(tree_of(c45py.fit(SAMPLES / "credit-g"))).heaviest(12).walk())
    opened = [box.cases for box in boxes if box.children]
    assert len(opened) == 12
    assert min(opened) >= max(box.cases for box in boxes if box.hidden)
    assert sum(box.cases for box in boxes if not box.children) == 1000


def test_a_stub_names_its_class():
    stubs = [line for line in c45py.fit(SAMPLES / "golf").to_dot(1).splitlines() if "dashed" in line]
    assert [re.search("<b>(.*)</b>", stub)[1] for stub in stubs] == ["no", "yes"]


def test_only_a_wide_tree_goes_from_left_to_right():
    assert "rankdir=LR" in c45py.fit(SAMPLES / "soybean").to_dot()
    assert "rankdir=LR" not in c45py.fit(SAMPLES / "golf").to_dot()


@needs_graphviz
@pytest.mark.parametrize("name", ["credit-g", "soybean", 3, 60])
def test_a_picture_fits_a_screen(name, tmp_path):
    model = c45py.fit(SAMPLES / name) if isinstance(name, str) else many_values(name)
    with pytest.warns(c45py.C45Warning, match="to fit on a screen"):
        model.export(tmp_path / "tree.png")
    width, height = png_size(tmp_path / "tree.png")
    assert 300 < width <= 1920
    assert 500 < height <= 1080


def box_texts(source):
    """The text of each box, with a bar between its rows."""
    labels = re.findall(r"^  n\d+ \[label=<(.*)>[],]", source, re.M)
    return [html.unescape(re.sub("<[^>]*>", "", label.replace("</tr>", "|"))) for label in labels]


def test_a_sideways_box_names_the_attribute_of_its_threshold_and_no_other():
    model = c45py.fit(SAMPLES / "credit-g")
    names = [attribute.name for attribute in model.schema.attributes]
    conditions = {str(node.condition).replace("<=", "≤") for node in model.walk()}
    boxes = [text for text in box_texts(model.to_dot()) if re.search(" [≤>] ", text.partition(":")[0])]
    assert len(boxes) > 10
    for text in boxes:
        condition, _, rest = text.partition("|")
        assert condition in conditions
        assert not any(name in rest for name in names)


def test_thresholds_are_rounded():
    model = c45py.fit({"x": [0.123456] * 4 + [0.9] * 4}, list("aaaabbbb"))
    assert "≤ 0.1235<" in model.to_dot()


@pytest.mark.parametrize("subsets", [False, True])
def test_most_of_many_values_are_any_other(subsets):
    codes = np.arange(4000) % 40
    model = c45py.fit({"code": [f"v{at:02}" for at in codes]}, np.isin(codes, (7, 9)), subsets=subsets)
    source = model.to_dot()
    assert source.index(">v07, v09<") < source.index(">any other known value<")
    assert "v00" not in source
    assert "any other" not in c45py.fit(SAMPLES / "golf", subsets=subsets).to_dot()


def test_any_other_value_does_not_hide_an_empty_branch(tmp_path):
    (tmp_path / "t.names").write_text(f"a, b.\ncode: {', '.join(f'v{at}' for at in range(12))}.\n")
    rows = [f"v{at},a\n" for at in range(10)] * 3 + ["v10,b\n"] * 40
    (tmp_path / "t.data").write_text("".join(rows))
    assert ">v10, v11<" in c45py.fit(tmp_path / "t").to_dot()


@needs_graphviz
def test_pdf(tmp_path):
    c45py.fit(SAMPLES / "golf").export(tmp_path / "golf.pdf")
    assert (tmp_path / "golf.pdf").read_bytes().startswith(b"%PDF-")


@needs_graphviz
def test_the_warnings_of_graphviz_are_passed_on(tmp_path, monkeypatch):
    monkeypatch.setattr(dot, "_STYLE", dot._STYLE + "  node [color=nonesuch];\n")
    with pytest.warns(c45py.C45Warning, match="Graphviz says: .*nonesuch") as caught:
        c45py.fit(SAMPLES / "golf").export(tmp_path / "golf.svg")
    assert len(caught) == 1


def test_a_value_with_a_comma_is_quoted_in_a_list():
    model = c45py.fit([["Bath, north"], ["Ely"], ["York"]] * 4, ["a", "a", "b"] * 4)
    assert "&quot;Bath, north&quot;, Ely" in model.to_dot()
