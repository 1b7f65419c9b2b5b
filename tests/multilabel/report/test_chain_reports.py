import csv
import io
import json
import math
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from rich.console import Console
from support.multilabel import as_dataset, blurred_data

from c45py.errors import OptionError
from c45py.learn.options import Options
from c45py.multilabel.experiment.design import Design
from c45py.multilabel.experiment.results import FoldResult, Result
from c45py.multilabel.measures import MEASURES
from c45py.multilabel.report.grid import Grid, GridCell, plain_text, rich_table
from c45py.multilabel.report.latex import latex_tables, latex_text
from c45py.multilabel.report.noise_plot import check_plot, draw, save_plot
from c45py.multilabel.report.records import results_csv, results_json
from c45py.multilabel.report.tables import result_tables

DESIGN = Design((Options(), Options(credal=True)), noise=(0, 10))
AWKWARD = ["[red]x[/red]", ":smile:", "=1+1", 'it\'s "a\\b", <b>', r"$\frac$ 5%_#&{", "bell\x1b[2J\nnext"]


def made_up(figures):
    """Results in which every measure has the given mean, over two folds that lie 0.01 to each side."""
    results = []
    for name, means in figures.items():
        dataset = as_dataset(blurred_data(10), name)
        cells = [(noise, "ecc", options) for noise in DESIGN.noise for options in DESIGN.learners]
        for cell, mean in zip(cells, means, strict=True):
            measures = [dict.fromkeys(MEASURES, mean + step) for step in (-0.01, 0.01)]
            folds = [FoldResult(0, fold, found, None, []) for fold, found in enumerate(measures)]
            results.append(Result(dataset, *cell, folds))
    return results


RESULTS = made_up({"first": (0.2, 0.3, 0.4, 0.1), "second": (0.5, 0.50001, 0.6, 0.3)})


def words(grid):
    return [" ".join(line.split()) for line in plain_text(grid).splitlines() if not line.startswith("-")]


def on_terminal(grid):
    console = Console(file=io.StringIO(), force_terminal=True, color_system="standard", width=120)
    console.print(rich_table(grid))
    return console.file.getvalue()


def test_several_sets_give_a_table_for_each_measure():
    tables = result_tables(RESULTS, DESIGN)
    assert len(tables) == 17
    assert words(tables[1]) == [
        "Hamming loss (lower is better)",
        "0% noise 10% noise",
        "Data set C4.5 Credal C4.5 Credal",
        "first 0.2000* 0.3000 0.4000 0.1000*",
        "second 0.5000 0.5000 0.6000 0.3000*",
        "Mean 0.3500* 0.4000 0.5000 0.2000*",
        "Wins 1 0 0 2",
        "Ties 1 1 0 0",
        "Losses 0 1 2 0",
    ]
    assert words(tables[0])[3] == "first 0.2000 0.3000* 0.4000* 0.1000"
    assert words(tables[16])[3] == "Hamming loss 0 / 1 / 1 2 / 0 / 0"
    assert words(tables[16])[-1] == "All 12 / 16 / 4 8 / 0 / 24"


def test_one_set_gives_a_table_for_each_noise_level():
    clean, noisy = map(words, result_tables(RESULTS[:4], DESIGN))
    assert (clean[0], noisy[0]) == ("first, 0% noise", "first, 10% noise")
    assert clean[4] == "Hamming loss lower 0.2000* 0.0141 0.3000 0.0141"
    assert clean[-3:] == ["Wins 4 12", "Ties 0 0", "Losses 12 4"]


def test_the_best_is_bold_on_a_terminal_and_in_latex():
    table = result_tables(RESULTS, DESIGN)[1]
    best = ["0.2000", "0.1000", "0.3000", "0.3500", "0.2000"]
    assert re.findall(r"\x1b\[1m *([\d.]+)\*", on_terminal(table)) == best
    assert re.findall(r"\\textbf\{(.*?)\}", latex_tables([table])) == best
    assert r"\multicolumn{2}{c}{10\% noise} \\" in latex_tables([table])


def test_a_figure_that_does_not_exist_is_blank_and_wins_nothing():
    results = made_up({"empty": (math.nan, 0.1, 0.1, 0.1)})
    assert words(result_tables(results, DESIGN)[0])[3] == "Subset accuracy higher n/a n/a 0.1000 0.0141"
    assert json.loads(results_json(results, DESIGN))["results"][0]["measures"]["f1"] is None
    assert next(csv.DictReader(io.StringIO(results_csv(results, DESIGN))))["f1"] == ""


def test_names_stay_text_in_tables_and_records():
    results = made_up(dict.fromkeys(AWKWARD, (0.1, 0.2, 0.3, 0.4)))
    table = result_tables(results, DESIGN)[0]
    for text in (plain_text(table), on_terminal(table)):
        assert all(name in text for name in [*AWKWARD[:-1], r"bell\x1b[2J\nnext"])
    assert [r["data"] for r in json.loads(results_json(results, DESIGN))["results"][::4]] == AWKWARD
    rows = list(csv.DictReader(io.StringIO(results_csv(results, DESIGN))))
    assert [row["data"] for row in rows[::4]] == ["'=1+1" if name == "=1+1" else name for name in AWKWARD]


@pytest.mark.parametrize(
    ("name", "escaped"),
    [
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("$5 & 10%_#", r"\$5 \& 10\%\_\#"),
        ("[1]*", "{[}1{]}{*}"),
        ("a---b", "a-{}-{}-b"),
        ("^^M\n", r"\textasciicircum{}\textasciicircum{}M\textbackslash{}n"),
    ],
)
def test_names_stay_text_in_latex(name, escaped):
    assert latex_text(name) == escaped
    table = result_tables(made_up({name: (0, 0, 0, 0), "other": (0, 0, 0, 0)}), DESIGN)[0]
    assert f"\n{escaped} & " in latex_tables([table])


def test_methods_stand_side_by_side_and_the_best_is_marked():
    design, dataset = Design(methods=("ecc", "cc", "br")), as_dataset(blurred_data(10))
    results = [
        Result(dataset, 0, method, Options(), [FoldResult(0, 0, dict.fromkeys(MEASURES, mean), None, [])])
        for method, mean in zip(design.methods, (0.3, 0.3, 0.1), strict=True)
    ]
    (table,) = map(words, result_tables(results, design))
    assert table[1:4] == [
        "Measure Better C4.5 (ecc) C4.5 (cc) C4.5 (br)",
        "Subset accuracy higher 0.3000 0.3000 0.1000",
        "Hamming loss lower 0.3000 0.3000 0.1000*",
    ]
    assert table[-3:] == ["Wins 0 0 4", "Ties 12 12 0", "Losses 4 4 12"]


def outsize_table():
    headings = [("", "Name"), *((f"{level}% noise", own) for level in range(7) for own in ("C4.5", "Credal"))]
    names = [*AWKWARD, "W" * 90, "a_long-name/" * 6, *(f"set {number}" for number in range(50))]
    rows = [
        [GridCell(name), *(GridCell(f"{row}.{at:04}", True) for at in range(14))]
        for row, name in enumerate(names)
    ]
    return Grid("W" * 60, headings, [rows], key="outsize")


def test_a_big_latex_table_comes_in_parts_that_lose_nothing():
    table = outsize_table()
    latex = latex_tables([table, table])
    labels = re.findall(r"\\label\{(.*)\}", latex)
    assert len(set(labels)) == len(labels) == latex.count(r"\begin{table}") > 8
    figures = [cell.text for row in table.blocks[0] for cell in row[1:]]
    assert sorted(re.findall(r"\\textbf\{(.*?)\}", latex)) == sorted(figures * 2)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
@pytest.mark.parametrize("points", [10, 12])
def test_latex_tables_compile_and_fit_their_page(tmp_path, points):
    tables = latex_tables([outsize_table(), *result_tables(RESULTS, DESIGN) * 4])
    document = f"\\documentclass[{points}pt]{{article}}\n\\begin{{document}}\n{tables}\\end{{document}}\n"
    (tmp_path / "paper.tex").write_text(document, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "paper.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert not re.findall(rb"Overfull.*|Float too large.*", log)


def test_the_plot_shows_each_learners_means():
    panels = draw(RESULTS, DESIGN, "hamming_loss").axes
    assert [panel.get_title() for panel in panels] == ["first", "second"]
    lines = {bars.get_label(): bars.lines[0].get_xydata().round(6).tolist() for bars in panels[0].containers}
    assert lines == {"C4.5": [[0, 0.2], [10, 0.4]], "Credal C4.5": [[0, 0.3], [10, 0.1]]}


def test_names_stay_text_in_a_plot(tmp_path):
    save_plot(made_up({r"$\frac$ --> <b>": (0, 0, 0, 0)}), DESIGN, "f1", str(tmp_path / "plot.svg"))
    svg = ElementTree.parse(tmp_path / "plot.svg")
    assert r"$\frac$ --> <b>" in svg.getroot().itertext()


def test_a_plot_that_cannot_be_made_is_refused_beforehand(monkeypatch):
    with pytest.raises(OptionError, match=r"\.png"):
        check_plot("plot.doc")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(OptionError, match="plot extra"):
        check_plot("plot.png")
