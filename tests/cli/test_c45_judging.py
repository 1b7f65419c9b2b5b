import re

import pandas as pd
import pytest
from support.commands import run

import c45py
from c45py.cli.c45.options import COMMAND
from c45py.cli.ecc45.options import COMMAND as ECC45
from c45py.cli.kit.parsing import parse
from c45py.errors import OptionError
from c45py.report.statistics import statistics_text

CLAIMS = ("-f", "claims.csv", "--ignore", "claim")


def c45(folder, *words):
    done = run("c45", *words, cwd=folder)
    assert done.returncode == 0, done.stderr
    return done.stdout


def after_heading(report):
    return report.split(" attributes) from ")[1].partition("\n")[2]


def test_statistics_say_what_they_cover_and_are_the_librarys(samples):
    data = c45py.read(samples / "claims.csv", ignore="claim")
    model = c45py.fit(data, class_weight={"fraud": 4})
    on_test = statistics_text(model.evaluate(samples / "claims-test.csv"), "test data")
    folds = c45py.cross_validate(data, folds=3, class_weight={"fraud": 4}).evaluation
    words = (*CLAIMS, "--class-weight", "fraud=4", "--stats")
    assert c45(samples, *words).endswith(
        statistics_text(model.evaluate(data), "training data", held_out=False)
    )
    assert c45(samples, *words, "--cv", 3).endswith(
        statistics_text(folds, "the 3 folds of the cross-validation")
    )
    assert c45(samples, *words, "--test", "claims-test.csv").endswith(on_test)
    saved = c45(samples, "--model", "claims.tree", "--test", "claims-test.csv", "--stats")
    assert saved.startswith("Evaluation on test data (400 items):")
    assert saved.endswith(on_test)


def test_a_test_file_in_any_format_is_reported_as_unseen_cases_are(samples):
    (samples / "golf.test").write_text("sunny,85,85,FALSE,yes\nrainy,70,?,TRUE,no\n")
    (samples / "days.csv").write_text(
        "windy,class,outlook,humidity,temperature\nFALSE,yes,sunny,85,85\nTRUE,no,rainy,,70\n"
    )
    expected = after_heading(c45(samples, "-f", "golf", "-u"))
    assert after_heading(c45(samples, "-f", "golf", "--test", "days.csv")) == expected
    assert after_heading(c45(samples, "-f", "golf", "--test", "golf.test", "--stats")).startswith(expected)


def test_a_class_that_training_never_saw_is_named_and_counted(samples):
    (samples / "days.test").write_text("sunny,85,85,FALSE,no\nrainy,70,80,TRUE,maybe\n")
    done = run("c45", "-f", "golf", "--test", "days.test", "--stats", cwd=samples)
    assert "'maybe'" in done.stderr
    assert "Accuracy  0.500  (1 of 2)" in done.stdout


def test_brief_leaves_out_the_unpruned_tree_but_never_the_result(samples):
    full, brief = (after_heading(c45(samples, "-f", "vote", *words)) for words in ([], ["--brief"]))
    assert brief == full[full.index("\nSimplified") :] != full
    assert after_heading(c45(samples, "-f", "golf", "--brief")) == after_heading(c45(samples, "-f", "golf"))


def test_annotations_only_add_lines_to_the_trace(samples):
    plain, annotated = (
        after_heading(c45(samples, "-f", "golf", "-v3", *words)) for words in ([], ["--annotate"])
    )
    assert re.sub(r"(?m)^\t#.*\n", "", annotated) == plain != annotated


def test_class_names_may_hold_equals_signs_and_commas(tmp_path):
    (tmp_path / "pay.csv").write_text('x,pay\n1,<=50K\n1,<=50K\n1,"high, >50K"\n')
    report = c45(tmp_path, "-f", "pay.csv", "--class-weight", "high, >50K=7", "--class-weight=<=50K=2")
    assert "high, >50K (11.0/4.0)" in report
    assert "2(66.7%)" in report


def test_a_column_of_weights_is_the_same_as_class_weights(samples):
    claims = pd.read_csv(samples / "claims.csv")
    claims.insert(0, "cost", claims["outcome"].map({"fraud": 2.5, "honest": 1}))
    claims.to_csv(samples / "costs.csv", index=False)
    judged = ("--ignore", "claim", "--test", "claims-test.csv")
    by_column = c45(samples, "-f", "costs.csv", "--weights", "cost", *judged)
    by_class = c45(samples, "-f", "claims.csv", "--class-weight", "fraud=2.5", *judged)
    assert after_heading(by_column) == after_heading(by_class)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-f golf --class-weight maybe=2", "--class-weight names 'maybe', which is not a class"),
        ("-f golf --class-weight yes", "NAME=W"),
        ("-f golf --class-weight yes=-1", "NAME=W"),
        ("-f golf --class-weight yes=1 --class-weight yes=2", "two weights"),
        ("-f golf --class-weight yes=2 --class-weight balanced", "Give it alone"),
        ("-f golf --cv 3 --test golf.data", "does not go with"),
        ("-f golf --predict golf.data --stats", "does not go with"),
        ("--model golf.tree --stats", "Add --test FILE"),
    ],
)
def test_what_cannot_be_judged_is_refused(samples, words, message):
    done = run("c45", *words.split(), cwd=samples)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_standard_input_is_not_read_twice(samples):
    done = run("c45", "-f", "-", "--test", "-", cwd=samples, input=(samples / "contracts.csv").read_text())
    assert (done.returncode, done.stdout) == (2, "")
    assert "cannot hold both" in done.stderr


def test_a_table_too_wide_for_a_tree_file_is_refused_before_growing(tmp_path):
    declarations = "".join(f"@attribute x{number} numeric\n" for number in range(32_768))
    rows = "{0 1, 32768 b}\n{1 1}\n" * 3
    (tmp_path / "wide.arff").write_text(f"@relation w\n{declarations}@attribute c {{a,b}}\n@data\n{rows}")
    done = run("c45", "-f", "wide.arff", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "--no-save" in done.stderr
    assert "Accuracy  1.000" in c45(tmp_path, "-f", "wide.arff", "--no-save", "--stats")


def test_a_warning_changes_neither_the_report_nor_the_status(samples):
    done = run("c45", "-f", "vote", "-t3", "-b", "--keep-min-cases", cwd=samples)
    assert done.stderr.count("has no effect") == 2
    assert (done.returncode, after_heading(done.stdout)) == (0, after_heading(c45(samples, "-f", "vote")))


def test_hidden_cuts_are_warned_of_once_everywhere(tmp_path):
    frame = pd.DataFrame({"flag": [1] * 20 + [0] * 980, "class": ["fraud"] * 20 + ["honest"] * 980})
    frame.to_csv(tmp_path / "rare.csv", index=False)
    for words, count in ([], 1), (["--cv", 3], 1), (["--all-cuts"], 0):
        assert run("c45", "-f", "rare.csv", *words, cwd=tmp_path).stderr.count("--all-cuts") == count
    for learn in (c45py.fit, c45py.cross_validate, c45py.C45Classifier().fit):
        with pytest.warns(c45py.C45Warning, match="all_cuts") as caught:
            learn(frame[["flag"]], frame["class"])
        assert len(caught) == 1
    assert len(c45py.C45Classifier(all_cuts=True).fit(frame[["flag"]], frame["class"]).model_) == 3


@pytest.mark.parametrize(
    ("command", "words", "advice"),
    [
        (COMMAND, "-f vote -C 0.25 -M 2", "For Weka's -C 0.25 -M 2, type: -c 25 -m 2"),
        (COMMAND, "-C .1", "type: -c 10"),
        (COMMAND, "-M5", "type: -m 5"),
        (COMMAND, "-l old.model", "type: --model old.model"),
        (COMMAND, "-U", "type: --no-prune"),
        (COMMAND, "-t a.arff -T b.arff", "type: -f a.arff --test b.arff"),
        (COMMAND, "-x 10 -R", "type: --cv 10\n  Weka's -R has no counterpart"),
        (ECC45, "-C 0.25 -M 2 -x 3", "type: -c 25 -m 2 --folds 3"),
        (ECC45, "-U", "It is c45 --no-prune"),
        (COMMAND, "-C -t 5 --textbok", "Did you mean --textbook"),
    ],
)
def test_wekas_options_get_their_translation(command, words, advice):
    with pytest.raises(OptionError, match=re.escape(advice)):
        parse(command, words.split())
