"""Cross-validation in the library: groups, repeats, the interval, leaks and ROC areas."""

import gc
import math
import pickle
import warnings
import weakref

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from support.commands import PROJECT, SAMPLES

import c45py
from c45py.learn.folds import deal_folds
from c45py.learn.intervals import student_deviate

INPUTS = PROJECT / "tests/data/inputs"
PATIENTS = INPUTS / "repeated-patients/t.csv"

pytestmark = pytest.mark.filterwarnings("error::c45py.C45Warning")


def random_groups(random):
    """Classes and groups of many shapes: even or skewed sizes, and groups of one class or of several."""
    count, class_count = random.randint(2, 80), random.randint(1, 5)
    groups = np.repeat(
        random.permutation(10 * count)[:count], random.geometric(random.uniform(0.05, 1), count)
    )
    classes = random.geometric(0.5, len(groups)) % class_count
    if random.rand() < 0.5:
        classes = groups % class_count
    order = random.permutation(len(groups))
    return classes[order].astype(np.int32), groups[order].astype(np.int32)


@pytest.mark.parametrize("seed", range(200))
def test_grouped_folds_divide_no_group_and_leave_no_fold_empty(seed):
    random = np.random.RandomState(seed)
    classes, groups = random_groups(random)
    folds = random.randint(2, min(len(set(groups)), 12) + 1)
    fold_of = deal_folds(classes, groups, folds, seed)
    cases = pd.DataFrame({"fold": fold_of, "group": groups, "label": classes})
    assert (cases.groupby("group").fold.nunique() == 1).all()
    assert sorted(set(fold_of)) == list(range(folds))
    assert fold_of.tolist() == deal_folds(classes, groups, folds, seed).tolist()
    # A class that is dealt out by itself is spread to within one of its groups. The rarest always is.
    is_pure = (cases.groupby("group").label.nunique() == 1).all()
    for label in set(classes) if is_pure else [cases.label.value_counts().sort_index().idxmin()]:
        members = cases[cases.label == label]
        assert np.ptp(np.bincount(members.fold, minlength=folds)) <= members.group.value_counts().max()


def test_each_repeat_deals_groups_afresh_even_if_no_two_have_one_size():
    groups = np.repeat(np.arange(20), np.arange(10, 30)).astype(np.int32)
    assert len({deal_folds(groups % 2, groups, 4, seed).tobytes() for seed in range(5)}) == 5


@pytest.mark.parametrize("rules", [False, True])
def test_each_prediction_is_that_of_a_model_of_the_other_groups(rules):
    frame = pd.read_csv(PATIENTS)
    patients = frame.pop("patient")
    result = c45py.cross_validate(frame, groups=patients, folds=3, repeats=2, rules=rules, min_cases=5)
    predictions = pd.DataFrame(result.predictions())
    assert (result.groups, len(result.folds), len(predictions)) == (60, 6, 720)
    for _, part in predictions.groupby(["repeat", "fold"]):
        tested = frame.index.isin(part.case - 1)
        assert not set(patients[tested]) & set(patients[~tested])
        model = (c45py.fit_rules if rules else c45py.fit)(frame[~tested], min_cases=5)
        # A fold's thresholds are values of its own training cases, as a plain fit's are.
        assert part.prediction.tolist() == model.predict(frame[tested]).tolist()
        assert part.actual.tolist() == frame.relapsed[tested].tolist()
        if not rules:
            assert (
                part[["P(no)", "P(yes)"]].to_numpy().tolist() == model.predict_proba(frame[tested]).tolist()
            )
    assert result.error == (predictions.actual != predictions.prediction).mean()


def test_groups_may_be_a_name_or_labels_whatever_holds_the_cases():
    frame = pd.read_csv(PATIENTS)
    numbered = frame.assign(patient=frame.patient.str[1:].astype(int) + 10**12)
    results = [
        c45py.cross_validate(PATIENTS, groups="patient"),
        c45py.cross_validate(frame, groups="patient"),
        c45py.cross_validate(numbered, groups="patient"),
        c45py.cross_validate(c45py.read(PATIENTS), groups="patient"),
        c45py.cross_validate(c45py.read(PATIENTS, ignore="patient"), groups="patient"),
        c45py.cross_validate(frame.drop(columns="patient"), groups=frame.patient.tolist()),
    ]
    assert len({result.folds for result in results}) == 1
    assert 0.35 < results[0].error < 0.65 and results[0].evaluation.importances["patient"] == 0
    assert c45py.fit(PATIENTS, groups="patient").importances["patient"] == 0
    classifier = c45py.C45Classifier().fit(frame.iloc[:, :-1], frame.relapsed, groups="patient")
    assert classifier.feature_importances_[0] == 0
    assert len(classifier.predict(frame.iloc[:, :-1])) == len(frame)


def test_there_may_be_more_groups_than_a_column_may_have_values(tmp_path):
    rows = (f"c{number // 2},{number % 7},{'ab'[number % 7 > 3]}\n" for number in range(80_000))
    (tmp_path / "t.csv").write_text("customer,x,y\n" + "".join(rows))
    assert c45py.cross_validate(tmp_path / "t.csv", groups="customer", folds=2).groups == 40_000


def test_groups_follow_their_cases_when_some_have_no_class_and_unknown_ones_stand_alone():
    frame = pd.DataFrame({"x": range(8), "y": ["a", None, "b", "a", "b", "a", "b", "a"]})
    with pytest.warns(c45py.C45Warning) as caught:
        result = c45py.cross_validate(frame, groups=["p", "q", "p", "r", "r", None, None, "p"], folds=4)
    assert "group is unknown in 2 cases" in str(caught[-1].message)
    predictions = result.predictions()
    fold = dict(zip(predictions["case"].tolist(), predictions["fold"].tolist(), strict=True))
    assert fold[1] == fold[3] == fold[8] and fold[4] == fold[5] and len(set(fold.values())) == 4


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"groups": [1, 2]}, "14 cases but 2 groups"),
        ({"groups": np.ones((14, 2))}, "groups"),
        ({"groups": "outlook", "folds": 4}, "4 folds need as many groups, and there are 3"),
        ({"groups": "outlok"}, "outlok"),
        ({"groups": "class"}, "class"),
        ({"repeats": 0}, "repeats is 0"),
        ({"rules": True, "prune": False}, "does not apply to rules"),
        ({"rules": True, "class_weight": "balanced"}, "whole numbers"),
        ({"redundancy": 2}, "no option"),
    ],
)
def test_what_cannot_be_done_is_refused(arguments, said):
    with pytest.raises(c45py.C45Error, match=said):
        c45py.cross_validate(SAMPLES / "golf", **arguments)


def test_repeats_are_the_runs_of_the_next_seeds():
    data = c45py.read(SAMPLES / "vote")
    repeated = c45py.cross_validate(data, folds=4, repeats=3, noise=10, seed=5)
    singles = [c45py.cross_validate(data, folds=4, noise=10, seed=seed) for seed in (5, 6, 7)]
    assert repeated.folds == sum((single.folds for single in singles), ())
    assert repeated.confusion.tolist() == sum(single.confusion for single in singles).tolist()


def test_repeats_cannot_narrow_the_interval_below_that_of_the_cases():
    data = c45py.read(SAMPLES / "contracts.csv")
    result = c45py.cross_validate(data, repeats=20)
    plain = stats.binomtest(round(result.error * len(data)), len(data)).proportion_ci(method="wilson")
    assert np.ptp(result.error_interval) > np.ptp(plain)


def test_a_test_set_gets_wilsons_interval():
    evaluation = c45py.fit(c45py.read(SAMPLES / "claims.csv", ignore="claim")).evaluate(
        SAMPLES / "claims-test.csv"
    )
    expected = stats.binomtest(evaluation.errors, evaluation.cases).proportion_ci(method="wilson")
    assert evaluation.error_interval == pytest.approx(tuple(expected))


def test_students_deviate():
    for freedom in (*range(1, 40), 1000):
        assert student_deviate(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), abs=1e-3)


@pytest.mark.parametrize("group_size", [1, 8])
def test_the_interval_covers_the_true_error(group_size):
    """benchmarks/intervals.py is the whole simulation."""
    random = np.random.RandomState(0)

    def draw(count):
        groups = np.repeat(np.arange(count // group_size), group_size)
        values = random.randn(count // group_size, 3)[groups] + random.randn(count, 3) / 10
        hidden_effect = random.randn(count // group_size)[groups]
        return values, np.where(values[:, 0] + hidden_effect > 0, "a", "b"), groups

    new_values, new_classes, _ = draw(16_000)
    covered, widths = [], []
    for _ in range(100):
        values, classes, groups = draw(240)
        result = c45py.cross_validate(
            values, classes, groups=groups if group_size > 1 else None, folds=5, jobs=1
        )
        low, high = result.error_interval
        true_error = (c45py.fit(values, classes, jobs=1).predict(new_values) != new_classes).mean()
        covered.append(low <= true_error <= high)
        widths.append(high - low)
    assert np.mean(covered) >= 0.9
    assert np.mean(widths) < 0.2 * math.sqrt(group_size)


def leak_warnings(data, **arguments):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        c45py.cross_validate(data, folds=2, **arguments)
    return [str(each.message) for each in caught if "leak" in str(each.message)]


def test_a_column_that_repeats_and_fixes_the_class_is_a_leak():
    frame = pd.read_csv(PATIENTS)
    numbered = frame.assign(patient=frame.patient.str[1:].astype(int))
    for data in (
        c45py.read(PATIENTS, ignore="patient"),
        c45py.read(numbered, ignore="patient"),
        frame,
        numbered,
    ):
        (said,) = leak_warnings(data)
        assert "groups='patient'" in said
    assert not leak_warnings(frame, groups="patient")


def test_other_columns_are_no_leak():
    frame = pd.read_csv(PATIENTS)
    shuffled = frame.assign(patient=frame.patient.sample(frac=1, random_state=0).to_numpy())
    unique = frame.assign(patient=range(len(frame)))
    copy_of_the_class = frame.assign(patient=frame.relapsed)
    for cases in (shuffled, unique, copy_of_the_class):
        assert not leak_warnings(c45py.read(cases, ignore="patient"))
    assert not leak_warnings(c45py.read(SAMPLES / "claims.csv", ignore="claim"))


def test_trees_of_one_leaf_rank_no_better_and_no_worse_than_chance():
    data = c45py.read(INPUTS / "rare-class-roc/t.csv")
    assert set(c45py.cross_validate(data).evaluation.roc_area.values()) == {0.5}
    one_out = c45py.cross_validate(data, folds=len(data))
    assert all(map(math.isnan, one_out.evaluation.roc_area.values()))
    pooled = one_out.predictions()
    assert metrics.roc_auc_score(pooled["actual"] == "fault", pooled["P(fault)"]) == 0


def test_a_dataset_that_was_pickled_without_the_later_fields_cross_validates():
    data = c45py.read(SAMPLES / "golf")
    expected = c45py.cross_validate(data, folds=2).folds
    for later in ("groups", "identities", "source_rows"):
        del vars(data._table)[later]
    assert c45py.cross_validate(pickle.loads(pickle.dumps(data)), folds=2).folds == expected


def test_the_size_that_auto_chooses_honours_the_groups():
    frame = pd.read_csv(PATIENTS)
    leaking = c45py.fit(frame.drop(columns="patient"), max_leaves="auto")
    assert len(c45py.fit(frame, groups="patient", max_leaves="auto")) < len(leaking) / 3


def test_a_dataset_is_not_changed_by_what_becomes_of_its_frame():
    frame = pd.read_csv(PATIENTS)
    frame = frame.assign(patient=frame.patient.str[1:].astype(int) + 10**12, notes=[[]] * len(frame))
    frame.loc[[0, 7], "relapsed"] = None
    with pytest.warns(c45py.C45Warning, match="no class"):
        data = c45py.read(frame, target="relapsed", ignore=["patient", "notes"])
        expected = c45py.cross_validate(frame.drop(columns="notes"), groups="patient", folds=3).folds
    frame.loc[:, "patient"] = np.arange(len(frame))
    frame.loc[:, "age"] = 0
    still_there = weakref.ref(frame)
    del frame
    gc.collect()
    assert still_there() is None
    assert c45py.cross_validate(data, groups="patient", folds=3).folds == expected
    with pytest.warns(c45py.C45Warning, match="leak"):
        c45py.cross_validate(data, folds=3)
    assert str(c45py.fit(pickle.loads(pickle.dumps(data)))) == str(c45py.fit(data))


def test_a_dataset_takes_no_groups_from_a_file_that_has_changed(tmp_path):
    frame, path = pd.read_csv(PATIENTS), tmp_path / "t.csv"
    frame.to_csv(path, index=False)
    data = c45py.read(path, ignore="patient")
    frame.assign(patient=range(len(frame))).to_csv(path, index=False)
    with pytest.raises(c45py.OptionError, match="exact cells of 'patient'"):
        c45py.cross_validate(data, groups="patient")


def test_copies_of_test_cases_in_one_group_do_not_narrow_an_interval():
    model = c45py.fit(pd.read_csv(SAMPLES / "claims.csv").drop(columns="claim"), min_cases=20)
    once = pd.read_csv(SAMPLES / "claims-test.csv")
    copies = c45py.read(pd.concat([once] * 5), groups="claim")
    expected = model.evaluate(once).error_interval
    assert model.evaluate(copies).error_interval == pytest.approx(expected, abs=0.001)
    for plain, grouped in zip(model.segments(once), model.segments(copies), strict=True):
        assert grouped.cases == 5 * plain.cases
        assert plain.rate_low - 0.05 < grouped.rate_low <= plain.rate_low


@pytest.mark.parametrize("name", ["patient_nbr", "PatientNumber", "CUSTOMERID", "subject#", "id_client"])
def test_a_numeric_identifier_is_known_by_its_name(name):
    frame = pd.read_csv(PATIENTS)
    frame.insert(0, name, frame.pop("patient").str[1:].astype(int))
    with pytest.warns(c45py.C45Warning, match=f"leak: '{name}'"):
        c45py.cross_validate(frame, folds=2)
