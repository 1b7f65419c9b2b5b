"""The options that a paper's experiment needs."""

import csv
import io
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.stats import wilcoxon
from sklearn.metrics import f1_score
from support.commands import run
from support.multilabel import SONGS, ecc45, json_results

from c45py.multilabel.measures import MEASURES, measure

RELEASED = {
    "--noise 10": [0.174, 0.7552813124599579, 0.11395833333333334],
    "-C -g --seed 3 --folds 3 --chains 4 --noise 5": [
        0.16700706991358993,
        0.7747168019537009,
        0.10789878926171148,
    ],
    "--method cc -s": [0.162, 0.7757456263851451, 0.18229166666666666],
}


def write_set(path, seed, labels="ab", cases=40):
    random = np.random.RandomState(seed)
    frame = pd.DataFrame({"x": random.rand(cases).round(3), "y": random.rand(cases).round(3)})
    for label in labels:
        frame[label] = (frame.x + 0.4 * random.randn(cases) > 0.5).astype(int)
    frame.to_csv(path, index=False)
    return frame


@pytest.mark.parametrize(("words", "figures"), RELEASED.items())
def test_a_seed_gives_the_figures_of_the_first_release(tmp_path, words, figures):
    (result,) = json_results("-f", SONGS, *words.split(), cwd=tmp_path)
    assert [result["measures"][key] for key in ("hamming_loss", "macro_f1", "ranking_loss")] == figures


def test_every_format_names_the_kind_of_noise(tmp_path):
    arguments = [
        "-f",
        SONGS,
        "--method",
        "br",
        "--noise",
        10,
        "--noise-kind",
        "shared",
        "--checkpoint",
        "work",
    ]
    assert "\nNoise: shared" in ecc45(*arguments, "--plot", "plot.svg", cwd=tmp_path)
    assert "(%, shared)" in (tmp_path / "plot.svg").read_text(encoding="utf-8")
    assert "; shared label noise; seed 0.}" in ecc45(*arguments, "--format", "latex", cwd=tmp_path)
    (result,) = json_results(*arguments, cwd=tmp_path)
    assert result["noise_kind"] == result["settings"]["noise_kind"] == "shared"


def test_a_csv_row_keeps_its_first_columns_and_repeats_its_run(tmp_path):
    words = (
        "--chains 2 --folds 3 --seed 7 --repeats 2 --noise 5 --noise-kind shared --threshold 0.4 -m 3 -c 10"
    )
    words += " --credal-s 2 --stratify -g -s --all-cuts --keep-min-cases --format csv"
    table = ecc45("-f", SONGS, *words.split(), cwd=tmp_path)
    (row,) = csv.DictReader(io.StringIO(table))
    released = ["data", "method", "credal", "noise", "folds", *MEASURES, *(f"{key}_sd" for key in MEASURES)]
    assert list(row)[: len(released)] == released and float(row["f1_seed_sd"]) > 0
    again = ["-f", row["files"], "--format", "csv"]
    for key, value in row.items():
        if f"--{key.replace('_', '-')} " in f"{words} --method --min-cases --confidence --gain --subsets ":
            again += [f"--{key.replace('_', '-')}", *[value] * (value != "true")]
    assert ecc45(*again, cwd=tmp_path) == table


def test_saved_predictions_give_back_the_measures_and_each_labels_figures(tmp_path):
    arguments = ["--method", "cc,ecc", "--chains", 3, "--repeats", 2, "--threshold", 0.3, "--per-label"]
    results = json_results("-f", SONGS, *arguments, "--save-predictions", "cases.csv", cwd=tmp_path)
    exact = {f"confidence({label})": float for label in results[0]["per_label"]}
    cases = pd.read_csv(tmp_path / "cases.csv", converters=exact)
    assert cases.case.tolist() == list(range(1, 401)) * 4
    assert cases.fold[:800].tolist() == cases.fold[800:].tolist()
    for result in results:
        folds = [
            (fold.filter(like="true(").to_numpy(), fold.filter(like="confidence(").to_numpy())
            for _, fold in cases[cases.method == result["method"]].groupby(["seed", "fold"])
        ]
        assert [measure(*fold, 0.3) for fold in folds] == result["folds"]
        by_label = np.mean([f1_score(true, found >= 0.3, average=None) for true, found in folds], axis=0)
        assert [found["f1"] for found in result["per_label"].values()] == pytest.approx(by_label)
        assert result["per_label"]["sad"]["cases"] == cases["true(sad)"][:400].sum()


def test_each_data_set_fills_the_columns_of_its_own_labels(tmp_path):
    first, second = write_set(tmp_path / "p.csv", 1, "ab"), write_set(tmp_path / "q.csv", 2, "cb")
    words = "-f p -f q --labels 2 --method br --save-predictions cases.csv --per-label --format csv"
    table = pd.read_csv(io.StringIO(ecc45(*words.split(), cwd=tmp_path)))
    assert table.label.fillna("").tolist() == ["", "a", "b", "", "c", "b"]
    assert table.macro_f1[3] == pytest.approx(table.label_f1[4:].mean()) and table.macro_f1.count() == 2
    cases = pd.read_csv(tmp_path / "cases.csv")
    assert cases["true(b)"].tolist() == [*first.b, *second.b]
    assert cases["true(c)"].dropna().tolist() == second.c.tolist() and cases["true(c)"][:40].isna().all()


@pytest.fixture
def comparison(tmp_path):
    for number in range(7):
        write_set(tmp_path / f"set{number}.csv", number)
    return [*(f"-fset{number}" for number in range(7)), "--labels=2", "--method=br", "--compare"]


def test_several_sets_get_wilcoxons_test(tmp_path, comparison):
    done = run("ecc45", *comparison, "--format", "json", cwd=tmp_path)
    report = json.loads(done.stdout)
    gains = np.diff(np.reshape([result["measures"]["macro_f1"] for result in report["results"]], (7, 2)))
    found = report["comparisons"][0]["wilcoxon"]["macro_f1"]
    assert found["p"] == pytest.approx(wilcoxon(gains[gains != 0]).pvalue) and found["holm_p"] >= found["p"]
    assert "7 data sets are too few" in done.stderr
    text = ecc45(*comparison, cwd=tmp_path).partition("Wilcoxon signed-rank test over 7 data sets")[2]
    assert f" {found['p']:.4f} " in next(line for line in text.splitlines() if line.startswith("Macro F1"))


def test_a_comparison_needs_no_scipy(tmp_path, comparison):
    script = "import sys; sys.modules['scipy'] = None; from c45py.cli.ecc45 import main; main()"
    command = [sys.executable, "-c", script, *comparison]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    assert "Wilcoxon signed-rank test over 7 data sets" in done.stdout


def test_a_run_says_when_absent_labels_raise_the_macro_measures(tmp_path):
    # Each fold scores 1 for "common", 0 for "missed", which x does not reveal, and 1 for the idle "never".
    rows = "".join(f"{at % 2},{at % 2},{int(at % 5 == 0)},0\n" for at in range(100))
    (tmp_path / "d.csv").write_text("x,common,missed,never\n" + rows)
    notes = run("ecc45", "-f", "d", "--labels", 3, "--method", "br", "--folds", 2, cwd=tmp_path).stderr
    assert "raised the macro measures. 1 label scored 1" in notes
    assert "Macro F1 is 0.6667, and 0.5000 without" in notes
    assert "raised" not in run("ecc45", "-f", SONGS, "--method", "br", cwd=tmp_path).stderr


def test_a_saved_threshold_is_used_and_can_be_replaced(tmp_path):
    def predicted(*arguments):
        table = ecc45("--model", "m", "--predict", f"{SONGS}.arff", *arguments, cwd=tmp_path)
        return np.hsplit(pd.read_csv(io.StringIO(table)).to_numpy(), 2)

    ecc45("-f", SONGS, "--chains", 3, "--threshold", 1 / 3, "--save", "m", cwd=tmp_path)
    (low, confidences), (usual, same) = predicted(), predicted("--threshold", 0.5)
    assert np.array_equal(low, confidences >= 1 / 3) and np.array_equal(usual, same >= 0.5)
    assert low.sum() > usual.sum() and confidences == pytest.approx(same, abs=2e-6)
