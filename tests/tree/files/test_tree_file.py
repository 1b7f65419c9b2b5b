import re
from pathlib import Path

import numpy as np
import pytest
from support.commands import PROJECT, SAMPLES, run

from c45py.data.files.load import find_source, read_schema, read_training
from c45py.errors import InputError
from c45py.learn.fit import fit_tree
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet
from c45py.report.tree_text import tree_text
from c45py.tree.files.tree_file import decode_trees, encode_trees
from c45py.tree.tree import Tree

COLLECTING = PROJECT / "tests/conformance/made/m11"


def grown(stem, **settings):
    source = find_source(str(stem))
    return fit_tree(TrainingSet(read_training(source, print)), Options(**settings)), read_schema(
        source, print
    )


def assert_same(first, second):
    assert first.schema == second.schema
    assert [part.tobytes() for part in first.arrays] == [part.tobytes() for part in second.arrays]


@pytest.mark.parametrize("stem", [SAMPLES / "credit-g", SAMPLES / "soybean", COLLECTING])
@pytest.mark.parametrize("settings", [{}, {"subsets": True, "soft_thresholds": True, "trials": 2}])
def test_trees_read_back_whole(stem, settings):
    fit, schema = grown(stem, **settings)
    trees = [fit.tree, *(trial.unpruned for trial in fit.trials)]
    for tree, copy in zip(trees, decode_trees(encode_trees(trees), schema, "x"), strict=True):
        assert_same(tree, copy)


def test_subsets_of_collected_values_read_back(tmp_path):
    """A subset's size depends on the number of values, which the file gives only after the nodes."""
    (tmp_path / "a.names").write_text("y, n.\nnone: discrete 3.\nx: discrete 40.\n")
    (tmp_path / "a.data").write_text("".join(f"?,{case % 12},{'yn'[case % 12 < 5]}\n" for case in range(60)))
    fit, schema = grown(tmp_path / "a", subsets=True)
    assert "x in {0,1,2,3,4}" in tree_text(fit.tree)
    assert_same(fit.tree, *decode_trees(encode_trees([fit.tree]), schema, "a.tree"))


def test_a_stored_file_still_opens():
    content = (Path(__file__).parent / "stored/golf.tree").read_bytes()
    (tree,) = decode_trees(content, read_schema(find_source(str(SAMPLES / "golf")), print), "golf.tree")
    assert "outlook = sunny:\n|   humidity <= 75 : yes (2.0/1.0)" in tree_text(tree)


def test_every_cut_off_or_foreign_file_is_refused():
    fit, schema = grown(SAMPLES / "golf")
    content = encode_trees([fit.tree])
    foreign = [encode_trees([grown(SAMPLES / name)[0].tree]) for name in ("iris", "vote")]
    for damaged in [*(content[:end] for end in range(len(content))), content + b"x", *foreign]:
        with pytest.raises(InputError, match="golf.tree: is damaged, or is not a tree for"):
            decode_trees(damaged, schema, "golf.tree")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("first_branch", 0),
        ("n_branches", 99),
        ("attribute", 4),
        ("label", -1),
        ("kind", 7),
        ("items", np.nan),
    ],
)
def test_unsound_arrays_never_become_a_tree(field, value):
    tree = grown(SAMPLES / "golf")[0].tree
    nodes = tree.nodes.copy()
    nodes[field][0] = value
    with pytest.raises(InputError, match="damaged"):
        Tree(tree.schema, tree.arrays._replace(nodes=nodes))


@pytest.mark.parametrize("unknown", ["", "?,0,a\n"])
def test_a_tree_thousands_of_levels_deep_grows_prints_saves_and_loads(tmp_path, unknown):
    (tmp_path / "deep.names").write_text("a, b.\nx: continuous.\ny: continuous.\n")
    rows = "".join(f"{case},0,{'ab'[case // 25 % 2]}\n" for case in range(50_000 if not unknown else 7_500))
    (tmp_path / "deep.data").write_text(rows + unknown)
    report = run("c45", "-f", "deep", "-g", cwd=tmp_path).stdout
    schema = read_schema(find_source(str(tmp_path / "deep")), print)
    (tree,) = decode_trees((tmp_path / "deep.unpruned").read_bytes(), schema, "deep.unpruned")
    depths = np.zeros(len(tree), int)
    for index, node in enumerate(tree.nodes):
        depths[node["first_branch"] : node["first_branch"] + node["n_branches"]] = depths[index] + 1
    assert depths.max() >= (200 if unknown else 1_500)
    assert tree_text(tree) in report
    assert unknown or re.search(r"Subtree \[S100\]", report)
