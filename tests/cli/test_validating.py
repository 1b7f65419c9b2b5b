"""``--cv`` and its options, which c45 and c45rules share, and the weights that rules take."""

import re
import shutil

import pandas as pd
import pytest
from support.commands import PROJECT, run

import c45py

INPUTS = PROJECT / "tests/data/inputs"
BOTH = pytest.mark.parametrize("command", ["c45", "c45rules"])


@pytest.fixture
def type_in(samples):
    shutil.copy(INPUTS / "repeated-patients/t.csv", samples / "patients.csv")
    shutil.copy(INPUTS / "rare-class-roc/t.csv", samples / "rare.csv")

    def typed(line, status=0):
        done = run(*line.split(), cwd=samples)
        assert done.returncode == status, done.stderr
        return done

    return typed


def errors_in(report):
    return int(re.search(r"Error rate \S+ \((\d+) of", report)[1])


@BOTH
def test_a_leak_is_warned_of_and_a_group_stops_it(type_in, samples, command):
    leaking = type_in(f"{command} -f patients.csv --ignore patient --cv 10")
    assert "--group patient" in leaking.stderr and errors_in(leaking.stdout) < 0.15 * 360
    grouped = type_in(f"{command} -f patients.csv --group patient --cv 10 --repeats 2 --stats")
    result = c45py.cross_validate(
        samples / "patients.csv", groups="patient", repeats=2, rules=command != "c45"
    )
    assert "warning" not in grouped.stderr and "360 items in 60 groups" in grouped.stdout
    assert errors_in(grouped.stdout) == result.evaluation.errors > 0.35 * 720
    assert "95% interval {:.3f} to {:.3f}".format(*result.error_interval) in grouped.stdout


@BOTH
def test_the_predictions_are_saved_with_the_kept_columns(type_in, samples, command):
    rows = [
        f"{n // 3:03d},{9007199254740993 + n},{n % 5}.50,{'' if n == 4 else 'ab'[n % 5 > 2]}"
        for n in range(30)
    ]
    (samples / "t.csv").write_text("\n".join(["fold,visit,x,y", *rows, ""]))
    options = "--group fold --ignore visit --cv 3 --save-predictions p.csv --keep visit,x,fold"
    done = type_in(f"{command} -f t.csv {options}")
    saved = pd.read_csv(samples / "p.csv", dtype=str)
    assert list(saved)[:6] == ["visit", "x", "fold (given)", "case", "fold", "y"]
    given = saved[["fold (given)", "visit", "x", "y (given)"]].agg(",".join, axis=1)
    assert given.tolist() == [rows[int(case) - 1] for case in saved.case] == rows[:4] + rows[5:]
    assert (saved.groupby("fold (given)").fold.nunique() == 1).all()
    assert (saved.y != saved["y (given)"]).sum() == errors_in(done.stdout)


@BOTH
def test_an_export_is_the_model_of_all_the_cases(type_in, samples, command):
    before = set(samples.iterdir())
    type_in(f"{command} -f vote --cv 3 --noise 20 -m 4 --export m.json")
    assert set(samples.iterdir()) - before == {samples / "m.json"}
    fit = c45py.fit if command == "c45" else c45py.fit_rules
    assert str(c45py.load(samples / "m.json")) == str(fit(samples / "vote", min_cases=4))


def test_rules_say_how_their_trees_were_grown_and_c_is_their_own(type_in, samples):
    done = type_in("c45rules -f vote --cv 4 -c 5 -s -m 4 --noise 10 --seed 3")
    assert "Each fold grows its own trees, with -s -m 4" in done.stdout
    options = {"confidence": 5, "subsets": True, "min_cases": 4, "noise": 10, "seed": 3}
    result = c45py.cross_validate(samples / "vote", rules=True, folds=4, **options)
    assert errors_in(done.stdout) == result.evaluation.errors
    assert f"Number of rules {result.size:.1f}" in done.stdout
    assert "-m needs --cv" in type_in("c45rules -f vote -m 4", 2).stderr


def test_rules_warn_that_cv_does_not_take_the_saved_roles_of_the_columns(type_in):
    type_in("c45 -f contracts.csv --ignore duration")
    assert "'duration'" in type_in("c45rules -f contracts.csv --cv 2").stderr.partition("warning")[2]
    assert "warning" not in type_in("c45rules -f contracts.csv --cv 2 --ignore duration").stderr


def test_a_group_is_never_tested_in_a_plain_run_either(type_in):
    assert "patient =" in type_in("c45 -f patients.csv --no-save").stdout
    for line in (
        "c45 -f patients.csv",
        "c45rules -f patients.csv",
        "c45 -f patients.csv --predict patients.csv",
    ):
        assert "patient =" not in type_in(f"{line} --group patient").stdout


def test_an_area_that_no_fold_can_give_comes_with_its_reason(type_in):
    assert re.search(r"0\.500  fault", type_in("c45 -f rare.csv --cv 10 --stats").stdout)
    one_out = type_in("c45 -f rare.csv --cv 20 --stats").stdout
    assert "n/a  fault" in one_out and "no fold has both" in one_out


def test_large_counts_run_together_only_in_release_8s_reports(type_in, samples):
    (samples / "t.csv").write_text("x,y\n" + "1,a\n1,a\n1,b\n2,b\n" * 10_000)
    assert "1000010000" in type_in("c45 -f t.csv --test t.csv").stdout
    type_in("c45rules -f t.csv")
    for line in (
        "c45 -f t.csv --cv 2",
        "c45 --model t.tree --test t.csv",
        "c45rules --model t.rules --test t.csv",
    ):
        assert "  (a)   (b)\t<-classified as" in (report := type_in(line).stdout)
        assert " 10000 10000\t" in report


def test_class_weights_repeat_the_cases_of_rules(type_in, samples):
    type_in("c45 -f contracts.csv --class-weight bad=3")
    assert "warning" not in type_in("c45rules -f contracts.csv --class-weight bad=3 --export r.json").stderr
    data = c45py.read(samples / "contracts.csv")
    repeated = c45py.read(samples / "contracts.csv", weights=1 + 2 * (data.classes == "bad"))
    expected = str(c45py.fit_rules(repeated))
    assert str(c45py.load(samples / "r.json")) == expected != str(c45py.fit_rules(data))
    assert str(c45py.fit_rules(data, class_weight={"bad": 3})) == expected
    for weight in ("bad=1.5", "balanced"):
        assert "whole numbers" in type_in(f"c45rules -f contracts.csv --class-weight {weight}", 2).stderr
    assert (
        "saved rules were not made with"
        in type_in("c45rules -f contracts.csv --predict offers.csv --ignore hours", 2).stderr
    )


@pytest.mark.parametrize(("weights", "windowing"), [("0111", ""), ("0111", "-t 2"), ("0022", "")])
def test_rules_warn_of_cases_that_the_tree_left_out(type_in, samples, weights, windowing):
    rows = (
        f"{weights[n // 10 % 4]},{n // 10},{n % 10},{'ab'[(n % 10 < 5) == (n < 20)]}\n" for n in range(40)
    )
    (samples / "t.csv").write_text("w,x,z,y\n" + "".join(rows) * 3)
    type_in(f"c45 -f t.csv --weights w {windowing}")
    assert "grown with weights" in type_in("c45rules -f t.csv").stderr
    assert "warning" not in type_in("c45rules -f t.csv --weights w").stderr
    type_in(f"c45 -f t.csv --ignore w {windowing}")
    assert "warning" not in type_in("c45rules -f t.csv").stderr


def test_c45xval_leaves_out_cases_of_weight_0(type_in, samples):
    rows = [f"{n % 3 and 1},{n % 7},{'ab'[n % 7 > 3 or n % 3 == 0]}\n" for n in range(60)]
    (samples / "all.csv").write_text("w,x,y\n" + "".join(rows))
    (samples / "some.csv").write_text("w,x,y\n" + "".join(row for row in rows if row[0] == "1"))
    assert type_in("c45xval all.csv 4 --weights w").stdout == type_in("c45xval some.csv 4 --weights w").stdout


def test_the_intervals_of_test_cases_allow_for_their_groups(type_in, samples):
    frame = pd.read_csv(samples / "patients.csv")
    frame[:180].to_csv(samples / "old.csv", index=False)
    frame[180:].to_csv(samples / "new.csv", index=False)
    frame[180:].drop(columns="patient").to_csv(samples / "nameless.csv", index=False)

    def width(report):
        low, high = re.search(r"95% interval (\S+) to (\S+)\)", report).groups()
        return float(high) - float(low)

    independent = type_in("c45 -f old.csv --group patient --test nameless.csv --stats")
    assert "the test cases lack 'patient'" in independent.stderr
    for run_on in ("c45 -f old.csv", "c45 --model old.tree", "c45rules -f old.csv"):
        grouped = type_in(f"{run_on} --group patient --test new.csv --stats --segments")
        assert width(grouped.stdout) > 1.5 * width(independent.stdout)


def test_the_mean_cost_is_given_once(type_in):
    assert type_in("c45 -f rare.csv --cost fault=3 --cv 3 --stats").stdout.count("Mean cost") == 1
