"""``--cost`` and ``--segments`` in the commands."""

import io
import json
import re
import shutil

import pandas as pd
import pytest
from support.commands import run

import c45py

CLAIMS = ("-f", "claims.csv", "--ignore", "claim", "-m", 20)
COST = ("--cost", "fraud=5")
TEST = ("--test", "claims-test.csv")


def succeed(name, folder, *words, **options):
    done = run(name, *words, cwd=folder, **options)
    assert done.returncode == 0, done.stderr
    return done


def fitted(samples, learn):
    return learn(c45py.read(samples / "claims.csv", ignore="claim"), costs={"fraud": 5}, min_cases=20)


def test_a_trees_segments_are_the_librarys_and_say_what_they_cover(samples):
    model = fitted(samples, c45py.fit)
    on_training = succeed("c45", samples, *CLAIMS, *COST, "--segments", "--export", "s.csv").stdout
    assert on_training.endswith(f"{model.segments(samples / 'claims.csv')}\n")
    assert "interval" not in on_training.split("Segments on training data (800 items)")[1].split("Rate is")[0]
    assert pd.read_csv(samples / "s.csv")["rate_low"].isna().all()

    on_test = succeed(
        "c45", samples, "--model", "claims.tree", *TEST, "--segments", "--export", "s.csv"
    ).stdout
    assert on_test.endswith(f"{model.segments(samples / 'claims-test.csv')}\n")
    assert "Segments on test data (400 items)" in on_test
    assert pd.read_csv(samples / "s.csv")["rate_low"].notna().all()
    assert succeed("c45", samples, *CLAIMS, *COST, "--cv", 2, "--segments").stdout.endswith(
        on_training[-900:]
    )


def test_rules_take_over_the_costs_and_count_real_cases(samples):
    rules = fitted(samples, c45py.fit_rules)
    succeed("c45", samples, *CLAIMS, *COST)
    done = succeed("c45rules", samples, "-f", "claims.csv", *TEST, "--stats", "--segments")
    assert done.stderr == "c45rules: note: the rules take the costs that claims.unpruned was grown with.\n"
    assert "Read 800 cases" in done.stdout
    assert "Tested 800, errors 65" in done.stdout
    assert "Mean cost 0.163, against 0.338 for the best constant guess (always honest)" in done.stdout
    assert done.stdout.endswith(f"{rules.segments(samples / 'claims-test.csv')}\n")

    printed = succeed("c45rules", samples, "-f", "claims.csv", "--predict", "claims-test.csv", "--segments")
    table = pd.read_csv(io.StringIO(printed.stdout))
    assert table["segment"].tolist() == rules.apply(samples / "claims-test.csv").tolist()
    confidences = {number: 1 - rule.error for number, rule in enumerate(rules, 1)}
    assert table["confidence"].tolist() == pytest.approx(
        table["segment"].map(confidences).tolist(), abs=1e-6, nan_ok=True
    )
    other = succeed("c45rules", samples, "-f", "claims.csv", "--cost", "fraud=2")
    assert "was grown with other costs" in other.stderr
    assert c45py.load(samples / "claims.rules").schema.costs == (2, 1)


def test_a_kept_column_named_segment_is_renamed(samples):
    new = pd.read_csv(samples / "claims-test.csv").rename(columns={"claim": "segment"})
    new.to_csv(samples / "new.csv", index=False)
    succeed("c45", samples, *CLAIMS, *COST)
    printed = succeed(
        "c45", samples, "--model", "claims.tree", "--predict", "new.csv", "--segments", "--keep", "segment"
    )
    table, model = pd.read_csv(io.StringIO(printed.stdout)), fitted(samples, c45py.fit)
    assert list(table) == ["segment (given)", "outcome", "P(fraud)", "P(honest)", "segment"]
    assert table["segment"].tolist() == model.apply(new).tolist()
    assert table["outcome"].tolist() == model.predict(new).tolist()
    assert table["P(fraud)"].tolist() == pytest.approx(model.predict_proba(new)[:, 0], abs=1e-6)


def test_the_tree_file_is_weighted_and_the_costs_go_beside_a_names_file(samples):
    schema_file = samples / "golf.schema.json"
    succeed("c45", samples, "-f", "golf", "--class-weight", "no=3")
    weighted = (samples / "golf.tree").read_bytes()
    assert not schema_file.exists()
    succeed("c45", samples, "-f", "golf", "--cost", "no=3")
    succeed("c45rules", samples, "-f", "golf")
    assert (samples / "golf.tree").read_bytes() == weighted
    assert json.loads(schema_file.read_text())["version"] == 2
    assert c45py.load(samples / "golf.tree").root.cases == 14
    assert c45py.load(samples / "golf.rules").schema.costs == (1, 3)

    shutil.copy(schema_file, samples / "kept.json")
    succeed("c45", samples, "-f", "golf")
    succeed("c45rules", samples, "-f", "golf")
    assert not list(samples.glob("golf*.schema.json"))
    # As if Release 8 had grown the tree again, or the schema file had been cut short.
    kept = (samples / "kept.json").read_text()
    for content in (kept, kept[: kept.index('"costs"') + 9]):
        schema_file.write_text(content)
        done = run("c45", "-f", "golf", "--predict", "golf.data", cwd=samples)
        assert (done.returncode, done.stdout) == (1, "")
        assert "golf.schema.json" in done.stderr
        assert "If golf.tree was made without costs, remove this file" in done.stderr


@pytest.mark.parametrize("name", ["c45", "c45rules"])
def test_cross_validation_gives_the_mean_cost(samples, name):
    report = succeed(name, samples, *CLAIMS, *COST, "--cv", 3).stdout
    (missed,) = re.findall(r"\d+ +(\d+)\t\(a\): class fraud", report)
    (false_alarms,) = re.findall(r"(\d+) +\d+\t\(b\): class honest", report)
    cost = (5 * int(missed) + int(false_alarms)) / 800
    assert f"Mean cost {cost:.3f}, against 0.381 for the best constant guess (always honest)" in report


def test_c45xval_gives_the_costs_to_trees_and_rules(samples):
    summaries = succeed("c45xval", samples, "golf", 2, "--cost", "no=3").stdout
    assert "train:\tTested 7.0" in summaries
    for report in ("golf.to0", "golf.ro0"):
        assert "Misclassification cost 3 for no" in (samples / report).read_text()


def test_only_one_leaf_on_a_rare_class_gets_the_note(samples):
    one_leaf = ("-f", "claims.csv", "--ignore", "claim", "-m", 5000, "--no-save")
    assert "'fraud', the class of 61 of the 800 cases" in succeed("c45", samples, *one_leaf).stderr
    assert "raise its cost with --cost" in succeed("c45", samples, *one_leaf, *COST, "--cv", 2).stderr
    assert "--cost" not in succeed("c45", samples, *one_leaf, "--cost", "fraud=50").stderr
    assert succeed("c45", samples, "-f", "vote", "-m", 5000, "--no-save").stderr == ""


def test_consult_decides_by_cost_and_shows_true_chances(tmp_path):
    (tmp_path / "t.csv").write_text("x,class\n" + "a,bad\n" * 2 + "a,good\n" * 6 + "b,good\n" * 12)
    succeed("c45", tmp_path, "-f", "t.csv", "--cost", "bad=10", "--no-prune")
    replies = "a\nn\n?\nn\na: 0.4, b: 0.6\nn\na: 0.2, b: 0.8\nq\n"
    decisions = re.findall(
        r"\t(\w+)  CF = ([\d.]+)", succeed("consult", tmp_path, "-f", "t.csv", input=replies).stdout
    )
    assert decisions == [("bad", "0.25"), ("bad", "0.10"), ("bad", "0.10"), ("good", "0.95")]


@pytest.mark.parametrize(
    ("name", "words", "message"),
    [
        ("c45", "-f golf --cost no=0", "where W is a number from 1e-06"),
        ("c45", "-f golf --cost no=2 --cost no=3", "--cost gives 'no' two costs"),
        ("c45", "-f golf --cost maybe=2", "--cost names 'maybe', which is not a class"),
        ("c45", "-f golf --cost no=2 --predict golf.data", "--cost does not go with --predict"),
        ("c45", "--model golf.tree --segments", "--segments needs cases"),
        ("c45", "--model golf.tree --export s.csv", "Give some with --test."),
        ("c45rules", "-f golf --cv 2 --cost no=1.5", "rules need whole numbers as costs"),
        ("c45xval", "golf 2 --cost no=1.5", "rules need whole numbers as costs"),
    ],
)
def test_refusals(samples, name, words, message):
    done = run(name, *words.split(), cwd=samples)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_saved_rules_with_costs_know_the_rarer_class(samples):
    header, *rows = (samples / "claims.csv").read_text().splitlines()
    mostly_fraud = [row for row in rows if row.endswith("fraud")] + rows[:5]
    (samples / "picked.csv").write_text("\n".join([header, *mostly_fraud]))
    succeed("c45", samples, *CLAIMS, *COST)
    succeed("c45rules", samples, "-f", "claims.csv", "--export", "rules.json")
    for model in ("claims.rules", "rules.json"):
        done = succeed("c45rules", samples, "--model", model, "--test", "picked.csv", "--segments")
        assert "cases that have class fraud" in done.stdout


def test_a_saved_tree_says_when_class_weights_may_have_hidden_the_rarer_class(samples):
    for option, is_noted in (("--class-weight", True), ("--cost", False)):
        succeed("c45", samples, *CLAIMS, option, "fraud=20")
        done = succeed("c45", samples, "--model", "claims.tree", *TEST, "--segments")
        assert ("the rates are those of 'honest'" in done.stderr) == is_noted
